"""A box is an object or a frame as the trace last told of it. It keeps the object only while a cell refers to it."""

from __future__ import annotations

import types
import weakref
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any

from ..peek import LOSES_HIDDEN_VARIABLES, UNKNOWN, class_attribute, is_computed
from . import text
from .values import Value, Write

MOST_ELEMENTS = 1_000
GENERATORS = {types.GeneratorType: "gi", types.CoroutineType: "cr", types.AsyncGeneratorType: "ag"}

# So many of the keys and of the values, and how many there are in all.
Contents = tuple[list[Any], list[Any], int]


class Box:
    """By itself, a library's object, which shows nothing."""

    shape = "object"
    is_opaque = True
    left_out = 0
    # Hands the object over when the box is dropped, if freeing that may run the program's code.
    on_drop: Callable[[object], None] | None = None

    def __init__(self, number: int, value: Any) -> None:
        self.number = number
        self.value = value

    def __del__(self) -> None:
        if self.on_drop:
            self.on_drop(self.value)


class GeneratorBox(Box):
    is_opaque = False

    def __init__(self, number: int, value: Any) -> None:
        super().__init__(number, value)
        self.code: types.CodeType = getattr(value, GENERATORS[type(value)] + "_code")
        self.arguments: dict[str, Value] | None = None
        # The cells that must be pointed at its frame, when it starts.
        self.holders: list[tuple[weakref.ref[Box], int | str]] = []


class Row(Box):
    """Its cells are numbered."""

    is_opaque = False

    def __init__(self, number: int, value: Any) -> None:
        super().__init__(number, value)
        self.base: Any = next(base for base in ROWS if issubclass(type(value), base))
        self.shape = "tuple" if self.base is tuple else "list"
        self.values: list[Any] = []
        self.cells: list[Value] = []

    def read(self, most: int) -> tuple[list[Any], int]:
        if type(self.value) is list:
            return self.value[:most], len(self.value)
        return list(islice(self.base.__iter__(self.value), most)), self.base.__len__(self.value)


class Table(Box):
    """Its cells are named. `keys`, `values` and `names` are in step, and a hidden entry has an empty name."""

    is_opaque = False

    def __init__(self, number: int, value: Any) -> None:
        super().__init__(number, value)
        self.keys: list[Any] = []
        self.values: list[Any] = []
        self.names: list[str] = []
        self.cells: dict[str, Write] = {}

    def read(self, most: int) -> Contents:
        return _contents(self.entries(), most)

    def entries(self) -> dict[Any, Any]:
        raise NotImplementedError

    def new_name(self, key: Any, taken: set[str]) -> str:
        return text.clipped(key) if type(key) is str else ""


class Fields(Table):
    def __init__(self, number: int, value: Any) -> None:
        super().__init__(number, value)
        kind = type(value)
        members = [item for base in reversed(kind.__mro__) for item in vars(base).items()]
        slots = [(name, member) for name, member in members if type(member) is types.MemberDescriptorType]
        self._slots = [(name, member) for name, member in slots if "__slots__" in vars(member.__objclass__)]
        if issubclass(kind, BaseException):
            self._slots.insert(0, ("args", vars(BaseException)["args"]))
        readers = (types.GetSetDescriptorType, types.MemberDescriptorType)
        self._dict = next((member for name, member in members if name == "__dict__" and type(member) in readers), None)

    def entries(self) -> dict[Any, Any]:
        fields: dict[Any, Any] = self._dict.__get__(self.value) if self._dict else {}
        if not self._slots:
            return fields
        slots = ((name, _slot(member, self.value)) for name, member in self._slots)
        return {name: value for name, value in slots if value is not UNKNOWN} | fields


class NamedTuple(Table):
    def entries(self) -> dict[Any, Any]:
        return dict(zip(class_attribute(type(self.value), "_fields"), tuple.__iter__(self.value)))


class Statics(Table):
    shape = "statics"

    def entries(self) -> dict[Any, Any]:
        return static_fields(self.value)


