"""The options of `tickscope record`, and what it says when something goes wrong."""

import signal
import subprocess
import sys
import unittest

from running import TICKSCOPE, GameTest

OPTIONS = "--entity Orc --dies Orc.die --dead dead --tick Game.update"
GAME = """\
import os, sys, time
class Orc:
    def __init__(self): self.hp, self.dead = 3, False
    def die(self): self.dead = True
class Unused: pass
class Game:
    def unused(self): pass
    def update(self, number):
        if number == 2: self.target = Orc()
        if number == 4: self.target.die(); print(self.target.hp)
        if number == 6: self.target.hp -= 1
        self.passing = Orc(); self.passing = None
game = Game()
for number in range(1, 101): game.update(number)
"""


class Command(GameTest):
    def setUp(self):
        super().setUp()
        self.write("game.py", GAME)

    def refuses(self, options, *pieces, command=("game.py",)):
        recorded = self.record(options, *command)
        self.assertEqual(recorded.returncode, 2, recorded.stderr)
        for piece in pieces:
            self.assertIn(piece, recorded.stderr)
        return recorded

    def test_a_slip_is_told_before_the_game_starts(self):
        self.assertEqual(self.refuses(OPTIONS.replace("Orc.die", "Orc.dye"), "the nearest is Orc.die").stdout, "")

    def test_an_option_that_stood_for_nothing_is_no_pass(self):
        self.refuses(OPTIONS.replace("entity Orc", "entity Unused"), "nothing matched --entity Unused", "--entity Orc")
        self.refuses(OPTIONS.replace("update", "unused"), "--tick Game.unused was never called")

    def test_a_death_with_no_entity_is_no_pass(self):
        self.write("game.py", GAME + "game.unused()")
        self.refuses(OPTIONS.replace("Orc.die", "Game.unused"), "was called, but never with an entity")

    @unittest.skipIf(sys.version_info < (3, 10), "it has no `match`")
    def test_a_case_keeps_the_holder(self):
        self.write("game.py", GAME + "match game:\n    case Game(target=found): found.hp += 1")
        self.record(OPTIONS, "game.py")
        self.assertIn("`Game.target`", self.report()["findings"][1]["story"][0]["text"])

    def test_with_no_options_some_are_suggested(self):
        self.refuses("", f"tickscope record {OPTIONS} --")

    def test_a_recorder_that_never_starts_loses_no_earlier_trace(self):
        self.record(OPTIONS, "game.py")
        self.refuses(OPTIONS, "nothing was recorded", command=("-I", "game.py"))
        self.assertEqual(self.report()["errors"], 1)

    def test_it_overwrites_only_a_trace(self):
        self.refuses(OPTIONS + " --out game.py", "would overwrite")
        self.assertEqual((self.folder / "game.py").read_text(), GAME)

    def test_options_stand_in_a_file(self):
        self.write("tickscope.toml", 'entity = ["Orc"]\ndead = "dead"\ntick = "Game.unused"\nout = "runs/a.jsonl"')
        self.assertEqual(self.record("--tick Game.update", "game.py").returncode, 1)
        self.assertEqual(self.report("runs/a.jsonl")["errors"], 1)
        self.write("tickscope.toml", '\nentities = "Orc"')
        self.refuses("", "tickscope.toml:2: unknown field `entities`")

    def test_a_trace_tells_its_story_alone_unless_source_is_left_out(self):
        for option, has_source in (("", True), (" --no-source", False)):
            self.write("game.py", GAME)
            self.record(OPTIONS + option, "game.py")
            (self.folder / "game.py").unlink()
            printed = self.execute(TICKSCOPE, "check", "trace.jsonl").stdout
            self.assertIn("Game.update at game.py:11", printed)
            self.assertEqual("self.target.hp -= 1" in printed, has_source)

    def test_a_store_that_does_not_outlast_its_tick_is_left_out(self):
        self.record(OPTIONS, "game.py")
        self.assertEqual([hold["in"] for hold in self.events("hold")], ["Game.target"])

    def test_excused_touches_are_listed_on_request(self):
        self.assertIn(
            "game.py:10, 1 time: it is the tick of the death", self.record(OPTIONS + " --excused", "game.py").stderr
        )

    def test_the_last_ticks_keep_an_earlier_story(self):
        self.record(OPTIONS, "game.py")
        whole = self.report()
        self.assertEqual(self.record(OPTIONS + " --last 10", "game.py").returncode, 1)
        told = [
            [(clause["text"], clause["at"]) for clause in of["findings"][0]["story"]] for of in (whole, self.report())
        ]
        self.assertEqual(told[0], told[1])
        self.assertEqual([tick["n"] for tick in self.events("tick")], [2, 4, 6, *range(90, 101)])

    def test_a_hard_crash_leaves_a_report(self):
        self.write("game.py", GAME.replace("hp -= 1", "hp -= 1; os.abort()"))
        recorded = self.record(OPTIONS, "game.py")
        self.assertEqual(recorded.returncode, 1)
        self.assertRegex(recorded.stderr, r"(?s)The game failed \(signal.*use-after-despawn")

    def test_an_interrupt_leaves_a_report(self):
        self.write("game.py", GAME + "print('playing', flush=True); time.sleep(90)")
        command = [TICKSCOPE, "record", *OPTIONS.split(), "--", sys.executable, "game.py"]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(command, cwd=self.folder, text=True, **pipes) as running:
            while running.stdout.readline() not in ("playing\n", ""):
                pass
            running.send_signal(signal.SIGINT)
            self.assertRegex(running.communicate()[1], "(?s)The game was interrupted.*use-after-despawn")

    def test_the_game_outlives_a_failed_recorder(self):
        self.write("game.py", GAME + "os.closerange(3, 50); game.target = Orc(); game.update(0); print('still here')")
        recorded = self.refuses(OPTIONS, "the recorder failed", "use-after-despawn")
        self.assertTrue(recorded.stdout.endswith("still here\n"))
