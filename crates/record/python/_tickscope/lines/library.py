"""What the functions of Python's library do with their arguments. One that is not here may have changed anything."""

from __future__ import annotations

import builtins
import types
from collections.abc import Callable
from typing import Any

from ..peek import UNKNOWN
from . import compute, streams
from .binding import Call, call_special, generator_code, is_own
from .boxes import Fields, Map, Set
from .expressions import entries_of
from .places import store
from .replay import EXHAUSTED, Replay, Wait
from .text import is_plain
from .values import Made, Pool, Value, one_of

# The recorder calls these too, if their arguments are plain.
_COMPUTED = frozenset("abs bool chr divmod float int max min ord range round str".split())
_READERS = _COMPUTED | frozenset(
    "all any ascii bin bytes callable complex dict enumerate filter format frozenset hash hex id input isinstance "
    "issubclass iter len list map next oct pow print repr reversed set sorted sum tuple type zip".split()
)
_READING_MODULES = frozenset(["math", "cmath", "time", "statistics", "_tickscope.lines.console"])
# These change only the list that they are given first.
_REORDERING_MODULES = frozenset(["heapq", "_heapq", "bisect", "_bisect", "random", "_random"])
_REORDERING = ("heap", "insort", "shuffle")

Model = Callable[[Replay, Call, Made], "Value | None"]


def call_function(replay: Replay, function: Any, call: Call) -> Value:
    made = replay.made(call.node, *call.operands)
    module, name = _name_of(function)
    if not _only_reads(module, name) or any(_may_write(replay, operand) for operand in call.operands):
        replay.scans_all = True
        replay.changer = made
    if module == "builtins" and name in _COMPUTED and call.is_complete and not call.keywords:
        is_slow = name in ("min", "max") and len(call.positional) == 1
        made.value = UNKNOWN if is_slow else compute.computed(function, *(value.value for value in call.positional))
    if module in _REORDERING_MODULES and name.startswith(_REORDERING) and call.positional:
        return _reorder(replay, call, made, name)
    model = _MODELS.get(f"{module}.{name}")
    return (model(replay, call, made) if model and call.positional and call.is_complete else None) or made


def _name_of(function: Any) -> tuple[str, str]:
    if type(function) is type or type(function) is types.FunctionType:
        return str(function.__module__), function.__name__
    if type(function) is types.BuiltinFunctionType:
        owner = function.__self__
        return owner.__name__ if type(owner) is types.ModuleType else type(owner).__module__, function.__name__
    return "", ""


def _only_reads(module: str, name: str) -> bool:
    if module == "builtins":
        return name in _READERS and hasattr(builtins, name)
    return module in _READING_MODULES or module in _REORDERING_MODULES or f"{module}.{name}" in _READING_MODELS


def _may_write(replay: Replay, operand: Value) -> bool:
    """Whether it is a library's function, as in `map(queue.append, items)`."""
    if is_plain(operand.value) or is_own(replay, operand.value) or type(operand.value) is type:
        return False
    return operand.receiver is not None or (callable(operand.value) and not _only_reads(*_name_of(operand.value)))


def items_of(replay: Replay, source: Value, made: Value) -> list[Value] | None:
    return streams.all_items(replay, source, made.by)


def _reorder(replay: Replay, call: Call, made: Made, name: str) -> Value:
    row, *added = call.positional
    elements = replay.elements(row)
    changer = made.derived()
    changer.pool = None if elements is None else Pool([*elements, *added[:1]])
    replay.placed.update(value.id for value in added)
    if row.box:
        replay.drafts.pop(row.box, None)
        replay.touch(row.box, changer)
    else:
        replay.scans_all = True
    made.among = changer.pool
    return elements[0] if elements and name in ("heappop", "heapreplace") else made


def _sequence(replay: Replay, call: Call, made: Made) -> None:
    code = generator_code(call.positional[0])
    made.parts = replay.yielded.setdefault(code, []) if code else items_of(replay, call.positional[0], made)
    # Until the generator has run, its parts are not all there.
    made.code = code
    made.pool = call.positional[0].pool


def _unordered(replay: Replay, call: Call, made: Made) -> None:
    items = items_of(replay, call.positional[0], made)
    made.pool = None if items is None else Pool(items)


def _sorted(replay: Replay, call: Call, made: Made) -> None:
    items = items_of(replay, call.positional[0], made)
    if items is None:
        return
    made.pool = Pool(items, is_stable=True)
    replay.offered = one_of("", items, ())
    reverse = call.keywords["reverse"].value if "reverse" in call.keywords else False
    if "key" not in call.keywords and type(reverse) is bool:
        order = compute.computed(_order, tuple(item.value for item in items), reverse)
        made.parts = None if order is UNKNOWN else [items[index] for index in order]


