"""Writes the trace: events in order, and once each, the frames and source files that they cite."""

from __future__ import annotations

import _thread
import json
import os
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Union

from .settings import Settings
from .sites import GameFile

# An event whose text is settled only when it is written, and may then be empty.
Entry = Union[str, Callable[[], str]]

_DEEPEST_STACK = 64
_MOST_FRAMES = 200_000
_SOURCE_PART = 60_000
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>")

quoted = json.dumps


class Trace:
    def __init__(self, settings: Settings, files: dict[str, GameFile]) -> None:
        self.tick = 0
        self.waiting: list[Entry] = []
        self._written_tick = 0
        self._files = files
        self._embeds_source = settings.embeds_source
        self._written_sources: set[str] = set()
        self._frames: dict[tuple[int, int, int], int] = {}
        self._citations = [""]
        # They are known by their ids, so they must not be freed.
        self._codes: list[CodeType] = []
        self._main_thread = _thread.get_ident()
        self._send = settings.send or _File(settings.out).write
        self._write_header(settings)

    def _write_header(self, settings: Settings) -> None:
        uses = "dead" if settings.records_entities else ""
        options = " ".join(settings.options()) if settings.lines else ""
        fields = {"uses": uses, "title": settings.title, "root": settings.root, "options": options}
        self.add_object(ev="trace", version=2, **{name: value for name, value in fields.items() if value})
        if settings.records_entities:
            pooled = {"pooled": True} if settings.born else {}
            self.add_object(ev="declare", touches=True, hold_live=True, **pooled)

    def add(self, entry: Entry) -> None:
        if self._written_tick != self.tick:
            self.write_tick()
        self.waiting.append(entry)

    def add_object(self, **fields: object) -> None:
        self.add(json.dumps(fields, separators=(",", ":")) + "\n")

    def notice(self, name: str, text: str) -> None:
        self.add_object(ev="notice", name=name, n=1, line=0, text=text)

    def write_tick(self) -> None:
        """Ticks in which nothing happened are left out, and the number jumps."""
        if self._written_tick != self.tick:
            self._written_tick = self.tick
            self.waiting.append(f'{{"ev":"tick","n":{self.tick}}}\n')

    def flush(self) -> None:
        if not self.waiting:
            return
        waiting, self.waiting = self.waiting, []
        self._send("".join([entry if isinstance(entry, str) else entry() for entry in waiting]))

    def cite(self, frame: FrameType | None) -> str:
        """The `at`, `stack` and `thread` of an event in `frame`, as the last fields of a JSON object."""
        frames: list[FrameType] = []
        files = self._files
        deepest = _DEEPEST_STACK if len(self._citations) < _MOST_FRAMES else 1
        while frame is not None and len(frames) < deepest:
            code = frame.f_code
            # The frame beneath the main script's is the original, which never runs.
            if code.co_filename in files and frame.f_lasti > 0 and code.co_name not in _COMPREHENSIONS:
                frames.append(frame)
            frame = frame.f_back
        number = 0
        for inner in reversed(frames):
            key = (number, id(inner.f_code), inner.f_lasti)
            number = self._frames.get(key) or self._define_frame(key, inner)
        is_main = _thread.get_ident() == self._main_thread
        return self._citations[number] if is_main else f'{self._citations[number]},"thread":{quoted(_thread_name())}'

    def can_cite(self, code: CodeType) -> bool:
        return code.co_filename in self._files

    def cite_definition(self, code: CodeType) -> str:
        """The same for the line on which a function is written."""
        file = self._files[code.co_filename]
        self.write_source(file)
        return f',"at":{quoted(f"{file.name}:{code.co_firstlineno}")}'

    def _define_frame(self, key: tuple[int, int, int], frame: FrameType) -> int:
        code = frame.f_code
        file = self._files[code.co_filename]
        self.write_source(file)
        self._codes.append(code)
        number = self._frames[key] = len(self._citations)
        at = f"{file.name}:{frame.f_lineno}"
        self._citations.append(f',"at":{quoted(at)},"stack":{number}')
        caller = {"caller": key[0]} if key[0] else {}
        self.add_object(ev="frame", id=number, fn=file.function_name(code), at=at, **caller)
        return number

    def write_source(self, file: GameFile) -> None:
        if not self._embeds_source or file.name in self._written_sources:
            return
        self._written_sources.add(file.name)
        for start in range(0, len(file.text), _SOURCE_PART):
            later = {"append": True} if start else {}
            self.add_object(ev="source", path=file.name, **later, text=file.text[start : start + _SOURCE_PART])


class _File:
    def __init__(self, path: str) -> None:
        self._descriptor = os.open(path, os.O_WRONLY | os.O_TRUNC | os.O_CREAT | getattr(os, "O_BINARY", 0))
        self._identity = self._file_identity()

    def write(self, text: str) -> None:
        data = text.encode()
        # A game that closes every descriptor may since have opened a file of its own under this number.
        if self._file_identity() != self._identity:
            raise OSError("the game closed the trace file")
        while data:
            data = data[os.write(self._descriptor, data) :]

    def _file_identity(self) -> tuple[int, int]:
        about = os.fstat(self._descriptor)
        return about.st_dev, about.st_ino


def _thread_name() -> str:
    threading = sys.modules.get("threading")
    threads = threading.enumerate() if threading else []
    return next((thread.name for thread in threads if thread.ident == _thread.get_ident()), str(_thread.get_ident()))
