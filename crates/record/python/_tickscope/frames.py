"""A call of one of the game's functions, with its syntax beside the values of its variables."""

from __future__ import annotations

import ast
import sys
from types import CodeType, FrameType
from typing import Any

from . import peek, syntax
from .outline import Outline
from .scopes import Scope
from .settings import Settings
from .sites import GameFile

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_DEEPEST_GETTER = 4


class Program:
    def __init__(self, settings: Settings, files: dict[str, GameFile]) -> None:
        self.settings = settings
        self.files = files
        # The full names of those that `--born` has been seen to name.
        self.born_functions: set[str] = set()
        self._outlines: dict[GameFile, Outline] = {}

    def outline(self, file: GameFile) -> Outline:
        if file not in self._outlines:
            self._outlines[file] = Outline(file, self.settings)
        return self._outlines[file]

    def has(self, code: CodeType | None) -> bool:
        return code is not None and code.co_filename in self.files


class Activation:
    """It may have returned already, and then has no frame, and no variable but `self`."""

    def __init__(self, program: Program, outline: Outline, scope: Scope, names: dict[str, Any]) -> None:
        self.program = program
        self.outline = outline
        self.scope = scope
        self.globals = names
        self.values: dict[str, Any] = {}
        self.frame: FrameType | None = None
        # For one that has returned, the expression that called it.
        self.called_by: tuple[ast.Call | ast.Attribute, Activation] | None = None

    @staticmethod
    def running(program: Program, frame: FrameType, outline: Outline, scope: Scope) -> Activation:
        made = Activation(program, outline, scope, frame.f_globals)
        made.values = peek.variables(frame)
        outer: FrameType | None = frame
        while outer is not None and outer.f_code.co_name in _COMPREHENSIONS:
            outer = outer.f_back
            is_around = outer is not None and outer.f_code.co_name in (scope.name, *_COMPREHENSIONS)
            outer = outer if is_around else None
            made.values = {**peek.variables(outer), **made.values} if outer else made.values
        made.frame = outer
        return made

    @property
    def module(self) -> object:
        return sys.modules.get(self.globals.get("__name__", ""))

    def stored_name(self, node: ast.Attribute) -> str:
        return syntax.mangled(node.attr, self.scope.class_name)

    def evaluate(self, node: ast.AST, depth: int = 0) -> Any:
        """The value of an expression, as far as it can be had without running anything."""
        if isinstance(node, ast.Name):
            is_global = self.scope.owner_of(node.id) is self.outline.module
            return self.values.get(node.id, self.globals.get(node.id, peek.UNKNOWN) if is_global else peek.UNKNOWN)
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Subscript):
            return _item(self.evaluate(node.value, depth), self.evaluate(node.slice, depth))
        if not isinstance(node, ast.Attribute):
            return peek.UNKNOWN
        owner = self.evaluate(node.value, depth)
        value = peek.UNKNOWN if owner is peek.UNKNOWN else peek.peek(owner, self.stored_name(node))
        getter = self.callee(node, owner) if value is peek.UNKNOWN and depth < _DEEPEST_GETTER else None
        results = getter.results() if getter and self.is_property(node, owner) else []
        return getter.evaluate(results[0], depth + 1) if getter and len(results) == 1 else value

    def is_property(self, node: ast.Attribute, owner: object) -> bool:
        return type(peek.class_attribute(type(owner), self.stored_name(node))) is property

    def callee(self, node: ast.Call | ast.Attribute, receiver: Any = peek.UNKNOWN) -> Activation | None:
        """The game's own function that a call or a property ran."""
        function = node.func if isinstance(node, ast.Call) else node
        if isinstance(function, ast.Attribute):
            receiver = self.evaluate(function.value) if isinstance(node, ast.Call) else receiver
            member = peek.class_attribute(type(receiver), self.stored_name(function))
            member = peek.peek(receiver, self.stored_name(function)) if member is peek.UNKNOWN else member
        else:
            member = self.evaluate(function)
        found = peek.function_of(member)
        if found is None or not self.program.has(found.__code__):
            return None
        code = found.__code__
        outline = self.program.outline(self.program.files[code.co_filename])
        definition = outline.functions.get((code.co_name, code.co_firstlineno))
        if definition is None:
            return None
        made = Activation(self.program, outline, outline.scope_made_by(definition), found.__globals__)
        made.called_by = (node, self)
        if made.scope.receiver and receiver is not peek.UNKNOWN:
            made.values[made.scope.receiver] = receiver
        return made

    def results(self) -> list[ast.expr]:
        """What it can return or yield."""
        if isinstance(self.scope.node, ast.Lambda):
            return [self.scope.node.body]
        exits = (node for node in self.scope.nodes if isinstance(node, (ast.Return, ast.Yield, ast.YieldFrom)))
        return [node.value for node in exits if node.value and syntax.may_hold_entity(node.value)]

    def caller(self) -> tuple[list[ast.Call | ast.Attribute], Activation, bool] | None:
        """What may have called it, where, and whether that surely did."""
        if self.called_by:
            return [self.called_by[0]], self.called_by[1], True
        direct = outer = self.frame.f_back if self.frame else None
        while outer is not None and not self.program.has(outer.f_code):
            outer = outer.f_back
        if outer is None:
            return None
        outline = self.program.outline(self.program.files[outer.f_code.co_filename])
        name = outer.f_code.co_name
        nodes = outline.on_line.get(outer.f_lineno, [])
        nodes = [node for node in nodes if name in _COMPREHENSIONS or outline.scope_of(node).name == name]
        named = [node for node in nodes if outer is direct and self._is_named_by(node, outline)]
        found = named or [node for node in nodes if isinstance(node, ast.Call)]
        if not found:
            return None
        return found, Activation.running(self.program, outer, outline, outline.scope_of(found[0])), bool(named)

    def argument(self, name: str, call: ast.Call | ast.Attribute, caller: Activation) -> list[ast.expr]:
        """The expressions in `call` that can have given a parameter its value."""
        function = call.func if isinstance(call, ast.Call) else call
        position = self.scope.parameters.index(name)
        receiver = function.value if isinstance(function, ast.Attribute) else None
        is_unbound = receiver is not None and issubclass(type(caller.evaluate(receiver)), type)
        if self.scope.receiver and not (is_unbound and self.scope.receiver != "cls"):
            if position == 0:
                return [_past_super(receiver, caller)] if receiver else []
            position -= 1
        if not isinstance(call, ast.Call):
            return []
        by_name = [keyword.value for keyword in call.keywords if keyword.arg in (name, None)]
        listed = getattr(self.scope.node, "args")  # noqa: B009 - only a function has parameters
        is_starred = name in [argument.arg for argument in (listed.vararg, listed.kwarg) if argument]
        if is_starred or any(isinstance(node, ast.Starred) for node in call.args):
            return syntax.arguments(call)
        return by_name or call.args[position : position + 1]

    def _is_named_by(self, node: ast.Call | ast.Attribute, outline: Outline) -> bool:
        if isinstance(node, ast.Attribute):
            return node.attr == self.scope.name and getattr(outline.parents[node], "func", None) is not node
        name = syntax.called_name(node)
        if self.scope.name == "__init__" and name == type(self.values.get(self.scope.receiver or "")).__name__:
            return True
        return name == self.scope.name


def _past_super(receiver: ast.expr, caller: Activation) -> ast.expr:
    """The caller's own `self`, for `super()`."""
    if isinstance(receiver, ast.Call) and syntax.called_name(receiver) == "super" and caller.scope.receiver:
        stand_in = ast.copy_location(ast.Name(caller.scope.receiver, ast.Load()), receiver)
        return caller.outline.stand_in(receiver, stand_in)
    return receiver


def _item(container: Any, key: Any) -> Any:
    if type(container) in (list, tuple) and type(key) is int:
        return container[key] if -len(container) <= key < len(container) else peek.UNKNOWN
    if issubclass(type(container), dict) and type(key) in (int, str):
        return dict.get(container, key, peek.UNKNOWN)
    return peek.UNKNOWN
