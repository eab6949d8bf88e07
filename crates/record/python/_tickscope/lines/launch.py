"""Starts the tracer on the command line, when the first of the program's files begins to run."""

from __future__ import annotations

import atexit
import importlib.util
import os
import sys
import threading
from types import FrameType
from typing import TYPE_CHECKING, Any

from ..settings import Settings
from ..sites import GameFile
from .tracer import Tracer

if TYPE_CHECKING:
    from ..start import Session


class Launch:
    def __init__(self, settings: Settings, session: Session) -> None:
        self._settings = settings
        self._session = session
        self._tracer: Tracer | None = None
        self._libraries: set[str] = set()

    def prepare(self) -> None:
        atexit.register(self._finish)
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        path = frame.f_code.co_filename
        if path in self._libraries or not self._session.is_the_games(path):
            self._libraries.add(path)
            return None
        # The entity recorder is about to run its rewrite of the main script in place of this frame.
        if frame.f_back is None and self._settings.records_entities and sys.getprofile():
            return None
        sys.settrace(None)
        tracer = self._start()
        return tracer.on_call(frame, event, argument) if tracer else None

    def _start(self) -> Tracer | None:
        if not self._session.claim():
            return None
        assert self._session.trace
        tracer = self._tracer = Tracer(self._session.trace, self._file_at, self._session.shield)
        tracer.on_failure = self._settings.mark_failed
        threading.settrace(self._on_call_in_thread)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=tracer.stop)
        tracer.start()
        return tracer

    def _on_call_in_thread(self, frame: FrameType, event: str, argument: object) -> None:
        if self._tracer and self._tracer.is_recorded(frame.f_code.co_filename):
            self._tracer.note_other_thread()
            sys.settrace(None)

    def _file_at(self, path: str) -> GameFile | None:
        if not self._session.is_the_games(path):
            return None
        try:
            with open(path, "rb") as source:
                data = source.read()
        except OSError:
            return None
        try:
            text = importlib.util.decode_source(data)
        except (SyntaxError, ValueError):
            text = data.decode(errors="replace")
        return GameFile(path, self._session.name_of(path), text)

    def _finish(self) -> None:
        sys.settrace(None)
        error = getattr(sys, "last_value", None)
        # A main script with a syntax error never gets a frame.
        if self._tracer is None and isinstance(error, SyntaxError) and self._file_at(error.filename or ""):
            self._start()
            sys.settrace(None)
        if self._tracer:
            self._tracer.end_by(error)
