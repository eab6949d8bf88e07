"""Each game in `games/` has a bug, unless it is given `fixed`. Its comments mark the three lines of the story."""

from pathlib import Path

from stories import StoryTest, options_of


class Games(StoryTest):
    def play(self, game, *arguments):
        files = {game.name: game.read_text(encoding="utf-8")}
        self.write_all(files)
        recorded = self.record(options_of(files), game.name, *arguments)
        self.assertEqual(recorded.stdout, self.plain(game.name, *arguments).stdout, recorded.stderr)
        return files, recorded

    def check_bug(self, game):
        self.assert_story(*self.play(game), is_only_error=True)

    def check_fix(self, game):
        self.assert_no_faults(self.play(game, "fixed")[1])


for path in Path(__file__).with_name("games").glob("*.py"):
    setattr(Games, f"test_{path.stem}_is_found", lambda self, game=path: self.check_bug(game))
    setattr(Games, f"test_{path.stem}_is_quiet_once_fixed", lambda self, game=path: self.check_fix(game))
