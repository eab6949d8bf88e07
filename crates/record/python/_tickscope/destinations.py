"""Finds the owner and the field that a store went to."""

from __future__ import annotations

import sys
import weakref
from types import FrameType
from typing import Any

from . import peek
from .holds import Field, Variables
from .provenance import Search
from .recorder import Recorder
from .sites import Site

MOST_REPEATS = 200


class Destinations:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._program = recorder.program
        self._trace = recorder.trace
        self._holds = recorder.holds
        self._storing = recorder.storing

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
        if peek.container_in(container) is None or not self._storing.has_entity(leaves, frame):
            return site.gate.miss()
        home = self._holds.home_of(container)
        if home and not home.is_refilled:
            site.gate.hit()
            return self._storing.fill(site, frame, home, None, container, leaves, not items)
        search = Search(self._program, self._holds, site, frame)
        search.follow_variable(site.names[0])
        for owner, name, value in search.places:
            if value is container or peek.is_inside(container, value):
                self._store(frame, site, owner, name, value, items)
                site.field = None if value is container else self._holds.find(owner, name, value)
                return None
        site.gate.miss()

    def repeated(self, site: Site, field: Field) -> None:
        """A list that gets the same entities on every tick, as a grid's do, holds none for longer than one."""
        is_frequent = self._trace.tick - site.repeats_since <= 4
        site.repeats, site.repeats_since = 0, self._trace.tick
        is_appended = site.span[0] == "Expr" and not issubclass(type(field.value()), set)
        if is_frequent and (is_appended or field.emptied_at == self._trace.tick):
            field.is_refilled = True
            site.gate.give_up()
            self._holds.look_at(field, None)

    def bind(
        self, frame: FrameType, site: Site, variables: Variables | None, value: object, items: tuple[Any, ...]
    ) -> Variables | None:
        site.gate.miss()
        if variables is None:
            variables = Variables(site.names[0], frame, site.gate)
            if not site.gate.is_needed:
                self._recorder.new_variables.append(weakref.ref(variables))
        self._storing.store(site, frame, variables, site.names[1], value, items)
        self._recorder.write_if_long()
        return variables

    def _store(self, frame: FrameType, site: Site, owner: Any, name: str, value: Any, items: tuple[Any, ...]) -> None:
        is_reached = value is not peek.UNKNOWN and owner is not None
        if is_reached and self._storing.store(site, frame, owner, name, value, items):
            site.gate.hit()
            self._recorder.write_if_long()
        else:
            site.gate.miss()

    def _store_through_property(self, frame: FrameType, site: Site, items: tuple[Any, ...]) -> None:
        leaves = [leaf for item in items for leaf in peek.leaves(item)]
        if self._storing.has_entity(leaves, frame):
            search = Search(self._program, self._holds, site, frame)
            search.follow_container()
            for owner, name, value in search.places[-1:]:
                return self._store(frame, site, owner, name, value, items)
        site.gate.miss()
