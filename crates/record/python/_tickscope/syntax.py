"""Questions about an expression or a statement that need nothing but its own syntax."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any, Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]
Comprehension = Union[ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
SEQUENCES = (ast.List, ast.Tuple, ast.Set)

_SCALAR_NODES = (ast.Constant, ast.JoinedStr, ast.Compare, ast.UnaryOp, ast.Slice)
_SCALAR_MAKERS = frozenset("int float bool str len abs round range repr ord chr hash id type super".split())
_CONTAINER_MAKERS = frozenset(["list", "set", "dict", "tuple", "frozenset", "sorted", "deque", "defaultdict"])
# These put their arguments into the container that they are called on.
_PUTS = frozenset(["append", "appendleft", "add", "insert", "put", "put_nowait", "setdefault"])
# These put in the items of their argument, which may be used up by then.
_MERGES = frozenset(["extend", "extendleft", "update"])
# These take the container as their first argument.
_PUSHES = frozenset(["heappush", "heappushpop", "heapreplace", "insort", "insort_left", "insort_right"])


def called_name(call: ast.Call) -> str:
    """`update` for both `update()` and `self.game.update()`."""
    function = call.func
    if isinstance(function, ast.Attribute):
        return function.attr
    return function.id if isinstance(function, ast.Name) else ""


def arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def parameters(function: Function) -> list[str]:
    listed = function.args
    starred = [argument for argument in (listed.vararg, listed.kwarg) if argument]
    return [argument.arg for argument in (*listed.posonlyargs, *listed.args, *listed.kwonlyargs, *starred)]


def first_line(function: Function) -> int:
    """As its code object gives it."""
    return min(node.lineno for node in (function, *getattr(function, "decorator_list", ())))


def own_nodes(scope: ast.Module | ast.ClassDef | Function) -> Iterator[ast.AST]:
    """All that is in a scope, comprehensions too, but not the insides of the functions and classes in it."""
    waiting: list[ast.AST] = list(scope.body) if isinstance(scope.body, list) else [scope.body]
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            waiting += ast.iter_child_nodes(node)


def path_of(node: ast.AST) -> tuple[ast.Name, list[str]] | None:
    """The variable and the attributes of `a.b.c`."""
    names: list[str] = []
    while isinstance(node, ast.Attribute):
        names.insert(0, node.attr)
        node = node.value
    return (node, names) if isinstance(node, ast.Name) else None


def assigned(target: ast.expr, value: ast.expr, is_exact: bool = True) -> Iterator[tuple[ast.expr, ast.expr, bool]]:
    """Each single target, with the value that it gets; or, where that is not exact, gets a part of."""
    if isinstance(target, ast.Starred):
        yield from assigned(target.value, value, False)
    elif not isinstance(target, (ast.Tuple, ast.List)):
        yield target, value, is_exact
    elif is_exact and isinstance(value, (ast.Tuple, ast.List)) and _pair_up(target.elts, value.elts):
        for part, its_value in zip(target.elts, value.elts):
            yield from assigned(part, its_value)
    else:
        for part in target.elts:
            yield from assigned(part, value, False)


def _pair_up(targets: list[ast.expr], values: list[ast.expr]) -> bool:
    return len(targets) == len(values) and not any(isinstance(node, ast.Starred) for node in (*targets, *values))


def assignments(statement: ast.AST) -> list[tuple[ast.expr, ast.expr, bool]]:
    """What a statement assigns, as `assigned` gives it."""
    if isinstance(statement, ast.Assign):
        return [pair for target in statement.targets for pair in assigned(target, statement.value)]
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return list(assigned(statement.target, statement.value))
    if isinstance(statement, (ast.For, ast.AsyncFor)):
        return list(assigned(statement.target, statement.iter, False))
    if isinstance(statement, (ast.With, ast.AsyncWith)):
        named = [(item.optional_vars, item.context_expr) for item in statement.items if item.optional_vars]
        return [pair for target, value in named for pair in assigned(target, value, False)]
    return []


def captures(pattern: Any, subject: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """Each variable of a `case`, with the expression that it is, or is a part of."""
    if isinstance(getattr(pattern, "name", None), str):
        yield pattern.name, subject
    for name, inner in zip(getattr(pattern, "kwd_attrs", ()), getattr(pattern, "kwd_patterns", ())):
        yield from captures(inner, ast.copy_location(ast.Attribute(subject, name, ast.Load()), inner))
    for inner in filter(None, [getattr(pattern, "pattern", None), *getattr(pattern, "patterns", ())]):
        yield from captures(inner, subject)


def put_of(statement: ast.AST) -> tuple[ast.expr, list[ast.expr], bool] | None:
    """For a statement that adds to a container: that, what is added, and whether only its items are."""
    if isinstance(statement, ast.AugAssign):
        is_merge = isinstance(statement.op, (ast.Add, ast.BitOr)) and is_container(statement.value)
        if isinstance(statement.target, ast.Subscript) and not is_merge:
            return statement.target.value, [statement.target.slice], False
        return (statement.target, [statement.value], True) if is_merge else None
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or not call.args:
        return None
    name = called_name(call)
    if name in _PUSHES:
        return call.args[0], call.args[1:], False
    if isinstance(call.func, ast.Attribute) and (name in _PUTS or name in _MERGES):
        return call.func.value, call.args, name in _MERGES or any(isinstance(node, ast.Starred) for node in call.args)
    return None


def outermost_container(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """`self.cells` for `self.cells[key]` and `self.cells.setdefault(key, [])`, with the keys on the way."""
    keys: list[ast.expr] = []
    while True:
        if isinstance(node, ast.Subscript):
            keys.append(node.slice)
            node = node.value
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "setdefault":
            keys += node.args[:1]
            node = node.func.value
        else:
            return node, keys


def is_container(node: ast.expr) -> bool:
    """Whether it plainly makes a new one."""
    if isinstance(node, ast.Call):
        return called_name(node) in _CONTAINER_MAKERS
    return isinstance(node, (*SEQUENCES, ast.Dict, *COMPREHENSIONS))


def may_be_entity(node: ast.expr) -> bool:
    return may_hold_entity(node) and not is_container(node) and not isinstance(node, (ast.BinOp, ast.Lambda))


def may_hold_entity(node: ast.expr) -> bool:
    """Whether it can be an entity or have one in it."""
    if isinstance(node, SEQUENCES):
        return any(map(may_hold_entity, node.elts))
    if isinstance(node, ast.BinOp):
        sides = [node.left, node.right]
        if any(map(is_container, sides)):
            return any(map(may_hold_entity, sides))
        return isinstance(node.op, (ast.Add, ast.BitOr)) and all(map(may_hold_entity, sides))
    if isinstance(node, ast.Call):
        return not (isinstance(node.func, ast.Name) and node.func.id in _SCALAR_MAKERS)
    return not isinstance(node, _SCALAR_NODES)


def may_change_holds(value: ast.expr) -> bool:
    """Whether storing it can add a reference, or is how one is usually cleared."""
    is_none = isinstance(value, ast.Constant) and value.value is None
    return is_none or isinstance(value, ast.List) or may_hold_entity(value)


def mangled(name: str, class_name: str) -> str:
    """The name under which `self.__name` is really stored."""
    is_private = name.startswith("__") and not name.endswith("__") and class_name.strip("_")
    return f"_{class_name.lstrip('_')}{name}" if is_private else name
