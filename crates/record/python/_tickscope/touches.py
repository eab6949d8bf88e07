"""Reports a touch of the dead, or of a pooled object through a reference from an earlier life.

It gives the facts, such as that the code had checked. Whether they excuse the touch is for the judge to say.
"""

from __future__ import annotations

import ast
from types import FrameType

from . import peek, provenance
from .frames import Activation, Program
from .holds import Hold, Holds
from .lives import Entity
from .provenance import Search
from .sites import Site
from .trace import Trace

# Once a place has given this many touches that only feed a test or come in the tick of a death, it gives no more.
_MOST_HARMLESS = 20


class Touches:
    def __init__(self, program: Program, holds: Holds, trace: Trace) -> None:
        self._program = program
        self._holds = holds
        self._trace = trace
        # Where the dead can be brought back, a touch may be the start of that, and must wait for the tick's end.
        self.may_resume = False

    def source(self, site: Site, frame: FrameType, entity: Entity) -> tuple[Hold | None, Search | None]:
        """The hold that a suspect's value at `site` came from."""
        if not entity.is_dead and not provenance.may_be_stale(site, frame, entity):
            return None, None
        search = Search(self._program, self._holds, site, frame)
        hold = search.hold_of(entity)
        provenance.remember(site, frame, search)
        return hold, search

    def touch(self, site: Site, frame: FrameType, entity: Entity, value: object) -> None:
        life = entity.life
        name = site.names[0]
        if life is None:
            return
        if site.harmless >= _MOST_HARMLESS and (
            site.is_test or (life.died_at == self._trace.tick and entity.births == 1)
        ):
            return
        if life.died_at is not None:
            outer = frame.f_back or frame
            touch = (site, id(outer.f_code), outer.f_lasti, life.died_at == self._trace.tick)
            if touch in life.told:
                return
            life.told.add(touch)
        # The game's own method may well check for itself. What it touches is blamed on this call.
        if self._program.has(peek.code_of(peek.class_attribute(type(value), name))):
            return
        hold, search = self.source(site, frame, entity)
        if search is None or (life.died_at is None and not (hold and hold.is_stale and (site, hold) not in life.told)):
            return
        life.told.add((site, hold))
        site.is_test = isinstance(search.node.ctx, ast.Load) and search.start.outline.only_feeds_a_test(search.node)
        site.harmless += site.is_test or life.died_at == self._trace.tick
        self._report(entity, value, hold, search, frame)

    def despawn_facts(self, site: Site, frame: FrameType, entity: Entity, value: object) -> str:
        """For a suspect that `frame` has just put to death: the reference that it came through, and any check."""
        if not entity.is_dead and not provenance.may_be_stale(site, frame, entity):
            return ""
        search = Search(self._program, self._holds, site, frame)
        names = [name for name in search.start.scope.parameters if search.start.values.get(name) is value]
        if not names:
            return ""
        search.follow_parameter(names[0])
        hold = search.hold_of(entity)
        provenance.remember(site, frame, search)
        named = hold.citable() if hold and (hold.is_stale or entity.is_dead) else None
        # It gets its number when it is written.
        if named:
            self._trace.flush()
        via = f',"via":{named.number}' if named and named.number else ""
        return via + (',"checked":true' if entity.is_dead and search.is_checked else "")

    def _report(self, entity: Entity, value: object, hold: Hold | None, search: Search, frame: FrameType) -> None:
        life = entity.life
        assert life
        blamed, is_tested = _blame(search, frame, value)
        is_checked = search.is_checked or bool(hold and hold.knew) or _caller_checked(search, value)
        cited = self._trace.cite(blamed)
        tick = self._trace.tick
        # All that a method touches is blamed on its one call.
        touch = (cited, hold, is_checked, is_tested, life.died_at == tick)
        if touch in life.told:
            return
        life.told.add(touch)
        named = hold.citable() if hold else None

        def use() -> str:
            reference = f'"ref":{named.number},' if named and named.number else ""
            checked = ',"checked":true' if is_checked or life.resumed_at == tick else ""
            tested = ',"tested":true' if is_tested else ""
            return f'{{"ev":"use",{reference}{life.id_fields}{checked}{tested}{cited}}}\n'

        self._trace.add(use)
        # A likely fault is written at once, since the game may be about to crash of it.
        if not (is_tested or is_checked or life.died_at == tick or self.may_resume):
            self._trace.flush()


def _blame(search: Search, frame: FrameType, value: object) -> tuple[FrameType, bool]:
    """The frame at fault, and whether the read only feeds a test. A method is not to blame for its own `self`."""
    activation = search.start
    touched: ast.expr = search.node.value
    is_read = isinstance(search.node.ctx, ast.Load)
    is_tested = is_read and activation.outline.only_feeds_a_test(search.node)
    while isinstance(touched, ast.Name) and touched.id == activation.scope.receiver:
        calls, caller, is_sure = search.caller_of(activation) or ([], activation, False)
        pairs = [(call, node) for call in calls if is_sure for node in activation.argument(touched.id, call, caller)]
        pairs = [(call, node) for call, node in pairs if any(caller.evaluate(node) is x for x in (value, peek.UNKNOWN))]
        if not pairs or caller.frame is None:
            break
        call, touched = pairs[0]
        is_getter = not getattr(call, "args", None) and caller.outline.only_feeds_a_test(call)
        is_tested = is_tested or (is_read and is_getter)
        frame, activation = caller.frame, caller
    return frame, is_tested


def _caller_checked(search: Search, value: object) -> bool:
    """As in `if self.target.dead: self.mourn()`, where another method of the same object does the touch."""
    activation: Activation = search.start
    receiver = activation.values.get(activation.scope.receiver or "")
    while receiver is not None and search.was_asked:
        called = search.caller_of(activation)
        if called is None:
            return False
        activation = called[1]
        name = activation.scope.receiver
        if name is None or activation.values.get(name) is not receiver:
            return False
        checks = activation.outline.checks(activation.scope)
        if any(
            text.partition(".")[0] == name and activation.evaluate(asked[0].node) is value
            for (text, _), asked in checks.items()
        ):
            return True
    return False
