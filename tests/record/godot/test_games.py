"""Each folder in `games/` is a game, whose comments are as `stories.py` says."""

from pathlib import Path

from playing import GodotTest
from stories import fixed, options_of


def scripts(game):
    return {path.name: path.read_text(encoding="utf-8") for path in game.glob("*.gd")}


class Games(GodotTest):
    def check_bug(self, files):
        self.write_all(files)
        self.assert_story(files, self.play(options_of(files)))

    def check_fix(self, files):
        self.write_all({name: fixed(text) for name, text in files.items()})
        self.assert_no_faults(self.play(options_of(files)))


for path in Path(__file__).with_name("games").iterdir():
    setattr(Games, f"test_{path.name}_is_found", lambda self, game=path: self.check_bug(scripts(game)))
    setattr(Games, f"test_{path.name}_is_quiet_once_fixed", lambda self, game=path: self.check_fix(scripts(game)))
