"""Which objects are entities, and when their lives begin and end."""

from __future__ import annotations

from types import CodeType, FrameType
from typing import Any

from . import peek
from .settings import Settings, fits
from .trace import Trace, quoted
from .watch import Getter, watch

# What an object of some type can be to the recorder.
INERT, ENTITY, CARRIER = range(3)


class Life:
    __slots__ = ("asked_at", "died_at", "id_fields", "killer", "label", "resumed_at", "told")

    def __init__(self, id_fields: str, label: str) -> None:
        # As they are written in an event.
        self.id_fields = id_fields
        self.label = label
        self.died_at: int | None = None
        self.resumed_at: int | None = None
        # The latest tick in which the game asked whether it is dead, and it was.
        self.asked_at: int | None = None
        self.killer: CodeType | None = None
        # The touches that have been reported, so that a bug in a loop does not fill the disk.
        self.told: set[object] = set()


class Entity:
    """An object, which in a pool has one life after another."""

    __slots__ = ("births", "get", "holds", "key", "life", "number")

    def __init__(self, key: int, number: int) -> None:
        self.key = key
        self.number = number
        self.births = 0
        self.life: Life | None = None
        # Used as a set that keeps its order.
        self.holds: dict[Any, None] = {}
        self.get: Getter | None = None

    @property
    def is_dead(self) -> bool:
        return self.life is not None and self.life.died_at is not None


class Lives:
    def __init__(self, settings: Settings, trace: Trace) -> None:
        self.entities: dict[int, Entity] = {}
        # The ids of the dead, and of those that a reference from an earlier life still reaches.
        self.suspects: set[int] = set()
        # By the id of each type, since a metaclass may allow no hash. `_options` keeps the types alive.
        self.roles: dict[int, int] = {}
        self.freed: list[Entity] = []
        # The options that have stood for something, and those whose function was called with no entity.
        self.matched: set[str] = set()
        self.in_vain: set[str] = set()
        self._settings = settings
        self._trace = trace
        self._kinds: list[type] = []
        self._options: dict[int, tuple[type, list[str]]] = {}
        self._counts: dict[str, int] = {}
        self._numbered = 0

    def role(self, kind: type) -> int:
        role = self.roles.get(id(kind))
        if role is None:
            options = [f"--entity {name}" for name in self._settings.entity if is_named(kind, name)]
            self._options[id(kind)] = (kind, options)
            is_entity = options or any(base is known for base in kind.__mro__ for known in self._kinds)
            role = ENTITY if is_entity else CARRIER if issubclass(kind, peek.CARRIERS) else INERT
            self.roles[id(kind)] = role
        return role

    def add_kind(self, kind: type) -> None:
        self._kinds.append(kind)
        self.roles.clear()

    def entity(self, value: object, frame: FrameType, is_new: bool = False) -> Entity | None:
        """One that is met for the first time begins its life here, unless a pool says when that is."""
        entity = self.entities.get(id(value))
        if entity is not None or self.role(type(value)) != ENTITY:
            return entity
        entity = self._register(value)
        if entity and not self._settings.born:
            maker = _maker(value, frame)
            is_seen = is_new or maker is not frame
            self.begin(entity, value, self._trace.cite(maker) + ("" if is_seen else ',"inferred":true'))
        return entity

    def begin(self, entity: Entity, value: object, cited: str) -> None:
        kind = type(value)
        self.matched.update(self._options[id(kind)][1])
        count = self._counts[kind.__name__] = self._counts.get(kind.__name__, 0) + 1
        entity.births += 1
        generation = f',"gen":{entity.births}' if self._settings.born else ""
        life = entity.life = Life(f'"id":{entity.number}{generation}', f"{kind.__name__} #{count}")
        self.name(entity, value)

        def spawn() -> str:
            # Its name is often set after it is first seen.
            if entity.life is life and life.died_at is None and entity.get:
                self.name(entity, entity.get())
            return f'{{"ev":"spawn",{life.id_fields},"label":{quoted(life.label)}{cited}}}\n'

        self._trace.add(spawn)

    def name(self, entity: Entity, value: object) -> None:
        name = peek.peek(value, "name")
        # A property cannot be run, but mostly gives the field of this name.
        name = peek.peek(value, "_name") if name is peek.UNKNOWN else name
        if entity.life and type(name) is str and name:
            entity.life.label = name[:80]

    def end(self, entity: Entity, frame: FrameType | None, more: str = "") -> None:
        life = entity.life
        assert life
        self._trace.add(f'{{"ev":"despawn",{life.id_fields}{more}{self._trace.cite(frame)}}}\n')
        if life.died_at is None:
            life.died_at = self._trace.tick
            life.killer = frame.f_code if frame else None
            self.suspects.add(entity.key)

    def resume(self, entity: Entity, frame: FrameType) -> None:
        life = entity.life
        assert life
        life.died_at = None
        life.resumed_at = self._trace.tick
        life.told.clear()
        self._trace.add(f'{{"ev":"spawn",{life.id_fields},"resumes":true{self._trace.cite(frame)}}}\n')

    def write_collected(self, entity: Entity) -> None:
        if entity.life and not entity.is_dead:
            self._trace.add(f'{{"ev":"despawn",{entity.life.id_fields},"end":"collected"}}\n')

    def says_dead(self, value: object) -> bool:
        """Whether a flag that can be read says so."""
        return any(peek.peek(value, name) is of_the_dead for name, of_the_dead in self._settings.flags.items())

    def _register(self, value: object) -> Entity | None:
        entity = Entity(id(value), self._numbered + 1)

        def on_freed() -> None:
            self.entities.pop(entity.key, None)
            self.suspects.discard(entity.key)
            entity.get = None
            self.freed.append(entity)

        entity.get = watch(value, on_freed)
        if entity.get is None:
            return None
        self._numbered += 1
        self.entities[entity.key] = entity
        return entity


def is_named(kind: type, name: str) -> bool:
    """Whether it or one of its bases is the type that an option names."""
    return any(fits(name, f"{base.__dict__.get('__module__')}.{base.__qualname__}") for base in kind.__mro__)


def _maker(value: object, frame: FrameType) -> FrameType:
    """The frame that called the constructor, if that is still running; or else `frame`."""
    maker = frame
    inner: FrameType | None = frame
    while inner is not None:
        if is_constructing(inner, value):
            maker = inner.f_back or inner
        inner = inner.f_back
    return maker


def is_constructing(frame: FrameType, value: object) -> bool:
    code = frame.f_code
    is_constructor = code.co_name in ("__init__", "__post_init__", "__setstate__") and code.co_argcount > 0
    return is_constructor and peek.variables(frame).get(code.co_varnames[0]) is value
