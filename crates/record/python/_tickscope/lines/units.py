"""Finds the statements that a line of a file belongs to."""

from __future__ import annotations

import ast
import sys
from collections import Counter
from collections.abc import Iterator
from json.encoder import encode_basestring_ascii as quoted
from types import CodeType
from typing import Any

from .. import rewrite, syntax
from ..sites import GameFile
from .text import clipped

_LONGEST_SOURCE = 80
_BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")
_SCOPES = (*syntax.FUNCTIONS, ast.ClassDef)
_REENTERED = (*syntax.COMPREHENSIONS, ast.Await, ast.YieldFrom)
_BRANCHING = (*syntax.COMPREHENSIONS, ast.BoolOp, ast.IfExp)


class Unit:
    """A statement, or the header of one, with any others that share its lines. It is replayed as a whole."""

    def __init__(self, scope: Scope, first: int) -> None:
        self.scope = scope
        self.first = first
        self.last = first
        self.statements: list[Any] = []
        # Whether more than one line event can come while it runs.
        self.is_stepwise = False
        self.has_calls = False
        self.has_branches = False
        # Before 3.10, a `with` ends with no line of its own.
        self.may_hide_exit = False
        # The calls that have the same name as another, and so can be taken for it.
        self.namesakes: set[ast.AST] = set()
        self._parts: list[ast.AST] = []

    def add(self, statement: Any, parts: list[ast.AST], last: int) -> None:
        self.statements.append(statement)
        self.last = max(self.last, last)
        self._parts += parts
        calls = [part for part in self._parts if isinstance(part, ast.Call)]
        counts = Counter(map(syntax.called_name, calls))
        self.namesakes = {call for call in calls if counts[syntax.called_name(call)] > 1}
        self.has_calls = bool(calls) or any(isinstance(part, (ast.Pow, ast.alias)) for part in self._parts)
        self.has_branches = len(self.statements) > 1 or any(isinstance(part, _BRANCHING) for part in self._parts)
        self.is_stepwise = self.last > self.first or any(isinstance(part, _REENTERED) for part in self._parts)


class Scope:
    """The body of a module, class, function or lambda."""

    def __init__(self, source: Source, node: Any, class_name: str, name: str) -> None:
        self.source = source
        self.class_name = class_name
        self.name = f"class {name}" if isinstance(node, ast.ClassDef) else name
        self.units: dict[int, Unit] = {}
        self.globals: set[str] = set()
        self.returns_value = isinstance(node, ast.Lambda)
        if isinstance(node, ast.Lambda):
            self._add(ast.copy_location(ast.Return(node.body), node), False)
        elif node is not None:
            for statement in node.body:
                self._add(statement, False)

    def _add(self, statement: Any, is_in_with: bool) -> None:
        parts = list(_header(statement))
        lines = [line for part in (statement, *parts) if (line := getattr(part, "lineno", 0))]
        inner = [child for block in _BLOCKS for child in getattr(statement, block, ())]
        ends = [getattr(part, "end_lineno", 0) for part in (parts if inner else [statement])]
        unit = self.units.get(min(lines)) or Unit(self, min(lines))
        unit.add(statement, parts, max(lines + ends))
        unit.may_hide_exit = is_in_with and sys.version_info < (3, 10)
        self.units.update(dict.fromkeys(range(unit.first, unit.last + 1), unit))
        if isinstance(statement, ast.Global):
            self.globals.update(statement.names)
        self.returns_value |= isinstance(statement, ast.Return) and statement.value is not None
        for child in () if isinstance(statement, _SCOPES) else inner:
            self._add(child, is_in_with or isinstance(statement, (ast.With, ast.AsyncWith)))


class Source:
    def __init__(self, file: GameFile) -> None:
        self.file = file
        self._place = ',"at":' + quoted(file.name)[:-1]
        self._lines = [line.encode(errors="replace") for line in file.text.split("\n")]
        self._texts: dict[ast.AST, str] = {}
        # Each scope's node, the class that it is in and its full name, by its own name and first line.
        self._nodes: dict[tuple[str, int], list[tuple[Any, str, str]]] = {}
        try:
            self._tree: ast.Module | None = rewrite.parse(file)
        except (SyntaxError, ValueError, RecursionError):
            self._tree = None
        if self._tree:
            self._index(self._tree)

    def at(self, line: int) -> str:
        return f'{self._place}:{line}"'

    def scope(self, code: CodeType) -> Scope:
        """It has no units if the code is a comprehension's, or cannot be told from another's."""
        if code.co_name == "<module>":
            return Scope(self, self._tree, "", code.co_name)
        found = self._nodes.get((code.co_name, code.co_firstlineno), [])
        if len(found) > 1:
            found = [entry for entry in found if _may_be_compiled_to(entry[0], code)]
        return Scope(self, *found[0]) if len(found) == 1 else Scope(self, None, "", code.co_name)

    def text(self, node: Any) -> str:
        """Its source, on one line."""
        if node not in self._texts:
            lines = self._lines[node.lineno - 1 : node.end_lineno]
            lines[-1] = lines[-1][: node.end_col_offset]
            lines[0] = lines[0][node.col_offset :]
            is_block = isinstance(getattr(node, "body", None), list)
            joined = b" ".join(line.strip() for line in (lines[:1] if is_block else lines))
            self._texts[node] = clipped(joined.decode(errors="replace").rstrip(":"), _LONGEST_SOURCE)
        return self._texts[node]

    def _index(self, tree: ast.Module) -> None:
        waiting: list[tuple[Any, str, str]] = [(tree, "", "")]
        while waiting:
            node, class_name, prefix = waiting.pop()
            if isinstance(node, _SCOPES):
                name = getattr(node, "name", "<lambda>")
                first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
                class_name = name if isinstance(node, ast.ClassDef) else class_name
                self._nodes.setdefault((name, first), []).append((node, class_name, prefix + name))
                prefix = f"{name}." if isinstance(node, ast.ClassDef) else ""
            waiting += [(child, class_name, prefix) for child in ast.iter_child_nodes(node)]


def _header(statement: ast.AST) -> Iterator[ast.AST]:
    """All its nodes but those of its blocks."""
    for field, value in ast.iter_fields(statement):
        for child in () if field in _BLOCKS else value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from ast.walk(child)


def _may_be_compiled_to(node: Any, code: CodeType) -> bool:
    """Tells apart the lambdas on one line."""
    if not isinstance(node, ast.Lambda):
        return False
    body = node.body
    if hasattr(code, "co_positions"):
        return (body.lineno, body.end_lineno, body.col_offset, body.end_col_offset) in code.co_positions()
    names = {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(body)} - {None}
    return names | set(syntax.parameters(node)) == {*code.co_names, *code.co_varnames, *code.co_freevars}
