"""Starts recording in the first Python process that runs one of the game's files."""

from __future__ import annotations

import atexit
import importlib.util
import os
import sys
from types import CodeType

from . import hooks, loading, rewrite, sprites
from .peek import peek
from .recorder import Recorder
from .settings import VARIABLE, Settings
from .shield import Shield
from .sites import GameFile
from .trace import Trace

_LIBRARY_FOLDERS = frozenset(["site-packages", "dist-packages"])


def prepare(own_folder: str, modules_before: set[str]) -> None:
    if VARIABLE not in os.environ:
        return
    settings = Settings.load(os.environ[VARIABLE])
    session = Session(settings, own_folder)
    if settings.lines:
        # Only now, as it takes a while to import.
        from .lines.launch import Launch

        Launch(settings, session).prepare()
    _forget_modules_that_the_game_has(session.folders, modules_before)
    if settings.records_entities:
        loading.hook_imports(session.compile)
        loading.hook_main_script(session.compile)


def _forget_modules_that_the_game_has(folders: list[str], before: set[str]) -> None:
    """A game may have a `token.py` of its own, which the one that the recorder imported would hide."""
    for name in set(sys.modules) - before:
        paths = [os.path.join(folder, name.partition(".")[0]) for folder in folders]
        if any(os.path.isfile(path + ".py") or os.path.isfile(os.path.join(path, "__init__.py")) for path in paths):
            del sys.modules[name]


class Session:
    def __init__(self, settings: Settings, own_folder: str) -> None:
        self._settings = settings
        self._own_folder = own_folder
        self._files: dict[str, GameFile] = {}
        self._unrecorded: set[str] = set()
        self.shield: Shield | None = None
        self.trace: Trace | None = None
        self._is_anothers = False
        self._has_pygame = False
        script = os.path.realpath(sys.argv[0]) if sys.argv and sys.argv[0].endswith(".py") else ""
        self.folders = [settings.root, *([os.path.dirname(script)] if script else [])]
        self._pythons = [os.path.realpath(folder) for folder in (os.path.dirname(os.__file__), own_folder)]

    def compile(self, path: str) -> CodeType | None:
        # pygame imports more files after its sprites, so this is in time for a game that has just asked for it.
        self._attach_pygame()
        if not self.is_the_games(path) or not self.claim():
            return None
        assert self.shield
        self._attach_pygame()
        code: CodeType | None = self.shield.run(self._rewritten, path)
        return code

    def _rewritten(self, path: str) -> CodeType | None:
        assert self.shield
        try:
            with open(path, "rb") as source:
                file = GameFile(path, self.name_of(path), importlib.util.decode_source(source.read()))
            code = rewrite.rewritten(file, self._settings)
        except (SyntaxError, ValueError, TypeError, OSError, RecursionError) as error:
            # If the file itself is at fault, Python is about to say so.
            self._unrecorded.add(path)
            self.shield.recorder.trace.notice("not-recorded", f"{self.name_of(path)} ({error})")
            return None
        self._files[path] = file
        return code

    def name_of(self, path: str) -> str:
        real = os.path.realpath(path)
        root = self._settings.root
        return (os.path.relpath(real, root) if _is_below(real, root) else real).replace(os.sep, "/")

    def is_the_games(self, path: str) -> bool:
        real = os.path.realpath(path)
        if not real.endswith((".py", ".pyw")):
            return False
        if any(_is_own(real, folder) for folder in self._settings.folders):
            return True
        is_pythons = any(_is_below(real, folder) for folder in self._pythons)
        is_installed = is_pythons or not _LIBRARY_FOLDERS.isdisjoint(real.split(os.sep))
        return not is_installed and any(_is_below(real, folder) for folder in self.folders)

    def claim(self) -> bool:
        if self.trace is None and not self._is_anothers:
            self._is_anothers = not self._settings.claim()
            if not self._is_anothers:
                self._start()
        return self.trace is not None

    def _start(self) -> None:
        # From here on the game sees its own environment, and the programs that it starts are not recorded.
        del os.environ[VARIABLE]
        others = [part for part in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if part != self._own_folder]
        if others:
            os.environ["PYTHONPATH"] = os.pathsep.join(others)
        if not self._settings.records_entities:
            self.trace = Trace(self._settings, self._files)
            return
        shield = self.shield = Shield(Recorder(self._settings, self._files))
        self.trace = shield.recorder.trace
        hooks.install(shield)
        atexit.register(self._finish)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=shield.stop)

    def _attach_pygame(self) -> None:
        pygame = sys.modules.get("pygame")
        is_ready = pygame is not None and all(name in vars(pygame) for name in ("sprite", "display", "event"))
        if is_ready and self.shield and not self._has_pygame:
            self._has_pygame = True
            self.shield.run(sprites.attach, pygame, self.shield)

    def _finish(self) -> None:
        assert self.shield
        self.shield.run(self._name_the_unrecorded)
        self.shield.run(self.shield.recorder.finish)
        self.shield.stop()

    def _name_the_unrecorded(self) -> None:
        """Those that another loader ran, such as a test runner's."""
        assert self.shield
        paths = {peek(module, "__file__") for module in list(sys.modules.values())}
        known = {os.path.realpath(path) for path in (*self._files, *self._unrecorded)}
        missed = [path for path in paths if type(path) is str and self.is_the_games(path)]
        names = sorted(self.name_of(path) for path in missed if os.path.realpath(path) not in known)
        if names:
            more = f" and {len(names) - 5} more" if len(names) > 5 else ""
            self.shield.recorder.trace.notice("not-recorded", ", ".join(names[:5]) + more)


def _is_below(path: str, folder: str) -> bool:
    return path.startswith(folder.rstrip(os.sep) + os.sep)


def _is_own(path: str, folder: str) -> bool:
    """Whether it is below `folder`, and not in a virtual environment there."""
    return _is_below(path, folder) and _LIBRARY_FOLDERS.isdisjoint(path[len(folder) :].split(os.sep))
