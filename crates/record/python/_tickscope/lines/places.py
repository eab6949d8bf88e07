"""Replays reads and writes of variables, fields and elements."""

from __future__ import annotations

import ast
import contextlib
import operator
import types
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from ..peek import UNKNOWN, class_attribute, is_computed, peek
from .binding import Call, call_own, call_special, is_own
from .boxes import Box, Fields, Map, NamedTuple, Row, Table, Variables
from .compute import computed
from .replay import Replay, rule
from .streams import all_items
from .text import is_plain
from .values import UNTOLD, Made, Pool, Value, one_of

_METHODS = (types.FunctionType, types.MethodDescriptorType, types.WrapperDescriptorType)


@rule("Name")
def read_name(replay: Replay, node: ast.Name) -> Value:
    name = replay.mangled(node.id)
    activation = replay.activation
    found = replay.bound.get(name) or replay.cell(activation.variables, name)
    found = found or replay.cell(replay.heap.modules.get(id(activation.globals)), name)
    return found or Made(name, (), activation.globals.get(name, activation.builtins.get(name, UNKNOWN)))


@rule("Attribute")
def read_attribute(replay: Replay, node: ast.Attribute) -> Value:
    owner = replay.evaluate(node.value)
    name = replay.mangled(node.attr)
    if owner.value is UNKNOWN:
        part = owner.parts.get(name) if isinstance(owner.parts, dict) else None
        return part or _method(owner, UNKNOWN)
    kind = type(owner.value)
    if kind is super:
        return _inherited(owner, name)
    if kind is types.ModuleType:
        namespace = vars(owner.value)
        found = replay.cell(replay.heap.modules.get(id(namespace)), name)
        return found or replay.known(namespace.get(name, UNKNOWN), replay.made(node))
    field = replay.cell(owner.box, name) if isinstance(owner.box, (Fields, NamedTuple)) else None
    return field or _read_member(replay, node, owner, name)


def _read_member(replay: Replay, node: ast.Attribute, owner: Value, name: str) -> Value:
    is_class = issubclass(type(owner.value), type)
    kind = owner.value if is_class else type(owner.value)
    member = class_attribute(kind, name)
    if type(member) is staticmethod or (is_class and type(member) in _METHODS):
        return Made(replay.text(node), (), member.__func__ if type(member) is staticmethod else member)
    if type(member) is classmethod:
        return _method(owner if is_class else Made(replay.text(node.value), [owner], kind), member.__func__)
    if issubclass(type(member), _METHODS):
        method = _method(owner, member)
        method.by = replay.text(node)
        return method
    if type(member) is property and not is_class and is_own(replay, member.fget):
        return call_own(replay, member.fget, Call(node, [owner], {}))  # type: ignore[arg-type]
    base = next((base for base in kind.__mro__ if name in vars(base)), None)
    static = replay.cell(replay.heap.statics.get(id(base)), name)
    if owner.box is not None and is_computed(member):
        replay.scans_all = True
    is_stored = member is not UNKNOWN and not is_computed(member)
    value = member if is_stored else peek(owner.value, name) if owner.box is None else UNKNOWN
    return static or replay.known(value, replay.made(node, owner))


def _method(receiver: Value, function: object) -> Value:
    method = Made("", [receiver], function)
    method.receiver = receiver
    return method


def _inherited(parent: Value, name: str) -> Value:
    """`super().name`."""
    bases = parent.value.__self_class__.__mro__
    later = bases[bases.index(parent.value.__thisclass__) + 1 :]
    member = next((vars(base)[name] for base in later if name in vars(base)), UNKNOWN)
    return _method(parent.receiver or UNTOLD, member if issubclass(type(member), _METHODS) else UNKNOWN)


