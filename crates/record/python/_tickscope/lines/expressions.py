"""Replays literals, operators and branches."""

from __future__ import annotations

import ast
from typing import Any

from ..peek import UNKNOWN
from . import compute
from .binding import call_special, generator_code
from .boxes import MOST_ELEMENTS, Map, key_name
from .places import assign_name
from .replay import Replay, Wait, rule
from .streams import all_items
from .text import is_plain_key
from .values import Made, Pool, Value, one_of


@rule("Constant")
def _constant(replay: Replay, node: ast.Constant) -> Value:
    return Made(replay.text(node), (), node.value)


@rule("JoinedStr", "TemplateStr")
def _formatted(replay: Replay, node: Any) -> Value:
    """Before 3.12, its own parts have no true place in the source."""
    fields = [part for part in node.values if not isinstance(part, ast.Constant)]
    return replay.made(node, *(replay.evaluate(field.value) for field in fields))


@rule("List", "Tuple", "Set")
def _sequence(replay: Replay, node: ast.List | ast.Tuple | ast.Set) -> Value:
    items, is_complete = spread(replay, node.elts)
    made = replay.made(node, *(replay.evaluate(part) for part in node.elts))
    if is_complete and isinstance(node, ast.Set):
        made.pool = Pool(items)
    elif is_complete:
        made.parts = items
        if isinstance(node, ast.Tuple) and all(is_plain_key(item.value) for item in items):
            made.value = tuple(item.value for item in items)
    return made


@rule("Starred")
def _starred(replay: Replay, node: ast.Starred) -> Value:
    return replay.evaluate(node.value)


def spread(replay: Replay, nodes: list[ast.expr]) -> tuple[list[Value], bool]:
    """The items as far as their positions are known, and whether that is all of them."""
    items: list[Value] = []
    for node, value in [(node, replay.evaluate(node)) for node in nodes]:
        more = all_items(replay, value, replay.text(node)) if isinstance(node, ast.Starred) else [value]
        if more is None:
            return items, False
        items += more
    return items, True


@rule("Dict")
def _dict(replay: Replay, node: ast.Dict) -> Value:
    parts: dict[str, Value] = {}
    operands: list[Value] = []
    for key_node, value_node in zip(node.keys, node.values):
        key = replay.evaluate(key_node) if key_node else None
        value = replay.evaluate(value_node)
        operands += [key, value] if key else [value]
        more = entries_of(value) if key is None else None if key.value is UNKNOWN else {key_name(key.value): value}
        # An unknown key may replace any that came before it.
        parts = {} if more is None else parts | more
    made = replay.made(node, *operands)
    made.parts = parts
    return made


def entries_of(value: Value) -> dict[str, Value] | None:
    if isinstance(value.box, Map):
        return None if value.box.left_out else dict(value.box.cells)
    return value.parts if isinstance(value.parts, dict) else None


@rule("BinOp")
def _binary(replay: Replay, node: ast.BinOp) -> Value:
    return operate(replay, node, replay.evaluate(node.left), replay.evaluate(node.right))


def operate(replay: Replay, node: ast.BinOp | ast.AugAssign, left: Value, right: Value) -> Value:
    name = compute.OPERATORS[type(node.op)]
    own = call_special(replay, node, f"__{name}__", left, right)
    if own:
        return own
    made = Made(replay.text(node), (left, right), compute.operation(name, left.value, right.value))
    elements = replay.elements(left) if left.box or left.parts is not None else None
    if elements is not None and name == "add":
        others = replay.elements(right)
        made.parts = None if others is None else elements + others
    elif elements and name == "mul" and type(right.value) is int:
        made.parts = elements * right.value if len(elements) * right.value <= MOST_ELEMENTS else None
    return made


