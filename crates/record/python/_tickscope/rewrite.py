"""Compiles one of the game's files, with hooks added."""

from __future__ import annotations

import ast
import sys
import warnings
from types import CodeType
from typing import Any

from . import build, syntax
from .guards import Guards
from .plan import Plan, add_methods
from .scopes import Scope
from .settings import Settings, last_names
from .sites import GameFile, Gate
from .stores import Stores, bind

# Python calls these by itself, on the living and the dead alike.
_UNWATCHED = frozenset(
    f"__{name}__" for name in "repr hash eq ne del getattr getattribute getstate reduce reduce_ex copy deepcopy".split()
)
# These read a function's bytecode or source, and must find it as it was written.
_COMPILERS = ("jit", "vectorize", "cfunc", "kernel", "torch.compile")

# The names of functions that tell whether something is dead.
checkers: set[str] = set()


def parse(file: GameFile) -> ast.Module:
    # Python has given any warning already, or would not have, for a file that it had compiled before.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(file.text, file.path)


def rewritten(file: GameFile, settings: Settings) -> CodeType:
    tree = parse(file)
    add_methods(tree)
    has_ticks = bool(settings.tick) or "pygame" in sys.modules or "pygame" in file.text
    _Rewriter(file, settings, Plan(Scope(tree, None), settings, has_ticks), has_ticks).generic_visit(tree)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return build.linked(compile(tree, file.path, "exec", dont_inherit=True))


