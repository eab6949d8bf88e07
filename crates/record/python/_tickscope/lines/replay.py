"""One run of a statement, replayed on the boxes, which still have what it was about to see.

It goes as far as the next call of the program's own code. When that has returned, it goes on from what it had found.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any, TypeVar

from .. import syntax
from .activation import Activation
from .boxes import Box, NamedTuple, Row, Table
from .closures import Closures
from .effects import Effects
from .heap import Heap
from .units import Unit
from .values import UNTOLD, Made, Value

Rule = TypeVar("Rule", bound=Callable[..., Any])
RULES: dict[str, Callable[..., Any]] = {}

# What a generator gives when it has no more.
EXHAUSTED = Value()


def rule(*node_types: str) -> Callable[[Rule], Rule]:
    """Registers how some kinds of node are replayed. They go by name, as not every Python has them all."""

    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(node_types, function))
        return function

    return register


class Wait:
    """A frame that the statement needs a result from. With no code, it is the statement's own, which yields."""

    def __init__(self, key: object, code: CodeType | None) -> None:
        self.key = key
        self.code = code
        self.function: FunctionType | None = None
        self.arguments: dict[str, Value] = {}
        self.takes_yield = False
        # The source of the call, for the None that it gives if it returns nothing.
        self.by = ""
        # The object that a constructor is setting up, which is the result in place of None.
        self.instance: Value | None = None


class Paused(Exception):
    pass


class Replay(Effects):
    waiting: Wait | None = None
    # It may be in a branch that did not run.
    is_doubtful = False
    is_over = False
    is_complete = False
    has_generator_expression = False
    # What an `if` or `while` gave, if the recorder could compute it.
    truth: bool | None = None
    # What a library may pass to a function that it was given.
    offered: Value = UNTOLD
    # What the latest frame gave that was not waited for.
    last_result: Value = UNTOLD
    progress = 0

    def __init__(self, heap: Heap, closures: Closures, activation: Activation, unit: Unit, offset: int) -> None:
        super().__init__()
        self.heap = heap
        self.closures = closures
        self.activation = activation
        self.unit = unit
        self.offset = offset
        self.text = unit.scope.source.text
        # The variables of comprehensions, and how far each has got.
        self.bound: dict[str, Value] = {}
        self.comprehensions: dict[ast.AST, Any] = {}
        # The generators that it has made, and all that each code has yielded to it.
        self.generators: list[Value] = []
        self.yielded: dict[CodeType, list[Value]] = {}

    def evaluate(self, node: ast.AST) -> Value:
        value = self.memo.get(node)
        if value is None:
            value = self.memo[node] = RULES.get(type(node).__name__, _other)(self, node)
            if value.box is not None and value.box.is_opaque:
                self.scans_all = True
        return value

    def evaluate_in_doubt(self, node: ast.AST) -> Value:
        was_doubtful, self.is_doubtful = self.is_doubtful, True
        try:
            return self.evaluate(node)
        finally:
            self.is_doubtful = was_doubtful

    def wait(self, wait: Wait) -> Value:
        if wait.key in self.memo:
            return self.memo[wait.key]
        if self.is_over:
            return UNTOLD
        self.waiting = wait
        raise Paused

    def answer(self, wait: Wait, value: Value) -> None:
        self.memo[wait.key] = value
        self.waiting = None

    def made(self, node: ast.AST, *operands: Value) -> Made:
        return Made(self.text(node), operands)

    def known(self, value: object, origin: Value = UNTOLD) -> Value:
        """One that is in no cell, as a key or a library's constant."""
        made = origin.derived(value)
        made.box = self.heap.box_of(value)
        return made

    def mangled(self, name: str) -> str:
        return syntax.mangled(name, self.unit.scope.class_name) if name.startswith("__") else name

    def cell(self, box: Box | None, name: str) -> Value | None:
        if not isinstance(box, Table):
            return None
        stores = self.stores.get(box)
        return (stores and stores.get(name)) or box.cells.get(name)

    def elements(self, value: Value) -> list[Value] | None:
        """Those of a sequence, if all are known."""
        box = value.box
        if isinstance(box, Row):
            is_reordered = self.touched.get(box, UNTOLD) is not UNTOLD
            return None if box.left_out or is_reordered else self.drafts.get(box, box.cells)
        if isinstance(box, NamedTuple):
            return list(box.cells.values())
        return value.parts if isinstance(value.parts, list) and not value.code else None


def _other(replay: Replay, node: ast.AST) -> Value:
    """Whatever has no rule is made from its operands."""
    operands = [replay.evaluate(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    return replay.made(node, *operands)