@rule("Slice")
def _slice(replay: Replay, node: ast.Slice) -> Value:
    bounds = [replay.evaluate(part) if part else Made("", (), None) for part in (node.lower, node.upper, node.step)]
    is_known = all(bound.value is None or type(bound.value) is int for bound in bounds) and bounds[2].value != 0
    return Made("", bounds, slice(*(bound.value for bound in bounds)) if is_known else UNKNOWN)


@rule("Subscript")
def read_item(replay: Replay, node: ast.Subscript) -> Value:
    owner = replay.evaluate(node.value)
    key = replay.evaluate(node.slice)
    own = call_special(replay, node, "__getitem__", owner, key)
    if own:
        return own
    if isinstance(owner.box, Map):
        return _read_entry(replay, node, owner.box, key)
    elements = replay.elements(owner)
    if not isinstance(node.slice, ast.Slice) and (owner.box is not None or elements is not None):
        return _read_element(replay, node, owner, key)
    made = replay.made(node, owner, key)
    if type(key.value) is slice and elements is not None:
        made.parts = elements[key.value]
    elif owner.box is None and type(owner.value) in (str, bytes, range, list, tuple):
        is_slice = type(key.value) is slice
        made.value = owner.value[key.value] if is_slice else computed(owner.value.__getitem__, key.value)
    elif owner.value is UNKNOWN and (not owner.by or owner.among):
        # It may be a `defaultdict`, which a read can change.
        replay.scans_all = True
        return Value()
    return made


def _read_element(replay: Replay, node: ast.Subscript, owner: Value, key: Value) -> Value:
    elements = replay.elements(owner)
    box = owner.box
    index = key.value
    if elements is None and isinstance(box, Row) and box not in replay.touched and type(index) is int and index >= 0:
        elements = box.cells
    if elements is None:
        return replay.made(node, owner, key) if box and box.is_opaque else Value()
    if type(index) is int or type(index) is bool:
        return elements[index] if -len(elements) <= index < len(elements) else Value()
    return any_of(elements)


def any_of(choices: list[Value]) -> Value:
    """One of these, whose origin is untold if more than one fits."""
    return one_of("", choices, ())


def _read_entry(replay: Replay, node: ast.Subscript, box: Map, key: Value) -> Value:
    name = box.name_of(key.value)
    found = replay.cell(box, name) if name else None
    if found:
        return found
    if type(box.value) is not dict:
        replay.touch(box)
    if name is None or box.left_out:
        return Value() if box.left_out or type(box.value) is not dict else any_of(list(box.cells.values()))
    default = replay.made(node)
    if type(box.value) is defaultdict:
        default.parts = [] if box.value.default_factory is list else None
        replay.store(box, name, default)
    return default


def assign(replay: Replay, target: ast.expr, value: Value, bound: dict[str, Value] | None = None) -> None:
    """`bound` takes the variables in place of the frame, in a comprehension."""
    if isinstance(target, ast.Name) and bound is not None:
        bound[target.id] = value
    elif isinstance(target, ast.Name):
        assign_name(replay, target.id, value)
    elif isinstance(target, ast.Attribute):
        _assign_attribute(replay, target, value)
    elif isinstance(target, ast.Subscript):
        _assign_item(replay, target, value)
    elif isinstance(target, (ast.Tuple, ast.List)):
        for part, item in zip(target.elts, _unpacked(replay, target, value)):
            assign(replay, part.value if isinstance(part, ast.Starred) else part, item, bound)


def assign_name(replay: Replay, name: str, value: Value) -> None:
    activation = replay.activation
    module = replay.heap.modules.get(id(activation.globals)) if name in activation.scope.globals else None
    store(replay, module or activation.variables, replay.mangled(name), value)


def store(replay: Replay, box: Box | None, name: str | None, value: Value) -> None:
    if not isinstance(box, Table):
        replay.scans_all = True
    elif name is None or replay.is_doubtful:
        changer = Value()
        changer.pool = Pool([value])
        replay.touch(box, changer)
        if name and isinstance(box, Variables):
            replay.rounds.setdefault(name, deque()).append(value)
    else:
        replay.store(box, name, value)


