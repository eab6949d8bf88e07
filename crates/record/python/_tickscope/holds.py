"""Where each entity is stored, and for which of its lives.

Stores are heard of, and removals are not. So at the end of a tick some fields are looked at again, and what is no
longer there is released. A hold that does not outlast its tick is never written.
"""

from __future__ import annotations

import sys
from collections import deque
from types import FrameType, ModuleType
from typing import Any

from . import peek
from .lives import Entity, Life, Lives
from .trace import Trace, quoted
from .watch import Getter, watch

# A field with more items than this waits its turn to be looked at, so that no tick's cost grows with it.
LARGE = 1_000
# How many items are looked at in a tick, of the fields that are waiting.
_SWEEP = 100


class Variables:
    """Owns the lasting variables of one call. It lives in that call's frame, and is freed with it."""

    __slots__ = ("__weakref__", "frame_key", "function", "gate")

    def __init__(self, function: str, frame: FrameType, gate: Any) -> None:
        self.function = function
        self.frame_key = id(frame)
        self.gate = gate

    def value(self, name: str) -> Any:
        frame: FrameType | None = sys._getframe()
        while frame is not None and id(frame) != self.frame_key:
            frame = frame.f_back
        return peek.variables(frame).get(name) if frame else peek.UNKNOWN


class Owner:
    __slots__ = ("fields", "get", "title")

    def __init__(self, title: str) -> None:
        self.title = title
        self.fields: dict[str, Field] = {}
        self.get: Getter | None = None


class Field:
    __slots__ = (
        "container_key",
        "emptied_at",
        "is_refilled",
        "is_waiting",
        "items",
        "looked_at",
        "name",
        "owner",
        "size",
    )

    def __init__(self, owner: Owner, name: str) -> None:
        self.owner = owner
        self.name = name
        # By the id of each entity that is in it, or of each tuple, closure or the like that has some.
        self.items: dict[int, list[Hold]] = {}
        self.container_key = 0
        self.size = 1
        self.is_waiting = False
        self.looked_at = -1
        self.emptied_at = -1
        # It is filled afresh on each tick, and so is no longer watched.
        self.is_refilled = False

    def value(self) -> Any:
        owner = self.owner.get() if self.owner.get else None
        if owner is None:
            return peek.UNKNOWN
        return owner.value(self.name) if type(owner) is Variables else peek.peek(owner, self.name)


class Hold:
    __slots__ = (
        "capture",
        "cited",
        "entity",
        "field",
        "follows_slot",
        "has_left",
        "is_needed",
        "knew",
        "life",
        "marks",
        "number",
        "of_the_dead",
        "source",
    )

    def __init__(self, entity: Entity, field: Field, cited: str) -> None:
        self.entity = entity
        self.life: Life | None = entity.life
        self.field = field
        self.cited = cited
        # The stale reference that it is a copy of.
        self.source: Hold | None = None
        # The ids of the carriers that the entity is inside, and of their code.
        self.marks: frozenset[int] = frozenset()
        # What a closure or a bound method calls the entity, and the place that made it.
        self.capture: tuple[str, str] | None = None
        self.follows_slot = False
        # It was stored on purpose, by code that knew of the death.
        self.knew = False
        self.of_the_dead = False
        self.has_left = False
        # A touch names it, so it must be written even if it does not last.
        self.is_needed = False
        # From when it is written.
        self.number = 0

    @property
    def is_stale(self) -> bool:
        return self.life is not self.entity.life and not self.follows_slot and self.life is not None

    def citable(self) -> Hold | None:
        """Itself or the nearest original that is in the trace, or can be made to be."""
        hold: Hold | None = self
        while hold and not hold.number and (hold.of_the_dead or hold.life is None):
            hold = hold.source
        if hold:
            hold.is_needed = True
        return hold


