"""Works out plain values, so as to know which element an index meant and which branch ran."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import Any

from ..peek import UNKNOWN, class_attribute
from .boxes import Map, Row, Set
from .replay import Replay
from .text import PLAIN, is_plain, is_plain_key, scalar
from .values import Value

# The name of each operator's special method, which `operator` has too.
OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Invert: "invert",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
_LARGEST_EXPONENT = 64


def computed(function: Callable[..., Any], *operands: Any) -> Any:
    if not all(map(is_plain_key, operands)):
        return UNKNOWN
    try:
        return function(*operands)
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError):
        return UNKNOWN


def operation(name: str, *operands: Any) -> Any:
    # These can take long, or fill the memory, and the program has done so once already.
    if name in ("pow", "lshift") and not (type(operands[1]) is int and operands[1] <= _LARGEST_EXPONENT):
        return UNKNOWN
    if name == "mul" and not all(type(operand) is int or type(operand) is float for operand in operands):
        return UNKNOWN
    return computed(getattr(operator, f"__{name}__"), *operands)


def length(replay: Replay, value: Value) -> Any:
    elements = replay.elements(value)
    box = value.box
    if box is not None and type(class_attribute(type(value.value), "__len__")) is not type(list.__len__):
        return UNKNOWN
    if elements is not None:
        return len(elements)
    if isinstance(box, (Row, Map, Set)) and box not in replay.touched:
        return len(box.values) + box.left_out
    return computed(len, value.value)


def truth(replay: Replay, value: Value) -> bool | None:
    if is_plain(value.value):
        return bool(value.value)
    kind = type(value.value)
    if class_attribute(kind, "__bool__") is not UNKNOWN:
        return None
    if value.value is not UNKNOWN and class_attribute(kind, "__len__") is UNKNOWN:
        return True
    count = length(replay, value)
    return None if count is UNKNOWN else bool(count)


def comparison(replay: Replay, sign: ast.cmpop, left: Value, right: Value) -> Any:
    if left.value is UNKNOWN:
        return UNKNOWN
    if isinstance(sign, (ast.Is, ast.IsNot)):
        answer = _is_same(left, right)
    elif isinstance(sign, (ast.In, ast.NotIn)):
        answer = _contains(replay, right, left.value) if replay.unit.has_branches else UNKNOWN
    else:
        return operation(OPERATORS[type(sign)], left.value, right.value)
    return answer if answer is UNKNOWN else answer == isinstance(sign, (ast.Is, ast.In))


def _is_same(left: Value, right: Value) -> Any:
    is_real = all(side.id or (scalar(side.value) and not is_plain(side.value)) for side in (left, right))
    is_singleton = right.value is None or type(right.value) is bool
    return left.value is right.value if is_real or is_singleton else UNKNOWN


def _contains(replay: Replay, container: Value, item: object) -> Any:
    box = container.box
    elements = replay.elements(container)
    if box is not None and type(class_attribute(type(box.value), "__contains__")) is type(computed):
        return UNKNOWN
    if elements is not None:
        items = [element.value for element in elements]
    elif isinstance(box, (Map, Set)) and not box.left_out and box not in replay.touched:
        items = box.keys
    else:
        return computed(operator.contains, container.value, item)
    is_safe = PLAIN.issuperset(map(id, map(type, items))) or all(map(is_plain_key, items))
    return item in items if is_safe and is_plain_key(item) else UNKNOWN
