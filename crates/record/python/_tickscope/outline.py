"""One of the game's files as it was written, indexed for questions. It is made when a suspect is first touched."""

from __future__ import annotations

import ast
from typing import Any, NamedTuple

from . import rewrite, syntax
from .scopes import Scope
from .settings import Settings
from .sites import GameFile, Span, span

# A path as text, and the loop that gives its variable a value, if one does.
Key = tuple[str, Any]


class Check(NamedTuple):
    # What is asked about.
    node: ast.expr
    # No hook need have heard of it when it has done its job.
    is_unseen: bool


class Outline:
    def __init__(self, file: GameFile, settings: Settings) -> None:
        self._settings = settings
        tree = rewrite.parse(file)
        self.module = Scope(tree, None)
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes: dict[Span, Any] = {}
        # The calls and attributes that are on each line. Any of them may be what runs a function.
        self.on_line: dict[int, list[ast.Call | ast.Attribute]] = {}
        self.functions: dict[tuple[str, int], syntax.Function] = {}
        self._scopes: dict[ast.AST, Scope] = {tree: self.module}
        self._checks: dict[Scope, dict[Key, list[Check]]] = {}
        self._stand_ins: dict[ast.expr, ast.expr] = {}
        self._keys: dict[ast.AST, Key | None] = {}
        for parent in ast.walk(tree):
            for node in ast.iter_child_nodes(parent):
                self.parents[node] = parent
                self._index(node)

    def _index(self, node: ast.AST) -> None:
        if isinstance(node, (ast.expr, ast.stmt)):
            self.nodes[span(node)] = node
        if isinstance(node, (ast.Call, ast.Attribute)):
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                self.on_line.setdefault(line, []).append(node)
        elif isinstance(node, syntax.FUNCTIONS):
            self.functions[getattr(node, "name", "<lambda>"), syntax.first_line(node)] = node

    def scope_of(self, node: ast.AST) -> Scope:
        """The one whose body `node` is in."""
        while True:
            parent: Any = self.parents[node]
            if isinstance(parent, (ast.Module, ast.ClassDef, *syntax.FUNCTIONS)):
                body = parent.body
                if node is body or (isinstance(body, list) and isinstance(node, ast.stmt)):
                    return self.scope_made_by(parent)
            node = parent

    def scope_made_by(self, node: ast.Module | ast.ClassDef | syntax.Function) -> Scope:
        if node not in self._scopes:
            self._scopes[node] = Scope(node, self.scope_of(node))
        return self._scopes[node]

    def stand_in(self, node: ast.expr, made: ast.expr) -> ast.expr:
        """Gives an expression that is not in the file the place of one that is."""
        known = self._stand_ins.setdefault(node, made)
        self.parents[known] = self.parents[node]
        return known

    def loop_binding(self, name: ast.Name) -> ast.comprehension | None:
        """The `for` of a comprehension that gives this variable its values."""
        node: ast.AST = name
        while not isinstance(node, ast.stmt):
            inner, node = node, self.parents[node]
            if isinstance(node, ast.Lambda) and name.id in syntax.parameters(node):
                return None
            for loop in reversed(node.generators) if isinstance(node, syntax.COMPREHENSIONS) else ():
                is_in_its_source = loop is inner and name in ast.walk(loop.iter)
                if not is_in_its_source and any(getattr(part, "id", "") == name.id for part in ast.walk(loop.target)):
                    return loop
        return None

    def only_feeds_a_test(self, node: ast.AST) -> bool:
        """As `target.id` does in `if target.id != wanted`, or in `found = target.id` if only tests read that."""
        parent = self.parents[node]
        if isinstance(parent, ast.Attribute):
            return isinstance(parent.ctx, ast.Load) and self.only_feeds_a_test(parent)
        if isinstance(parent, ast.Compare) or (isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not)):
            return not isinstance(self.parents[parent], (ast.BinOp, ast.AugAssign))
        is_plain_call = isinstance(parent, ast.Call) and parent.func is node and not syntax.arguments(parent)
        if isinstance(parent, (ast.BoolOp, ast.Tuple)) or is_plain_call:
            return self.only_feeds_a_test(parent)
        if isinstance(parent, ast.Assign) and isinstance(node, ast.Attribute):
            return all(map(self._is_only_tested, parent.targets))
        return node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())

    def _is_only_tested(self, variable: ast.expr) -> bool:
        scope = self.scope_of(variable)
        if not isinstance(variable, ast.Name) or not scope.is_function or not scope.binds(variable.id):
            return False
        uses = [node for node in ast.walk(scope.node) if isinstance(node, ast.Name) and node.id == variable.id]
        reads = [node for node in uses if isinstance(node.ctx, ast.Load)]
        return bool(reads) and all(isinstance(self.parents[node], ast.Compare) for node in reads)

    def is_checked(self, node: ast.expr, scope: Scope, was_asked: bool) -> bool:
        """Whether the function also asks if what this expression stands for is dead.

        A check that comes earlier counts only if the entity `was_asked`. It may have been on another branch, or
        before a `yield`.
        """
        checks = self.checks(scope)
        key = self._key(node) if checks else None
        own = checks.get(key, []) if key else []
        return any(was_asked or check.is_unseen or check.node.lineno >= node.lineno for check in own)

    def checks(self, scope: Scope) -> dict[Key, list[Check]]:
        if scope not in self._checks:
            found = self._checks[scope] = {}
            inner = [node for own in scope.nodes if isinstance(own, ast.Lambda) for node in ast.walk(own)]
            for check in (check for node in scope.nodes + inner for check in self._checks_by(node)):
                if key := self._key(check.node):
                    found.setdefault(key, []).append(check)
        return self._checks[scope]

    def _checks_by(self, node: ast.AST) -> list[Check]:
        flags = self._settings.flags
        if isinstance(node, ast.Attribute) and (node.attr in flags or node.attr in rewrite.checkers):
            found = [Check(node.value, not isinstance(node.ctx, ast.Load) or self._is_alternative(node))]
            # A flag may be on a part, as in `actor.state.is_dead`. But `self.target.dead` says nothing of `self`.
            while isinstance(part := found[-1].node, ast.Attribute) and getattr(part.value, "id", "") != "self":
                found.append(Check(part.value, True))
            return found
        if not isinstance(node, ast.Call):
            return []
        names_flag = any(getattr(argument, "value", None) in [*flags] for argument in node.args[1:2])
        is_check = names_flag or syntax.called_name(node) in rewrite.checkers
        return [Check(argument, names_flag) for argument in syntax.arguments(node) if is_check]

    def _is_alternative(self, node: ast.AST) -> bool:
        """As in `unit.hp <= 0 or unit.dead`, where the first test has said the same."""
        parent = self.parents[node]
        if isinstance(parent, (ast.UnaryOp, ast.Call)):
            return self._is_alternative(parent)
        tests = parent.values[: parent.values.index(node)] if isinstance(parent, ast.BoolOp) else []  # type: ignore[arg-type]
        return any(isinstance(test, ast.Compare) and not isinstance(test.ops[0], (ast.Is, ast.IsNot)) for test in tests)

    def _key(self, node: ast.AST) -> Key | None:
        if node not in self._keys:
            root = node
            while isinstance(root, (ast.Attribute, ast.Subscript)):
                root = root.value
            self._keys[node] = (ast.unparse(node), self._loop_of(root)) if isinstance(root, ast.Name) else None
        return self._keys[node]

    def _loop_of(self, name: ast.Name) -> ast.AST | None:
        """Two loops may use one name for different things."""
        bindings, _ = self.scope_of(name).reaching(name.id, (name.lineno, name.col_offset))
        loops = (bound.statement for bound in bindings[:1] if isinstance(bound.statement, syntax.LOOPS))
        return self.loop_binding(name) or next(loops, None)