class Holds:
    def __init__(self, lives: Lives, trace: Trace) -> None:
        self.owners: dict[int, Owner] = {}
        # Fields that have been stored into during this tick, or have an entity that died in it.
        self.changed: dict[Field, None] = {}
        self._lives = lives
        self._trace = trace
        self._homes: dict[int, Field] = {}
        self._freed: list[Owner] = []
        self._leaving: list[Hold] = []
        self._of_the_dead: list[Hold] = []
        self._waiting: deque[Field] = deque()
        self._sweep_credit = 0
        self._written = 0

    def find(self, owner: object, name: str, value: object) -> Field | None:
        """A container has one home, whichever field or variable it is reached through."""
        known = self.owners.get(id(owner))
        field = known.fields.get(name) if known else None
        if field and field.container_key in (0, id(value)) and id(value) not in self._homes:
            return field
        return self.home_of(value, field) or field

    def home_of(self, container: object, likely: Field | None = None) -> Field | None:
        home = self._homes.get(id(container))
        if home is None or home is likely or home.value() is container:
            return home
        del self._homes[id(container)]
        return None

    def add_field(self, owner: Any, name: str) -> Field | None:
        known = self.owners.get(id(owner)) or self._add_owner(owner)
        if known is None:
            return None
        return known.fields.get(name) or known.fields.setdefault(name, Field(known, name))

    def set_container(self, field: Field, value: object) -> None:
        key = id(value) if peek.container_in(value) is not None else 0
        if key != field.container_key:
            if self._homes.get(field.container_key) is field:
                del self._homes[field.container_key]
            field.container_key = key
        if key:
            self._homes[key] = field

    def add(self, hold: Hold, key: int) -> None:
        hold.field.items.setdefault(key, []).append(hold)
        hold.entity.holds[hold] = None
        if hold.field.container_key:
            self.changed[hold.field] = None
        else:
            self._wait(hold.field)

    def announce(self, hold: Hold) -> None:
        """Has it written at the end of the tick, if it is still there."""
        if not hold.of_the_dead:
            self._trace.add(lambda: self._line(hold))
        elif type(hold.field.owner.get and hold.field.owner.get()) is not Variables:
            self._of_the_dead.append(hold)

    def take_out(self, holds: list[Hold]) -> None:
        """Until the tick ends they still tell where a value came from, as in `next = queue.pop()`."""
        for hold in holds:
            hold.has_left = True
        self._leaving += holds

    def look_at(self, field: Field, value: object) -> None:
        field.looked_at = self._trace.tick
        if value is peek.UNKNOWN or not field.items:
            return
        leaves = peek.leaves(value)
        field.size = len(leaves) or 1
        gone = field.items.keys() - set(map(id, leaves))
        for key in sorted(gone, key=lambda key: field.items[key][0].entity.number):
            self.take_out(field.items.pop(key))

    def on_death(self, entity: Entity) -> None:
        for hold in entity.holds:
            if not hold.follows_slot or hold.field.size <= LARGE:
                self.changed[hold.field] = None

    def before_rebirth(self, entity: Entity, value: object) -> None:
        """Whatever still has the entity after this is stale."""
        parts = {id(peek.peek(value, name)) for name in peek.field_names(value)} if entity.holds else set()
        own = [self.owners[key] for key in parts & self.owners.keys() if key not in self._lives.entities]
        for hold in list(entity.holds):
            # A part of the entity that points back at it goes from life to life with it.
            if hold.field.owner in own:
                hold.follows_slot = True
            elif not hold.follows_slot and not hold.has_left and hold.field.size <= LARGE:
                self.look_at(hold.field, hold.field.value())

    def judge_suspicion(self, entity: Entity) -> None:
        if entity.get is None:
            return
        if entity.is_dead or any(hold.is_stale for hold in entity.holds):
            self._lives.suspects.add(entity.key)
        else:
            self._lives.suspects.discard(entity.key)

    def end_tick(self) -> None:
        self._forget_the_freed()
        changed, self.changed = self.changed, {}
        for field in changed:
            if field.size <= LARGE:
                self.look_at(field, field.value())
            self._wait(field)
        self._sweep()
        for hold in self._of_the_dead:
            if not hold.has_left:
                self._trace.add(lambda hold=hold: self._line(hold))  # type: ignore[misc]
        self._of_the_dead.clear()
        self._release()

    def _wait(self, field: Field) -> None:
        if field.items and not field.is_waiting:
            field.is_waiting = True
            self._waiting.append(field)

    def _sweep(self) -> None:
        self._sweep_credit = min(self._sweep_credit, 0) + _SWEEP
        for _ in range(len(self._waiting)):
            if self._sweep_credit <= 0:
                return
            field = self._waiting.popleft()
            field.is_waiting = False
            if field.looked_at != self._trace.tick:
                self.look_at(field, field.value())
            # Going to a field at all costs as much as this many items.
            self._sweep_credit -= field.size + 20
            self._wait(field)

    def _release(self) -> None:
        leaving, self._leaving = self._leaving, []
        for hold in leaving:
            hold.entity.holds.pop(hold, None)
            if hold.number or hold.is_needed:
                self._trace.add(lambda hold=hold: f'{{"ev":"release","ref":{hold.number}}}\n')  # type: ignore[misc]
            if hold.is_stale:
                self.judge_suspicion(hold.entity)

    def _forget_the_freed(self) -> None:
        while self._freed:
            for field in self._freed.pop().fields.values():
                self.set_container(field, None)
                while field.items:
                    self.take_out(field.items.popitem()[1])
        freed = self._lives.freed
        while freed:
            entity = freed.pop(0)
            self._lives.write_collected(entity)
            for hold in entity.holds:
                if not hold.has_left:
                    self.drop(hold)

    def drop(self, hold: Hold) -> None:
        """Takes one hold out of its field."""
        items = hold.field.items
        keys = [hold.entity.key, *hold.marks]
        for key in (key for key in keys if hold in items.get(key, ())):
            items[key].remove(hold)
            if not items[key]:
                del items[key]
        self.take_out([hold])

    def _add_owner(self, value: Any) -> Owner | None:
        key = id(value)
        owner = Owner(title_of(value))

        def on_freed() -> None:
            self.owners.pop(key, None)
            owner.get = None
            self._freed.append(owner)

        owner.get = watch(value, on_freed)
        return self.owners.setdefault(key, owner) if owner.get else None

    def _line(self, hold: Hold) -> str:
        if hold.life is None or (hold.has_left and not hold.is_needed):
            return ""
        source = hold.source
        while source and not source.number:
            source = source.source
        target = f'"from":{source.number}' if source else hold.life.id_fields
        self._written += 1
        hold.number = self._written
        field = hold.field
        slot = ',"follows":"slot"' if hold.follows_slot else ""
        place = f'"in":{quoted(f"{field.owner.title}.{field.name}")},"label":{quoted(field.name)}{slot}{hold.cited}'
        if hold.capture is None or hold.of_the_dead:
            return f'{{"ev":"hold","ref":{hold.number},{target},{place}}}\n'
        label, cited = hold.capture
        return (
            f'{{"ev":"hold","ref":"capture",{target},"label":{quoted(label)}{cited}}}\n'
            f'{{"ev":"hold","ref":{hold.number},"from":"capture",{place}}}\n'
            '{"ev":"release","ref":"capture"}\n'
        )


def title_of(owner: Any) -> str:
    kind = type(owner)
    if kind is Variables:
        return str(owner.function)
    if issubclass(kind, ModuleType):
        path = str(owner.__dict__.get("__file__") or "")
        stem = path.replace("\\", "/").rpartition("/")[2].removesuffix(".py")
        return stem if owner.__name__ == "__main__" and stem else str(owner.__name__)
    return str(owner.__name__ if issubclass(kind, type) else kind.__name__)
