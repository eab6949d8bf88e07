"""Takes objects whose fields were set by no code of the game's: dataclasses, copies and saved games."""

from __future__ import annotations

import types
from types import FrameType

from . import peek
from .recorder import Recorder
from .sites import Site, namespace

_MOST_LOADED = 200_000


class Making:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._lives = recorder.lives
        self._holds = recorder.holds
        self._storing = recorder.storing

    def made(self, frame: FrameType, site: Site, value: object) -> None:
        entity = self._lives.entity(value, frame, is_new=True)
        if entity:
            self._lives.name(entity, value)
        if is_record(type(value)) and namespace[site.gate.name]:
            site.gate.count(self._adopt(frame, site, value))

    def copied(self, frame: FrameType, site: Site, value: object) -> None:
        self._lives.entity(value, frame, is_new=True)
        if self._recorder.is_the_games(type(value)):
            self._adopt(frame, site, value)

    def loaded(self, frame: FrameType, site: Site, value: object) -> None:
        """Takes all that a deep copy or a saved game has made, without running any of the game's stores."""
        waiting = [value]
        seen: dict[int, object] = {}
        while waiting and len(seen) < _MOST_LOADED:
            part = waiting.pop()
            is_old = part is not value and (id(part) in self._holds.owners or id(part) in self._lives.entities)
            if is_old or id(part) in seen:
                continue
            if issubclass(type(part), (tuple, *peek.CONTAINERS)):
                seen[id(part)] = part
                waiting += peek.items_of(part)
            elif self._recorder.is_the_games(type(part)):
                seen[id(part)] = part
                waiting += [peek.peek(part, name) for name in peek.field_names(part)]
        made = [part for part in seen.values() if self._recorder.is_the_games(type(part))]
        for part in made:
            self._lives.entity(part, frame, is_new=True)
        for part in made:
            self._adopt(frame, site, part)

    def _adopt(self, frame: FrameType, site: Site, owner: object) -> bool:
        """Takes the fields of an object that were set by no code of the game's."""
        site.is_whole = True
        values = [(name, peek.peek(owner, name)) for name in peek.field_names(owner)]
        return sum(self._storing.store(site, frame, owner, name, value, ()) for name, value in values) > 0


def is_record(kind: type) -> bool:
    """Whether its constructor is written for it, and so has no hooks."""
    markers = ("__dataclass_fields__", "__attrs_attrs__")
    return kind is types.SimpleNamespace or any(
        peek.class_attribute(kind, name) is not peek.UNKNOWN for name in markers
    )