@rule("UnaryOp")
def _unary(replay: Replay, node: ast.UnaryOp) -> Value:
    operand = replay.evaluate(node.operand)
    if isinstance(node.op, ast.Not):
        truth = compute.truth(replay, operand)
        return Made(replay.text(node), [operand], UNKNOWN if truth is None else not truth)
    name = compute.OPERATORS[type(node.op)]
    own = call_special(replay, node, f"__{name}__", operand)
    return own or Made(replay.text(node), [operand], compute.operation(name, operand.value))


@rule("Compare")
def _compare(replay: Replay, node: ast.Compare) -> Value:
    operands = [replay.evaluate(node.left)]
    answer: Any = True
    for sign, other in zip(node.ops, node.comparators):
        operands.append(replay.evaluate(other) if answer is True else replay.evaluate_in_doubt(other))
        name = compute.OPERATORS.get(type(sign))
        own = call_special(replay, node, f"__{name}__", *operands) if name and len(node.ops) == 1 else None
        if own:
            return own
        if answer is True:
            answer = compute.comparison(replay, sign, *operands[-2:])
        if answer is False:
            break
    return Made(replay.text(node), operands, answer)


@rule("BoolOp")
def _boolean(replay: Replay, node: ast.BoolOp) -> Value:
    choices: list[Value] = []
    operands: list[Value] = []
    for part in node.values:
        value = replay.evaluate_in_doubt(part) if choices else replay.evaluate(part)
        operands.append(value)
        truth = _decided(replay, part, value)
        if truth is None or part is node.values[-1]:
            choices.append(value)
        elif truth == isinstance(node.op, ast.Or):
            choices.append(value)
            break
    return choices[0] if len(choices) == 1 else one_of(replay.text(node), choices, operands)


@rule("IfExp")
def _conditional(replay: Replay, node: ast.IfExp) -> Value:
    test = replay.evaluate(node.test)
    truth = _decided(replay, node.test, test)
    if truth is not None:
        return replay.evaluate(node.body if truth else node.orelse)
    choices = [replay.evaluate_in_doubt(node.body), replay.evaluate_in_doubt(node.orelse)]
    return one_of(replay.text(node), choices, [test, *choices])


def _decided(replay: Replay, node: ast.expr, value: Value) -> bool | None:
    """It is remembered, since a call further on may empty the list that was tested."""
    if (node, "truth") not in replay.memo:
        replay.memo[node, "truth"] = Made("", (), compute.truth(replay, value))
    truth: bool | None = replay.memo[node, "truth"].value
    return truth


@rule("NamedExpr")
def _walrus(replay: Replay, node: ast.NamedExpr) -> Value:
    value = replay.evaluate(node.value)
    assign_name(replay, node.target.id, value)
    return value


@rule("Lambda")
def function(replay: Replay, node: ast.Lambda | ast.FunctionDef | ast.AsyncFunctionDef) -> Value:
    listed = node.args
    positional = [*listed.posonlyargs, *listed.args]
    pairs = [*zip(positional[len(positional) - len(listed.defaults) :], listed.defaults)]
    pairs += [(name, default) for name, default in zip(listed.kwonlyargs, listed.kw_defaults) if default]
    made = replay.made(node)
    made.arguments = {name.arg: replay.evaluate(default) for name, default in pairs}
    return made


@rule("Yield")
def _yield(replay: Replay, node: ast.Yield) -> Value:
    value = replay.evaluate(node.value) if node.value else replay.made(node)
    if (node, "sent") not in replay.memo:
        replay.activation.result = value
    return replay.wait(Wait((node, "sent"), None))


@rule("Await", "YieldFrom")
def _await(replay: Replay, node: ast.Await | ast.YieldFrom) -> Value:
    source = replay.evaluate(node.value)
    code = generator_code(source)
    if code:
        return replay.wait(Wait((node, "result"), code))
    elements = replay.elements(source)
    replay.scans_all |= elements is None
    replay.activation.result = one_of(replay.text(node), elements or [], [source])
    return replay.made(node, source)
