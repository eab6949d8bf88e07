"""Errors, limits, input, tests, threads and entities in a line trace."""

import os
import unittest
from pathlib import Path

from python_lines import LinesTest

GOBLIN = Path(__file__).resolve().parents[2] / "scenarios/programs/goblin.py"


def ending(story):
    last = story.steps[-1]
    return last["kind"], last.get("at"), last.get("text")


def kinds(story):
    return [step["kind"] for step in story.steps]


class Errors(LinesTest):
    def test_an_error_ends_at_its_own_line_and_is_reported_as_ever(self):
        story = self.story("def get(table):\n    return table['a']\nget({})\n")
        self.assertEqual(kinds(story)[-5:], ["line", "throw", "unwind", "throw", "end"])
        self.assertEqual(ending(story), ("end", "main.py:2", "KeyError: 'a'"))
        self.assertTrue(self.result.stderr.startswith(self.plain("main.py").stderr))

    def test_a_syntax_error_is_only_an_end(self):
        story = self.story("x = 1\nif x\n")
        self.assertEqual([event["ev"] for event in story.events], ["trace", "source", "step"])
        self.assertEqual(ending(story)[:2], ("end", "main.py:2"))
        self.assertTrue(ending(story)[2].startswith("SyntaxError: "))

    def test_a_syntax_error_in_an_imported_file(self):
        self.write("broken.py", "\n\ndef f(:\n")
        story = self.story("import broken\n")
        self.assertEqual(ending(story)[:2], ("end", "broken.py:3"))
        self.assertEqual([source["path"] for source in self.events("source")], ["main.py", "broken.py"])

    def test_exit_is_no_error(self):
        self.assertEqual(ending(self.story("import sys\nsys.exit()\n")), ("end", "main.py:2", None))

    def test_recording_goes_on_after_a_recursion_error(self):
        code = "def f(n):\n    return f(n + 1)\ntry:\n    f(0)\nexcept RecursionError:\n    after = 1\nf(0)\n"
        story = self.story(code).finished()
        self.assertEqual(story.cell("after")["text"], "1")
        self.assertEqual(ending(story), ("end", "main.py:2", "RecursionError: maximum recursion depth exceeded"))
        self.assertNotIn("_tickscope", self.result.stderr)

    @unittest.skipIf(os.name == "nt", "It needs a timer that sends a signal.")
    def test_ctrl_c_ends_the_trace(self):
        code = """\
            import signal
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            while True:
                n = sum(range(5000))
        """
        story = self.story(code)
        self.assertEqual(ending(story)[::2], ("end", "KeyboardInterrupt"))


class Limits(LinesTest):
    def test_the_program_runs_on_after_the_last_line(self):
        story = self.story("for n in range(150_000):\n    pass\nprint('done')\n")
        self.assertEqual(kinds(story).count("line"), 200_000)
        self.assertEqual(ending(story)[::2], ("limit", "lines"))
        self.assertEqual(self.result.stdout, "done\n")

    def test_size(self):
        code = """\
            import os
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            for n in range(600):
                print('x' * 200_000)
        """
        self.assertEqual(ending(self.story(code))[::2], ("limit", "size"))
        self.assertLess((self.folder / "trace.jsonl").stat().st_size, 100_000_000)

    def test_memory(self):
        self.assertEqual(ending(self.story("x = 1\nrow = [0] * 2**60\n")), ("limit", "main.py:2", "memory"))

    def test_large_values_are_clipped_and_integers_are_whole(self):
        code = "row = list(range(1500))\nbig = 10**5000\ngrid = [*map(list, [row] * 300)]\n"
        story = self.story(code + "print('é' * 2_000_000)\n").finished()
        self.assertEqual(story.cell("row/…")["text"], "500")
        self.assertEqual(story.cell("big")["text"], "1" + "0" * 5000)
        self.assertEqual(story.cell("grid/299/…")["text"], "1500")
        self.assertLess(max(map(len, (self.folder / "trace.jsonl").read_bytes().splitlines())), 1_000_000)


class Steps(LinesTest):
    def test_input_and_both_streams_are_in_the_output(self):
        story = self.story("import sys\nname = input('Who? ')\nprint(name, file=sys.stderr)\n", input="Ada\n")
        self.assertEqual(story.output, "Who? Ada\nAda\n")
        self.assertEqual([step["typed"] for step in story.steps if "typed" in step], [[[5, 9]]])
        self.assertEqual(self.result.stdout, "Who? ")

    def test_each_test_says_what_it_gave(self):
        code = "n = 0\nwhile n < 2:\n    if n == 5:\n        n = 9\n    elif n: n = 3\n    n += 1\n"
        tests = [step["test"] for step in self.story(code).steps if "test" in step]
        self.assertEqual(tests, [True, False, False, True, False, True, False])

    def test_a_generator_is_its_frame_once_started(self):
        story = self.story("def count():\n    yield 1\n    yield 2\nit = count()\nnext(it)\nnext(it)\n").finished()
        frames = [step["frame"] for step in story.steps if step.get("fn") == "count"]
        self.assertEqual(frames, [story.cell("it")["to"]] * 2)
        self.assertEqual(kinds(story).count("yield"), 2)

    def test_only_a_definition_is_marked_as_one(self):
        story = self.story("import math\nfrom math import pi\ndef f(): pass\ng = f\n").finished()
        marked = [name for name in ("math", "pi", "f", "g") if story.cell(name).get("def")]
        self.assertEqual(marked, ["math", "f"])

    def test_several_files(self):
        self.write("shop.py", "price = 3\ndef cost():\n    return price\n")
        story = self.story("import shop\ntotal = shop.cost()\n").finished()
        self.assertEqual(story.chain(story.cell("total")), "return < price < 3")

    def test_other_threads_get_a_notice(self):
        code = "import threading\nrow = []\nt = threading.Thread(target=lambda: row.append(1))\nt.start()\nt.join()\n"
        self.assertEqual(self.story(code).finished().cell("row/0")["text"], "1")
        self.assertEqual([notice["name"] for notice in self.events("notice")], ["not-recorded"])


class Entities(LinesTest):
    def test_their_events_stand_among_the_same_steps(self):
        options = "--entity Goblin --dies Registry.despawn --tick World.tick"
        plain = self.story(GOBLIN.read_text(encoding="utf-8"))
        story = self.story(options=options)
        self.assertEqual(story.events[0]["options"], options)
        seen = [
            [(step["kind"], step["at"], each.stack and each.variables()) for step in each.play()]
            for each in (plain, story)
        ]
        self.assertEqual(seen[1], seen[0])
        lives = [(event["ev"], event.get("label")) for event in story.events if event["ev"].endswith("spawn")]
        self.assertEqual(lives, [("spawn", "Goblin-A"), ("despawn", None), ("spawn", "Goblin-B")])
        marked = [new["entity"] for new in story.objects.values() if "entity" in new]
        self.assertEqual(marked, [event["id"] for event in self.events("spawn")])

    def test_one_is_known_from_within_its_constructor(self):
        code = (
            "class Orc:\n    dead = False\n    def __init__(self, name):\n        self.name = name\norc = Orc('Ugg')\n"
        )
        story = self.story(code, "--entity Orc --dead dead").finished()
        (spawn,) = self.events("spawn")
        self.assertEqual((spawn["label"], spawn["at"]), ("Ugg", "main.py:5"))
        self.assertEqual(story.objects[story.cell("orc")["to"]]["entity"], spawn["id"])
