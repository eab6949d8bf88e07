"""Makes the statements that follow a store, and tell a hook of it."""

from __future__ import annotations

import ast

from . import build, syntax
from .guards import Guards
from .sites import Gate, sites


class Stores:
    """For one statement, before its expressions are guarded."""

    def __init__(self, guards: Guards, statement: ast.stmt) -> None:
        self._guards = guards
        self._plan = guards.plan
        self._statement = statement
        self._is_simple = not hasattr(statement, "body")
        # The parts of the statement whose values a hook needs, each with the variable that keeps it until then.
        self.kept: dict[ast.expr, str] = {}
        self.after: list[ast.stmt] = []
        for target, value, is_exact in syntax.assignments(statement):
            self._assignment(target, value, is_exact)
        put = syntax.put_of(statement)
        if put:
            self._put(put[0], put[1], is_plain=not put[2])
        self._setattr()
        if self.kept:
            self.after.append(ast.Delete([ast.Name(name, ast.Del()) for name in self.kept.values()]))

    def _assignment(self, target: ast.expr, value: ast.expr, is_exact: bool) -> None:
        if isinstance(target, ast.Name):
            self._variable(target, value)
        elif isinstance(target, ast.Subscript):
            self._put(
                target.value, [target.slice, value], is_plain=is_exact and not isinstance(target.slice, ast.Slice)
            )
        elif isinstance(target, ast.Attribute) and target.attr in self._guards.settings.flags:
            if not self._guards.settings.dies:
                self._field("flag", target, [value] if is_exact else [], None)
        elif isinstance(target, ast.Attribute) and syntax.may_change_holds(value):
            self._field("store", target, [value] if is_exact else [], Gate(), is_whole=True)

    def _variable(self, target: ast.Name, value: ast.expr) -> None:
        name = target.id
        scope = self._plan.scope
        if name in scope.globals or (name in self._plan.lasting and not scope.is_function):
            if syntax.may_change_holds(value):
                gate = Gate()
                self._call("store_global", (name,), gate, [build.load(name)], is_whole=True)
        elif name in self._plan.lasting:
            self.after.append(bind(self._guards, name, self._statement, []))
        if name in self._plan.shadowed:
            self.after.append(build.assign([build.shadow(name)], self._guards.doubt(name, target)))

    def _put(self, container: ast.expr, items: list[ast.expr], is_plain: bool) -> None:
        """Unless it `is_plain`, the hook is given no items, and looks through the whole container."""
        outermost, keys = syntax.outermost_container(container)
        items = [item for item in keys + items if syntax.may_hold_entity(item)]
        if not items:
            return
        items = items if is_plain else []
        if isinstance(outermost, ast.Attribute):
            self._field("store", outermost, items, Gate())
        elif not isinstance(outermost, ast.Name):
            return
        elif not self._plan.is_own_container(outermost.id):
            self._call("store_in", (outermost.id,), Gate(), [build.load(outermost.id), *self._values(items)])
        elif outermost.id in self._plan.lasting:
            self.after.append(bind(self._guards, outermost.id, self._statement, self._values(items)))

    def _setattr(self) -> None:
        call = self._statement.value if isinstance(self._statement, ast.Expr) else None
        if isinstance(call, ast.Call) and syntax.called_name(call) == "setattr" and len(call.args) == 3:
            values = self._values(call.args[:2])
            if values and syntax.may_hold_entity(call.args[2]):
                self._call("store_named", (), Gate(), values, is_whole=True)

    def _field(
        self, hook: str, field: ast.Attribute, items: list[ast.expr], gate: Gate | None, is_whole: bool = False
    ) -> None:
        owner = self._value(field.value)
        names = [field.attr]
        if owner is None:
            # The hook then follows the path by itself.
            path = syntax.path_of(field)
            if path is None:
                return
            owner, names = build.load(path[0].id), path[1]
        stored = tuple(syntax.mangled(name, self._plan.scope.class_name) for name in names)
        self._call(hook, stored, gate, [owner, *self._values(items)], is_whole)

    def _call(
        self, hook: str, names: tuple[str, ...], gate: Gate | None, values: list[ast.expr], is_whole: bool = False
    ) -> None:
        number = build.site(self._guards.file, self._statement, names, gate)
        sites[-1].is_whole = is_whole
        call = ast.Expr(build.hook(hook, number, *values))
        self.after.append(build.gated(gate, call) if gate else call)

    def _values(self, nodes: list[ast.expr]) -> list[ast.expr]:
        """All of them, or none."""
        values = [self._value(node) for node in nodes]
        return [value for value in values if value] if all(values) else []

    def _value(self, node: ast.expr) -> ast.expr | None:
        """An expression for the value that `node` had, which does not run it again."""
        if isinstance(node, ast.Constant):
            return ast.Constant(node.value)
        rebound = [target.id for target, _, _ in syntax.assignments(self._statement) if isinstance(target, ast.Name)]
        if isinstance(node, ast.Name) and node.id not in rebound:
            return build.load(node.id)
        has_slice = isinstance(node, ast.Tuple) and any(isinstance(part, ast.Slice) for part in node.elts)
        if not self._plan.may_add_variables or not self._is_simple or has_slice:
            return None
        return build.load(self.kept.setdefault(node, f".kept{len(self.kept)}"))


def bind(guards: Guards, name: str, node: ast.AST, items: list[ast.expr]) -> ast.stmt:
    """Tells of a lasting variable's new value, or of `items` that were put into it."""
    plan = guards.plan
    assert plan.gate
    number = build.site(guards.file, node, (plan.scope.full_name, name), plan.gate)
    sites[-1].is_whole = not items
    call = build.hook("bind", number, build.load(build.VARIABLES), build.load(name), *items)
    return build.gated(plan.gate, build.assign([build.VARIABLES], call))
