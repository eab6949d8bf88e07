"""The functions that rewritten code calls. Each first does what it can to return at once.

That first part is outside the shield, so it must be unable to fail, whatever the game's objects and threads do.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from .calls import Call
from .destinations import MOST_REPEATS, Destinations
from .lifecycle import Lifecycle
from .lives import ENTITY
from .making import Making, is_record
from .provenance import may_be_stale
from .recorder import Recorder
from .rewrite import checkers
from .shield import NoCall, Shield, install_idle
from .sites import Site, namespace, sites

_caller = sys._getframe
# Types are told by their ids, since a metaclass can give them a hash of its own, or none.
_PLAIN = frozenset(map(id, (int, float, str, bool, bytes, type(None))))
_BUILT_IN = _PLAIN | frozenset(map(id, (list, dict, set)))


def install(shield: Shield) -> None:
    install_idle()
    namespace["suspects"] = shield.recorder.lives.suspects
    for hooks in (_touch_hooks, _store_hooks, _making_hooks, _call_hooks):
        namespace.update({hook.__name__: hook for hook in hooks(shield.recorder, shield.run)})


Run = Callable[..., Any]
Hooks = list[Callable[..., Any]]


def _touch_hooks(recorder: Recorder, run: Run) -> Hooks:
    suspects = recorder.lives.suspects
    entities = recorder.lives.entities
    flags = recorder.settings.flags

    def touch_suspect(frame: FrameType, site: Site, value: object) -> None:
        entity = entities.get(id(value))
        # To ask whether something is dead is never a fault, and a pool may be asked of hundreds in a tick.
        if site.names[0] not in flags and site.names[0] not in checkers:
            run(recorder.touch, frame, site, value)
        elif entity and entity.life and entity.life.died_at is not None:
            entity.life.asked_at = namespace["tick"]

    def touch(value: object, number: int) -> object:
        if id(value) in suspects:
            touch_suspect(_caller(1), sites[number], value)
        return value

    def touch_field(value: object, number: int) -> object:
        key = id(value)
        if key in suspects:
            touch_suspect(_caller(1), sites[number], value)
        gate = sites[number].gate
        if not gate.is_needed:
            gate.count(key in entities)
        return value

    def doubt(value: object, number: int) -> bool:
        entity = entities.get(id(value))
        if entity is None or entity.is_dead:
            return entity is not None
        frame = _caller(1)
        return may_be_stale(sites[number], frame, entity) and bool(run(recorder.doubt, frame, sites[number], entity))

    return [touch, touch_field, doubt]


def _store_hooks(recorder: Recorder, run: Run) -> Hooks:
    suspects = recorder.lives.suspects
    entities = recorder.lives.entities
    owners = recorder.holds.owners
    destinations = Destinations(recorder)

    def has_already(field: Any, items: tuple[Any, ...]) -> bool:
        key = id(items[-1])
        if key not in field.items or key not in entities or key in suspects:
            return False
        return len(items) == 1 or all(map(_is_plain_key, items[:-1]))

    def store(number: int, owner: object, *items: Any) -> Any:
        site = sites[number]
        known = owners.get(id(owner))
        field = known.fields.get(site.names[0]) if known else None
        is_direct = items and len(site.names) == 1
        if is_direct and field and field.items:
            if has_already(field, items) and not (site.is_whole and field.container_key):
                return None if site.is_whole else count_repeat(site, field)
        elif is_direct and site.is_whole and id(type(items[0])) in _PLAIN:
            return site.gate.miss()
        return run(destinations.store, _caller(1), site, owner, items)

    def count_repeat(site: Site, field: Any) -> None:
        site.repeats += 1
        if site.repeats > MOST_REPEATS:
            run(destinations.repeated, site, field)

    def store_in(number: int, container: object, *items: Any) -> None:
        site = sites[number]
        if site.field and items and has_already(site.field, items):
            count_repeat(site, site.field)
        else:
            run(destinations.store_in, _caller(1), site, container, items)

    def store_named(number: int, owner: object, name: object) -> None:
        run(destinations.store_named, _caller(1), sites[number], owner, name)

    def store_global(number: int, value: object) -> None:
        run(destinations.store_global, _caller(1), sites[number], value)

    def bind(number: int, variables: Any, value: object, *items: Any) -> Any:
        site = sites[number]
        if variables is not None and id(type(value)) in _PLAIN and id(variables) not in owners:
            site.gate.miss()
            return variables
        return run(destinations.bind, _caller(1), site, variables, value, items) or variables

    return [store, store_in, store_named, store_global, bind]


def _is_plain_key(key: Any) -> bool:
    return _PLAIN.issuperset(map(id, map(type, key if type(key) is tuple else [key])))


def _making_hooks(recorder: Recorder, run: Run) -> Hooks:
    making = Making(recorder)
    roles = recorder.lives.roles
    of_no_interest: set[int] = set()

    def _made(frame: FrameType, number: int, value: object) -> None:
        making.made(frame, sites[number], value)
        kind = type(value)
        # With `--born` alone, a type is not known to be an entity's until the pool has handed one out.
        is_settled = recorder.settings.entity or not recorder.settings.born
        if is_settled and roles.get(id(kind)) != ENTITY and not is_record(kind):
            # The recorder keeps the type alive, so its id stays its own.
            of_no_interest.add(id(kind))

    def made(value: object, number: int) -> object:
        if id(type(value)) not in of_no_interest:
            run(_made, _caller(1), number, value)
        return value

    def copied(value: object, number: int) -> object:
        if id(type(value)) not in _BUILT_IN:
            run(making.copied, _caller(1), sites[number], value)
        return value

    def loaded(value: object, number: int) -> object:
        run(making.loaded, _caller(1), sites[number], value)
        return value

    return [made, copied, loaded]


def _call_hooks(recorder: Recorder, run: Run) -> Hooks:
    lifecycle = Lifecycle(recorder)
    no_call = NoCall()

    class Leaving(NoCall):
        def __init__(self, call: Call) -> None:
            self.call = call

        def __exit__(self, *raised: object) -> None:
            run(lifecycle.leave, _caller(1), self.call, bool(raised) and raised[0] is not None)

    def call(number: int, *arguments: Any) -> NoCall:
        entered = run(lifecycle.enter, _caller(1), sites[number], arguments)
        return Leaving(entered) if entered else no_call

    def result(value: object) -> object:
        key = id(_caller(1))
        for entered in tuple(recorder.calls):
            if entered.frame_key == key:
                entered.result = value
        return value

    def answer(owner: object, value: object) -> object:
        frame = _caller(1)
        entity = recorder.lives.entities.get(id(owner))
        name = frame.f_code.co_name
        if entity and type(value) is bool and (value == recorder.settings.flags[name]) != entity.is_dead:
            run(lifecycle.flagged, frame.f_back, name, owner, value, ',"inferred":true')
        return value

    def flag(number: int, owner: object, *items: Any) -> None:
        run(lifecycle.flag, _caller(1), sites[number], owner, items)

    return [call, result, answer, flag]
