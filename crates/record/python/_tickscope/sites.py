"""The places in the game that call a hook, and the gates that keep most of them from doing so."""

from __future__ import annotations

import ast
import types
from typing import Any

# Rewritten code has this among its constants, so no name is added to the game's globals or to the builtins.
runtime = types.ModuleType("tickscope")
namespace: dict[str, Any] = runtime.__dict__

_FIRST_LOOKS = 256
_LOOKS_PER_TICK = 2

Span = tuple[str, int, int, Any, Any]


def span(node: Any) -> Span:
    """Finds the same node in another parse of its file."""
    return type(node).__name__, node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


class GameFile:
    def __init__(self, path: str, name: str, text: str) -> None:
        self.path = path
        # As the trace cites it.
        self.name = name
        self.text = text
        # The full name of each function, by its own name and first line.
        self.functions: dict[tuple[str, int], str] = {}

    def function_name(self, code: types.CodeType) -> str:
        return self.functions.get((code.co_name, code.co_firstlineno), code.co_name)


class Gate:
    """A flag that code tests before it calls a hook.

    Most stores and fields never see an entity. Such a gate shuts after its first looks, and then opens for only a
    few at the start of each tick. One that has seen an entity stays open.
    """

    __slots__ = ("is_needed", "looks", "name")

    def __init__(self) -> None:
        self.name = f"gate{len(namespace)}"
        self.looks = _FIRST_LOOKS
        self.is_needed = False
        namespace[self.name] = True

    def hit(self) -> None:
        self.is_needed = True
        namespace[self.name] = True

    def count(self, has_hit: bool) -> None:
        if has_hit:
            self.hit()
        else:
            self.miss()

    def give_up(self) -> None:
        self.is_needed = False
        self.looks = 0

    def miss(self) -> None:
        self.looks -= 1
        if self.looks <= 0 and not self.is_needed:
            namespace[self.name] = False
            _shut.add(self)


_shut: set[Gate] = set()
_field_gates: dict[str, Gate] = {}
# That of a site which always calls its hook.
_UNTESTED = Gate()


def field_gate(name: str) -> Gate:
    """Guards each `a.name.b`, whatever `a` is."""
    if name not in _field_gates:
        _field_gates[name] = Gate()
    return _field_gates[name]


def reopen_gates() -> None:
    while _shut:
        gate = _shut.pop()
        gate.looks = _LOOKS_PER_TICK
        namespace[gate.name] = True


class Site:
    __slots__ = (
        "depth",
        "field",
        "file",
        "gate",
        "harmless",
        "is_test",
        "is_whole",
        "names",
        "repeats",
        "repeats_since",
        "span",
        "visited",
    )

    def __init__(self, file: GameFile, node: ast.AST, names: tuple[str, ...], gate: Gate | None) -> None:
        self.file = file
        self.span = span(node)
        # The attribute that is touched, the fields on the way to a store, or the variable that is bound.
        self.names = names
        self.gate = gate or _UNTESTED
        # Whether a store replaces all that its field had.
        self.is_whole = False
        # Where the container that a variable stood for was last found.
        self.field: Any = None
        # The fields that a value here can come from, for each chain of `depth` callers.
        self.visited: dict[tuple[int, ...], frozenset[object]] = {}
        self.depth = 0
        # Whether a touch here only feeds a test, and how many harmless ones it has given.
        self.is_test = False
        self.harmless = 0
        # How often it has put in what was there already, and since which tick.
        self.repeats = 0
        self.repeats_since = 0


sites: list[Site] = []
