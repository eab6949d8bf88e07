"""Remembers where the defaults and the captured variables of each function came from."""

from __future__ import annotations

import weakref
from types import CodeType, FunctionType
from typing import NamedTuple

from .activation import Activation
from .boxes import Shared
from .values import Value

_OLDEST_GENERATION = 2


class Closure(NamedTuple):
    defaults: dict[str, Value]
    shared: dict[str, Shared]


class Closures:
    def __init__(self, stack: list[Activation]) -> None:
        self._stack = stack
        self._known: weakref.WeakKeyDictionary[FunctionType, Closure] = weakref.WeakKeyDictionary()

    def knows(self, function: FunctionType) -> bool:
        return function in self._known

    def add(self, function: FunctionType, defaults: dict[str, Value]) -> None:
        self._known[function] = Closure(defaults, self._captured(function.__code__))

    def defaults(self, function: FunctionType) -> dict[str, Value]:
        known = self._known.get(function)
        return known.defaults if known else {}

    def shared(self, code: CodeType, function: FunctionType | None) -> dict[str, Shared]:
        """For a new frame."""
        if not code.co_freevars and not code.co_cellvars:
            return {}
        known = self._known.get(function) if function else None
        return {name: Shared() for name in code.co_cellvars} | (known.shared if known else self._captured(code))

    def on_collection(self, phase: str, about: dict[str, int]) -> None:
        """An object that refers to its own closure would be kept alive from here."""
        if phase == "start" and about["generation"] == _OLDEST_GENERATION:
            for closure in list(self._known.values()):
                for shared in closure.shared.values():
                    shared.box = None

    def _captured(self, code: CodeType) -> dict[str, Shared]:
        for activation in reversed(self._stack) if code.co_freevars else ():
            if any(constant is code for constant in activation.code.co_consts):
                shared = activation.variables.shared
                return {name: shared[name] for name in code.co_freevars if name in shared}
        return {}
