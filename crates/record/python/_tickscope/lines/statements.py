"""Replays statements, and the headers of compound ones."""

from __future__ import annotations

import ast
from typing import Any

from . import calls as calls  # For its rules.
from . import compute, expressions, places
from .activation import Loop
from .binding import call_special
from .boxes import Row
from .replay import RULES, Paused, Replay, rule
from .streams import all_items, stream_of
from .values import UNTOLD, Value

_WITHOUT_LINES = (ast.Pass, ast.Break, ast.Continue, ast.Global, ast.Nonlocal)


def advance(replay: Replay) -> None:
    """Goes on as far as can be done now."""
    if replay.is_complete or replay.waiting:
        return
    statements = replay.unit.statements
    try:
        while replay.progress < len(statements):
            statement = statements[replay.progress]
            RULES.get(type(statement).__name__, _other)(replay, statement)
            replay.progress += 1
    except Paused:
        return
    except RecursionError:
        replay.scans_all = True
    replay.is_complete = True
    replay.scans_all |= replay.unit.may_hide_exit or not statements


def finish(replay: Replay, next_line: int) -> tuple[bool, bool | None]:
    """Gives whether all its effects came about, and what its test gave. `next_line` is 0 if the frame has ended."""
    replay.is_over = True
    replay.waiting = None
    advance(replay)
    unit = replay.unit
    first = unit.statements[0] if unit.statements else None
    if not isinstance(first, (ast.If, ast.While, ast.For, ast.AsyncFor)):
        return True, None
    last: Any = first.body[-1]
    is_inline = first.body[0].lineno <= unit.last
    has_entered = first.body[0].lineno <= next_line <= last.end_lineno or _is_decorator(first.body[0], next_line)
    if isinstance(first, (ast.For, ast.AsyncFor)):
        return has_entered, None
    if is_inline and not (has_entered and isinstance(first, ast.While)):
        return True, replay.truth
    may_be_unseen = all(isinstance(statement, _WITHOUT_LINES) for statement in first.body)
    return True, has_entered or (may_be_unseen and bool(replay.truth))


def _is_decorator(statement: ast.stmt, line: int) -> bool:
    return any(decorator.lineno == line for decorator in getattr(statement, "decorator_list", ()))


def _other(replay: Replay, node: ast.AST) -> None:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            replay.evaluate(child)


@rule("Expr")
def _expression(replay: Replay, node: ast.Expr) -> None:
    replay.evaluate(node.value)


@rule("Assign", "AnnAssign")
def _assign(replay: Replay, node: ast.Assign | ast.AnnAssign) -> None:
    if node.value:
        value = replay.evaluate(node.value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            places.assign(replay, target, value)


@rule("AugAssign")
def _augment(replay: Replay, node: ast.AugAssign) -> None:
    left = replay.evaluate(node.target)
    right = replay.evaluate(node.value)
    result = call_special(replay, node, f"__i{compute.OPERATORS[type(node.op)]}__", left, right)
    if result is None and isinstance(left.box, Row) and left.box.shape == "list" and isinstance(node.op, ast.Add):
        items = all_items(replay, right, replay.text(node.value))
        places.edit(replay, left, replay.made(node, right), items, lambda draft: draft.extend(items or []))
        result = left
    elif result is None:
        result = expressions.operate(replay, node, left, right)
        if left.box:
            replay.touch(left.box, result.derived())
        replay.scans_all |= not left.id and not left.by
    places.assign(replay, node.target, result)


@rule("Delete")
def _delete(replay: Replay, node: ast.Delete) -> None:
    for target in node.targets:
        places.delete(replay, target)


@rule("Return")
def _return(replay: Replay, node: ast.Return) -> None:
    value = replay.evaluate(node.value) if node.value else replay.made(node)
    replay.activation.result = value


@rule("If", "While")
def _branch(replay: Replay, node: ast.If | ast.While) -> None:
    test = replay.evaluate(node.test)
    truth = compute.truth(replay, test)
    if node is replay.unit.statements[0]:
        replay.truth = truth
    _enter_body(replay, truth)


def _enter_body(replay: Replay, is_entered: bool | None) -> None:
    """Any later statements of the unit are its body, written on the same line."""
    if is_entered is None:
        replay.is_doubtful = True
    elif not is_entered:
        replay.progress = len(replay.unit.statements)


@rule("For", "AsyncFor")
def _loop(replay: Replay, node: ast.For | ast.AsyncFor) -> None:
    loops = replay.activation.loops
    if node not in loops:
        stream = stream_of(replay, replay.evaluate(node.iter), replay.text(node.iter))
        loops[node] = Loop(stream, 0, replay.scans_all)
    loop = loops[node]
    replay.scans_all |= loop.scans_all
    item = loop.stream(replay, loop.round)
    loops[node] = Loop(loop.stream, loop.round + 1, loop.scans_all)
    if item is None:
        _enter_body(replay, False)
    else:
        places.assign(replay, node.target, item)


@rule("With", "AsyncWith")
def _with(replay: Replay, node: ast.With | ast.AsyncWith) -> None:
    replay.scans_all = True
    previous = replay.activation.previous
    # Its line comes up again when the block is left.
    if previous and replay.unit.last < previous.first <= (node.end_lineno or 0):
        return
    for item in node.items:
        manager = replay.evaluate(item.context_expr)
        entered = call_special(replay, item.context_expr, "__enter__", manager)
        if item.optional_vars:
            places.assign(replay, item.optional_vars, entered or replay.made(item.context_expr, manager))


@rule("FunctionDef", "AsyncFunctionDef")
def _define_function(replay: Replay, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    made = expressions.function(replay, node)
    if node.decorator_list:
        replay.offered = made.derived()
        replay.offered.arguments = made.arguments
    _define(replay, node.name, made)


@rule("ClassDef")
def _define_class(replay: Replay, node: ast.ClassDef) -> None:
    made = replay.memo[node] = replay.made(node)
    replay.scans_all = True
    _define(replay, node.name, made)


def _define(replay: Replay, name: str, made: Value) -> None:
    made.is_definition = True
    places.assign_name(replay, name, made)


@rule("Import", "ImportFrom")
def _import(replay: Replay, node: ast.Import | ast.ImportFrom) -> None:
    replay.scans_all = True
    replay.binder = replay.made(node)
    replay.binder.is_definition = True


@rule("ExceptHandler")
def _handle(replay: Replay, node: ast.ExceptHandler) -> None:
    replay.binder = replay.made(node)
    replay.is_doubtful = True


@rule("Match")
def _match(replay: Replay, node: Any) -> None:
    replay.activation.subject = replay.evaluate(node.subject)


@rule("match_case")
def _case(replay: Replay, node: Any) -> None:
    subject = replay.activation.subject
    is_whole = type(node.pattern).__name__ == "MatchAs" and subject is not UNTOLD
    replay.binder = subject if is_whole else replay.made(node.pattern, subject)
    replay.is_doubtful = True
    replay.scans_all |= node.guard is not None
