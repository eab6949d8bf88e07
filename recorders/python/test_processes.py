"""Tests of the Python recorder in games that have more than one process."""

from __future__ import annotations

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

IMPORTS = "import multiprocessing, os, signal, subprocess, sys, threading, tickscope\n"


class ProcessTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def play(self, game: str, *args: str) -> str:
        """Run a game, and give what it prints."""
        (self.folder / "game.py").write_text(IMPORTS + textwrap.dedent(game), encoding="utf-8")
        env = {**os.environ, "PYTHONPATH": str(Path(__file__).parent.resolve())}
        # Python 3.12 warns of a fork while there are threads.
        command = [sys.executable, "-W", "ignore::DeprecationWarning", "game.py", *args]
        run = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout

    def logs(self, name: str = "trace.jsonl") -> list[str]:
        events = map(json.loads, (self.folder / name).read_text(encoding="utf-8").splitlines())
        return [event["text"] for event in events if event["ev"] == "log"]

    def test_a_fork_writes_nothing_to_its_parents_trace(self) -> None:
        printed = self.play("""
            tickscope.start("trace.jsonl")
            tickscope.log("buffered")
            if os.fork() == 0:
                tickscope.log("child")
                tickscope.tick()
                print(tickscope.is_on(), tickscope.error())
                sys.exit()
            os.wait()
            tickscope.log("after")
        """)
        self.assertEqual(self.logs(), ["buffered", "after"])
        self.assertRegex(printed, "^False .*fork")

    def test_a_fork_records_though_another_thread_was_inside_the_recorder(self) -> None:
        self.play("""
            inside = threading.Event()

            class SlowClock:
                def __int__(self):
                    inside.set()
                    threading.Event().wait()

            threading.Thread(target=tickscope.tick, args=[SlowClock()], daemon=True).start()
            inside.wait()
            if os.fork() == 0:
                signal.alarm(10)
                tickscope.start("child.jsonl")
                tickscope.log("child")
                sys.exit()
            os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
        """)
        self.assertEqual(self.logs("child.jsonl"), ["child"])

    def test_a_worker_that_imports_the_game_again_leaves_its_trace_alone(self) -> None:
        game = """
            tickscope.start("trace.jsonl")
            if __name__ == "__main__":
                tickscope.log("parent")
                getattr(tickscope, sys.argv[2])()
                worker = multiprocessing.get_context(sys.argv[1]).Process(target=tickscope.log, args=["worker"])
                worker.start()
                worker.join()
        """
        for method in multiprocessing.get_all_start_methods():
            for before_the_worker in ("tick", "stop"):
                with self.subTest(method=method, before_the_worker=before_the_worker):
                    self.play(game, method, before_the_worker)
                    self.assertEqual(self.logs(), ["parent"])

    def test_a_worker_replaces_a_trace_that_is_named_after_it(self) -> None:
        (self.folder / "physics.jsonl").write_text("An earlier run\n" * 100, encoding="utf-8")
        self.play("""
            tickscope.start(multiprocessing.current_process().name + ".jsonl")
            if __name__ == "__main__":
                multiprocessing.get_context("spawn").Process(target=tickscope.log, args=["own"], name="physics").start()
        """)
        self.assertEqual(self.logs("physics.jsonl"), ["own"])

    def test_a_trace_is_not_replaced_while_another_process_writes_it(self) -> None:
        printed = self.play("""
            other = [sys.executable, "-c", "import tickscope as t; print(t.start('trace.jsonl'), t.error())"]
            tickscope.start("trace.jsonl")
            tickscope.log("first")
            tickscope.tick()
            subprocess.run(other)
            tickscope.stop()
            with open("trace.jsonl") as trace, open("copy.jsonl", "w") as copy:
                copy.write(trace.read())
            subprocess.run(other)
        """)
        self.assertRegex(printed, "^False Another process .*\nTrue None\n$")
        self.assertEqual((self.logs("copy.jsonl"), self.logs()), (["first"], []))

    def test_a_trace_can_go_to_a_pipe(self) -> None:
        self.assertIn('"piped"', self.play("tickscope.start('/dev/stdout'); tickscope.log('piped')"))
