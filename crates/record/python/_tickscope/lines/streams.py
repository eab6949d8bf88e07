"""Says which item a loop gets in each round."""

from __future__ import annotations

from collections import OrderedDict
from types import CodeType, FunctionType

from ..peek import UNKNOWN, class_attribute
from .binding import Call, bind, generator_code, is_own
from .boxes import MOST_ELEMENTS, Map, Row, Set
from .replay import EXHAUSTED, Replay, Wait
from .values import UNTOLD, Made, Stream, Value


def stream_of(replay: Replay, source: Value, by: str) -> Stream:
    maker = Made(source.by or by, [source])
    code = generator_code(source)
    own = class_attribute(type(source.value), "__iter__")
    if source.stream:
        return source.stream
    if code:
        return _results(code, None, {})
    if type(own) is FunctionType:
        return _own_iterator(replay, source, own)
    if isinstance(source.box, Map):
        return entries(source.box, "keys", maker)
    if isinstance(source.box, (Row, Set)) or replay.elements(source) is not None:
        return lambda replay, index: _element(replay, source, index)
    if source.box is None and type(source.value) in (str, bytes, range, list, tuple):
        return lambda _, index: maker.derived(source.value[index]) if source.value[index : index + 1] else None
    return lambda *_: _uncounted(source, maker)


def all_items(replay: Replay, source: Value, by: str) -> list[Value] | None:
    """For what takes them all at once, and so cannot be waited for."""
    code = generator_code(source)
    if code:
        return None
    elements = replay.elements(source)
    if elements is not None and type(class_attribute(type(source.value), "__iter__")) is not FunctionType:
        return elements.copy()
    stream = stream_of(replay, source, by)
    was_over, replay.is_over = replay.is_over, True
    items: list[Value] = []
    while (item := stream(replay, len(items))) and not item.is_uncounted and len(items) <= MOST_ELEMENTS:
        items.append(item)
    replay.is_over = was_over
    return None if item else items


def entries(box: Map, view: str, maker: Value) -> Stream:
    """`view` is `keys`, `values` or `items`."""

    def entry(replay: Replay, index: int) -> Value | None:
        # An `OrderedDict` keeps an order of its own, which cannot be read without hashing its keys.
        if issubclass(type(box.value), OrderedDict) or (index >= len(box.keys) and box.left_out):
            return _uncounted(UNTOLD, maker)
        if index >= len(box.keys):
            return None
        key = replay.known(box.keys[index], maker)
        value = box.cells[box.names[index]]
        return key if view == "keys" else value if view == "values" else _tuple(maker, [key, value])

    return entry


def zipped(streams: list[Stream], maker: Value) -> Stream:
    def row(replay: Replay, index: int) -> Value | None:
        items: list[Value] = []
        for stream in streams:
            item = stream(replay, index)
            if item is None:
                return None
            items.append(item)
        made = _tuple(maker, items)
        made.is_uncounted = any(item.is_uncounted for item in items)
        return made

    return row


def counter(start: object, maker: Value) -> Stream:
    return lambda _, index: maker.derived(start + index if type(start) is int else UNKNOWN)


def _tuple(maker: Value, items: list[Value]) -> Value:
    made = maker.derived()
    made.parts = items
    return made


def _element(replay: Replay, source: Value, index: int) -> Value | None:
    box = source.box
    cell: Value | None
    if isinstance(box, Set):
        cell = box.cells[box.names[index]] if index < len(box.names) else None
    else:
        cells = box.cells if isinstance(box, Row) else replay.elements(source) or []
        cell = cells[index] if index < len(cells) else None
    return _uncounted(UNTOLD, UNTOLD) if cell is None and box and box.left_out else cell


def _uncounted(source: Value, maker: Value) -> Value:
    item = maker.derived()
    item.among = source.pool
    item.is_uncounted = True
    return item


def _own_iterator(replay: Replay, source: Value, method: FunctionType) -> Stream:
    following = class_attribute(type(source.value), "__next__")
    function = following if is_own(replay, following) else method
    if not is_own(replay, function):
        replay.scans_all = True
        return lambda *_: _uncounted(UNTOLD, UNTOLD)
    arguments = bind(replay, function, Call(None, [source], {}, is_complete=False))
    return _results(function.__code__, function if function is following else None, arguments)


def _results(code: CodeType, function: FunctionType | None, arguments: dict[str, Value]) -> Stream:
    """What a generator yields, or what `function` returns."""
    identity = object()

    def result(replay: Replay, index: int) -> Value | None:
        wait = Wait((identity, index), code)
        wait.takes_yield = function is None
        wait.arguments = arguments
        item = replay.wait(wait)
        return None if item is EXHAUSTED else _uncounted(UNTOLD, UNTOLD) if item is UNTOLD else item

    return result
