"""The trace functions: which frames are recorded, and when recording ends."""

from __future__ import annotations

import contextlib
import gc
import inspect
import sys
from collections.abc import Callable
from json.encoder import encode_basestring_ascii as quoted
from types import CodeType, FrameType, TracebackType
from typing import Any

from ..peek import peek
from ..shield import Shield
from ..sites import GameFile
from ..trace import Trace
from . import bytecode, interrupts
from .activation import Activation
from .console import Console
from .heap import Heap
from .journal import Journal
from .steps import Steps
from .text import error_text
from .units import Scope, Source


class Tracer:
    """`file_at` gives the program's file at a path, or None. `shield` is the entity recorder's, if that runs too."""

    def __init__(self, trace: Trace, file_at: Callable[[str], GameFile | None], shield: Shield | None) -> None:
        self.has_ended = False
        # In the page, nobody would see the rest of the run.
        self.stops_program = False
        self.on_failure: Callable[[str], None] = lambda _: None
        self._trace = trace
        self._file_at = file_at
        self._shield = shield
        self._journal = Journal(trace)
        self._heap = Heap(self._journal, self.is_recorded)
        self._steps = Steps(self._journal, self._heap, self._on_event)
        self._console = Console(self._journal.output)
        self._recursion = interrupts.RecursionLimit()
        self._files: dict[str, GameFile | None] = {}
        self._sources: dict[str, Source] = {}
        # By id, as equal code can be in two files. The code is kept so that the id stays its own.
        self._scopes: dict[int, tuple[CodeType, Scope]] = {}
        # The fields of the `end` step, should the latest exception not be caught.
        self._ending = ""
        if shield:
            self._heap.entity_of = self._entity_of

    def start(self) -> None:
        self._console.attach()
        gc.callbacks.append(self._steps.closures.on_collection)
        sys.settrace(self.on_call)

    def is_recorded(self, path: str) -> bool:
        if path not in self._files:
            self._files[path] = self._file_at(path)
        return self._files[path] is not None

    def note_other_thread(self) -> None:
        self._steps.scans_always = True

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.has_ended or not self.is_recorded(frame.f_code.co_filename):
            return None
        try:
            if not self._recursion.is_exceeded():
                return self._steps.call(frame, self._scope(frame.f_code))
        except BaseException as error:
            if self._is_handled(error, frame):
                return None
            raise
        interrupts.keep_tracing(frame, self.on_call)
        raise RecursionError("maximum recursion depth exceeded")

    def end_by(self, error: BaseException | None) -> None:
        """For a program whose main module was not seen to end, as with a syntax error."""
        if not self.has_ended:
            if self._steps.stack:
                self._trace.notice("not-recorded", "the lines after tracing was turned off, as by a debugger")
            self._steps.update(None, is_due=False)
            self.end("end", self._error_fields(error, error.__traceback__) if error else "")

    def end_in_line(self, kind: str, text: str = "") -> None:
        """Ends the trace in the middle of a statement."""
        if not self.has_ended:
            stack = self._steps.stack
            self._steps.update(stack[-1] if stack else None, is_due=False)
            self.end(kind, self._place() + (f',"text":"{text}"' if text else ""))

    def end(self, kind: str, fields: str) -> None:
        self._journal.step(kind, fields)
        if self._steps.scans_always:
            self._trace.notice("not-recorded", "the lines that ran in other threads")
        self.stop()
        self._trace.flush()

    def stop(self) -> None:
        self.has_ended = True
        self._console.detach()
        with contextlib.suppress(ValueError):
            gc.callbacks.remove(self._steps.closures.on_collection)
        self._steps.release()
        if not self.stops_program:
            sys.settrace(None)

    def _on_event(self, activation: Activation, frame: FrameType, event: str, argument: Any) -> None:
        try:
            if not self.has_ended:
                self._record(activation, frame, event, argument)
        except BaseException as error:
            if not self._is_handled(error, frame):
                raise
        if self.has_ended and self.stops_program and event == "line":
            interrupts.keep_tracing(frame, self.on_call)
            raise interrupts.Stopped

    def _record(self, activation: Activation, frame: FrameType, event: str, argument: Any) -> None:
        stack = self._steps.stack
        # Ctrl+C can end a frame at a moment when the recorder does not hear of it.
        while stack and stack[-1] is not activation and activation in stack:
            self._steps.pop("unwind")
        if not stack or stack[-1] is not activation:
            return
        if event == "line":
            self._line(activation, frame)
        elif event == "exception":
            self._throw(activation, frame, *argument)
        elif len(stack) == 1 and activation.variables.value is vars(sys.modules["__main__"]):
            self._end_main(activation, frame)
        else:
            self._steps.leave(activation, frame, argument)

    def _line(self, activation: Activation, frame: FrameType) -> None:
        if self._shield and _is_added_line(activation, frame):
            return None
        limit = self._journal.reached_limit()
        if limit:
            self._steps.finish_statement(activation, frame.f_lineno)
            return self.end("limit", f'{self._place()},"text":"{limit}"')
        may_hang = self._steps.line(activation, frame)
        # An entity's name is read when its birth is written, and its constructor may not have set that yet.
        if not (self._shield and activation.code.co_name == "__init__"):
            self._journal.flush_if_due(may_hang and self.stops_program)

    def _throw(self, activation: Activation, frame: FrameType, kind: type, error: Any, entry: TracebackType) -> None:
        if bytecode.ends_iteration(frame, kind):
            return None
        if issubclass(kind, MemoryError):
            return self.end("limit", f'{self._place()},"text":"memory"')
        interrupts.hide_own_frames(entry)
        if len(self._steps.stack) == 1:
            self._ending = self._error_fields(error, entry)
        self._steps.throw(activation, error_text(error))

    def _end_main(self, activation: Activation, frame: FrameType) -> None:
        has_failed = bytecode.exit_kind(frame, activation.is_throwing) == "unwind"
        self._steps.finish_statement(activation, 0)
        self._steps.free_dropped()
        self.end("end", (has_failed and self._ending) or self._place())

    def _error_fields(self, error: Any, entry: TracebackType | None) -> str:
        if issubclass(type(error), SystemExit):
            code = peek(error, "code")
            if code is None or (type(code) is int and code == 0):
                return ""
        places = []
        while entry:
            places.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
            entry = entry.tb_next
        if issubclass(type(error), SyntaxError) and type(error.filename) is str:
            places.append((error.filename, error.lineno))
        own = [(path, line) for path, line in places if self.is_recorded(path)]
        place = self._source(own[-1][0]).at(own[-1][1] or 1) if own else ""
        return f'{place},"text":{quoted(error_text(error))}'

    def _place(self) -> str:
        stack = self._steps.stack
        return stack[-1].scope.source.at(stack[-1].line) if stack else ""

    def _is_handled(self, error: BaseException, frame: FrameType) -> bool:
        """Whether an exception in the recorder is its own, and not one that a signal raised for the program."""
        entry = error.__traceback__
        while entry and entry.tb_next:
            entry = entry.tb_next
        assert entry
        code = entry.tb_frame.f_code
        if not isinstance(error, Exception) or self.is_recorded(code.co_filename):
            interrupts.keep_tracing(frame, self.on_call)
            return False
        if isinstance(error, MemoryError):
            self.end("limit", f'{self._place()},"text":"memory"')
            return True
        reason = f"{error_text(error)} ({code.co_name}:{entry.tb_lineno})"
        self.stop()
        self.on_failure(reason)
        with contextlib.suppress(OSError):
            self._trace.notice("recorder-failed", reason)
            self._trace.flush()
        return True

    def _scope(self, code: CodeType) -> Scope:
        if id(code) not in self._scopes:
            self._scopes[id(code)] = code, self._source(code.co_filename).scope(code)
        return self._scopes[id(code)][1]

    def _source(self, path: str) -> Source:
        if path not in self._sources:
            file = self._files[path]
            assert file
            self._trace.write_source(file)
            self._sources[path] = Source(file)
        return self._sources[path]

    def _entity_of(self, value: object) -> int | None:
        """One that is under construction is met here before the entity recorder has met it."""
        assert self._shield
        frame: FrameType | None = sys._getframe()
        while frame and not self.is_recorded(frame.f_code.co_filename):
            frame = frame.f_back
        entity = self._shield.run(self._shield.recorder.lives.entity, value, frame) if frame else None
        # That may have emptied the snapshot of variables, which Python is about to copy back into the frame.
        if frame and frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            _ = frame.f_locals
        return entity.number if entity else None


def _is_added_line(activation: Activation, frame: FrameType) -> bool:
    """The entity recorder wraps a body in code that is on the line of its `def`, and then comes back to `return`."""
    units = activation.scope.units
    was_in_wrapper = activation.was_in_wrapper
    activation.was_in_wrapper = (
        bool(units) and frame.f_lineno < next(iter(units)) and activation.variables.value is None
    )
    return activation.was_in_wrapper or (was_in_wrapper and frame.f_lineno == activation.line)
