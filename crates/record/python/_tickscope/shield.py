"""Keeps the recorder's own errors from the game: it stops, and says so in the trace."""

from __future__ import annotations

import _thread
import contextlib
import os
from collections.abc import Callable
from types import FrameType
from typing import Any

from .recorder import Recorder
from .sites import namespace


class Shield:
    """Lets one thread at a time into the recorder, and keeps its failures from the game."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.is_stopped = False
        self._lock = _thread.RLock()
        # The collector or a signal can run the game's code in the middle of a hook.
        self._is_busy = False

    def run(self, work: Callable[..., Any], *arguments: Any) -> Any:
        if self.is_stopped:
            return None
        with self._lock:
            if self._is_busy:
                return None
            self._is_busy = True
            try:
                return work(*arguments)
            except RecursionError:
                return None
            except Exception as error:
                if self._is_the_games(error):
                    raise
                self.fail(error)
                return None
            finally:
                self._is_busy = False

    def fail(self, error: Exception) -> None:
        self.stop()
        place = _innermost(error)
        said = f"{type(error).__name__}: {error} ({os.path.basename(place.f_code.co_filename)}:{place.f_lineno})"
        try:
            self.recorder.trace.notice("recorder-failed", said)
            self.recorder.trace.flush()
        except Exception:
            with contextlib.suppress(OSError):
                os.write(2, f"tickscope: the recorder has stopped, and the game goes on. {said}\n".encode())
        self.recorder.settings.mark_failed(said)

    def stop(self) -> None:
        self.is_stopped = True
        install_idle()

    def _is_the_games(self, error: Exception) -> bool:
        """One that a signal handler raised."""
        return self.recorder.program.has(_innermost(error).f_code)


def _innermost(error: Exception) -> FrameType:
    entry = error.__traceback__
    assert entry
    while entry.tb_next:
        entry = entry.tb_next
    return entry.tb_frame


class NoCall:
    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


def install_idle() -> None:
    """Hooks that do nothing, and need no global, since the game's code can still run while Python shuts down."""
    no_call = NoCall()
    namespace.update(dict.fromkeys(["touch", "touch_field", "made", "copied", "loaded"], lambda value, _: value))
    silent = ["doubt", "store", "store_in", "store_named", "store_global", "bind", "flag"]
    namespace.update(dict.fromkeys(silent, lambda *_: None))
    namespace.update(dict.fromkeys(["result", "answer"], lambda *arguments: arguments[-1]))
    namespace.update(call=lambda *_: no_call, id=id, suspects=(), tick=0)
