"""Records a program that was typed into the page, under Pyodide."""

from __future__ import annotations

import ast
import contextlib
import io
import linecache
import random
import shlex
import sys
import time
import types
from collections.abc import Callable
from typing import Any

from . import hooks, rewrite
from .lines.interrupts import Stopped
from .lines.tracer import Tracer
from .recorder import Recorder
from .settings import Settings
from .shield import Shield
from .sites import GameFile
from .trace import Trace

_FILE = "main.py"
_OPTIONS = ("entity", "born", "dies", "dead", "alive", "tick")


class _WrongOptions(Exception):
    pass


def run(source: str, options: str, inputs: list[str], seed: int, send: Callable[[str], None]) -> str | None:
    """Passes the trace to `send`, in whole lines. If the options are wrong, it only returns what is wrong."""
    file = GameFile(_FILE, _FILE, source.replace("\r\n", "\n").replace("\r", "\n"))
    try:
        named = _parse_options(options)
        _check_names(named, file)
    except _WrongOptions as error:
        return str(error)
    given = {"out": "", "title": _FILE, "root": "", "folders": [], "embeds_source": True, "lines": True}
    settings = Settings(given | named, send=send)
    files = {_FILE: file}
    shield = Shield(Recorder(settings, files)) if settings.options() else None
    tracer = Tracer(shield.recorder.trace if shield else Trace(settings, files), files.get, shield)
    tracer.stops_program = True
    random.seed(seed)
    with _surroundings(_Answers(list(inputs), tracer)):
        _execute(file, settings, tracer, shield)
    if shield:
        shield.run(shield.recorder.finish)
        shield.stop()
    return None


def _execute(file: GameFile, settings: Settings, tracer: Tracer, shield: Shield | None) -> None:
    main = sys.modules["__main__"]
    main.__file__ = _FILE
    linecache.cache[_FILE] = (len(file.text), None, file.text.splitlines(keepends=True), _FILE)
    try:
        code = compile(file.text, _FILE, "exec", dont_inherit=True)
        if shield:
            hooks.install(shield)
            code = rewrite.rewritten(file, settings)
        tracer.start()
        exec(code, vars(main))
    except BaseException as error:
        sys.settrace(None)
        tracer.end_by(error)
    finally:
        sys.settrace(None)
    tracer.end_by(None)


@contextlib.contextmanager
def _surroundings(answers: _Answers) -> Any:
    before = sys.stdin, sys.stdout, sys.stderr, sys.argv, sys.modules["__main__"], time.sleep
    sys.stdin, sys.stdout, sys.stderr = answers, _Discarded(), _Discarded()
    sys.argv = [_FILE]
    sys.modules["__main__"] = types.ModuleType("__main__")
    time.sleep = _sleep
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr, sys.argv, sys.modules["__main__"], time.sleep = before


def _sleep(seconds: object, /) -> None:
    """Nobody watches the program as it runs."""


class _Discarded(io.TextIOBase):
    def write(self, text: str) -> int:
        return str.__len__(text)


class _Answers(io.TextIOBase):
    def __init__(self, lines: list[str], tracer: Tracer) -> None:
        self._lines = lines
        self._tracer = tracer

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        if not self._lines:
            self._tracer.end_in_line("input")
            raise Stopped
        return self._lines.pop(0) + "\n"

    def read(self, size: int | None = -1, /) -> str:
        """All the answers that are left, or else the next that is given."""
        return "".join(_Answers.readline(self) for _ in range(len(self._lines) or 1))


def _parse_options(options: str) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {option: [] for option in _OPTIONS}
    try:
        words = iter(shlex.split(options))
    except ValueError:
        raise _WrongOptions("A quotation mark in the options is not closed.") from None
    for word in words:
        flag, _, name = word.partition("=")
        if not flag.startswith("--") or flag[2:] not in named:
            raise _WrongOptions(f"{flag} is not an option. The options are --{', --'.join(_OPTIONS)}.")
        name = name or next(words, "")
        if not name or name.startswith("--"):
            raise _WrongOptions(f"{flag} needs a name after it.")
        named[flag[2:]].append(name)
    return named


def _check_names(named: dict[str, list[str]], file: GameFile) -> None:
    try:
        nodes = list(ast.walk(rewrite.parse(file)))
    except (SyntaxError, ValueError, RecursionError):
        # The trace will say what is wrong with the program.
        return
    classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    functions = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))}
    fields = functions | {getattr(node, "attr", None) or getattr(node, "id", "") for node in nodes}
    wanted = {"entity": ("class", classes), "dead": ("field", fields), "alive": ("field", fields)}
    for option, names in named.items():
        noun, known = wanted.get(option, ("function", functions))
        for name in names:
            *owners, last = name.split(".")
            if last not in known or not classes.issuperset(owners):
                raise _WrongOptions(f"--{option} {name}: the program has no such {noun}.")
