"""The lines and variables in a trace are those that a plain `sys.settrace` sees."""

import json
import os
from pathlib import Path

from python_lines import LinesTest

HERE = Path(__file__).resolve().parent
PROGRAMS = [*sorted(HERE.glob("programs/*.py")), *sorted(HERE.parents[1].glob("scenarios/programs/goblin*.py"))]


def masked(recorded, plain):
    """With `?` wherever the oracle has one."""
    if isinstance(recorded, dict) and isinstance(plain, dict):
        return {name: masked(value, plain.get(name)) for name, value in recorded.items()}
    if isinstance(recorded, list) and isinstance(plain, list) and len(recorded) == len(plain):
        return list(map(masked, recorded, plain))
    return "?" if plain == "?" else recorded


class Programs(LinesTest):
    def test_lines_variables_and_output_are_those_of_a_plain_run(self):
        self.assertGreaterEqual(len(PROGRAMS), 30)
        for program in PROGRAMS:
            with self.subTest(program.name):
                self.check(program.read_text(encoding="utf-8"))

    def check(self, code):
        environment = {**os.environ, "PYTHONHASHSEED": "0"}
        story = self.story(code, env=environment)
        plain = self.plain(HERE / "python_oracle.py", "main.py", "plain.json", env=environment)
        self.assertEqual(plain.stderr, "")
        self.assertEqual(self.result.stdout, plain.stdout)
        self.assertEqual(story.output, plain.stdout)
        expected = json.loads((self.folder / "plain.json").read_text(encoding="utf-8"))
        lines = [(step["at"], story.variables()) for step in story.play() if step["kind"] == "line"]
        self.assertEqual([at for at, _ in lines], [f"main.py:{line}" for line, _ in expected])
        for (at, recorded), (_, variables) in zip(lines, expected):
            self.assertEqual(masked(recorded, variables), variables, at)
        self.assertEqual(story.steps[-1]["kind"], "end")
        self.assertEqual(len(story.stack), 1)
