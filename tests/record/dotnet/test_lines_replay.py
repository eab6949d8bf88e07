"""Rebuilds a program's variables from a line trace, for the tests beside this, and holds the trace to its format."""

import json
import re

from building import DotNetTest
from running import TICKSCOPE


class Replay:
    def __init__(self):
        self.cells, self.objects, self.writes, self.stack = {}, {}, {}, []

    def apply(self, step):
        for new in step.get("new", []):
            assert new["id"] not in self.cells, step
            self.objects[new["id"]], self.cells[new["id"]] = new, {}
        if step["kind"] == "call":
            self.stack.append(step["frame"])
            self.cells.setdefault(step["frame"], {})
        for write in step.get("writes", []):
            self.write(write)
        if step["kind"] in ("return", "yield", "unwind"):
            self.stack.pop()

    def write(self, write):
        if write.get("gone"):
            del self.cells[write["in"]][write["name"]]
            return
        assert "text" in write or write["to"] in self.cells, write
        assert all(source in self.writes for source in write.get("from", [])), write
        if "copy" in write:
            assert self.writes[write["copy"]].get("text") == write.get("text"), write
        self.cells[write["in"]][write["name"]] = self.writes[write["id"]] = write

    def find(self, path):
        """The latest write of such as `heroes[0].Hp` or `Game.Score`."""
        first, *names = (member or index for index, member in re.findall(r"\[(.+?)\]|([^.\[]+)", path))
        boxes = (own for own in self.objects.values() if own["shape"] == "statics")
        statics = {own["type"].removeprefix("static "): {"to": own["id"]} for own in boxes}
        write = {**statics, **self.cells[self.stack[-1]]}[first]
        for name in names:
            cells = self.cells[write["to"]]
            write = {"text": str(len(cells))} if name == "Count" else cells[name]
        return write

    def chain(self, write):
        """It, and the writes that it is a copy of, back to the one that made the value."""
        return [write, *self.chain(self.writes[write["copy"]])] if "copy" in write else [write]

    def story(self, path):
        """The names that a value has had, and the text that made it."""
        chain = self.chain(self.find(path))
        return " < ".join([*(write["name"] for write in chain), chain[-1].get("by", "?")])

    def sources(self, path):
        return [self.writes[source]["name"] for source in self.chain(self.find(path))[-1].get("from", [])]


class LinesTest(DotNetTest):
    def trace(self, text, *arguments, options="", **more):
        self.write("Program.cs", text)
        run = self.execute(TICKSCOPE, "record", "--lines", *options.split(), "Program.cs", *arguments, **more)
        self.assertNotIn("recorder failed", run.stderr)
        return run

    def replay(self, until=lambda step: False):
        replay = Replay()
        for step in self.events("step"):
            replay.apply(step)
            if until(step):
                break
        return replay

    def outline(self):
        """Each step as its kind and line, or for a `line` step only that, with a sign for the test before it."""
        signs = {True: "+", False: "-", None: ""}
        steps = self.events("step")
        return " ".join(
            signs[step.get("test")] + step["kind"].replace("line", "") + step["at"].split(":")[1] for step in steps
        )

    def assert_shows_what_it_prints(self, printed):
        """Each line `path=value` that the program prints is held against the trace at that step."""
        steps = self.events("step")
        self.assertEqual([notice["text"] for notice in self.events("notice")], [])
        self.assertEqual("".join(step.get("out", "") for step in steps), printed)
        replay, checked = Replay(), 0
        for step in steps:
            for path, value in re.findall(r"(?m)^([^={\n]+)=(.*)$", step.get("out", "")):
                shown = replay.find(path)["text"].strip("\"'")
                self.assertEqual(shown, {"True": "true", "False": "false"}.get(value, value), (path, step["at"]))
                checked += 1
            replay.apply(step)
        self.assertGreater(checked, 2)
        self.assertEqual((steps[-1]["kind"], len(replay.stack)), ("end", 1))
        names = [step.get("fn") for step in steps] + [own["type"] for own in replay.objects.values()]
        names += [write["name"] for write in replay.writes.values()]
        self.assertNotRegex(json.dumps(names), r'<>|__|\$|"<')
