"""Replays a comprehension round by round, ahead of the program, whether or not Python gives it a frame."""

from __future__ import annotations

import ast
from collections import deque
from typing import Any

from ..peek import UNKNOWN
from . import compute
from .boxes import MOST_ELEMENTS, key_name
from .places import assign
from .replay import Replay, rule
from .streams import stream_of
from .values import Made, Pool, Stream, Value

FRAME_NAMES = {ast.ListComp: "<listcomp>", ast.SetComp: "<setcomp>", ast.DictComp: "<dictcomp>"}
GENERATOR = "<genexpr>"

_MOST_ROUNDS = 10 * MOST_ELEMENTS


class Rounds:
    """It keeps its place while a call in it is waited for."""

    def __init__(self, replay: Replay, node: Any) -> None:
        self.items: list[Value] = []
        self.keys: list[Any] = []
        self.outer = dict(replay.bound)
        self._node = node
        self._streams: list[Stream] = []
        self._indexes: list[int] = []
        self._is_bound = False
        self._count = 0
        # What was remembered before the first round. The rest is forgotten after each.
        self._remembered = 0

    def run(self, replay: Replay) -> bool:
        """Whether it could be followed to its end."""
        if not self._count:
            self._open(replay)
            self._remembered = len(replay.memo)
            self._count = 1
        while self._streams:
            if self._count > _MOST_ROUNDS or not (self._use(replay) if self._is_bound else self._bind(replay)):
                return False
        return True

    def _open(self, replay: Replay) -> None:
        source = self._node.generators[len(self._streams)].iter
        self._streams.append(stream_of(replay, replay.evaluate(source), replay.text(source)))
        self._indexes.append(0)

    def _bind(self, replay: Replay) -> bool:
        item = self._streams[-1](replay, self._indexes[-1])
        if item is None:
            self._streams.pop()
            self._indexes.pop()
            return True
        if item.is_uncounted:
            return False
        bound: dict[str, Value] = {}
        assign(replay, self._node.generators[len(self._streams) - 1].target, item, bound)
        for name, value in bound.items():
            replay.rounds.setdefault(name, deque()).append(value)
        replay.bound.update(bound)
        self._indexes[-1] += 1
        self._count += 1
        self._is_bound = True
        return True

    def _use(self, replay: Replay) -> bool:
        truth: bool | None = True
        for condition in self._node.generators[len(self._streams) - 1].ifs:
            truth = truth and compute.truth(replay, replay.evaluate(condition))
        if truth and len(self._streams) < len(self._node.generators):
            self._open(replay)
        elif truth:
            self._add_item(replay)
        self._is_bound = False
        while len(replay.memo) > self._remembered:
            replay.memo.popitem()
        return truth is not None

    def _add_item(self, replay: Replay) -> None:
        node = self._node
        key = replay.evaluate(node.key).value if isinstance(node, ast.DictComp) else UNKNOWN
        item = replay.evaluate(node.value if isinstance(node, ast.DictComp) else node.elt)
        self.keys.append(key)
        self.items.append(item)
        if isinstance(node, ast.GeneratorExp):
            replay.rounds.setdefault(GENERATOR, deque()).append(item)


@rule("GeneratorExp")
def _lazy(replay: Replay, node: ast.GeneratorExp) -> Value:
    return replay.made(node, replay.evaluate(node.generators[0].iter))


@rule("ListComp", "SetComp", "DictComp")
def comprehension(replay: Replay, node: Any) -> Value:
    rounds = replay.comprehensions.get(node) or replay.comprehensions.setdefault(node, Rounds(replay, node))
    is_followed = rounds.run(replay)
    del replay.comprehensions[node]
    _restore_variables(replay, rounds)
    made = replay.made(node, replay.evaluate(node.generators[0].iter))
    if is_followed:
        _fill(made, node, rounds)
    else:
        replay.is_doubtful = True
        replay.scans_all |= any(isinstance(part, (ast.Call, ast.Subscript)) for part in _body(node))
    if type(node) in FRAME_NAMES:
        replay.rounds.setdefault(FRAME_NAMES[type(node)], deque()).append(made)
    return made


def _body(node: Any) -> set[ast.AST]:
    return set(ast.walk(node)) - set(ast.walk(node.generators[0].iter))


def _restore_variables(replay: Replay, rounds: Rounds) -> None:
    """From 3.12, its variables hide those of the frame for a while."""
    for name in replay.bound.keys() - rounds.outer.keys():
        hidden = replay.activation.variables.cells.get(name)
        if hidden:
            replay.rounds[name].append(hidden)
    replay.bound = rounds.outer


def _fill(made: Made, node: ast.expr, rounds: Rounds) -> None:
    if isinstance(node, ast.DictComp) and all(key is not UNKNOWN for key in rounds.keys):
        made.parts = dict(zip(map(key_name, rounds.keys), rounds.items))
    elif isinstance(node, (ast.SetComp, ast.DictComp)):
        made.pool = Pool(rounds.items)
    else:
        made.parts = rounds.items
