"""Each game in `games/` has a bug, unless it is given `fixed`. Its comments mark the three lines of the story."""

import re
from pathlib import Path

from running import GameTest


class Games(GameTest):
    def play(self, game, *arguments):
        text = game.read_text(encoding="utf-8")
        self.write(game.name, text)
        recorded = self.record(re.search("options:(.*)", text)[1], game.name, *arguments)
        self.assertEqual(recorded.stdout, self.plain(game.name, *arguments).stdout, recorded.stderr)
        self.assertEqual(self.report()["notices"], [])
        return recorded, self.report()

    def check_bug(self, game):
        text = game.read_text(encoding="utf-8")
        kind, holder = re.search(r"finding: (\S+) in (\S+)", text).groups()
        marks = {line.rpartition("# ")[2]: f"{game.name}:{number}" for number, line in enumerate(text.split("\n"), 1)}
        recorded, report = self.play(game)
        errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
        self.assertEqual(recorded.returncode, 1, recorded.stderr)
        self.assertEqual({finding["at"] for finding in errors}, {marks["used"]}, recorded.stderr)
        story = next(finding["story"] for finding in errors if finding["kind"] == kind)
        places = {clause["at"] for clause in story}
        self.assertLessEqual({marks["stored"], marks["died"], marks["used"]}, places, recorded.stderr)
        self.assertIn(f"`{holder}`", " ".join(clause["text"] for clause in story))

    def check_fix(self, game):
        recorded, report = self.play(game, "fixed")
        self.assertEqual((recorded.returncode, report["verdict"]), (0, "no-faults"), recorded.stderr)


for path in Path(__file__).with_name("games").glob("*.py"):
    setattr(Games, f"test_{path.stem}_is_found", lambda self, game=path: self.check_bug(game))
    setattr(Games, f"test_{path.stem}_is_quiet_once_fixed", lambda self, game=path: self.check_fix(game))
