"""The entry that the page calls, each time in a fresh interpreter."""

import json
from pathlib import Path

from python_lines import Story
from running import GameTest

RECORDER = Path(__file__).resolve().parents[2] / "crates/record/python"
CALLER = """
import json, sys
sys.path.insert(0, sys.argv[1])
from _tickscope import page
pieces = []
message = page.run(*json.loads(sys.argv[2]), pieces.append)
print(json.dumps([message, pieces]))
"""


class Page(GameTest):
    def run_page(self, source, options="", inputs=(), seed=1):
        result = self.plain("-B", "-c", CALLER, RECORDER, json.dumps([source, options, inputs, seed]))
        self.assertEqual(result.stderr, "")
        self.message, self.pieces = json.loads(result.stdout)
        self.assertTrue(all(piece.endswith("\n") for piece in self.pieces))
        return Story("".join(self.pieces)).finished()

    def test_it_runs_as_main_and_does_not_sleep(self):
        story = self.run_page("import time\ntime.sleep(1000)\nprint(__name__)\n")
        self.assertEqual(story.events[0], {"ev": "trace", "version": 2, "title": "main.py"})
        self.assertEqual((self.message, story.output), (None, "__main__\n"))

    def test_it_asks_for_more_input_and_then_repeats_itself(self):
        source = "import random\nprint(random.random())\nprint(input('a? ') + input('b? '))\n"
        first = self.run_page(source, inputs=["1"])
        second = self.run_page(source, inputs=["1", "2"])
        self.assertEqual(first.steps[-1]["kind"], "input")
        self.assertTrue(first.output.endswith("a? 1\nb? "))
        self.assertEqual(second.output, first.output + "2\n12\n")

    def test_a_program_that_catches_everything_is_still_stopped(self):
        source = "while True:\n    try:\n        {}\n    except BaseException:\n        pass\n"
        self.assertEqual(self.run_page(source.format("input()")).steps[-1]["kind"], "input")
        self.assertEqual(self.run_page(source.format("while True: n = 1")).steps[-1]["text"], "lines")

    def test_a_line_is_sent_before_it_calls_a_library(self):
        self.run_page("x = 1\ny = sum(range(9))\n")
        self.assertEqual(json.loads(self.pieces[0].splitlines()[-1])["at"], "main.py:2")

    def test_a_syntax_error(self):
        story = self.run_page("x = (\n")
        self.assertEqual([(step["kind"], step["at"]) for step in story.steps], [("end", "main.py:1")])

    def test_entity_options(self):
        source = "class Orc:\n    def die(self):\n        pass\norc = Orc()\norc.die()\n"
        story = self.run_page(source, "--entity Orc --dies=Orc.die")
        self.assertEqual([event["ev"] for event in story.events if "spawn" in event["ev"]], ["spawn", "despawn"])
        for options, message in [
            ("--entity Elf", "--entity Elf: the program has no such class."),
            ("--dies", "--dies needs a name after it."),
            ("--fast", "--fast is not an option. The options are --entity, --born, --dies, --dead, --alive, --tick."),
        ]:
            self.run_page(source, options)
            self.assertEqual((self.message, self.pieces), (message, []))
