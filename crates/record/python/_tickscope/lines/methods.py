"""What the methods of strings and collections do."""

from __future__ import annotations

import types
from collections import deque
from typing import Any

from ..peek import UNKNOWN
from . import compute, library, streams
from .binding import Call, generator_code
from .boxes import Map, NamedTuple, Row, Set
from .expressions import entries_of
from .places import any_of, edit, store
from .replay import Replay, Wait
from .text import is_plain, is_plain_key
from .values import Made, Pool, Value, one_of

_READERS = frozenset(["count", "index", "issubset", "issuperset", "isdisjoint", "most_common"])
_OF_STRINGS = frozenset(vars(str))


def call_method(replay: Replay, receiver: Value, name: str, function: Any, call: Call) -> Value:
    if type(function) is types.FunctionType and function.__module__ == "random":
        return library.call_function(replay, function, call)
    made = replay.made(call.node, receiver, *call.operands)
    box = receiver.box
    if is_plain(receiver.value) or (receiver.value is UNKNOWN and name in _OF_STRINGS):
        if call.is_complete and not call.keywords and function is not UNKNOWN:
            made.value = compute.computed(function, *(value.value for value in call.after(receiver).positional))
        return made
    if name == "send" and generator_code(receiver):
        wait = Wait((call.node, name), generator_code(receiver))
        wait.takes_yield = True
        return replay.wait(wait)
    is_built_in = type(function) is types.MethodDescriptorType and call.is_complete
    is_collection = isinstance(box, (Row, Map, Set)) or (box is None and isinstance(receiver.parts, list))
    if is_collection and (is_built_in or box is None):
        return _of_collection(replay, receiver, name, call, made) or made
    if isinstance(box, NamedTuple) and name == "_replace":
        made.parts = {**box.cells, **call.keywords}
    replay.scans_all = True
    replay.changer = made
    return made


def _of_collection(replay: Replay, receiver: Value, name: str, call: Call, made: Made) -> Value | None:
    box = receiver.box
    if name == "copy":
        library.shallow_copy(replay, receiver, made)
    elif isinstance(box, Map):
        return _of_map(replay, box, name, call, made)
    elif isinstance(box, Set):
        _of_set(replay, box, name, call, made)
    elif name == "sort":
        _sort(replay, receiver, made)
    elif name not in _READERS:
        return _of_list(replay, receiver, name, call.positional, made)
    return None


def _of_list(replay: Replay, row: Value, name: str, arguments: list[Value], made: Made) -> Value | None:
    """Calls the same method on the draft, with origins in place of values."""
    given: list[Any] = [argument.value for argument in arguments]
    added: list[Value] | None = []
    if name in ("append", "appendleft", "insert"):
        added = given[-1:] = arguments[-1:]
    elif name in ("extend", "extendleft") and arguments:
        added = given[0] = library.items_of(replay, arguments[0], made)
    elif name == "remove" and arguments:
        given[0] = _first_equal(replay.elements(row) or [], arguments[0].value)
    if any(argument is not added and not isinstance(argument, Value) and not is_plain(argument) for argument in given):
        added = None

    def change(draft: list[Value]) -> Any:
        if type(row.value) is not deque:
            return getattr(draft, name)(*given) if hasattr(draft, name) else None
        queue = deque(draft, row.value.maxlen)
        result = getattr(queue, name)(*given)
        draft[:] = queue
        return result

    before = replay.elements(row)
    result: Value | None = edit(replay, row, made, added, change)
    if result is None and name in ("pop", "popleft"):
        return any_of(before) if before else Value()
    return result


def _first_equal(elements: list[Value], wanted: object) -> object:
    """The element that `remove` finds, unless that is up to an `__eq__` of the program's."""
    for element in elements:
        value = element.value
        if value is wanted and value is not UNKNOWN:
            return element
        if is_plain_key(value) and is_plain_key(wanted):
            if value == wanted:
                return element
        elif is_plain_key(wanted) or type(value).__eq__ is not object.__eq__:  # type: ignore[comparison-overlap]
            break
    return UNKNOWN


def _sort(replay: Replay, row: Value, made: Made) -> None:
    elements = replay.elements(row)
    changer = made.derived()
    if elements is not None:
        changer.pool = Pool(elements, is_stable=True)
        replay.offered = one_of("", elements, ())
    if row.box:
        replay.drafts.pop(row.box, None)
        replay.touch(row.box, changer)
    row.parts = None


def _of_map(replay: Replay, box: Map, name: str, call: Call, made: Made) -> Value | None:
    if name in ("keys", "values", "items"):
        made.stream = streams.entries(box, name, made.derived())
        return None
    if name != "get":
        replay.touch(box, made.derived())
    if name == "update":
        entries = (entries_of(call.positional[0]) or {}) if call.positional else {}
        for key, value in (entries | {repr(key): value for key, value in call.keywords.items()}).items():
            store(replay, box, key, value)
    if name not in ("get", "pop", "setdefault") or not call.positional:
        return None
    cell = box.name_of(call.positional[0].value)
    default = call.positional[1] if len(call.positional) > 1 else made.derived(None)
    found = replay.cell(box, cell) if cell else None
    if found or box.left_out:
        return found or Value()
    if cell is None:
        return any_of([*box.cells.values(), default])
    if name == "setdefault":
        store(replay, box, cell, default)
    return default


def _of_set(replay: Replay, box: Set, name: str, call: Call, made: Made) -> None:
    changer = made.derived()
    if name == "add" and len(box.keys) == set.__len__(box.value) and replay.is_over and box not in replay.touched:
        # It has run, and the item was there already.
        return
    if name == "add":
        changer.pool = Pool(call.positional)
    elif name == "update" and len(call.positional) == 1:
        changer.pool = Pool(library.items_of(replay, call.positional[0], made) or [])
    elif name == "pop":
        made.among = Pool(list(box.cells.values()))
    if name not in _READERS:
        replay.touch(box, changer)
