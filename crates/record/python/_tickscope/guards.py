"""Rewrites expressions, so that a hook hears of each attribute of a suspect that is touched.

`a.b` becomes `(touch(a) if a is a suspect else a).b`. The game still does the access itself, once, so values,
exceptions and tracebacks are as they were.
"""

from __future__ import annotations

import ast
from typing import Any

from . import build, syntax
from .plan import Plan
from .settings import Settings
from .sites import GameFile, Gate, field_gate

_COPIES = frozenset(["copy", "replace", "evolve"])
# After a call or an index, these are a container's or a string's. An entity's own would be watched from inside.
_BUILT_IN_METHODS = frozenset("append extend get items keys values pop setdefault format join split strip".split())
_LOADS = frozenset(["deepcopy", "load", "loads"])


class Guards(ast.NodeTransformer):
    def __init__(self, file: GameFile, settings: Settings, plan: Plan) -> None:
        self.file = file
        self.settings = settings
        self.plan = plan
        # For each comprehension that is open, its variables and whether the shadow of each is used.
        self._comprehensions: list[dict[str, bool]] = []

    def doubt(self, name: str, node: ast.AST) -> ast.expr:
        """The value for the shadow of a variable that `node` has just bound."""
        closer_look = build.hook("doubt", build.load(name), build.site(self.file, node, (name,)))
        return ast.BoolOp(ast.And(), [*build.is_suspect(name), closer_look])

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if _is_path(node):
            return self._path(node, is_gated=True)
        is_guarded = self._is_touch(node) and node.attr not in _BUILT_IN_METHODS and syntax.may_be_entity(node.value)
        number = self._site(node) if is_guarded else None
        node.value = self.visit(node.value)
        if number:
            node.value = build.placed(build.hook("touch", node.value, number), node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        name = syntax.called_name(node)
        is_constructor = name.lstrip("_")[:1].isupper() or name == "cls"
        hook = "loaded" if name in _LOADS else "copied" if name in _COPIES else "made" if is_constructor else None
        self.generic_visit(node)
        if hook is None:
            return node
        return build.placed(build.hook(hook, node, build.site(self.file, node, (), Gate())), node)

    def _comprehension(self, node: syntax.Comprehension) -> ast.expr:
        outer = len(self._comprehensions)
        for loop in node.generators:
            loop.iter = self.visit(loop.iter)
            names = [name.id for name in ast.walk(loop.target) if isinstance(name, ast.Name)]
            self._comprehensions.append(dict.fromkeys(names, False))
            loop.ifs = [self.visit(test) for test in loop.ifs]
        for part in ("key", "value") if isinstance(node, ast.DictComp) else ("elt",):
            setattr(node, part, self.visit(getattr(node, part)))
        pairs = zip(node.generators, self._comprehensions[outer:])
        node.generators = [added for loop, names in pairs for added in self._with_shadows(loop, names)]
        del self._comprehensions[outer:]
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _comprehension

    def _with_shadows(self, loop: ast.comprehension, names: dict[str, bool]) -> list[ast.comprehension]:
        """Python compiles `for shadow in [value]` to a plain assignment."""
        loops = [loop]
        for name in (name for name, is_used in names.items() if is_used):
            value = ast.List([self.doubt(name, loop.target)], ast.Load())
            added = ast.comprehension(ast.Name(build.shadow(name), ast.Store()), value, [], 0)
            loops.append(build.placed(added, loop.target))
        loop.ifs, loops[-1].ifs = [], loop.ifs
        return loops

    def _path(self, node: ast.Attribute, is_gated: bool) -> ast.expr:
        """A new node for `a.b.c`. Only one side of a gate has further gates, or each step would double the code."""
        kept = node.value if isinstance(node.value, ast.NamedExpr) else None
        base = kept.value if kept else node.value
        if isinstance(base, ast.Name):
            value = self._variable(base, node)
        else:
            assert isinstance(base, ast.Attribute)
            value = self._path(base, is_gated)
            if self._is_touch(node):
                gate = field_gate(self._stored_name(base))
                seen = self._path(base, is_gated=False) if is_gated else value
                through = build.hook("touch_field", seen, self._site(node, gate))
                value = ast.IfExp(build.of_runtime(gate.name), through, value) if is_gated else through
        if kept:
            value = ast.NamedExpr(kept.target, value)
        return ast.copy_location(ast.Attribute(build.placed(value, base), node.attr, node.ctx), node)

    def _variable(self, variable: ast.Name, touch: ast.Attribute) -> ast.expr:
        def read() -> ast.expr:
            return ast.copy_location(build.load(variable.id), variable)

        test = self._test(variable.id) if self._is_touch(touch) else None
        if test is None:
            return read()
        return ast.IfExp(test, build.hook("touch", read(), self._site(touch)), read())

    def _test(self, name: str) -> ast.expr | None:
        for names in reversed(self._comprehensions):
            if name in names:
                names[name] = True
                return build.load(build.shadow(name))
        if name in self.plan.shadowed:
            return build.load(build.shadow(name))
        return ast.BoolOp(ast.And(), build.is_suspect(name)) if self.plan.may_be_entity(name) else None

    def _is_touch(self, node: ast.Attribute) -> bool:
        is_setting_flag = node.attr in self.settings.flags and not isinstance(node.ctx, ast.Load)
        return not is_setting_flag and node not in self.plan.own_calls and not node.attr.endswith("__")

    def _stored_name(self, node: ast.Attribute) -> str:
        return syntax.mangled(node.attr, self.plan.scope.class_name)

    def _site(self, node: ast.Attribute, gate: Gate | None = None) -> ast.expr:
        return build.site(self.file, node, (self._stored_name(node),), gate)

    def _untouched(self, node: ast.AST) -> Any:
        return node

    # A pattern allows no other syntax, and an annotation may be kept as its text.
    visit_MatchValue = visit_MatchClass = visit_MatchMapping = visit_TypeAlias = visit_arg = _untouched


def _is_path(node: ast.expr) -> bool:
    """Whether it is `a.b.c`, of which the value of any part may be kept in a variable."""
    while isinstance(node, ast.Attribute):
        node = node.value.value if isinstance(node.value, ast.NamedExpr) else node.value
    return isinstance(node, ast.Name)
