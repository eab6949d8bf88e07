"""Each file in `games/` is a game, whose comments are as `stories.py` says."""

from pathlib import Path

from building import DotNetTest
from stories import fixed, options_of


class Games(DotNetTest):
    def each_build(self, name, text):
        """Gives the command for a debug and an optimised build, on each runtime."""
        self.write(name, text)
        for optimise in ("-optimize-", "-optimize+"):
            self.compile(optimise, name)
            for runtime in ("dotnet", "mono"):
                yield self.subTest(optimise=optimise, runtime=runtime), (runtime, "Game.exe")

    def check_bug(self, game):
        files = {game.name: game.read_text(encoding="utf-8")}
        for case, command in self.each_build(game.name, files[game.name]):
            with case:
                self.assert_story(files, self.play(options_of(files), *command))

    def check_fix(self, game):
        files = {game.name: fixed(game.read_text(encoding="utf-8"))}
        for case, command in self.each_build(game.name, files[game.name]):
            with case:
                self.assert_no_faults(self.play(options_of(files), *command))


for path in Path(__file__).with_name("games").glob("*.cs"):
    setattr(Games, f"test_{path.stem}_is_found", lambda self, game=path: self.check_bug(game))
    setattr(Games, f"test_{path.stem}_is_quiet_once_fixed", lambda self, game=path: self.check_fix(game))
