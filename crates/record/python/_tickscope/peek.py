"""Reads the game's objects without running any of its code: no property, `__eq__`, `__hash__` or `__iter__`.

That also rules out `isinstance`, which asks an object for its `__class__`.
"""

from __future__ import annotations

import functools
import gc
import sys
import types
from collections import deque, namedtuple
from collections.abc import Callable, Iterable, Iterator
from typing import Any

UNKNOWN: Any = object()
CONTAINERS = (list, dict, set, deque)
_SUSPENDED = {types.GeneratorType: "gi_frame", types.CoroutineType: "cr_frame", types.AsyncGeneratorType: "ag_frame"}
CARRIERS = (tuple, frozenset, types.FunctionType, types.MethodType, functools.partial, *_SUSPENDED)
_PLAIN_DESCRIPTORS = (types.MemberDescriptorType, type(vars(namedtuple("Pair", "first"))["first"]))
_DEEPEST = 4
_MOST_ITEMS = 200_000
_IS_FUNCTION = 1
# Under a trace function, to read `f_locals` of a module or class there sets the variables of a comprehension to None.
LOSES_HIDDEN_VARIABLES = sys.version_info[:2] == (3, 12)


def class_attribute(kind: type, name: str) -> Any:
    for base in kind.__mro__:
        members = base.__dict__
        if name in members:
            return members[name]
    return UNKNOWN


def peek(owner: object, name: str) -> Any:
    """The value that is stored in a field, or UNKNOWN if it would have to be computed."""
    kind = type(owner)
    if issubclass(kind, type):
        return class_attribute(owner, name)  # type: ignore[arg-type]
    member = class_attribute(kind, name)
    if member is not UNKNOWN and not issubclass(type(member), _PLAIN_DESCRIPTORS) and is_computed(member):
        return UNKNOWN
    try:
        return object.__getattribute__(owner, name)
    except AttributeError:
        return UNKNOWN


def is_computed(member: object) -> bool:
    return class_attribute(type(member), "__get__") is not UNKNOWN


def code_of(member: object) -> types.CodeType | None:
    function = function_of(member)
    return function.__code__ if function else None


def function_of(member: Any) -> types.FunctionType | None:
    """The function behind a method or a property, beneath any decorators that say what they wrap."""
    if type(member) is property:
        member = member.fget
    elif issubclass(type(member), (classmethod, staticmethod, types.MethodType)):
        member = member.__func__
    for _ in range(_DEEPEST):
        if type(member) is types.FunctionType:
            member = member.__dict__.get("__wrapped__", member)
    return member if type(member) is types.FunctionType else None


def field_names(owner: object) -> list[str]:
    members = (item for base in type(owner).__mro__ for item in base.__dict__.items())
    slots = [name for name, member in members if type(member) is types.MemberDescriptorType]
    has_dict = type(class_attribute(type(owner), "__dict__")) in (types.GetSetDescriptorType, *_PLAIN_DESCRIPTORS)
    return slots + list(object.__getattribute__(owner, "__dict__")) if has_dict else slots


def variables(frame: types.FrameType) -> dict[str, Any]:
    """A frame's variables by name."""
    if LOSES_HIDDEN_VARIABLES and frame.f_code.co_name == "<module>":
        return frame.f_globals
    found = frame.f_locals
    if not frame.f_code.co_flags & _IS_FUNCTION:
        return found
    copy = dict(found)
    # Before 3.13 the frame keeps this snapshot, which would keep its objects alive.
    if sys.version_info < (3, 13) and not {"locals", "vars", "exec"}.intersection(frame.f_code.co_names):
        found.clear()
    return copy


def container_in(value: object) -> Any:
    """The value if it is a container, or the one inside a `queue.Queue`; or else None."""
    kind = type(value)
    if issubclass(kind, CONTAINERS):
        return value
    inner = peek(value, "queue") if class_attribute(kind, "put_nowait") is not UNKNOWN else None
    return inner if issubclass(type(inner), CONTAINERS) else None


def types_of(values: list[Any]) -> Iterable[type]:
    try:
        return set(map(type, values))
    except TypeError:
        # A metaclass that defines `__eq__` leaves its classes with no hash.
        return map(type, values)


def leaves(value: object) -> list[Any]:
    """The items, keys and values of a container and of those inside it. Anything else is its own one leaf."""
    container = container_in(value)
    if container is None:
        return [value]
    found: list[Any] = []
    level = gc.get_referents(container)
    for _ in range(_DEEPEST):
        if len(level) > _MOST_ITEMS or not any(issubclass(kind, CONTAINERS) for kind in types_of(level)):
            break
        found += [item for item in level if not issubclass(type(item), CONTAINERS)]
        level = gc.get_referents(*[item for item in level if issubclass(type(item), CONTAINERS)])
    return found + level if found else level


def is_inside(inner: object, outer: object) -> bool:
    """Whether a container is an item of another, or of one of its items."""
    items = gc.get_referents(outer) if issubclass(type(outer), CONTAINERS) else []
    if id(inner) in map(id, items):
        return True
    return id(inner) in map(id, gc.get_referents(*[item for item in items if issubclass(type(item), CONTAINERS)]))


def items_of(value: object) -> list[Any]:
    """Of a tuple or a container, one level deep."""
    return gc.get_referents(value)


def carried(carrier: Any, is_shared: Callable[[object], bool]) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """What a tuple, closure, bound method or generator has in it, each with the carriers that it is inside."""
    waiting: list[tuple[Any, tuple[Any, ...]]] = [(carrier, ())]
    while waiting:
        value, around = waiting.pop()
        yield value, around
        kind = type(value)
        if len(around) >= _DEEPEST:
            continue
        if issubclass(kind, CARRIERS):
            waiting += [(part, (*around, value)) for part in _parts(value)]
        elif issubclass(kind, CONTAINERS) and _is_payload(around) and not is_shared(value):
            waiting += [(part, (*around, value)) for part in gc.get_referents(value)]


def _is_payload(around: tuple[Any, ...]) -> bool:
    """A list in a tuple belongs to it. One that a closure or a generator can see mostly lives elsewhere."""
    return bool(around) and issubclass(type(around[-1]), (tuple, functools.partial))


def _parts(carrier: Any) -> list[Any]:
    kind = type(carrier)
    if kind is types.FunctionType:
        captured = gc.get_referents(*(carrier.__closure__ or ()))
        return [*captured, *(carrier.__defaults__ or ()), *(carrier.__kwdefaults__ or {}).values()]
    if kind is types.MethodType:
        return [carrier.__self__]
    if kind in _SUSPENDED:
        frame = getattr(carrier, _SUSPENDED[kind])
        return list(variables(frame).values()) if frame is not None else []
    return gc.get_referents(carrier)


def code_in(carrier: Any) -> types.CodeType | None:
    """The code that runs when a carrier is called or resumed."""
    kind = type(carrier)
    if kind in _SUSPENDED:
        code: types.CodeType = getattr(carrier, _SUSPENDED[kind].replace("frame", "code"))
        return code
    return code_of(carrier.func if kind is functools.partial else carrier)