class Map(Table):
    shape = "map"

    def entries(self) -> dict[Any, Any]:
        return self.value  # type: ignore[no-any-return]

    def new_name(self, key: Any, taken: set[str]) -> str:
        name = first = key_name(key)
        count = 1
        while name in taken:
            count += 1
            name = f"{first} #{count}"
        return name

    def name_of(self, key: object) -> str | None:
        """That of the cell which a key has or would get, if that can be told without asking the key."""
        if key is UNKNOWN:
            return None
        name = key_name(key)
        if text.is_plain_key(key) and not name.endswith("…"):
            return name
        found = [known for other, known in zip(self.keys, self.names) if other is key]
        is_by_value = class_attribute(type(key), "__eq__") is not vars(object)["__eq__"] and "…" not in name
        return found[0] if found else name if is_by_value or name not in self.cells else None


class Set(Table):
    shape = "set"
    _named = 0

    def read(self, most: int) -> Contents:
        base: Any = set if issubclass(type(self.value), set) else frozenset
        items = list(islice(base.__iter__(self.value), most))
        return items, items, base.__len__(self.value)

    def new_name(self, key: Any, taken: set[str]) -> str:
        self._named += 1
        return str(self._named)


class Shared:
    """A variable that closures share."""

    def __init__(self) -> None:
        self.write = 0
        # Not the value itself, which may refer to the closure, and so could never be freed.
        self.address = 0
        self.box: Box | None = None


class Variables(Table):
    """Those of a frame. `value` is the namespace of a module or a class."""

    def __init__(self, number: int, namespace: dict[str, Any] | None) -> None:
        super().__init__(number, namespace)
        # Only while it runs, as the frame of a generator refers to this.
        self.frame: types.FrameType | None = None
        self.shared: dict[str, Shared] = {}

    def read(self, most: int) -> Contents:
        if self.frame is None and self.value is None:
            return self.keys, self.values, len(self.keys)
        is_safe = self.value is None or not LOSES_HIDDEN_VARIABLES
        found = self.frame.f_locals if self.frame and is_safe else self.value
        # Within an inlined comprehension, a module's frame gives only the variables of that.
        if self.value is not None and found is not self.value:
            found = {**self.value, **found}
        keys = list(found.keys())
        return keys, list(found.values()), len(keys)

    def new_name(self, key: Any, taken: set[str]) -> str:
        is_shown = type(key) is str and key.isidentifier() and not (self.value is not None and is_dunder(key))
        return str(key) if is_shown else ""


ROWS = (list, tuple, deque, bytearray)


def box_class(kind: type, is_the_programs: bool) -> type[Box]:
    if issubclass(kind, tuple) and type(class_attribute(kind, "_fields")) is tuple:
        return NamedTuple
    for bases, chosen in ((ROWS, Row), (dict, Map), ((set, frozenset), Set), (tuple(GENERATORS), GeneratorBox)):
        if issubclass(kind, bases):
            return chosen
    is_record = class_attribute(kind, "__dataclass_fields__") is not UNKNOWN
    return Fields if is_the_programs or is_record or issubclass(kind, (BaseException, types.SimpleNamespace)) else Box


def key_name(key: object) -> str:
    return text.clipped(text.described(key))


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def static_fields(kind: type) -> dict[str, Any]:
    """The data of a class, less the defaults of a dataclass and what `abc` and `namedtuple` keep there."""
    members = vars(kind)
    hidden = {"_abc_impl", "_fields", "_field_defaults", "_is_protocol", *members.get("__match_args__", ())}
    declared = members.get("__dataclass_fields__", {})
    hidden.update(name for name, field in declared.items() if field._field_type.name == "_FIELD")
    named = ((name, value) for name, value in members.items() if not is_dunder(name) and name not in hidden)
    return {name: value for name, value in named if not is_computed(value) and not issubclass(type(value), type)}


def _contents(entries: dict[Any, Any], most: int) -> Contents:
    return list(islice(dict.keys(entries), most)), list(islice(dict.values(entries), most)), dict.__len__(entries)


def _slot(member: Any, owner: object) -> object:
    try:
        return member.__get__(owner)
    except AttributeError:
        return UNKNOWN
