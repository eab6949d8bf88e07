"""What `tickscope record` asks for."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Callable, Iterable
from typing import Any

VARIABLE = "TICKSCOPE_RECORD"


class Settings:
    def __init__(self, given: dict[str, Any], folder: str = "", send: Callable[[str], None] | None = None) -> None:
        self._folder = folder
        # In the page, this takes the trace in place of a file.
        self.send = send
        self.entity: list[str] = given["entity"]
        self.born: list[str] = given["born"]
        self.dies: list[str] = given["dies"]
        self.tick: list[str] = given["tick"]
        # Each flag, with the value that it has for the dead.
        self.flags: dict[str, bool] = dict.fromkeys(given["dead"], True) | dict.fromkeys(given["alive"], False)
        self.out: str = given["out"]
        self.title: str = given["title"]
        self.root: str = given["root"] and os.path.realpath(given["root"])
        self.folders: list[str] = [os.path.realpath(folder) for folder in given["folders"]]
        self.embeds_source: bool = given["embeds_source"]
        self.lines: bool = given.get("lines", False)

    @classmethod
    def load(cls, path: str) -> Settings:
        with open(path, encoding="utf-8") as file:
            return cls(json.load(file), os.path.dirname(path))

    @property
    def records_entities(self) -> bool:
        return not self.lines or bool(self.options())

    def claim(self) -> bool:
        """Whether this is the first process to ask. Only one can write the trace."""
        try:
            os.mkdir(os.path.join(self._folder, "claimed"))
        except OSError:
            return False
        return True

    def mark_failed(self, reason: str) -> None:
        """Tells the command, in case the trace can no longer be written."""
        if self.send:
            return
        with contextlib.suppress(OSError), open(os.path.join(self._folder, "failed"), "w", encoding="utf-8") as file:
            file.write(reason)

    def options(self) -> list[str]:
        """Each as the user wrote it."""
        named = {"entity": self.entity, "born": self.born, "dies": self.dies, "tick": self.tick}
        flags = [self.flag_option(name) for name in self.flags]
        return [f"--{option} {name}" for option, names in named.items() for name in names] + flags

    def flag_option(self, name: str) -> str:
        return f"--dead {name}" if self.flags[name] else f"--alive {name}"


def last_names(dotted: Iterable[str]) -> set[str]:
    return {name.rpartition(".")[2] for name in dotted}


def fits(wanted: str, full_name: str) -> bool:
    """`Actor.die` fits `entity.Actor.die`."""
    return full_name == wanted or full_name.endswith("." + wanted)
