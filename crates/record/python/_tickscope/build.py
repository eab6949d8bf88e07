"""Makes the nodes that the rewriter adds."""

from __future__ import annotations

import ast
from types import CodeType
from typing import Any, TypeVar

from .sites import GameFile, Gate, Site, runtime, sites

# Stands for the runtime until the code is compiled, since a syntax tree can hold only literals.
_PLACEHOLDER = "\0tickscope"

# No source can spell a name that starts with a dot, so these clash with none.
VARIABLES = ".variables"
TICK = ".tick"
CALL = ".call"

Node = TypeVar("Node", bound=ast.AST)


def shadow(name: str) -> str:
    """The variable that says whether the value of `name` needs a closer look."""
    return f".doubt_{name}"


def load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def assign(names: list[str], value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store()) for name in names], value)


def of_runtime(name: str) -> ast.expr:
    return ast.Attribute(ast.Constant(_PLACEHOLDER), name, ast.Load())


def hook(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(of_runtime(name), list(arguments), [])


def is_suspect(name: str) -> list[ast.expr]:
    """The tests, cheapest first, for whether a variable has an entity that is dead or has a stale reference."""
    return [of_runtime("suspects"), ast.Compare(hook("id", load(name)), [ast.In()], [of_runtime("suspects")])]


def gated(gate: Gate, statement: ast.stmt) -> ast.stmt:
    return ast.If(of_runtime(gate.name), [statement], [])


def site(file: GameFile, node: ast.AST, names: tuple[str, ...], gate: Gate | None = None) -> ast.expr:
    """Adds a site, and gives its number."""
    sites.append(Site(file, node, names, gate))
    return ast.Constant(len(sites) - 1)


def placed(node: Node, at: Any) -> Node:
    """Puts every new part of `node` where `at` is, or for a statement starts, so that no traceback changes."""
    end = (at.end_lineno, at.end_col_offset) if isinstance(at, ast.expr) else (at.lineno, at.col_offset)
    waiting: list[Any] = [node]
    while waiting:
        part = waiting.pop()
        if "lineno" in part._attributes:
            if hasattr(part, "lineno"):
                continue
            part.lineno, part.col_offset = at.lineno, at.col_offset
            part.end_lineno, part.end_col_offset = end
        waiting += ast.iter_child_nodes(part)
    return node


def linked(code: CodeType) -> CodeType:
    """The same code, with the runtime in place of its placeholder."""

    def link(constant: object) -> object:
        if isinstance(constant, CodeType):
            return linked(constant)
        return runtime if isinstance(constant, str) and constant == _PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(link, code.co_consts)))
