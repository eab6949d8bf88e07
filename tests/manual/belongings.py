"""The files that the manual takes its reader to have."""

import gzip
import re
import shutil

from building import NO_FEEDS, PROJECT
from playing import SCENE, SETTINGS
from printed import ROOT, example

GAMES = ROOT / "tests/record"
ENTITY_OPTIONS = re.compile(r"--(?:entity|born|dies|dead|alive|tick) \S+")


def furnish(folder, page, command):
    if re.match(r"tickscope record.*(\.cs$| -- )", command):
        return add_game(folder, command)
    wolf = example("docs/trace-format.md", "jsonl")
    files = {"trace.jsonl": wolf, "play.jsonl": wolf, "my.lesson": example("docs/lessons.md", "text")}
    files["tickscope-baseline.json"] = '{"tickscope_baseline": 1, "findings": []}'
    if page == "docs/recorder-libraries.md":
        files["trace.jsonl"] = (ROOT / "scenarios/traces/object-pool.jsonl").read_text(encoding="utf-8")
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    ticks = "".join(f'{{"ev":"tick","n":{number}}}\n' for number in range(3, 6000))
    (folder / "play.jsonl.gz").write_bytes(gzip.compress((wolf * 3 + ticks).encode()))
    (folder / "hand-ins").mkdir()
    for name in ["v1.hand-in.json", "v2.lesson"]:
        shutil.copy(ROOT / "cli/tests/cli" / name, folder / "hand-ins")


def add_game(folder, command):
    """The test game that has the command's options, under the name that the command gives it."""
    options = ENTITY_OPTIONS.findall(command)
    (folder / "nuget.config").write_text(NO_FEEDS)
    if "godot" in command:
        shutil.copytree(game_with(options, "godot/games/*/main.gd").parent, folder, dirs_exist_ok=True)
        (folder / "project.godot").write_text(SETTINGS)
        (folder / "main.tscn").write_text(SCENE)
    elif "scenarios/" in command:
        shutil.copytree(ROOT / "scenarios/programs", folder / "scenarios/programs")
    elif command.endswith(".py"):
        shutil.copy(game_with(options, "games/*.py"), folder / command.split()[-1])
    else:
        game = game_with(options, "dotnet/games/*.cs") if options else ROOT / "scenarios/programs/Goblin.cs"
        shutil.copy(game, folder / "Program.cs")
        if command.endswith("dotnet run"):
            (folder / "Game.csproj").write_text(
                PROJECT.replace("<UseAppHost>", "<ImplicitUsings>true</ImplicitUsings><UseAppHost>")
            )


def game_with(options, pattern):
    games = sorted(GAMES.glob(pattern))
    found = [path for path in games if ENTITY_OPTIONS.findall(path.read_text(encoding="utf-8")) == options]
    assert found, f"No game in {pattern} has the options {options}."
    return found[0]
