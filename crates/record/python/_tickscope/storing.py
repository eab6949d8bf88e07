"""Turns a store into holds."""

from __future__ import annotations

import types
from collections.abc import Callable
from types import FrameType
from typing import Any

from . import peek
from .calls import Call
from .holds import LARGE, Field, Hold, Holds, title_of
from .lives import CARRIER, ENTITY, INERT, Entity, Life, Lives, is_constructing
from .sites import Site, field_gate
from .touches import Touches
from .trace import Trace

# An entity, the object that it is, and the carriers that it is inside.
Content = tuple[Entity, object, tuple[Any, ...]]
# Gives the holds of an entity that a store replaces. One that goes on is removed from the list.
Earlier = Callable[[Entity], list[Hold]]

_NESTING = (*peek.CARRIERS, *peek.CONTAINERS)


class Storing:
    def __init__(self, lives: Lives, holds: Holds, touches: Touches, trace: Trace, calls: list[Call]) -> None:
        self._lives = lives
        self._holds = holds
        self._touches = touches
        self._trace = trace
        self._calls = calls
        self.is_pooled = False
        self._pools: set[tuple[str, Site]] = set()
        # Each with the name of the pool's type, if it has one.
        self._pool_fields: set[tuple[str, str]] = set()

    def store(self, site: Site, frame: FrameType, owner: Any, name: str, value: Any, items: tuple[Any, ...]) -> bool:
        """Takes the `items` that were put into a field, or with none, all of its `value`. Says if it had entities."""
        field = self._holds.find(owner, name, value)
        if field and field.is_refilled:
            return False
        if field and site.is_whole and not field.container_key and (value is None or id(value) in self._lives.entities):
            self._set_one(site, frame, field, owner, value)
            return True
        is_container = peek.container_in(value) is not None
        if site.is_whole and field and field.owner is not self._holds.owners.get(id(owner)):
            # Another field has the same container, and stands for both.
            if own := self._holds.find(owner, name, None):
                self._holds.look_at(own, None)
            return bool(field.items)
        if not site.is_whole and not is_container:
            return False
        is_all = site.is_whole or not items
        leaves = peek.leaves(value) if is_all else [leaf for item in items for leaf in peek.leaves(item)]
        roles = set(map(self._lives.role, peek.types_of(leaves)))
        if roles <= {INERT} and not (field and field.items):
            return False
        if field is None:
            if not self.has_entity(leaves, frame):
                return False
            is_shared = not issubclass(type(owner), type) and peek.class_attribute(type(owner), name) is value
            field = self._holds.add_field(type(owner) if is_shared else owner, name)
        if field:
            self.fill(site, frame, field, owner, value, leaves, is_all)
        return True

    def has_entity(self, leaves: list[Any], frame: FrameType) -> bool:
        return any(self._contents(leaf, frame) for leaf in leaves)

    def add_pool(self, site: Site, arguments: tuple[Any, ...]) -> None:
        """Takes a call of a pool's `get`. The containers that it mentions are the pool's own."""
        title = title_of(arguments[0]) if site.names[1] else ""
        if (title, site) not in self._pools:
            self._pools.add((title, site))
            self._pool_fields.update((title, name) for name in site.names[2:])

    def fill(
        self, site: Site, frame: FrameType, field: Field, owner: Any, value: Any, leaves: list[Any], is_all: bool
    ) -> None:
        holds = self._holds
        holds.set_container(field, value)
        if is_all and not leaves and field.value() is value:
            # It may be filled again with much the same, as a grid is on each tick.
            holds.changed[field] = None
            field.emptied_at = self._trace.tick
        elif is_all:
            self._replace(site, frame, field, owner, leaves)
        else:
            # Nothing else may be able to reach an owner with `__slots__`.
            if field.looked_at != self._trace.tick and field.size <= LARGE and field.value() is peek.UNKNOWN:
                holds.look_at(field, value)
            for leaf in leaves:
                self._put(site, frame, field, owner, leaf)

    def _put(self, site: Site, frame: FrameType, field: Field, owner: Any, leaf: Any) -> None:
        earlier = field.items.pop(id(leaf), [])
        # A new tuple often has the id of one that has just been taken out.
        may_go_on = earlier if id(leaf) in self._lives.entities else []
        self._add(site, frame, field, owner, leaf, lambda _: may_go_on)
        self._holds.take_out(earlier)

    def _set_one(self, site: Site, frame: FrameType, field: Field, owner: Any, value: object) -> None:
        """The usual store, of an entity or None in place of another."""
        earlier = [hold for holds in field.items.values() for hold in holds]
        field.items.clear()
        self._add(site, frame, field, owner, value, lambda _: earlier)
        self._holds.take_out(earlier)

    def _replace(self, site: Site, frame: FrameType, field: Field, owner: Any, leaves: list[Any]) -> None:
        """What was there before keeps its hold, even in a new list or a new tuple."""
        now = dict(zip(map(id, leaves), leaves))
        field.size = len(leaves) or 1
        doubted = {key for key in self._lives.suspects.intersection(now) if not self._lives.entities[key].is_dead}
        new = (now.keys() - field.items.keys()) | doubted
        earlier: dict[Entity, list[Hold]] = {}
        for key in (field.items.keys() - now.keys()) | (doubted & field.items.keys()):
            for hold in field.items.pop(key):
                earlier.setdefault(hold.entity, []).append(hold)
        for key in new if len(new) < 2 else [key for key in now if key in new]:
            self._add(site, frame, field, owner, now[key], lambda entity: earlier.get(entity, []))
        left = [hold for holds in earlier.values() for hold in holds]
        self._holds.take_out(sorted(left, key=lambda hold: hold.entity.number))

    def _add(self, site: Site, frame: FrameType, field: Field, owner: Any, leaf: Any, earlier: Earlier) -> None:
        for entity, value, carriers in self._contents(leaf, frame):
            if value is owner:
                continue
            is_being_born = bool(self._calls) and self._is_being_born(entity)
            source, is_checked = (None, False) if is_being_born else self._source(site, frame, entity)
            life = source.life if source and source.is_stale else entity.life
            hold = _going_on(earlier(entity), entity, None if is_being_born else life)
            if hold:
                hold.marks = _marks(carriers)
                field.items.setdefault(id(leaf), []).append(hold)
                continue
            hold = Hold(entity, field, self._trace.cite(frame))
            hold.life = life
            hold.source = source if source and source.life is life and not source.follows_slot else None
            hold.knew = bool(source and source.knew) or (entity.is_dead and is_checked)
            self._holds.add(hold, id(leaf))
            self._describe(hold, frame, carriers)
            self._settle(hold, frame, value, is_being_born)

    def _source(self, site: Site, frame: FrameType, entity: Entity) -> tuple[Hold | None, bool]:
        """The hold that a store copies, where that matters, and whether the code has checked for the dead."""
        source, search = (
            self._touches.source(site, frame, entity) if entity.key in self._lives.suspects else (None, None)
        )
        if source is None and site.span[0].endswith("FunctionDef"):
            source = _carrier_running(frame, entity)
        return source, bool(search and search.is_checked)

    def _contents(self, leaf: Any, frame: FrameType) -> list[Content]:
        lives = self._lives
        role = lives.role(type(leaf))
        if role == INERT:
            return []
        if role == ENTITY:
            found: Any = [(leaf, ())]
        elif type(leaf) is tuple and not any(issubclass(type(part), _NESTING) for part in leaf):
            found = [(part, (leaf,)) for part in leaf if lives.role(type(part)) == ENTITY]
        else:
            assert role == CARRIER
            found = peek.carried(leaf, lambda container: self._holds.home_of(container) is not None)
        pairs = [(lives.entity(value, frame), value, carriers) for value, carriers in found]
        return [(entity, value, carriers) for entity, value, carriers in pairs if entity]

    def _describe(self, hold: Hold, frame: FrameType, carriers: tuple[Any, ...]) -> None:
        if not carriers:
            if not hold.field.container_key:
                field_gate(hold.field.name).hit()
            return
        hold.marks = _marks(carriers)
        maker = next((carrier for carrier in reversed(carriers) if peek.code_in(carrier)), None)
        code = peek.code_in(maker)
        if maker is None or code is None:
            return
        if type(maker) is types.FunctionType and self._trace.can_cite(code):
            cited = self._trace.cite_definition(code)
        else:
            cited = self._trace.cite(_giver(frame, maker))
        if cited.partition(',"stack"')[0] != hold.cited.partition(',"stack"')[0]:
            hold.capture = (code.co_name.strip("<>"), cited)

    def _settle(self, hold: Hold, frame: FrameType, value: object, is_being_born: bool) -> None:
        """Decides which life a new hold is for, and has it written."""
        entity = hold.entity
        is_dying = any(victim is entity for call in self._calls for victim, _ in call.victims)
        if self.is_pooled and not hold.marks:
            field = hold.field
            is_listed = {(field.owner.title, field.name), ("", field.name)} & self._pool_fields and field.container_key
            is_in_pool = entity.is_dead and any(call.victims for call in self._calls)
            hold.follows_slot = bool(is_listed) or is_dying or is_in_pool
        if entity.life is None and (not is_being_born or _is_in_constructor(frame, value)):
            hold.follows_slot = True
        if is_being_born:
            hold.life = None
            next(call for call in self._calls if call.is_born).awaiting.append(hold)
            return
        life = entity.life
        is_killer = life is not None and life.died_at == self._trace.tick and life.killer is frame.f_code
        hold.knew = hold.knew or is_dying or is_killer
        hold.of_the_dead = hold.life is not None and hold.life.died_at is not None and not hold.follows_slot
        self._holds.announce(hold)

    def _is_being_born(self, entity: Entity) -> bool:
        return (entity.life is None or entity.is_dead) and any(call.is_born for call in self._calls)


