"""Runs a game plainly and under `tickscope record`, in a folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

TICKSCOPE = os.path.abspath(os.environ["TICKSCOPE"])


class GameTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")

    def execute(self, *command, **more):
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=100, **more)

    def write_all(self, files):
        for name, text in files.items():
            self.write(name, text)

    def contents(self):
        """Every file but the trace."""
        files = (path for path in self.folder.rglob("*") if path.is_file() and path.name != "trace.jsonl")
        return {path: path.read_bytes() for path in files}

    def plain(self, *arguments, **more):
        return self.execute(sys.executable, *arguments, **more)

    def record(self, options, *arguments, **more):
        return self.execute(TICKSCOPE, "record", *options.split(), "--", sys.executable, *arguments, **more)

    def report(self, trace="trace.jsonl"):
        return json.loads(self.execute(TICKSCOPE, "check", "--json", trace).stdout)

    def events(self, kind):
        lines = (self.folder / "trace.jsonl").read_text(encoding="utf-8").splitlines()
        return [event for event in map(json.loads, lines) if event["ev"] == kind]
