"""Decides, for one scope, how each of its variables is watched."""

from __future__ import annotations

import ast

from . import syntax
from .scopes import Scope
from .settings import Settings, last_names
from .sites import Gate

# These can see a function's variables, so none may be added to it.
_INSPECTORS = frozenset(["locals", "vars", "dir", "eval", "exec", "_getframe", "currentframe"])
_PYGAME_TICKS = frozenset(["flip", "update"])
# pygame's sprites have these too, and nothing watches them from inside.
_INHERITED = frozenset(["add", "alive", "groups", "kill", "remove"])

# The names of the methods in the files that have been loaded.
methods: set[str] = set()


def add_methods(tree: ast.Module) -> None:
    members = (member for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for member in node.body)
    methods.update({member.name for member in members if isinstance(member, ast.FunctionDef)} - _INHERITED)


class Plan:
    def __init__(self, scope: Scope, settings: Settings, has_ticks: bool) -> None:
        self.scope = scope
        # Each `a.b` in `a.b()`, where `b` is one of the game's methods. That watches its `self` from inside.
        called = (node.func for node in scope.nodes if isinstance(node, ast.Call))
        self.own_calls = {node for node in called if isinstance(node, ast.Attribute) and node.attr in methods}
        self._calls = [syntax.called_name(node) for node in scope.nodes if isinstance(node, ast.Call)]
        self.tick_names = last_names(settings.tick) or _PYGAME_TICKS
        is_def = isinstance(scope.node, (ast.FunctionDef, ast.AsyncFunctionDef))
        self.may_add_variables = is_def and _INSPECTORS.isdisjoint(self._calls)
        # Those that can go stale within a tick, as this function both takes from a pool and gives back.
        self.pinned = self._taken_from_pool(settings) if self.may_add_variables else set()
        # Those whose values can outlast a tick.
        self.lasting = self._lasting() | self.pinned
        # It shuts unless a call of this function is seen to outlast a tick.
        self.gate = Gate() if self.lasting and scope.is_function else None
        if self.gate and (self.pinned or not has_ticks):
            self.gate.hit()
        # Those that are looked at once when they are bound, and not at each use.
        self.shadowed: list[str] = []
        if self.may_add_variables and has_ticks and not scope.is_suspendable:
            self.shadowed = sorted(self._regular_bases() - self.pinned)
        self.has_tick_stamp = False

    def may_be_entity(self, name: str) -> bool:
        owner = self.scope.owner_of(name)
        if name in owner.parameters or name in owner.irregular or name in self.scope.globals:
            return True
        if name in owner.definitions and name not in owner.bindings:
            return False
        # Any other module can set a global.
        if not owner.is_function or owner is not self.scope or self._is_set_from_within(name):
            return True
        return any(not bound.is_exact or syntax.may_be_entity(bound.value) for bound in owner.bindings[name])

    def is_own_container(self, name: str) -> bool:
        """Whether a variable of this function is only ever a container that was made here."""
        scope = self.scope
        if not scope.is_function or not scope.binds(name) or name in scope.parameters or name not in scope.bindings:
            return False
        return all(bound.is_exact and syntax.is_container(bound.value) for bound in scope.bindings[name])

    def _is_set_from_within(self, name: str) -> bool:
        inner = (node for node in self.scope.nodes if isinstance(node, ast.FunctionDef))
        return any(isinstance(node, ast.Nonlocal) and name in node.names for own in inner for node in ast.walk(own))

    def _is_regular(self, name: str) -> bool:
        return self.scope.binds(name) and name not in self.scope.irregular and not self._is_set_from_within(name)

    def _regular_bases(self) -> set[str]:
        touches = [node for node in self.scope.nodes if isinstance(node, ast.Attribute) and node not in self.own_calls]
        bases = {node.value.id for node in touches if isinstance(node.value, ast.Name)}
        return {name for name in bases if self._is_regular(name) and self.may_be_entity(name)}

    def _taken_from_pool(self, settings: Settings) -> set[str]:
        born = last_names(settings.born)
        if last_names(settings.dies).isdisjoint(self._calls) and sum(name in born for name in self._calls) < 2:
            return set()
        return {
            name
            for name, bindings in self.scope.bindings.items()
            for bound in bindings
            if isinstance(bound.value, ast.Call) and syntax.called_name(bound.value) in born and self._is_regular(name)
        }

    def _lasting(self) -> set[str]:
        scope = self.scope
        if isinstance(scope.node, ast.Module):
            declared = {name for node in ast.walk(scope.node) if isinstance(node, ast.Global) for name in node.names}
            return (declared | self._bound_outside(None)) - self._bound_by_walrus()
        if not self.may_add_variables:
            return set()
        if scope.is_suspendable:
            names = {*scope.bindings, *scope.parameters}
        else:
            names = {name for loop in scope.loops for name in self._carried_through(loop)}
            if not self.tick_names.isdisjoint(self._calls):
                names |= self._bound_outside(None)
        return {name for name in names if self._is_regular(name) and self._may_hold_entity(name)}

    def _bound_by_walrus(self) -> set[str]:
        return {node.target.id for node in self.scope.nodes if isinstance(node, ast.NamedExpr)}

    def _bound_outside(self, loop: ast.AST | None) -> set[str]:
        """The variables that are assigned outside `loop`, or with None, outside any."""
        return {
            name
            for name, bindings in self.scope.bindings.items()
            for bound in bindings
            if not isinstance(bound.statement, syntax.LOOPS) and (bound.loop is not loop if loop else not bound.loop)
        }

    def _carried_through(self, loop: ast.AST) -> set[str]:
        inside = list(ast.walk(loop))
        if not any(isinstance(node, ast.Call) for node in inside):
            return set()
        read = {node.id for node in inside if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        return read & {*self._bound_outside(loop), *self.scope.parameters}

    def _may_hold_entity(self, name: str) -> bool:
        values = [bound.value for bound in self.scope.bindings.get(name, [])] + self.scope.additions.get(name, [])
        return name in self.scope.parameters or any(map(syntax.may_hold_entity, values))
