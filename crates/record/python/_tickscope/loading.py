"""Has Python run the rewritten code of the game's files, whether they are imported or are the main script."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType, FrameType, TracebackType
from typing import Any

# Gives the rewritten code of a file, or None if it is to run as it is.
Compiler = Callable[[str], "CodeType | None"]


def hook_imports(compiler: Compiler) -> None:
    """A property, and not a wrapper, so that a failed import has no frame of ours in its traceback."""
    original = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader) -> Callable[[str], CodeType | None]:
        code = compiler(loader.path)
        return (lambda _: code) if code else original.__get__(loader)

    setattr(SourceFileLoader, "get_code", _Method(get_code, original))  # noqa: B010 - it is no plain method


class _Method:
    def __init__(self, choose: Callable[[Any], Any], original: Any) -> None:
        self._choose = choose
        self._original = original

    def __get__(self, loader: Any, _: object = None) -> Any:
        return self._original if loader is None else self._choose(loader)


def hook_main_script(compiler: Compiler) -> None:
    """Python compiles a script without any loader. So it is caught as it starts, and its rewrite runs in its place."""

    def on_call(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or frame.f_code.co_name != "<module>" or frame.f_globals.get("__name__") != "__main__":
            return
        sys.setprofile(None)
        code = compiler(frame.f_code.co_filename) if frame.f_back is None else None
        if code is None:
            return
        try:
            if sys.gettrace():
                call_traced(exec, code, frame.f_globals)
            else:
                sys.call_tracing(exec, (code, frame.f_globals))
        except BaseException:
            _hide_frames_before(code)
            raise
        raise SystemExit

    if sys.argv and os.path.isfile(sys.argv[0]) and sys.getprofile() is None:
        sys.setprofile(on_call)


def call_traced(function: Callable[..., object], *arguments: object) -> None:
    """Calls it from within a trace or profile function, where tracing is otherwise off."""

    def call() -> None:
        # In 3.11, `call_tracing` does not turn it on by itself.
        sys.settrace(sys.gettrace())
        function(*arguments)

    sys.call_tracing(call, ())


def _hide_frames_before(code: CodeType) -> None:
    report = sys.excepthook

    def trimmed(kind: type[BaseException], error: BaseException, entry: TracebackType | None) -> None:
        sys.excepthook = report
        while entry is not None and entry.tb_frame.f_code is not code:
            entry = entry.tb_next
        report(kind, error.with_traceback(entry), entry)

    sys.excepthook = trimmed
