"""Learns when an object is freed, without keeping it alive. Its `id` may be another's straight afterwards."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

from .peek import UNKNOWN, class_attribute

Getter = Callable[[], Any]

_finalisers: dict[int, list[Callable[[], None]]] = {}
_has_finaliser: set[type] = set()


def watch(target: object, on_freed: Callable[[], None]) -> Getter | None:
    """Gives a function that returns `target` while it can, and must be kept. None if it cannot be watched."""
    try:
        return weakref.ref(target, lambda _: on_freed())
    except TypeError:
        if not _add_finaliser(type(target)):
            return None
    _finalisers.setdefault(id(target), []).append(on_freed)
    return _out_of_reach


def _out_of_reach() -> None:
    return None


def _add_finaliser(kind: type) -> bool:
    """A class with `__slots__` allows no weak reference, so it gets a `__del__` that calls any it had."""
    if kind in _has_finaliser:
        return True
    earlier = class_attribute(kind, "__del__")
    has_earlier = earlier is not UNKNOWN
    # This may run while Python shuts down, when the names of a module are gone.
    take, address = _finalisers.pop, id

    def finalise(self: object) -> None:
        for on_freed in take(address(self), ()):
            on_freed()
        if has_earlier:
            earlier(self)

    try:
        type.__setattr__(kind, "__del__", finalise)
    except TypeError:
        return False
    _has_finaliser.add(kind)
    return True
