"""Tells from the instruction that a frame is at what an event of `sys.settrace` means."""

from __future__ import annotations

from opcode import opname
from types import FrameType

from .binding import SUSPENDABLE

_LOOPING = frozenset(["FOR_ITER", "END_FOR", "SEND", "END_SEND", "YIELD_FROM", "END_ASYNC_FOR", "CLEANUP_THROW"])


def exit_kind(frame: FrameType, is_throwing: bool) -> str:
    """`return`, `yield` or `unwind`."""
    instruction = _instruction(frame, 0)
    if instruction in ("RETURN_VALUE", "RETURN_CONST"):
        return "return"
    if is_throwing or not frame.f_code.co_flags & SUSPENDABLE:
        return "unwind"
    return "yield" if instruction in ("YIELD_VALUE", "RESUME") or _instruction(frame, 1) == "YIELD_FROM" else "unwind"


def ends_iteration(frame: FrameType, kind: type) -> bool:
    """Whether an exception is only how a loop or an `await` learns that it is over."""
    return issubclass(kind, (StopIteration, StopAsyncIteration)) and _instruction(frame, 0) in _LOOPING


def _instruction(frame: FrameType, ahead: int) -> str:
    found = frame.f_code.co_code[max(frame.f_lasti, 0) + 2 * ahead :][:1]
    return opname[found[0]] if found else ""
