"""Runs the commands that the manual prints, as it prints them, and follows its links."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from belongings import furnish
from printed import FENCE, PAGES, ROOT, passages
from running import TICKSCOPE

# By how they start. Any other command that is printed is run here.
NOT_RUN_HERE = {
    "cargo install --locked --git": "tests/package/crates.test.mjs runs it",
    "pip install ./tickscope-": "tests/package/wheel.test.mjs runs it",
    "npm install ./tickscope-": "tests/package/npm.test.mjs runs it",
    "recorders/test": "the part `recorders` is this",
    "cargo test": "the part `native` is this",
    "tickscope completions fish |": "it needs fish",
    "tickscope completions powershell |": "it needs PowerShell",
}
# What may follow `--`, which tests/record/dotnet runs.
GAME_COMMANDS = {"dotnet run", "dotnet Game.dll"}
IN_THE_CHECKOUT = re.compile(r"recorders/|-p tickscope-|tests/e2e/")
FETCH = "import sys, urllib.request as r; print(r.build_opener(r.ProxyHandler({})).open(sys.argv[1]).read())"
PLACEHOLDER = re.compile(r"\b(FILE|OPTIONS|COMMAND|SYSTEM|SHELL|PART)\b")


def is_mention(command):
    """Whether it only names a command, or gives its pattern."""
    return PLACEHOLDER.search(command) or re.fullmatch(r"tickscope( [a-z]+)?( --[a-z-]+)*", command)


class Manual(unittest.TestCase):
    def new_folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def setUp(self):
        """There is no display, so the browser only saves the page, and Godot is headless."""
        programs = self.new_folder()
        self.opened = programs / "opened"
        scripts = {
            "xdg-open": f'python -c "{FETCH}" "$1" >{self.opened}.part && mv {self.opened}.part {self.opened}',
            "godot": f'exec {shlex.quote(shutil.which("godot"))} --headless --fixed-fps 60 "$@"',
        }
        for name, script in scripts.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        (programs / "tickscope").symlink_to(TICKSCOPE)
        path = os.pathsep.join([str(programs), os.path.dirname(sys.executable), os.environ["PATH"]])
        self.environment = os.environ | {"PATH": path, "TICKSCOPE_SITE": str(ROOT / "dist"), "SDL_VIDEODRIVER": "dummy"}
        self.environment["PYTHONDONTWRITEBYTECODE"] = "1"
        del self.environment["PYTHONPATH"]

    def test_every_command_works(self):
        done = set()
        for page, commands, shown in passages():
            folder = None
            for command in commands:
                if folder is None or command.startswith("tickscope record"):
                    folder = self.new_folder()
                    furnish(folder, page, command)
                if (*commands, command, *shown) not in done:
                    done.add((*commands, command, *shown))
                    with self.subTest(page=page, command=command):
                        self.try_command(command, folder, shown)
        self.assertGreater(len(done), 60)

    def try_command(self, command, folder, shown):
        if command in GAME_COMMANDS or command.startswith(tuple(NOT_RUN_HERE)):
            return
        if command.startswith("./dev"):
            self.assert_dev_has(command)
        elif is_mention(command):
            self.assert_help_has(command)
        elif command.startswith("cargo add"):
            self.run_shell("cargo init --quiet --vcs none --name game", folder)
            self.run_shell(command.replace("CHECKOUT", shlex.quote(str(ROOT))), folder)
        elif IN_THE_CHECKOUT.search(command):
            self.run_shell(re.sub(r"\w+\.(jsonl|png)$", lambda name: str(folder / name[0]), command), ROOT)
        elif re.search(r"tickscope open| --open", command):
            self.assert_serves(command, folder)
        else:
            printed = self.run_shell(command, folder, statuses=(0, 1))
            for line in shown:
                self.assertIn(line, printed)

    def run_shell(self, command, folder, statuses=(0,)):
        """A finding is status 1."""
        ran = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        self.assertIn(ran.returncode, statuses, ran.stdout + ran.stderr)
        return ran.stdout + ran.stderr

    def assert_dev_has(self, command):
        """The other parts of the tests run all of these but `bench` and `fuzz`."""
        name, *parts = PLACEHOLDER.sub("", command).split()[1:]
        usage = re.search(rf"(?m)^  {name} .*", self.run_shell("./dev help", ROOT))
        self.assertIsNotNone(usage)
        self.assertLessEqual(set(parts), set(usage[0].split()))

    def assert_help_has(self, command):
        name = re.match(r"tickscope( [a-z]+)?", command)[0]
        usage = self.run_shell(f"{name} --help", ROOT)
        for flag in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", command):
            self.assertRegex(usage, rf"\s{flag}\b")

    def assert_serves(self, command, folder):
        self.opened.unlink(missing_ok=True)
        if command.startswith("tickscope record"):
            # With no terminal, it serves only until the page has had time to catch up.
            self.run_shell(command, folder, statuses=(0, 1))
        else:
            with subprocess.Popen(
                shlex.split(command), cwd=folder, env=self.environment, stdout=subprocess.PIPE
            ) as server:
                deadline = time.monotonic() + 60
                while not self.opened.exists() and server.poll() is None and time.monotonic() < deadline:
                    time.sleep(0.1)
                server.terminate()
        self.assertIn("<title>Tickscope</title>", self.opened.read_text())

    def test_every_link_leads_somewhere(self):
        def prose(path):
            return FENCE.sub("", path.read_text(encoding="utf-8"))

        def anchors(path):
            headings = re.findall(r"(?m)^#+ (.*)", prose(path))
            return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

        for page in (path for pattern in PAGES for path in ROOT.glob(pattern)):
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))
