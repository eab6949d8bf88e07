"""Copies what the program prints and reads. The streams stay the objects that they were."""

from __future__ import annotations

import builtins
import contextlib
import sys
from collections.abc import Callable
from typing import Any

from .journal import Output


class Console:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._reads = 0
        self._input = builtins.input
        self._replaced: list[tuple[Any, str]] = []

    def attach(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            self._replace(stream, "write", self._writer)
        for name in ("read", "readline"):
            self._replace(sys.stdin, name, self._reader)
        builtins.input = self._asker()

    def detach(self) -> None:
        for stream, name in self._replaced:
            vars(stream).pop(name, None)
        builtins.input = self._input

    def _replace(self, stream: Any, name: str, wrap: Callable[[Any], Any]) -> None:
        # There is no stream under `pythonw`.
        with contextlib.suppress(AttributeError):
            setattr(stream, name, wrap(getattr(stream, name)))
            self._replaced.append((stream, name))

    def _writer(self, original: Callable[[str], int]) -> Callable[[str], int]:
        def write(text: str) -> int:
            count = original(text)
            self._output.append((text, False))
            return count

        return write

    def _reader(self, original: Callable[..., str]) -> Callable[..., str]:
        def read(*size: int) -> str:
            self._reads += 1
            text = original(*size)
            self._output.append((text, True))
            return text

        return read

    def _asker(self) -> Callable[..., str]:
        def input(prompt: object = "", /) -> str:
            reads = self._reads
            answer = self._input(prompt)
            # At a terminal, Python goes around both streams.
            if self._reads == reads:
                self._output.append((prompt if type(prompt) is str else "", False))
                self._output.append((f"{answer}\n", True))
            return answer

        return input
