"""What the recorder keeps of a frame."""

from __future__ import annotations

from collections.abc import Callable
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from .boxes import Variables
from .units import Scope, Unit
from .values import UNTOLD, Stream, Value

if TYPE_CHECKING:
    from .replay import Replay, Wait


class Loop(NamedTuple):
    stream: Stream
    round: int
    scans_all: bool


class Activation:
    """It is the frame's trace function too, so that a suspended frame keeps it for just as long as is needed."""

    # The statement that is running, the one before it, and the call that the caller's is waiting for.
    replay: Replay | None = None
    previous: Unit | None = None
    answers: Wait | None = None
    # A comprehension's frame carries on the statement of its caller.
    is_borrowing = False
    is_throwing = False
    has_yielded = False
    was_in_wrapper = False
    # The origin of what it is about to return or yield.
    result: Value = UNTOLD
    subject: Value = UNTOLD

    def __init__(self, frame: FrameType, scope: Scope, variables: Variables, on_event: Callable[..., None]) -> None:
        self.code: CodeType = frame.f_code
        self.globals = frame.f_globals
        self.builtins = frame.f_builtins
        self.scope = scope
        self.variables = variables
        self.number = variables.number
        self.line = self.code.co_firstlineno
        self.loops: dict[Any, Loop] = {}
        self._on_event = on_event

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        self._on_event(self, frame, event, argument)

    def leave_loops(self, line: int) -> None:
        for loop in [loop for loop in self.loops if not loop.lineno <= line <= loop.body[-1].end_lineno]:
            del self.loops[loop]
