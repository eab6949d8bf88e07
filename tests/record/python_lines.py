"""Reads a line trace of a Python program, and checks as it goes that it keeps to the format."""

import json

from running import GameTest


class Story:
    def __init__(self, text):
        self.events = [json.loads(line) for line in text.splitlines()]
        self.steps = [event for event in self.events if event["ev"] == "step"]
        self.output = "".join(step.get("out", "") for step in self.steps)
        self.objects, self.cells, self.writes, self.stack = {}, {}, {}, []

    def play(self):
        """Gives each step, once its changes have been made."""
        for step in self.steps:
            for new in step.get("new", ()):
                assert new["id"] not in self.cells, new
                self.objects[new["id"]] = new
                self.cells[new["id"]] = {}
            if step["kind"] == "call":
                self.cells.setdefault(step["frame"], {})
                self.stack.append(step["frame"])
            for write in step.get("writes", ()):
                self._apply(write)
            yield step
            if step["kind"] in ("return", "yield", "unwind"):
                self.stack.pop()

    def _apply(self, write):
        cells = self.cells[write["in"]]
        if write.get("gone"):
            del cells[write["name"]]
            return
        assert "text" in write or write["to"] in self.cells, write
        assert all(source in self.writes for source in write.get("from", ())), write
        if "copy" in write:
            assert self.writes[write["copy"]].get("text") == write.get("text"), write
        cells[write["name"]] = self.writes[write["id"]] = write

    def finished(self):
        for _ in self.play():
            pass
        return self

    def variables(self):
        return {name: self.model(write) for name, write in self.cells[self.stack[-1]].items()}

    def model(self, write, around=()):
        target = write.get("to")
        if target is None or target in around:
            return write.get("text", "cycle")
        about = self.objects.get(target, {"type": "frame", "shape": "object"})
        inner = {name: self.model(cell, (*around, target)) for name, cell in self.cells[target].items()}
        return [about["type"], sorted(inner.values(), key=str) if about["shape"] == "set" else inner]

    def cell(self, path):
        """`bag/0` is the first element of the global `bag`."""
        write = {"to": self.stack[0]}
        for name in path.split("/"):
            write = self.cells[write["to"]][name]
        return write

    def chain(self, write):
        """The names of the cells that a value was copied through, latest first, and then what made it."""
        names = []
        while "copy" in write:
            write = self.writes[write["copy"]]
            names.append(write["name"])
        sources = [self.writes[source]["name"] for source in write.get("from", ())]
        made = write.get("by", "?") + (f" of {', '.join(sources)}" if sources else "")
        return " < ".join([*names, made])


class LinesTest(GameTest):
    def story(self, code=None, options="", **more):
        if code is not None:
            self.write("main.py", code)
        self.result = self.record(f"--lines {options}", "main.py", **more)
        story = Story((self.folder / "trace.jsonl").read_text(encoding="utf-8"))
        self.assertEqual([event for event in story.events if event.get("name") == "recorder-failed"], [])
        return story
