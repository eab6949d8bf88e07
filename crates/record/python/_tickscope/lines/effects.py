"""What a statement is expected to have changed."""

from __future__ import annotations

from collections import deque
from typing import Any

from .boxes import Box, Row, Variables
from .values import UNTOLD, Value


class Effects:
    # Code of a library has run, which may have changed anything.
    scans_all = False
    # The origin of a changed variable, and of any other cell, when nothing better is known.
    binder: Value = UNTOLD
    changer: Value = UNTOLD

    def __init__(self) -> None:
        # Each box to look at, with the call that may have changed it.
        self.touched: dict[Box, Value] = {}
        self.stores: dict[Box, dict[str, Value]] = {}
        # What each list should now hold, and the writes that were put there and did not only shift.
        self.drafts: dict[Box, list[Value]] = {}
        self.placed: set[int] = set()
        # What each variable of a comprehension is given, in order.
        self.rounds: dict[str, deque[Value]] = {}
        # The value of each expression that has been replayed.
        self.memo: dict[Any, Value] = {}

    def touch(self, box: Box, changer: Value = UNTOLD) -> None:
        if changer is not UNTOLD or box not in self.touched:
            self.touched[box] = changer

    def store(self, box: Box, name: str, origin: Value) -> None:
        self.touch(box)
        self.stores.setdefault(box, {})[name] = origin

    def draft(self, box: Row) -> list[Value]:
        if box not in self.drafts:
            self.touch(box)
            self.drafts[box] = box.cells.copy()
        return self.drafts[box]

    def next_round(self, name: str, value: object) -> Value | None:
        """A round that gave the variable the object that it had already went by unseen, and is passed over."""
        waiting = self.rounds.get(name)
        if not waiting or not any(origin.may_be(value) for origin in waiting):
            return None
        while not waiting[0].may_be(value):
            waiting.popleft()
        return waiting.popleft()

    def fallback(self, box: Box, value: object) -> Value:
        if isinstance(box, Variables):
            return self.binder
        changer = self.touched.get(box, UNTOLD)
        found = changer.pool.find(value) if changer.pool else None
        return found or (self.changer if changer is UNTOLD else changer).derived()

    def only_read_of(self, value: object) -> Value | None:
        reads = {read.id: read for read in self.memo.values() if read.id and read.value is value}
        return reads.popitem()[1] if len(reads) == 1 else None
