"""Replays a call of the program's own code: which argument goes to which parameter."""

from __future__ import annotations

import inspect
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ..peek import UNKNOWN, class_attribute
from .replay import Replay, Wait
from .values import Made, Value

SUSPENDABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Call(NamedTuple):
    node: Any
    positional: list[Value]
    keywords: dict[str, Value]
    # False if `*` or `**` gave more, which could not be told apart.
    is_complete: bool = True

    @property
    def operands(self) -> list[Value]:
        return [*self.positional, *self.keywords.values()]

    def after(self, receiver: Value) -> Call:
        return self._replace(positional=[receiver, *self.positional])


def is_own(replay: Replay, function: Any) -> bool:
    return type(function) is FunctionType and replay.heap.is_recorded(function.__code__.co_filename)


def call_own(replay: Replay, function: FunctionType, call: Call, instance: Value | None = None) -> Value:
    code = function.__code__
    wait = Wait((call.node, code.co_name), code)
    if wait.key in replay.memo:
        return replay.memo[wait.key]
    if replay.is_doubtful and call.node in replay.unit.namesakes:
        return Value()
    wait.by = replay.text(call.node)
    wait.function = function
    wait.instance = instance
    wait.arguments = bind(replay, function, call)
    if not code.co_flags & SUSPENDABLE:
        return replay.wait(wait)
    generator = replay.made(call.node, *call.operands)
    generator.code = code
    generator.arguments = wait.arguments
    replay.generators.append(generator)
    return generator


def call_special(replay: Replay, node: Any, name: str, *operands: Value) -> Value | None:
    """The result of an operator, if the class of its first operand is the program's and defines it."""
    if operands[0].box is None:
        return None
    method = class_attribute(type(operands[0].value), name)
    if is_own(replay, method):
        return call_own(replay, method, Call(node, list(operands), {}))
    if type(method) is FunctionType and name.endswith("item__"):
        replay.scans_all = True
    return None


def bind(replay: Replay, function: FunctionType, call: Call) -> dict[str, Value]:
    code = function.__code__
    named = code.co_argcount + code.co_kwonlyargcount
    bound = dict(zip(code.co_varnames[: code.co_argcount], call.positional))
    by_keyword = code.co_varnames[code.co_posonlyargcount : named]
    bound.update({name: value for name, value in call.keywords.items() if name in by_keyword})
    if not call.is_complete:
        return bound
    starred = iter(code.co_varnames[named:])
    if code.co_flags & inspect.CO_VARARGS:
        rest = call.positional[code.co_argcount :]
        made = bound[next(starred)] = replay.made(call.node, *rest)
        made.parts = rest
    if code.co_flags & inspect.CO_VARKEYWORDS:
        others = {repr(name): value for name, value in call.keywords.items() if name not in by_keyword}
        made = bound[next(starred)] = replay.made(call.node, *others.values())
        made.parts = others
    return replay.closures.defaults(function) | bound


def generator_code(value: Value) -> CodeType | None:
    """That of one of the program's own generators."""
    box = value.box
    return value.code or (None if box is None or box.is_opaque else getattr(box, "code", None))


def record_fields(kind: type, call: Call, made: Made) -> dict[str, Value] | None:
    """What each field is given by the constructor of a named tuple or a dataclass, which is in no file."""
    names = class_attribute(kind, "_fields") if issubclass(kind, tuple) else UNKNOWN
    constructor = class_attribute(kind, "__init__")
    if class_attribute(kind, "__dataclass_fields__") is not UNKNOWN and type(constructor) is FunctionType:
        names = constructor.__code__.co_varnames[1 : constructor.__code__.co_argcount]
    if type(names) is not tuple:
        return None
    default = Made(made.by) if call.is_complete else Value()
    return dict.fromkeys(names, default) | dict(zip(names, call.positional)) | call.keywords
