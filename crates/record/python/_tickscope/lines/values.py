"""What the recorder knows of a value: which write it is a copy of, or how it was made."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from types import CodeType
from typing import TYPE_CHECKING, Any

from ..peek import UNKNOWN
from .text import PLAIN

if TYPE_CHECKING:
    from .boxes import Box
    from .replay import Replay

# Gives the item that a loop gets in a round, or None if it has had them all.
Stream = Callable[["Replay", int], "Value | None"]

MOST_SOURCES = 16
_MOST_UNWRITTEN = 16


class Value:
    """By itself, one whose origin cannot be told."""

    value: Any = UNKNOWN
    box: Box | None = None
    # Of a write: its own number, and that of the box that it is in.
    id = 0
    owner = 0
    by = ""
    sources: tuple[int, ...] = ()
    is_definition = False
    # What a new collection or object holds, by position or by name.
    parts: list[Value] | dict[str, Value] | None = None
    # It holds only values out of `pool`, or it is itself one out of `among`.
    pool: Pool | None = None
    among: Pool | None = None
    stream: Stream | None = None
    # Of an item of a loop: it cannot even be told whether there was one.
    is_uncounted = False
    # Of a generator: its code. Of that or a function: what its parameters will get.
    code: CodeType | None = None
    arguments: dict[str, Value] | None = None
    # Of a method: what it was looked up on.
    receiver: Value | None = None

    def may_be(self, value: object) -> bool:
        """What the recorder has computed for itself is only equal to the program's value."""
        own = self.value
        if own is value or id(type(own)) not in PLAIN:
            return True
        return type(own) is type(value) and bool(own == value or own != own)

    def confirmed(self, value: object) -> Value:
        """The origin of `value`, which this was expected to be."""
        if self.among is not None:
            found = self.among.find(value)
            return found.confirmed(value) if found else self
        return self if self.may_be(value) else UNTOLD

    def part(self, key: int | str, value: object) -> Value:
        """The origin of what is in one of its cells."""
        parts = self.parts
        if isinstance(parts, dict) and key in parts:
            return parts[str(key)]
        if isinstance(parts, list) and isinstance(key, int) and key < len(parts):
            return parts[key]
        found = self.pool.take(value) if self.pool else None
        return found or self.derived()

    def derived(self, value: object = UNKNOWN) -> Value:
        """Something else that the same code made."""
        made = Made(self.by, (), value)
        made.sources = self.sources if self.by else ()
        made.is_definition = self.is_definition
        return made


UNTOLD = Value()


class Write(Value):
    def __init__(self, number: int, owner: int, value: object, box: Box | None) -> None:
        self.id = number
        self.owner = owner
        self.value = value
        self.box = box
        self.sources = (number,)

    def may_be(self, value: object) -> bool:
        return self.value is value


class Made(Value):
    def __init__(self, by: str, operands: Iterable[Value] = (), value: object = UNKNOWN) -> None:
        self.by = by
        self.value = value
        sources: tuple[int, ...] = ()
        for operand in operands:
            if len(sources) < MOST_SOURCES:
                sources += operand.sources
        self.sources = sources


class Pool:
    """The only values that an operation can have given. Among these, identity does tell which it was."""

    def __init__(self, values: Sequence[Value], is_stable: bool = False) -> None:
        # A stable sort keeps the order of those that are one and the same object.
        self.is_stable = is_stable
        self._writes: dict[int, list[Value]] = {}
        self._unwritten = [value for value in values if not value.id]
        for value in values:
            if value.id:
                self._writes.setdefault(id(value.value), []).append(value)

    def find(self, value: object) -> Value | None:
        if len(self._unwritten) > _MOST_UNWRITTEN:
            return None
        found = self._writes.get(id(value), []) + [made for made in self._unwritten if made.may_be(value)]
        return found[0] if found and all(other is found[0] for other in found) else None

    def take(self, value: object) -> Value | None:
        found = self._writes.get(id(value))
        return found.pop(0) if found and self.is_stable and not self._unwritten else self.find(value)


def one_of(by: str, choices: Sequence[Value], operands: Iterable[Value]) -> Made:
    made = Made(by, operands)
    made.among = Pool(choices)
    return made
