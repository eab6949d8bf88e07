"""The variables of a module or a function, and the statements that bind them."""

from __future__ import annotations

import ast
from typing import NamedTuple

from . import syntax

Position = tuple[int, int]


class Binding(NamedTuple):
    # It is in force from here.
    start: Position
    # No other path reaches the lines from there up to this one.
    last_line: int
    value: ast.expr
    # Whether the variable is that value, and not a part of it.
    is_exact: bool
    statement: ast.AST
    # The outermost loop that it is in.
    loop: ast.AST | None


class Scope:
    def __init__(self, node: ast.Module | ast.ClassDef | syntax.Function, parent: Scope | None) -> None:
        self.node = node
        self.parent = parent
        self.name: str = getattr(node, "name", "<lambda>" if parent else "<module>")
        self.nodes = list(syntax.own_nodes(node))
        self.parameters = syntax.parameters(node) if isinstance(node, syntax.FUNCTIONS) else []
        self.bindings: dict[str, list[Binding]] = {}
        # What is put into each variable that is a container.
        self.additions: dict[str, list[ast.expr]] = {}
        self.loops: list[ast.AST] = []
        self.globals = {name for own in self.nodes if isinstance(own, ast.Global) for name in own.names}
        self.nonlocals = {name for own in self.nodes if isinstance(own, ast.Nonlocal) for name in own.names}
        # Variables that are also bound in some way after which no statement can be added.
        self.irregular: set[str] = set()
        # Modules, classes and functions.
        self.definitions: set[str] = set()
        if isinstance(node.body, list):
            self._read_block(node.body, None)
        for own in self.nodes:
            self._read_other(own)

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, syntax.FUNCTIONS)

    @property
    def is_suspendable(self) -> bool:
        pauses = any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in self.nodes)
        return pauses or isinstance(self.node, ast.AsyncFunctionDef)

    @property
    def class_name(self) -> str:
        """Of the innermost class around it."""
        if isinstance(self.node, ast.ClassDef):
            return self.name
        return self.parent.class_name if self.parent else ""

    @property
    def full_name(self) -> str:
        return f"{self.parent.full_name}.{self.name}" if self.parent and self.parent.parent else self.name

    @property
    def receiver(self) -> str | None:
        """A method's `self`."""
        is_method = self.parent is not None and isinstance(self.parent.node, ast.ClassDef)
        decorators = [ast.unparse(node) for node in getattr(self.node, "decorator_list", ())]
        return self.parameters[0] if is_method and self.parameters and "staticmethod" not in decorators else None

    def binds(self, name: str) -> bool:
        is_bound = any(name in names for names in (self.bindings, self.parameters, self.irregular, self.definitions))
        return is_bound and name not in self.globals and name not in self.nonlocals

    def owner_of(self, name: str) -> Scope:
        """The scope whose variable `name` is, when it is read here."""
        scope = self
        while scope.parent and (name in self.globals or not scope.binds(name) or not scope.is_function):
            scope = scope.parent
        return scope

    def reaching(self, name: str, position: Position) -> tuple[list[Binding], bool]:
        """The bindings that a variable can have its value from, and whether it can still be the argument."""
        found = []
        bindings = self.bindings.get(name, [])
        for binding in sorted(bindings, key=lambda binding: binding.start, reverse=True):
            if binding.start <= position:
                found.append(binding)
                if binding.last_line >= position[0]:
                    return found + self._from_last_round(bindings, binding, position), False
        return bindings, name in self.parameters

    def _from_last_round(self, bindings: list[Binding], earlier: Binding, position: Position) -> list[Binding]:
        """Those further down in a loop, unless the loop binds the variable afresh before `position`."""
        later = [binding for binding in bindings if binding.start > position and binding.loop is not earlier.loop]
        return [binding for binding in later if getattr(binding.loop, "lineno", position[0] + 1) <= position[0]]

    def _read_block(self, block: list[ast.stmt], loop: ast.AST | None) -> None:
        for statement in block:
            if isinstance(statement, (*syntax.FUNCTIONS, ast.ClassDef)):
                continue
            is_loop = isinstance(statement, syntax.LOOPS)
            if is_loop and loop is None:
                self.loops.append(statement)
            inner_loop = loop or (statement if is_loop else None)
            self._read_bindings(statement, (statement if is_loop else block[-1]).end_lineno or 0, inner_loop)
            for part in (statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
                for name in ("body", "orelse", "finalbody"):
                    self._read_block(getattr(part, name, []), inner_loop)

    def _read_bindings(self, statement: ast.stmt, last_line: int, loop: ast.AST | None) -> None:
        for target, value, is_exact in syntax.assignments(statement):
            if isinstance(target, ast.Name):
                start = _end(value if hasattr(statement, "body") else statement)
                binding = Binding(start, last_line, value, is_exact, statement, loop)
                self.bindings.setdefault(target.id, []).append(binding)
            elif isinstance(target, ast.Subscript):
                self._add(target.value, [target.slice, value])
        for case in getattr(statement, "cases", ()):
            for name, value in syntax.captures(case.pattern, getattr(statement, "subject")):  # noqa: B009
                binding = Binding(_end(case.pattern), case.body[-1].end_lineno, value, False, statement, loop)
                self.bindings.setdefault(name, []).append(binding)
        put = syntax.put_of(statement)
        if put:
            self._add(put[0], put[1])

    def _add(self, container: ast.expr, values: list[ast.expr]) -> None:
        outermost, keys = syntax.outermost_container(container)
        if isinstance(outermost, ast.Name):
            self.additions.setdefault(outermost.id, []).extend(keys + values)

    def _read_other(self, node: ast.AST) -> None:
        if isinstance(node, ast.NamedExpr):
            self.bindings.setdefault(node.target.id, []).append(Binding(_end(node), 0, node.value, True, node, None))
            self.irregular.add(node.target.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            self.irregular.add(node.target.id)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            self.definitions.add(node.name)
        elif isinstance(node, ast.Import):
            self.definitions.update((alias.asname or alias.name).partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            self.irregular.update(alias.asname or alias.name for alias in node.names)
        elif not isinstance(node, (ast.expr, ast.alias)):
            # The names in `except` and `case`.
            names = (getattr(node, "name", None), getattr(node, "rest", None))
            self.irregular.update(name for name in names if isinstance(name, str))


def _end(node: ast.expr | ast.stmt) -> Position:
    return node.end_lineno or 0, node.end_col_offset or 0