def _going_on(earlier: list[Hold], entity: Entity, life: Life | None) -> Hold | None:
    """Takes out the hold that a store only renews."""
    for hold in earlier:
        if hold.entity is entity and (hold.follows_slot or (life is not None and hold.life is life)):
            earlier.remove(hold)
            return hold
    return None


def _marks(carriers: tuple[Any, ...]) -> frozenset[int]:
    if len(carriers) == 1 and type(carriers[0]) is tuple:
        return frozenset([id(carriers[0])])
    return frozenset(map(id, (*carriers, *filter(None, map(peek.code_in, carriers)))))


def _carrier_running(frame: FrameType, entity: Entity) -> Hold | None:
    """For a generator's parameter, the hold from when the generator itself was stored."""
    return next((hold for hold in reversed(entity.holds) if id(frame.f_code) in hold.marks and not hold.is_stale), None)


def _giver(frame: FrameType, carrier: object) -> FrameType:
    """The frame that made a callback, which a helper such as `subscribe` has only been handed."""
    while frame.f_back is not None:
        code = frame.f_code
        values = peek.variables(frame)
        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        if not any(values.get(name) is carrier for name in parameters):
            break
        frame = frame.f_back
    return frame


def _is_in_constructor(frame: FrameType | None, value: object) -> bool:
    while frame is not None and not is_constructing(frame, value):
        frame = frame.f_back
    return frame is not None
