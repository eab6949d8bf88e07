"""Lets an exception pass from the trace function into the program, and tracing go on."""

from __future__ import annotations

import os
import sys
from types import FrameType, TracebackType
from typing import Any

# How much deeper than the program the recorder may have to go.
_HEADROOM = 200
# The recorder's own frames, at the moment when it looks at the depth.
_OWN_DEPTH = 3
_FOLDER = os.path.dirname(os.path.dirname(__file__))


class Stopped(BaseException):
    """Ends a program whose trace has ended."""


class _Rearm:
    def __init__(self, frame: FrameType, tracer: Any) -> None:
        self._frame = frame
        self._local = frame.f_trace
        self._tracer = tracer

    def __del__(self) -> None:
        sys.settrace(self._tracer)
        self._frame.f_trace = self._local


def keep_tracing(frame: FrameType, tracer: Any) -> None:
    """When a trace function raises, Python turns tracing off and then clears `f_trace`, which turns it on again."""
    frame.f_trace = _Rearm(frame, tracer)  # type: ignore[assignment]


def hide_own_frames(entry: TracebackType | None) -> None:
    """Cuts them off in the first of the program's frames that an exception reaches."""
    inner = entry and entry.tb_next
    # Before 3.11, a frame whose trace function raised is listed twice.
    if entry and inner and inner.tb_frame is entry.tb_frame:
        inner = inner.tb_next
    # A frame that was refused, as one too deep, never began.
    if inner and inner.tb_next and inner.tb_next.tb_frame.f_code.co_name == "on_call":
        inner = inner.tb_next
    if entry and inner and inner.tb_frame.f_code.co_filename.startswith(_FOLDER + os.sep):
        entry.tb_next = None


class RecursionLimit:
    """The real limit is raised, to leave room for the recorder, and the program is held to the old one."""

    def __init__(self) -> None:
        self._raised = 0

    def is_exceeded(self) -> bool:
        if sys.getrecursionlimit() != self._raised:
            self._raised = min(sys.getrecursionlimit() + _HEADROOM, 2**31 - 1)
        try:
            # Python refuses a limit that the stack is already beyond.
            sys.setrecursionlimit(self._raised - _HEADROOM + _OWN_DEPTH)
        except RecursionError:
            return True
        finally:
            sys.setrecursionlimit(self._raised)
        return False