def _order(values: tuple[Any, ...], reverse: bool) -> list[int]:
    return sorted(range(len(values)), key=values.__getitem__, reverse=reverse)


def _choice(replay: Replay, call: Call, made: Made) -> None:
    items = call.positional if len(call.positional) > 1 else items_of(replay, call.positional[0], made)
    if items is not None:
        default = [call.keywords["default"]] if "default" in call.keywords else []
        made.among = Pool(items + default)
        replay.offered = one_of("", items, ())


def _mapped(replay: Replay, call: Call, made: Made) -> None:
    items = items_of(replay, call.positional[-1], made) if len(call.positional) == 2 else None
    if items is not None:
        replay.offered = one_of("", items, ())


def _filtered(replay: Replay, call: Call, made: Made) -> None:
    _mapped(replay, call, made)
    made.pool = replay.offered.among


def _reversed(replay: Replay, call: Call, made: Made) -> None:
    items = items_of(replay, call.positional[0], made)
    made.parts = None if items is None else items[::-1]


def _enumerate(replay: Replay, call: Call, made: Made) -> None:
    start = call.operands[1].value if len(call.operands) > 1 else 0
    maker = made.derived()
    items = streams.stream_of(replay, call.positional[0], made.by)
    made.stream = streams.zipped([streams.counter(start, maker), items], maker)


def _zip(replay: Replay, call: Call, made: Made) -> None:
    sources = [streams.stream_of(replay, source, made.by) for source in call.positional]
    made.stream = streams.zipped(sources, made.derived())


def _dict(replay: Replay, call: Call, made: Made) -> None:
    entries = entries_of(call.positional[0])
    if entries is not None:
        made.parts = entries | {repr(name): value for name, value in call.keywords.items()}


def shallow_copy(replay: Replay, source: Value, made: Made) -> None:
    box = source.box
    if isinstance(box, Set):
        made.pool = Pool(list(box.cells.values()))
    elif isinstance(box, (Map, Fields)):
        made.parts = dict(box.cells)
    else:
        made.parts = items_of(replay, source, made)


def _replace(replay: Replay, call: Call, made: Made) -> None:
    shallow_copy(replay, call.positional[0], made)
    if isinstance(made.parts, dict):
        made.parts.update(call.keywords)


def _next(replay: Replay, call: Call, made: Made) -> Value | None:
    code = generator_code(call.positional[0])
    if code is None:
        return call_special(replay, call.node, "__next__", call.positional[0])
    wait = Wait((call.node, "next"), code)
    wait.takes_yield = True
    item = replay.wait(wait)
    return call.positional[-1] if item is EXHAUSTED else item


def _len(replay: Replay, call: Call, made: Made) -> Value | None:
    made.value = compute.length(replay, call.positional[0])
    return call_special(replay, call.node, "__len__", call.positional[0])


def _isinstance(replay: Replay, call: Call, made: Made) -> None:
    value, kind = call.positional[0].value, call.positional[-1].value
    if type(kind) is type and (call.positional[0].id or is_plain(value)):
        made.value = issubclass(type(value), kind)


def _getattr(replay: Replay, call: Call, made: Made) -> Value | None:
    owner, *others = call.positional
    is_named = others and type(others[0].value) is str and isinstance(owner.box, Fields)
    return replay.cell(owner.box, others[0].value) if is_named else None


def _setattr(replay: Replay, call: Call, made: Made) -> None:
    if len(call.positional) == 3 and type(call.positional[1].value) is str:
        owner, name, value = call.positional
        store(replay, owner.box if isinstance(owner.box, Fields) else None, name.value, value)


_READING_MODELS: dict[str, Model] = {"collections.deque": _sequence}
_MODELS: dict[str, Model] = _READING_MODELS | {
    "builtins.dict": _dict,
    "builtins.enumerate": _enumerate,
    "builtins.filter": _filtered,
    "builtins.frozenset": _unordered,
    "builtins.getattr": _getattr,
    "builtins.isinstance": _isinstance,
    "builtins.len": _len,
    "builtins.list": _sequence,
    "builtins.map": _mapped,
    "builtins.max": _choice,
    "builtins.min": _choice,
    "builtins.next": _next,
    "builtins.reversed": _reversed,
    "builtins.set": _unordered,
    "builtins.setattr": _setattr,
    "builtins.sorted": _sorted,
    "builtins.tuple": _sequence,
    "builtins.zip": _zip,
    "copy.copy": _replace,
    "dataclasses.replace": _replace,
    "random.choice": _choice,
    "random.sample": _unordered,
}