def _unpacked(replay: Replay, target: ast.Tuple | ast.List, value: Value) -> list[Value]:
    items = all_items(replay, value, replay.text(target))
    count = len(target.elts)
    star = next((index for index, part in enumerate(target.elts) if isinstance(part, ast.Starred)), None)
    if items is None or (len(items) != count if star is None else len(items) < count - 1):
        return [value.derived() for _ in target.elts]
    if star is not None:
        rest = slice(star, len(items) - (count - star - 1))
        made = replay.made(target.elts[star], value)
        made.parts = items[rest]
        items[rest] = [made]
    return items


def _assign_attribute(replay: Replay, target: ast.Attribute, value: Value) -> None:
    owner = replay.evaluate(target.value)
    name = replay.mangled(target.attr)
    kind = type(owner.value)
    member = class_attribute(kind, name)
    if type(member) is property and is_own(replay, member.fset):
        call_own(replay, member.fset, Call(target.value, [owner, value], {}))  # type: ignore[arg-type]
    elif issubclass(kind, type):
        store(replay, replay.heap.statics_of(owner.value), name, value)
    elif kind is types.ModuleType:
        store(replay, replay.heap.modules.get(id(vars(owner.value))), name, value)
    elif type(class_attribute(kind, "__setattr__")) is types.FunctionType or not isinstance(owner.box, Fields):
        replay.scans_all = True
        replay.changer = replay.made(target, value)
    else:
        replay.scans_all |= type(member) is not types.MemberDescriptorType and is_computed(member)
        store(replay, owner.box, name, value)


def _assign_item(replay: Replay, target: ast.Subscript, value: Value) -> None:
    owner = replay.evaluate(target.value)
    key = replay.evaluate(target.slice)
    if call_special(replay, target, "__setitem__", owner, key, value):
        return
    if isinstance(owner.box, Map):
        store(replay, owner.box, owner.box.name_of(key.value), value)
    elif type(key.value) is slice:
        items = all_items(replay, value, replay.text(target))
        edit(replay, owner, value.derived(), items, lambda draft: operator.setitem(draft, key.value, items or []))
    elif isinstance(owner.box, Row) and owner.box.left_out and type(key.value) is int and key.value >= 0:
        replay.touch(owner.box)
        if key.value < len(owner.box.cells) and not replay.is_doubtful:
            replay.draft(owner.box)[key.value] = value
            replay.placed.add(value.id)
    else:
        added = [value] if is_plain(key.value) else None
        edit(replay, owner, value.derived(), added, lambda draft: operator.setitem(draft, key.value, value))


def delete(replay: Replay, target: ast.expr) -> None:
    if isinstance(target, ast.Subscript):
        owner = replay.evaluate(target.value)
        key = replay.evaluate(target.slice)
        is_known = is_plain(key.value) or type(key.value) is slice
        if not call_special(replay, target, "__delitem__", owner, key):
            edit(replay, owner, UNTOLD, [] if is_known else None, lambda draft: operator.delitem(draft, key.value))
    else:
        replay.scans_all = True


def edit(
    replay: Replay, owner: Value, changer: Value, added: list[Value] | None, change: Callable[[list[Value]], Any]
) -> Any:
    """Makes a change to the draft of a list, and gives its result. `added` is None if it cannot be replayed."""
    box = owner.box
    elements = replay.elements(owner)
    if box is None and elements is None:
        replay.scans_all = True
    if elements is not None and added is not None and not replay.is_doubtful:
        replay.placed.update(value.id for value in added)
        with contextlib.suppress(LookupError, TypeError, ValueError):
            return change(replay.draft(box) if isinstance(box, Row) else elements)
    if box is not None:
        unordered = changer.derived()
        unordered.pool = Pool([*elements, *added]) if elements is not None and added is not None else None
        replay.drafts.pop(box, None)
        replay.touch(box, unordered)
    owner.parts = None
