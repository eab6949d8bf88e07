"""Each file in `programs/` prints some of its variables, and the trace must have the same values."""

from pathlib import Path

from test_lines_replay import LinesTest


class Programs(LinesTest):
    def check(self, program):
        """`--prepare` leaves both the plain and the woven assembly, so that one compilation does for both runs."""
        prepared = self.trace(program.read_text(encoding="utf-8"), options="--prepare staged")
        self.assertEqual(prepared.returncode, 0, prepared.stderr)
        plain, woven = (self.execute("dotnet", f"staged/{folder}/Program.dll") for folder in ("build", "game"))
        self.assertEqual((woven.stdout, woven.stderr, woven.returncode), (plain.stdout, "", plain.returncode))
        self.assert_shows_what_it_prints(plain.stdout)


for path in Path(__file__).with_name("programs").glob("*.cs"):
    setattr(Programs, f"test_{path.stem}", lambda self, program=path: self.check(program))
