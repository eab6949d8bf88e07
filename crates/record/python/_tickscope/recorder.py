"""What each hook does, once it knows that something is to be done."""

from __future__ import annotations

import sys
import types
import weakref
from types import FrameType
from typing import Any

from . import peek, provenance
from .calls import Call, Matcher
from .frames import Program
from .holds import Field, Holds, Variables
from .lives import ENTITY, Entity, Lives
from .provenance import Search
from .settings import Settings
from .sites import GameFile, Site, namespace, reopen_gates
from .storing import Storing
from .touches import Touches
from .trace import Trace

# With no ticks, the trace is written whenever this many events are waiting.
_MOST_WAITING = 5_000
MOST_REPEATS = 200
_MOST_LOADED = 200_000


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
        self._matcher = Matcher(settings)
        self._new_variables: list[Any] = []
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

    def store(self, frame: FrameType, site: Site, owner: Any, items: tuple[Any, ...]) -> None:
        for name in site.names[:-1]:
            owner = peek.peek(owner, name)
        name = site.names[-1]
        value = peek.UNKNOWN if owner is peek.UNKNOWN else peek.peek(owner, name)
        if value is peek.UNKNOWN and not site.is_whole:
            return self._store_through_property(frame, site, items)
        self._store(frame, site, owner, name, value, items)

    def store_named(self, frame: FrameType, site: Site, owner: object, name: object) -> None:
        if type(name) is str:
            self._store(frame, site, owner, name, peek.peek(owner, name), ())

    def store_global(self, frame: FrameType, site: Site, value: object) -> None:
        self._store(frame, site, sys.modules.get(frame.f_globals.get("__name__", "")), site.names[0], value, ())

    def store_in(self, frame: FrameType, site: Site, container: object, items: tuple[Any, ...]) -> None:
        """Takes a put into a container that a variable stands for, and that is kept somewhere else."""
        leaves = [leaf for item in items or (container,) for leaf in peek.leaves(item)]
        if peek.container_in(container) is None or not self.storing.has_entity(leaves, frame):
            return site.gate.miss()
        home = self.holds.home_of(container)
        if home and not home.is_refilled:
            site.gate.hit()
            return self.storing.fill(site, frame, home, None, container, leaves, not items)
        search = Search(self.program, self.holds, site, frame)
        search.follow_variable(site.names[0])
        for owner, name, value in search.places:
            if value is container or peek.is_inside(container, value):
                self._store(frame, site, owner, name, value, items)
                site.field = None if value is container else self.holds.find(owner, name, value)
                return None
        site.gate.miss()

    def repeated(self, site: Site, field: Field) -> None:
        """A list that gets the same entities on every tick, as a grid's do, holds none for longer than one."""
        is_frequent = self.trace.tick - site.repeats_since <= 4
        site.repeats, site.repeats_since = 0, self.trace.tick
        is_appended = site.span[0] == "Expr" and not issubclass(type(field.value()), set)
        if is_frequent and (is_appended or field.emptied_at == self.trace.tick):
            field.is_refilled = True
            site.gate.give_up()
            self.holds.look_at(field, None)

    def bind(
        self, frame: FrameType, site: Site, variables: Variables | None, value: object, items: tuple[Any, ...]
    ) -> Variables | None:
        site.gate.miss()
        if variables is None:
            variables = Variables(site.names[0], frame, site.gate)
            if not site.gate.is_needed:
                self._new_variables.append(weakref.ref(variables))
        self.storing.store(site, frame, variables, site.names[1], value, items)
        self._write_if_long()
        return variables

    def made(self, frame: FrameType, site: Site, value: object) -> None:
        entity = self.lives.entity(value, frame, is_new=True)
        if entity:
            self.lives.name(entity, value)
        if is_record(type(value)) and namespace[site.gate.name]:
            site.gate.count(self._adopt(frame, site, value))

    def copied(self, frame: FrameType, site: Site, value: object) -> None:
        self.lives.entity(value, frame, is_new=True)
        if self._is_the_games(type(value)):
            self._adopt(frame, site, value)

    def loaded(self, frame: FrameType, site: Site, value: object) -> None:
        """Takes all that a deep copy or a saved game has made, without running any of the game's stores."""
        waiting = [value]
        seen: dict[int, object] = {}
        while waiting and len(seen) < _MOST_LOADED:
            part = waiting.pop()
            if id(part) in seen or (
                part is not value and (id(part) in self.holds.owners or id(part) in self.lives.entities)
            ):
                continue
            if issubclass(type(part), (tuple, *peek.CONTAINERS)):
                seen[id(part)] = part
                waiting += peek.items_of(part)
            elif self._is_the_games(type(part)):
                seen[id(part)] = part
                waiting += [peek.peek(part, name) for name in peek.field_names(part)]
        made = [part for part in seen.values() if self._is_the_games(type(part))]
        for part in made:
            self.lives.entity(part, frame, is_new=True)
        for part in made:
            self._adopt(frame, site, part)

    def flag(self, frame: FrameType, site: Site, owner: Any, items: tuple[Any, ...]) -> None:
        for name in site.names[:-1]:
            owner = peek.peek(owner, name)
        value = peek.peek(owner, site.names[-1])
        self.flagged(frame, site.names[-1], owner, items[0] if value is peek.UNKNOWN and items else value, "")

    def flagged(self, frame: FrameType, name: str, owner: object, value: object, more: str) -> None:
        entity = self.lives.entity(owner, frame)
        if entity is None or type(value) not in (bool, int, type(None)):
            return
        self.lives.matched.add(self.settings.flag_option(name))
        if bool(value) == self.settings.flags[name]:
            self.kill(frame, entity, owner, more)
        elif not self.settings.born and not self.lives.says_dead(owner):
            self.revive(frame, entity)

    def kill(self, frame: FrameType, entity: Entity, value: object, more: str = "") -> None:
        if entity.life and not entity.is_dead:
            self.lives.name(entity, value)
            self.lives.end(entity, frame, more)
            self.holds.on_death(entity)

    def revive(self, frame: FrameType, entity: Entity) -> None:
        if entity.is_dead:
            self.lives.resume(entity, frame)
            self.holds.judge_suspicion(entity)

    def enter(self, frame: FrameType, site: Site, arguments: tuple[Any, ...]) -> Call | None:
        options = self._matcher.options(site, arguments)
        site.gate.count(bool(options))
        if not options:
            return None
        call = Call(site, frame, options)
        if call.is_tick and not any(outer.is_tick for outer in self.calls):
            self.begin_tick()
        if call.is_born:
            self.storing.add_pool(site, arguments)
        if any(option.startswith("--dies") for option in options):
            call.victims = self._victims(frame, site, arguments)
        self.calls.append(call)
        return call

    def leave(self, frame: FrameType, call: Call, has_failed: bool) -> None:
        self.calls.remove(call)
        if call.victims and not has_failed:
            self._dies(frame, call)
        if call.is_born:
            self._born(frame, call)
        if call.is_tick:
            self.lives.matched.update(option for option in call.options if option.startswith("--tick"))
            if not any(outer.is_tick for outer in self.calls):
                self.end_tick()

    def begin_tick(self) -> None:
        self.trace.tick += 1
        namespace["tick"] = self.trace.tick
        for reference in self._new_variables:
            if (variables := reference()) is not None:
                variables.gate.hit()
        self._new_variables.clear()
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
                self.trace.notice("never-matched", option)
        self.trace.flush()

    def _store(self, frame: FrameType, site: Site, owner: Any, name: str, value: Any, items: tuple[Any, ...]) -> None:
        is_reached = value is not peek.UNKNOWN and owner is not None
        if is_reached and self.storing.store(site, frame, owner, name, value, items):
            site.gate.hit()
            self._write_if_long()
        else:
            site.gate.miss()

    def _store_through_property(self, frame: FrameType, site: Site, items: tuple[Any, ...]) -> None:
        leaves = [leaf for item in items for leaf in peek.leaves(item)]
        if self.storing.has_entity(leaves, frame):
            search = Search(self.program, self.holds, site, frame)
            search.follow_container()
            for owner, name, value in search.places[-1:]:
                return self._store(frame, site, owner, name, value, items)
        site.gate.miss()

    def _write_if_long(self) -> None:
        if len(self.trace.waiting) > _MOST_WAITING:
            self.end_tick()
            del self._new_variables[:-_MOST_WAITING]

    def _adopt(self, frame: FrameType, site: Site, owner: object) -> bool:
        """Takes the fields of an object that were set by no code of the game's."""
        site.is_whole = True
        values = [(name, peek.peek(owner, name)) for name in peek.field_names(owner)]
        return sum(self.storing.store(site, frame, owner, name, value, ()) for name, value in values) > 0

    def _is_the_games(self, kind: type) -> bool:
        module = sys.modules.get(kind.__dict__.get("__module__", ""))
        is_own = module is not None and peek.peek(module, "__file__") in self.program.files
        return is_own or self.lives.role(kind) == ENTITY or kind is types.SimpleNamespace

    def _victims(self, frame: FrameType, site: Site, arguments: tuple[Any, ...]) -> list[tuple[Entity, object]]:
        """The first entity among the arguments, and then `self`."""
        receivers, others = (arguments[:1], arguments[1:]) if site.names[1] else ((), arguments)
        found = [[(self.lives.entity(value, frame), value) for value in values] for values in (others, receivers)]
        firsts = [next(((entity, value) for entity, value in pairs if entity), None) for pairs in found]
        return [first for first in firsts if first]

    def _dies(self, frame: FrameType, call: Call) -> None:
        # In `die(self, killer)`, the flag tells which of the two is meant.
        flagged = [pair for pair in call.victims if self.lives.says_dead(pair[1])]
        entity, value = flagged[-1] if flagged else call.victims[0]
        self.lives.matched.update(option for option in call.options if option.startswith("--dies"))
        is_nested = any(victim is entity for outer in self.calls for victim, _ in outer.victims)
        if entity.life is None or is_nested:
            return
        more = self.touches.despawn_facts(call.site, frame, entity, value) if entity.key in self.lives.suspects else ""
        self.lives.name(entity, value)
        self.lives.end(entity, frame.f_back, more)
        self.holds.on_death(entity)

    def _born(self, frame: FrameType, call: Call) -> None:
        value, call.result = call.result, None
        if not self.settings.entity and self._is_the_games(type(value)) and self.lives.role(type(value)) != ENTITY:
            self.lives.add_kind(type(value))
        entity = self.lives.entity(value, frame)
        outer = next((outer for outer in self.calls if outer.is_born), None)
        if entity:
            self.lives.matched.update(option for option in call.options if option.startswith("--born"))
        if entity and entity not in call.born:
            if entity.life:
                self.holds.before_rebirth(entity, value)
            self.lives.begin(entity, value, self.trace.cite(frame.f_back))
            for hold in (outer or call).awaiting:
                if hold.entity is entity:
                    hold.life = entity.life
                    self.holds.announce(hold)
            self.holds.judge_suspicion(entity)
        if outer and entity:
            outer.born.append(entity)
        for hold in call.awaiting:
            hold.follows_slot = hold.follows_slot or hold.life is None


def is_record(kind: type) -> bool:
    """Whether its constructor is written for it, and so has no hooks."""
    markers = ("__dataclass_fields__", "__attrs_attrs__")
    return kind is types.SimpleNamespace or any(
        peek.class_attribute(kind, name) is not peek.UNKNOWN for name in markers
    )