class _Rewriter(Guards):
    """For one scope."""

    def __init__(self, file: GameFile, settings: Settings, plan: Plan, has_ticks: bool) -> None:
        super().__init__(file, settings, plan)
        self._has_ticks = has_ticks
        # The hook that hears of what the function returns, with its first arguments.
        self._on_return: tuple[str, list[str]] | None = None

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (*syntax.FUNCTIONS, ast.ClassDef)):
            return self._inner(node)
        # A class body may be any mapping, which notices each name that is read.
        if isinstance(self.plan.scope.node, ast.ClassDef):
            return self.generic_visit(node)
        if isinstance(node, ast.stmt):
            return self._statement(node)
        return super().visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        node.value = node.value and self.visit(node.value)
        node.target = self.visit(node.target)
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        self.generic_visit(node)
        if node.value and self._on_return:
            hook, names = self._on_return
            node.value = build.placed(build.hook(hook, *map(build.load, names), node.value), node)
        return node

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        stores = Stores(self, node)
        refresh = self._refresh() if self._may_tick(node) else []
        if stores.kept:
            _Keeper(stores.kept).visit(node)
        super().visit(node)
        added = [build.placed(statement, node) for statement in refresh + stores.after]
        body = getattr(node, "body", None)
        if body is None:
            return [node, *added]
        body[:0] = added
        return [node]

    def _may_tick(self, node: ast.stmt) -> bool:
        if not self.plan.shadowed or (hasattr(node, "body") and node not in self.plan.scope.loops):
            return False
        called = {syntax.called_name(part) for part in ast.walk(node) if isinstance(part, ast.Call)}
        return bool(called) if hasattr(node, "body") else not called.isdisjoint(self.plan.tick_names)

    def _refresh(self) -> list[ast.stmt]:
        """What was alive when it was bound may have died, if a tick has gone by since."""
        self.plan.has_tick_stamp = True
        has_ticked = ast.Compare(build.load(build.TICK), [ast.IsNot()], [build.of_runtime("tick")])
        doubt_all = build.assign([build.shadow(name) for name in self.plan.shadowed], ast.Constant(True))
        return [ast.If(has_ticked, [build.assign([build.TICK], build.of_runtime("tick")), doubt_all], [])]

    def _inner(self, node: ast.ClassDef | syntax.Function) -> ast.AST:
        decorators = [ast.unparse(decorator) for decorator in getattr(node, "decorator_list", ())]
        scope = Scope(node, self.plan.scope)
        if not isinstance(node, ast.ClassDef):
            self.file.functions[scope.name, syntax.first_line(node)] = scope.full_name
        if scope.name in _UNWATCHED or any(word in text for text in decorators for word in _COMPILERS):
            return node
        if _tells_of_death(scope, self.settings):
            checkers.add(scope.name)
        inner = _Rewriter(self.file, self.settings, Plan(scope, self.settings, self._has_ticks), self._has_ticks)
        if isinstance(node, ast.Lambda):
            node.body = inner.visit(node.body)
        elif isinstance(node, ast.ClassDef):
            node.body = [inner.visit(statement) for statement in node.body]
        else:
            inner._function(node)
        return node

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        settings = self.settings
        scope = self.plan.scope
        if node.name in last_names(settings.born + settings.dies):
            self._on_return = ("result", [])
        elif node.name in settings.flags and scope.receiver and not settings.dies:
            self._on_return = ("answer", [scope.receiver])
        has_docstring = ast.get_docstring(node, clean=False) is not None
        docstring, written = node.body[:has_docstring], node.body[has_docstring:]
        body = [statement for own in written for statement in _listed(self.visit(own))]
        if not body:
            return
        body[:0] = [build.placed(statement, node) for statement in self._entry(node)]
        if node.name in last_names([*settings.born, *settings.dies, *settings.tick]):
            body = [build.placed(statement, node) for statement in self._within_call(node, body)]
        node.body = docstring + body

    def _entry(self, node: ast.AST) -> list[ast.stmt]:
        plan = self.plan
        parameters = plan.scope.parameters
        entry = [build.assign([build.TICK], build.of_runtime("tick"))] if plan.has_tick_stamp else []
        if plan.gate:
            entry.append(build.assign([build.VARIABLES], ast.Constant(None)))
            entry += [bind(self, name, node, []) for name in parameters if name in plan.lasting]
        for name in plan.shadowed:
            value = self.doubt(name, node) if name in parameters else ast.Constant(False)
            entry.append(build.assign([build.shadow(name)], value))
        return entry

    def _within_call(self, node: ast.AST, body: list[ast.stmt]) -> list[ast.stmt]:
        """Wraps the body of a function that an option may name."""
        scope = self.plan.scope
        read = {own.attr for own in scope.nodes if isinstance(own, ast.Attribute)}
        read |= {own.id for own in scope.nodes if isinstance(own, ast.Name)}
        # Every entity may have an `update` too, and should not pay for the name.
        is_gated = self.plan.may_add_variables and scope.name not in last_names(self.settings.born + self.settings.dies)
        gate = Gate() if is_gated else None
        number = build.site(self.file, node, (scope.full_name, scope.receiver or "", *read), gate)
        call = build.hook("call", number, *map(build.load, scope.parameters))
        if gate is None:
            return [ast.With([ast.withitem(call, None)], body)]
        enter = build.assign([build.CALL], ast.BoolOp(ast.And(), [build.of_runtime(gate.name), call]))
        leave = ast.Expr(ast.Call(ast.Attribute(build.load(build.CALL), "__exit__", ast.Load()), [], []))
        return [enter, ast.Try(body, [], [], [ast.If(build.load(build.CALL), [leave], [])])]


class _Keeper(ast.NodeTransformer):
    """Has each of some expressions leave its value in a variable."""

    def __init__(self, names: dict[ast.expr, str]) -> None:
        self._names: dict[Any, str] = names

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        name = self._names.get(node)
        return build.placed(ast.NamedExpr(ast.Name(name, ast.Store()), node), node) if name else node


def _listed(visited: ast.stmt | list[ast.stmt]) -> list[ast.stmt]:
    return visited if isinstance(visited, list) else [visited]


def _tells_of_death(scope: Scope, settings: Settings) -> bool:
    """Whether a function reads a flag, changes nothing, and gives an answer."""
    attributes = [node for node in scope.nodes if isinstance(node, ast.Attribute)]
    reads_flag = any(node.attr in settings.flags or node.attr == "alive" for node in attributes)
    has_effect = any(isinstance(node.ctx, ast.Store) for node in attributes)
    has_effect |= any(isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) for node in scope.nodes)
    has_loop = any(isinstance(node, (*syntax.LOOPS, *syntax.COMPREHENSIONS)) for node in scope.nodes)
    answers = any(isinstance(node, ast.Return) and node.value for node in scope.nodes)
    return reads_flag and answers and not has_effect and not has_loop
