"""All that the recorder knows, and its ticks."""

from __future__ import annotations

import sys
import types
from types import FrameType
from typing import Any

from . import peek, provenance
from .calls import Call
from .frames import Program
from .holds import Holds
from .lives import ENTITY, Entity, Lives
from .settings import Settings
from .sites import GameFile, Site, namespace, reopen_gates
from .storing import Storing
from .touches import Touches
from .trace import Trace

# With no ticks, the trace is written whenever this many events are waiting.
_MOST_WAITING = 5_000


class Recorder:
    def __init__(self, settings: Settings, files: dict[str, GameFile]) -> None:
        self.settings = settings
        self.program = Program(settings, files)
        self.trace = Trace(settings, files)
        self.lives = Lives(settings, self.trace)
        self.holds = Holds(self.lives, self.trace)
        self.touches = Touches(self.program, self.holds, self.trace)
        self.calls: list[Call] = []
        self.storing = Storing(self.lives, self.holds, self.touches, self.trace, self.calls)
        self.storing.is_pooled = bool(settings.born)
        # Weak references to the variables of calls that may yet outlast a tick.
        self.new_variables: list[Any] = []
        self.trace.flush()

    def touch(self, frame: FrameType, site: Site, value: object) -> None:
        entity = self.lives.entities.get(id(value))
        # Making a new life out of a dead one is a pool's job.
        if entity and not (self.calls and entity.is_dead and any(call.is_born for call in self.calls)):
            self.touches.touch(site, frame, entity, value)

    def doubt(self, frame: FrameType, site: Site, entity: Entity) -> bool:
        """Whether a living suspect, which a variable has just been given, came through a stale reference."""
        if not provenance.has_searched(site, frame):
            self.touches.source(site, frame, entity)
        return provenance.may_be_stale(site, frame, entity)

    def begin_tick(self) -> None:
        self.trace.tick += 1
        namespace["tick"] = self.trace.tick
        for reference in self.new_variables:
            if (variables := reference()) is not None:
                variables.gate.hit()
        self.new_variables.clear()
        reopen_gates()

    def end_tick(self) -> None:
        self.holds.end_tick()
        self.trace.flush()

    def finish(self) -> None:
        self.holds.end_tick()
        self.trace.write_tick()
        for option in self.settings.options():
            is_only_a_check = option.startswith(("--dead", "--alive")) and self.settings.dies
            if option not in self.lives.matched and not is_only_a_check:
                self.trace.notice("no-entity" if option in self.lives.in_vain else "never-matched", option)
        self.trace.flush()

    def write_if_long(self) -> None:
        if len(self.trace.waiting) > _MOST_WAITING:
            self.end_tick()
            reopen_gates()
            del self.new_variables[:-_MOST_WAITING]

    def is_the_games(self, kind: type) -> bool:
        module = sys.modules.get(kind.__dict__.get("__module__", ""))
        is_own = module is not None and peek.peek(module, "__file__") in self.program.files
        return is_own or self.lives.role(kind) == ENTITY or kind is types.SimpleNamespace
