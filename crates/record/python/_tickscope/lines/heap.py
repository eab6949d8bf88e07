"""Compares the program's objects with their boxes, and writes down the differences."""

from __future__ import annotations

import enum
import sys
import types
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, count, repeat
from json.encoder import encode_basestring_ascii as quoted
from operator import is_, is_not
from typing import Any

from ..peek import UNKNOWN, class_attribute, peek
from . import boxes, text
from .boxes import MOST_ELEMENTS, Box, GeneratorBox, Row, Statics, Table, Variables
from .effects import Effects
from .journal import Journal
from .values import MOST_SOURCES, UNTOLD, Value, Write

_SLICE = 64


class Heap:
    def __init__(self, journal: Journal, is_recorded: Callable[[str], bool]) -> None:
        self.is_recorded = is_recorded
        self.entity_of: Callable[[object], int | None] = lambda _: None
        self.on_function: Callable[[types.FunctionType, Value], None] = lambda *_: None
        self.numbers = count(1)
        # By the id of the namespace, the class, and the frame that a generator is yet to run in.
        self.modules: dict[int, Variables] = {}
        self.statics: dict[int, Statics] = {}
        self.unstarted: weakref.WeakValueDictionary[int, GeneratorBox] = weakref.WeakValueDictionary()
        # Objects whose boxes have gone, and whose finalisers are yet to run.
        self.dropped: list[object] = []
        self.effects = Effects()
        self._journal = journal
        self._writes = count(1)
        self._boxes: weakref.WeakValueDictionary[int, Box] = weakref.WeakValueDictionary()
        self._classes: dict[int, tuple[type[Box], bool]] = {}
        # A queue, since a linked list can be deeper than the stack.
        self._unfilled: deque[tuple[Box, Value]] = deque()

    def box_of(self, value: object) -> Box | None:
        return self._boxes.get(id(value))

    def update(self, effects: Effects, frames: Iterable[Variables], is_due: bool) -> None:
        """`is_due` says that all the effects have come about. Otherwise, only those that show are believed."""
        self.effects = effects
        chosen: dict[Box, Any] = dict.fromkeys(frames)
        chosen.update(effects.touched)
        if effects.scans_all:
            chosen.update(dict.fromkeys([*self.modules.values(), *self.statics.values(), *self._boxes.values()]))
        for box in chosen:
            if isinstance(box, Table):
                self._update_table(box, None, is_due)
            elif isinstance(box, Row):
                self._update_row(box, None, is_due)
        self.fill()

    def fill(self) -> None:
        while self._unfilled:
            box, maker = self._unfilled.popleft()
            if isinstance(box, Table):
                self._update_table(box, maker, False)
            elif isinstance(box, Row):
                self._update_row(box, maker, False)

    def write(self, owner: Box, key: int | str, value: Any, origin: Value, may_move: bool = False) -> Write:
        origin = origin.confirmed(value)
        written = text.scalar(value)
        box = None
        if written is None:
            box = self._boxes.get(id(value))
            if box is not None and not origin.id:
                origin = self.effects.only_read_of(value) or origin
            box = box or self._add_box(value, origin)
            if isinstance(box, GeneratorBox):
                box.holders.append((weakref.ref(owner), key))
            content = f'"to":{box.number}'
        else:
            content = f'"text":{quoted(written)}'
            if id(type(value)) not in text.PLAIN:
                content += self._define(value, origin)
        write = Write(next(self._writes), owner.number, value, box)
        is_moved = may_move and origin.owner == owner.number and origin.id not in self.effects.placed
        cell = f'"in":{owner.number},"name":{quoted(str(key))}'
        self._journal.add_change(f'{{{cell},{content},"id":{write.id}{_provenance(origin, is_moved)}}}')
        return write

    def remove(self, owner: Box, key: int | str) -> None:
        self._journal.add_change(f'{{"in":{owner.number},"name":{quoted(str(key))},"gone":true}}')

    def start_generator(self, box: GeneratorBox, frame_number: int) -> None:
        box.number = frame_number
        holders, box.holders = box.holders, []
        for reference, key in dict.fromkeys(holders):
            owner: Any = reference()
            is_there = owner and (key in owner.cells if isinstance(key, str) else key < len(owner.cells))
            if is_there and owner.cells[key].box is box:
                owner.cells[key] = self.write(owner, key, box.value, owner.cells[key])

    def statics_of(self, kind: type, maker: Value = UNTOLD) -> Statics | None:
        if id(kind) not in self.statics and self.is_the_programs(kind) and not issubclass(kind, enum.Enum):
            box = self.statics[id(kind)] = Statics(next(self.numbers), kind)
            self._announce(box, kind, maker)
        return self.statics.get(id(kind))

    def is_the_programs(self, kind: type) -> bool:
        name = vars(kind).get("__module__")
        path = peek(sys.modules.get(name), "__file__") if type(name) is str else None
        return type(path) is str and self.is_recorded(path)

    def release(self) -> None:
        for box in self._boxes.values():
            box.on_drop = None
        for kept in (self.modules, self.statics, self.dropped, self._unfilled):
            kept.clear()

    def _define(self, value: Any, origin: Value) -> str:
        function = value.__func__ if type(value) is staticmethod or type(value) is classmethod else value
        if type(function) is types.FunctionType:
            self.on_function(function, origin)
        elif origin.is_definition and issubclass(type(value), type) and boxes.static_fields(value):
            self.statics_of(value, origin)
        return ',"def":true' if origin.is_definition and text.is_definition(value) else ""

    def _add_box(self, value: Any, maker: Value) -> Box:
        kind = type(value)
        if id(kind) not in self._classes:
            chosen = boxes.box_class(kind, any(map(self.is_the_programs, kind.__mro__)))
            self._classes[id(kind)] = chosen, class_attribute(kind, "__del__") is not UNKNOWN
        chosen, has_finaliser = self._classes[id(kind)]
        box = self._boxes[id(value)] = chosen(next(self.numbers), value)
        if has_finaliser:
            box.on_drop = self.dropped.append
        if not (isinstance(box, GeneratorBox) and self._join_frame(box, maker)):
            self._announce(box, kind, maker)
        return box

    def _join_frame(self, box: GeneratorBox, maker: Value) -> bool:
        """Whether the generator has started, and so is known as its frame."""
        frame = getattr(box.value, boxes.GENERATORS[type(box.value)] + "_frame")
        box.is_opaque = not self.is_recorded(box.code.co_filename)
        number = getattr(frame and frame.f_trace, "number", None)
        if number:
            box.number = number
        elif frame:
            box.arguments = maker.arguments
            self.unstarted[id(frame)] = box
        return bool(number)

    def _announce(self, box: Box, kind: type, maker: Value) -> None:
        title = f"class {kind.__name__}" if isinstance(box, Statics) else kind.__name__
        self._journal.add_object(box.number, title, box.shape, self.entity_of(box.value))
        self._unfilled.append((box, maker))

    def _update_row(self, box: Row, maker: Value | None, is_due: bool) -> None:
        values, total = box.read(len(box.values) if self._journal.is_crowded else MOST_ELEMENTS)
        changed = [*compress(count(), map(is_not, values, box.values)), *range(len(box.values), len(values))]
        draft = None
        if maker is None and (is_due or changed or len(values) != len(box.values)):
            draft = self._take_draft(box, values, is_due)
        elif maker and isinstance(maker.parts, list) and len(maker.parts) != total:
            maker = maker.derived()
        if draft:
            changed = sorted({*changed, *_differences(draft[: len(values)], box.cells)})
        for index in changed:
            value = values[index]
            origin = draft[index] if draft else maker.part(index, value) if maker else self.effects.fallback(box, value)
            box.cells[index : index + 1] = [self.write(box, index, value, origin, may_move=True)]
        for index in reversed(range(len(values), len(box.cells))):
            self.remove(box, index)
        del box.cells[len(values) :]
        box.values = values
        self._count_left_out(box, total - len(values))

    def _take_draft(self, box: Row, values: list[Any], is_due: bool) -> list[Value] | None:
        changer = self.effects.touched.get(box, UNTOLD)
        if values and changer.pool and changer.pool.is_stable:
            self.effects.touched[box] = changer.derived()
            return [changer.part(index, value) for index, value in enumerate(values)]
        draft = self.effects.drafts.get(box)
        if draft is None or min(len(draft), MOST_ELEMENTS) != len(values):
            return None
        if not is_due and not all(origin.may_be(value) for origin, value in zip(draft, values)):
            return None
        return self.effects.drafts.pop(box)

    def _update_table(self, box: Table, maker: Value | None, is_due: bool) -> None:
        keys, values, total = box.read(len(box.keys) if self._journal.is_crowded else MOST_ELEMENTS)
        if len(keys) == len(box.keys) and all(map(is_, keys, box.keys)):
            names = box.names
            changed = [] if values is keys else list(compress(count(), map(is_not, values, box.values)))
        else:
            names = self._rename(box, keys)
            before = dict(zip(box.names, box.values))
            changed = list(compress(count(), map(is_not, values, map(before.get, names, repeat(UNKNOWN)))))
        stores = self.effects.stores.get(box)
        if stores and is_due:
            changed += [
                index for index in [names.index(name) for name in stores if name in names] if index not in changed
            ]
        for index in changed:
            if names[index]:
                self._write_entry(box, names[index], values[index], maker, is_due)
            elif stores and type(keys[index]) is str and keys[index] in stores:
                # A method such as `__init__` has no cell, but it has defaults.
                self._define(values[index], stores[keys[index]])
        if stores and is_due:
            stores.clear()
        box.keys, box.values, box.names = keys, values, names
        if total != len(keys) or box.left_out:
            self._count_left_out(box, total - len(keys))

    def _rename(self, box: Table, keys: list[Any]) -> list[str]:
        """Gives the name of each key, and removes the cells of those that have gone."""
        known = dict(zip(map(id, box.keys), box.names))
        names: list[Any] = list(map(known.get, map(id, keys)))
        taken = set(names)
        for index in list(compress(count(), map(is_, names, repeat(None)))):
            names[index] = box.new_name(keys[index], taken)
            taken.add(names[index])
        for name in sorted(box.cells.keys() - taken):
            self.remove(box, name)
            del box.cells[name]
        return names

    def _write_entry(self, box: Table, name: str, value: object, maker: Value | None, is_due: bool) -> None:
        origin = maker.part(name, value) if maker else self._origin(box, name, value, is_due)
        write = box.cells[name] = self.write(box, name, value, origin)
        shared = box.shared.get(name) if isinstance(box, Variables) else None
        if shared and (origin.id != shared.write or not origin.id):
            shared.write, shared.address, shared.box = write.id, id(value), write.box

    def _origin(self, box: Table, name: str, value: object, is_due: bool) -> Value:
        effects = self.effects
        stores = effects.stores.get(box, {})
        if isinstance(box, Variables) and not (is_due and name in stores):
            found = effects.next_round(name, value) if effects.rounds else None
            if found:
                return found
            shared = box.shared.get(name)
            if shared and shared.address == id(value) and name not in stores:
                return Write(shared.write, 0, value, None)
        return stores.pop(name, None) or effects.fallback(box, value)

    def _count_left_out(self, box: Box, left_out: int) -> None:
        if left_out and left_out != box.left_out:
            self.write(box, "…", left_out, UNTOLD)
        elif box.left_out and not left_out:
            self.remove(box, "…")
        box.left_out = left_out


def _differences(draft: list[Value], cells: list[Value]) -> Iterator[int]:
    """Origins are equal only if identical, and to compare a slice of them is far faster than one by one."""
    for start in range(0, len(draft), _SLICE):
        drafted, written = draft[start : start + _SLICE], cells[start : start + _SLICE]
        if drafted != written:
            yield from compress(count(start), map(is_not, drafted, written))


def _provenance(origin: Value, is_moved: bool) -> str:
    if origin.id:
        return f',"copy":{origin.id},"moved":true' if is_moved else f',"copy":{origin.id}'
    if not origin.by:
        return ""
    sources = ",".join(map(str, dict.fromkeys(origin.sources[:MOST_SOURCES])))
    return f',"by":{quoted(origin.by)},"from":[{sources}]' if sources else f',"by":{quoted(origin.by)}'
