"""Begins and ends lives and ticks, at the flags and the calls that the options name."""

from __future__ import annotations

from types import FrameType
from typing import Any

from . import peek
from .calls import Call, Matcher
from .lives import ENTITY, Entity
from .recorder import Recorder
from .sites import Site


class Lifecycle:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._settings = recorder.settings
        self._trace = recorder.trace
        self._lives = recorder.lives
        self._holds = recorder.holds
        self._touches = recorder.touches
        self._calls = recorder.calls
        self._storing = recorder.storing
        self._matcher = Matcher(recorder.settings)

    def flag(self, frame: FrameType, site: Site, owner: Any, items: tuple[Any, ...]) -> None:
        for name in site.names[:-1]:
            owner = peek.peek(owner, name)
        value = peek.peek(owner, site.names[-1])
        self.flagged(frame, site.names[-1], owner, items[0] if value is peek.UNKNOWN and items else value, "")

    def flagged(self, frame: FrameType, name: str, owner: object, value: object, more: str) -> None:
        entity = self._lives.entity(owner, frame)
        if entity is None or type(value) not in (bool, int, type(None)):
            return
        self._lives.matched.add(self._settings.flag_option(name))
        if bool(value) == self._settings.flags[name]:
            self.kill(frame, entity, owner, more)
        elif not self._settings.born and not self._lives.says_dead(owner):
            self.revive(frame, entity)

    def kill(self, frame: FrameType, entity: Entity, value: object, more: str = "") -> None:
        if entity.life and not entity.is_dead:
            self._lives.name(entity, value)
            self._lives.end(entity, frame, more)
            self._holds.on_death(entity)

    def revive(self, frame: FrameType, entity: Entity) -> None:
        if entity.is_dead:
            self._lives.resume(entity, frame)
            self._holds.judge_suspicion(entity)

    def enter(self, frame: FrameType, site: Site, arguments: tuple[Any, ...]) -> Call | None:
        options = self._matcher.options(site, arguments)
        site.gate.count(bool(options))
        if not options:
            return None
        call = Call(site, frame, options)
        if call.is_tick and not any(outer.is_tick for outer in self._calls):
            self._recorder.begin_tick()
        if call.is_born:
            self._recorder.program.born_functions.add(site.names[0])
            self._storing.add_pool(site, arguments)
        if call.is_dies:
            call.victims = self._victims(frame, site, arguments)
        self._calls.append(call)
        return call

    def leave(self, frame: FrameType, call: Call, has_failed: bool) -> None:
        self._calls.remove(call)
        if call.is_dies and not has_failed:
            self._dies(frame, call)
        if call.is_born:
            self._born(frame, call)
        if call.is_tick:
            self._lives.matched.update(option for option in call.options if option.startswith("--tick"))
            if not any(outer.is_tick for outer in self._calls):
                self._recorder.end_tick()

    def _victims(self, frame: FrameType, site: Site, arguments: tuple[Any, ...]) -> list[tuple[Entity, object]]:
        """The first entity among the arguments, and then `self`."""
        receivers, others = (arguments[:1], arguments[1:]) if site.names[1] else ((), arguments)
        found = [[(self._lives.entity(value, frame), value) for value in values] for values in (others, receivers)]
        firsts = [next(((entity, value) for entity, value in pairs if entity), None) for pairs in found]
        return [first for first in firsts if first]

    def _dies(self, frame: FrameType, call: Call) -> None:
        options = [option for option in call.options if option.startswith("--dies")]
        # One that removes by an id often gives back what it has removed.
        if not call.victims and (removed := self._lives.entities.get(id(call.result))):
            call.victims = [(removed, call.result)]
        if not call.victims:
            return self._lives.in_vain.update(options)
        # In `die(self, killer)`, the flag tells which of the two is meant.
        flagged = [pair for pair in call.victims if self._lives.says_dead(pair[1])]
        entity, value = flagged[-1] if flagged else call.victims[0]
        self._lives.matched.update(options)
        is_nested = any(victim is entity for outer in self._calls for victim, _ in outer.victims)
        if entity.life is None or is_nested:
            return None
        more = (
            self._touches.despawn_facts(call.site, frame, entity, value) if entity.key in self._lives.suspects else ""
        )
        self._lives.name(entity, value)
        self._lives.end(entity, frame.f_back, more)
        self._holds.on_death(entity)

    def _born(self, frame: FrameType, call: Call) -> None:
        value, call.result = call.result, None
        if (
            not self._settings.entity
            and self._recorder.is_the_games(type(value))
            and self._lives.role(type(value)) != ENTITY
        ):
            self._lives.add_kind(type(value))
        entity = self._lives.entity(value, frame)
        outer = next((outer for outer in self._calls if outer.is_born), None)
        if entity:
            self._lives.matched.update(option for option in call.options if option.startswith("--born"))
        if entity and entity not in call.born:
            if entity.life:
                self._holds.before_rebirth(entity, value)
            self._lives.begin(entity, value, self._trace.cite(frame.f_back))
            for hold in (outer or call).awaiting:
                if hold.entity is entity:
                    hold.life = entity.life
                    self._holds.announce(hold)
            self._holds.judge_suspicion(entity)
        if outer and entity:
            outer.born.append(entity)
        for hold in call.awaiting:
            hold.follows_slot = hold.follows_slot or hold.life is None
