"""`--watch` records again at each save, whatever became of the run before."""

import signal
import subprocess
import sys
import time

from running import TICKSCOPE, GameTest


class Watch(GameTest):
    def wait_for(self, text):
        trace = self.folder / "trace.jsonl"
        deadline = time.monotonic() + 60
        while not (trace.exists() and text in trace.read_text(encoding="utf-8", errors="replace")):
            self.assertLess(time.monotonic(), deadline, f"the trace never had {text}")
            time.sleep(0.05)

    def test_each_save_is_recorded(self):
        self.write("main.py", "print('first')\n")
        command = [TICKSCOPE, "record", "--lines", "--watch", "--", sys.executable, "main.py"]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as run:
            try:
                self.wait_for("End of run 1")
                self.write("main.py", "print('second'\n")
                self.wait_for("SyntaxError")
                self.write("main.py", "while True:\n    pass\n")
                self.wait_for("while True")
                self.write("main.py", "print('last')\n")
                self.wait_for('"out":"last')
                # While a run is still being reported, Ctrl+C ends the command as it would any other.
                self.wait_for("End of run")
                time.sleep(0.5)
            finally:
                run.send_signal(signal.SIGINT)
            said = run.communicate(timeout=60)[1]
        self.assertEqual(run.returncode, 0, said)
        self.assertIn("Recorded 1 line.", said)

    def test_lines_need_no_entities(self):
        self.write("main.py", "for n in range(3):\n    pass\n")
        recorded = self.record("--lines", "main.py")
        self.assertEqual(recorded.returncode, 0, recorded.stderr)
        self.assertIn("Recorded 7 lines.", recorded.stderr)

    def test_lines_cannot_be_cut_short(self):
        self.write("main.py", "pass\n")
        self.assertIn("cannot go with --last", self.record("--lines --last 3", "main.py").stderr)
