"""Replays a call: finds what was called, and with what."""

from __future__ import annotations

import ast
import types
from typing import Any

from .. import syntax
from ..peek import class_attribute
from . import library, methods
from .binding import Call, call_own, is_own, record_fields
from .boxes import Map
from .comprehensions import comprehension
from .expressions import spread
from .replay import Replay, rule
from .values import Value

# These use up a generator expression at once.
_CONSUMERS = frozenset("all any dict extend frozenset join list max min set sorted sum tuple".split())


@rule("Call")
def _call(replay: Replay, node: ast.Call) -> Value:
    callee = replay.evaluate(node.func)
    if not is_own(replay, callee.value):
        _consume_generator(replay, node)
    call = _arguments(replay, node)
    function = callee.value
    receiver = callee.receiver
    if type(function) is types.MethodType:
        receiver = replay.known(function.__self__)
        function = function.__func__
    elif callee.box is not None and is_own(replay, class_attribute(type(function), "__call__")):
        receiver = callee
        function = class_attribute(type(function), "__call__")
    if is_own(replay, function):
        return call_own(replay, function, call.after(receiver) if receiver else call)
    if function is super:
        return _super(replay, call)
    if receiver:
        return methods.call_method(replay, receiver, syntax.called_name(node), function, call)
    constructed = _construct(replay, function, call) if issubclass(type(function), type) else None
    return constructed or library.call_function(replay, function, call)


def _consume_generator(replay: Replay, node: ast.Call) -> None:
    first = node.args[0] if node.args else None
    if isinstance(first, ast.GeneratorExp) and first not in replay.memo and syntax.called_name(node) in _CONSUMERS:
        replay.has_generator_expression = True
        replay.memo[first] = comprehension(replay, first)


def _arguments(replay: Replay, node: ast.Call) -> Call:
    positional, is_complete = spread(replay, node.args)
    keywords: dict[str, Value] = {}
    for keyword in node.keywords:
        value = replay.evaluate(keyword.value)
        box = value.box
        if keyword.arg:
            keywords[keyword.arg] = value
        elif isinstance(box, Map) and not box.left_out:
            keywords.update({key: box.cells[name] for key, name in zip(box.keys, box.names) if type(key) is str})
        else:
            is_complete = False
    return Call(node, positional, keywords, is_complete)


def _super(replay: Replay, call: Call) -> Value:
    activation = replay.activation
    cells = activation.variables.cells
    implied = [cells.get(name) for name in ("__class__", *activation.code.co_varnames[:1])]
    given = [value for value in call.positional or implied if value]
    parent = replay.made(call.node)
    if len(given) == 2 and any(base is given[0].value for base in type(given[1].value).__mro__):
        parent.value = super(given[0].value, given[1].value)
        parent.receiver = given[1]
    return parent


def _construct(replay: Replay, kind: Any, call: Call) -> Value | None:
    made = replay.made(call.node, *call.operands)
    constructor = class_attribute(kind, "__init__")
    if is_own(replay, constructor):
        return call_own(replay, constructor, call.after(made), made)
    made.parts = record_fields(kind, call, made)
    finisher = class_attribute(kind, "__post_init__")
    if made.parts is not None and is_own(replay, finisher):
        return call_own(replay, finisher, Call(call.node, [made], {}, is_complete=False), made)
    if issubclass(kind, BaseException):
        arguments = made.derived()
        arguments.parts = call.positional
        made.parts = {"args": arguments}
    elif kind is types.SimpleNamespace:
        made.parts = call.keywords
    is_empty = constructor is object.__init__ and class_attribute(kind, "__new__") is object.__new__
    return made if made.parts is not None or is_empty else None
