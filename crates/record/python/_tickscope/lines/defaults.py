"""Shows a default argument that can change as what it is: one object, made where its function is defined."""

from __future__ import annotations

from types import CodeType, FunctionType

from . import text
from .boxes import Box
from .heap import Heap
from .journal import Journal
from .values import Value


class Defaults:
    def __init__(self, journal: Journal, heap: Heap) -> None:
        self._journal = journal
        self._heap = heap
        # A `def` that runs again writes to the same box. The boxes are empty, and so keep nothing alive.
        self._boxes: dict[CodeType, Box] = {}

    def write(self, function: FunctionType, definition: Value) -> dict[str, Value]:
        """Gives the origin of each default."""
        origins = dict(definition.arguments or {})
        for name, value in _defaults_of(function).items() if origins else ():
            if name in origins and not origins[name].id and _can_change(value):
                origins[name] = self._heap.write(self._box(function), name, value, origins[name])
        return origins

    def _box(self, function: FunctionType) -> Box:
        code = function.__code__
        if code not in self._boxes:
            box = self._boxes[code] = Box(next(self._heap.numbers), None)
            name = function.__qualname__.rpartition("<locals>.")[2]
            self._journal.add_object(box.number, f"defaults of {name}", "statics")
        return self._boxes[code]


def _defaults_of(function: FunctionType) -> dict[str, object]:
    code = function.__code__
    names = code.co_varnames[: code.co_argcount]
    positional = dict(zip(reversed(names), reversed(function.__defaults__ or ())))
    return dict(reversed(positional.items())) | (function.__kwdefaults__ or {})


def _can_change(value: object) -> bool:
    return text.scalar(value) is None and not issubclass(type(value), (tuple, frozenset))
