"""Gathers what has changed, and writes it as steps."""

from __future__ import annotations

import time
from collections import deque
from json.encoder import encode_basestring_ascii as quoted

from ..trace import Trace
from .text import clipped

MOST_LINES = 200_000
MOST_BYTES = 100_000_000

_LARGEST_STEP = 980_000
_CROWDED_STEP = 400_000
_LARGEST_OUTPUT = 250_000
_PIECE = 60_000
_SECONDS_BETWEEN_PIECES = 0.15
# Sending before each call is dear, so it is rationed: so many at first, and then so many in a second.
_FIRST_EARLY_PIECES = 1_000
_EARLY_PIECES_PER_SECOND = 200
_MOST_TYPED = 100

# Each piece of text, with whether it was read and not printed.
Output = list[tuple[str, bool]]


class Journal:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.lines = 0
        self.size = 0
        self.output: Output = []
        self.test: bool | None = None
        # Each new object and each write, with whether it is the former.
        self._changes: deque[tuple[bool, str]] = deque()
        self._changed_size = 0
        self._sent_size = 0
        self._sent_at = time.monotonic()
        self._early_pieces: float = _FIRST_EARLY_PIECES

    @property
    def is_crowded(self) -> bool:
        """Whether collections must be clipped, for this step to fit in an event."""
        return self._changed_size > _CROWDED_STEP

    def add_change(self, text: str, is_object: bool = False) -> None:
        self._changes.append((is_object, text))
        self._changed_size += len(text) + 1

    def add_object(self, number: int, title: str, shape: str, entity: int | None = None) -> None:
        more = f',"entity":{entity}' if entity else ""
        self.add_change(f'{{"id":{number},"type":{quoted(clipped(title))},"shape":"{shape}"{more}}}', is_object=True)

    def step(self, kind: str, fields: str) -> None:
        if self.test is not None:
            fields += ',"test":true' if self.test else ',"test":false'
            self.test = None
        if self.output:
            fields += self._take_output()
        if self._changes:
            fields += self._take_changes(_LARGEST_STEP - len(fields))
        event = f'{{"ev":"step","kind":"{kind}"{fields}}}\n'
        self.size += len(event)
        self.trace.add(event)

    def reached_limit(self) -> str | None:
        if self.lines >= MOST_LINES:
            return "lines"
        return "size" if self.size > MOST_BYTES - 2 * _LARGEST_STEP else None

    def flush_if_due(self, may_hang: bool) -> None:
        waited = time.monotonic() - self._sent_at
        is_early = may_hang and self._early_pieces + waited * _EARLY_PIECES_PER_SECOND >= 1
        if is_early or waited > _SECONDS_BETWEEN_PIECES or self.size - self._sent_size > _PIECE:
            self._early_pieces += waited * _EARLY_PIECES_PER_SECOND - is_early
            self._sent_size = self.size
            self._sent_at += waited
            self.trace.flush()

    def _take_output(self) -> str:
        # Another thread may be adding to it.
        count = len(self.output)
        pieces = self.output[:count]
        del self.output[:count]
        text = "".join(piece for piece, _ in pieces)
        written = quoted(text)
        while len(written) > _LARGEST_OUTPUT:
            text = text[: min(len(text) * 3 // 4, _LARGEST_OUTPUT)]
            written = quoted(text + "…\n")
        return f',"out":{written}{_typed(pieces, len(text))}'

    def _take_changes(self, room: int) -> str:
        """Any that do not fit are left for the next step."""
        objects: list[str] = []
        writes: list[str] = []
        changes = self._changes
        while changes and len(changes[0][1]) < room:
            is_object, text = changes.popleft()
            (objects if is_object else writes).append(text)
            room -= len(text) + 1
            self._changed_size -= len(text) + 1
        fields = f',"new":[{",".join(objects)}]' if objects else ""
        return f'{fields},"writes":[{",".join(writes)}]' if writes else fields


def _typed(pieces: Output, kept: int) -> str:
    """The field that says which of the first `kept` characters were read."""
    spans: list[str] = []
    start = 0
    for text, is_typed in pieces:
        end = start + len(text)
        if is_typed and start < end <= kept:
            spans.append(f"[{start},{end}]")
        start = end
    return f',"typed":[{",".join(spans[:_MOST_TYPED])}]' if spans else ""
