"""Turns each event of a frame into a step."""

from __future__ import annotations

import gc
import inspect
from collections.abc import Callable
from json.encoder import encode_basestring_ascii as quoted
from types import FrameType, FunctionType

from ..loading import call_traced
from . import bytecode, statements
from .activation import Activation
from .binding import SUSPENDABLE
from .boxes import Variables
from .closures import Closures
from .comprehensions import FRAME_NAMES, GENERATOR
from .defaults import Defaults
from .effects import Effects
from .heap import Heap
from .journal import Journal
from .replay import EXHAUSTED, Replay, Wait
from .units import Scope, Unit
from .values import UNTOLD, Made, Value

_RESULT = "return"
_COMPREHENSIONS = frozenset(FRAME_NAMES.values())


class Steps:
    def __init__(self, journal: Journal, heap: Heap, on_event: Callable[..., None]) -> None:
        self.stack: list[Activation] = []
        self.closures = Closures(self.stack)
        # Set when objects may change at any time, as by another thread.
        self.scans_always = False
        self._journal = journal
        self._heap = heap
        self._on_event = on_event
        self._nothing = Effects()
        self._defaults = Defaults(journal, heap)
        heap.on_function = self._add_function

    def call(self, frame: FrameType, scope: Scope) -> Activation:
        caller = self.stack[-1] if self.stack else None
        replay = caller.replay if caller else None
        if replay:
            statements.advance(replay)
        wait = replay.waiting if replay and replay.waiting and replay.waiting.code is frame.f_code else None
        self.update(caller, is_due=wait is not None)
        if replay and wait:
            replay.drafts.clear()
        is_resumed = isinstance(frame.f_trace, Activation)
        activation = frame.f_trace if isinstance(frame.f_trace, Activation) else self._activate(frame, scope, wait)
        activation.answers = wait
        activation.variables.frame = frame
        self._borrow(activation, replay)
        effects = self._resume(activation) if is_resumed else self._pass_arguments(activation, frame, replay)
        self._heap.update(effects, [activation.variables], True)
        self._keep_boxes(activation, wait)
        self._heap.effects = self._nothing
        place = scope.source.at(activation.line)
        body = ',"body":true' if activation.variables.value is not None and caller else ""
        self._journal.step("call", f'{place},"frame":{activation.number},"fn":{quoted(scope.name)}{body}')
        self.stack.append(activation)
        return activation

    def line(self, activation: Activation, frame: FrameType) -> bool:
        """Gives whether the line may take long."""
        line = frame.f_lineno or activation.line
        unit = activation.scope.units.get(line)
        activation.is_throwing = False
        if activation.is_borrowing or _is_within_statement(activation, unit, frame):
            self.update(activation, is_due=False)
        else:
            self.finish_statement(activation, line)
            unit = unit or Unit(activation.scope, line)
            self.free_dropped()
            activation.replay = Replay(self._heap, self.closures, activation, unit, frame.f_lasti)
        activation.line = line
        self._journal.lines += 1
        self._journal.step("line", activation.scope.source.at(line))
        return unit is not None and unit.has_calls

    def throw(self, activation: Activation, text: str) -> None:
        self.update(activation, is_due=False, scans_all=True)
        activation.previous = activation.replay.unit if activation.replay else None
        activation.replay = None
        activation.is_borrowing = False
        activation.is_throwing = True
        self._journal.step("throw", f'{activation.scope.source.at(activation.line)},"text":{quoted(text)}')

    def leave(self, activation: Activation, frame: FrameType, value: object) -> None:
        kind = bytecode.exit_kind(frame, activation.is_throwing)
        if kind == "return" and not activation.is_borrowing:
            self.finish_statement(activation, 0)
        else:
            self._catch_up(activation, kind)
        result = UNTOLD if kind == "unwind" else self._write_result(activation, kind, value)
        self.pop(kind)
        caller = self.stack[-1].replay if self.stack else None
        if caller and kind != "unwind":
            _hand_over(activation, caller, kind, result)
        activation.answers = None

    def pop(self, kind: str) -> None:
        activation = self.stack[-1]
        self._journal.step(kind, activation.scope.source.at(activation.line))
        self.stack.pop()
        activation.variables.frame = None
        if kind != "yield" or activation.is_borrowing:
            activation.replay = None
        if kind != "yield":
            activation.loops.clear()
            activation.result = activation.subject = UNTOLD

    def finish_statement(self, activation: Activation, next_line: int) -> None:
        replay = activation.replay
        is_due = False
        if replay:
            is_due, self._journal.test = statements.finish(replay, next_line)
            activation.previous = replay.unit
        self.update(activation, is_due)
        activation.replay = None
        if activation.loops:
            activation.leave_loops(next_line)

    def update(self, activation: Activation | None, is_due: bool, scans_all: bool = False) -> None:
        """Writes what has changed since the last step."""
        replay = activation.replay if activation else None
        if replay and not replay.is_complete:
            statements.advance(replay)
        effects = replay or Effects()
        effects.scans_all |= scans_all or self.scans_always or activation is None or activation.is_throwing
        frames = [activation.variables] if activation else []
        if activation and activation.code.co_freevars:
            frames += self._sharing_with(activation)
        self._heap.update(effects, frames, is_due)
        self._heap.effects = self._nothing

    def release(self) -> None:
        """Lets go of the program's objects, when recording has ended."""
        self._heap.release()
        for activation in self.stack:
            activation.replay = None
            activation.loops.clear()
            activation.variables = Variables(activation.number, None)
        self.stack.clear()

    def _add_function(self, function: FunctionType, origin: Value) -> None:
        if not self.closures.knows(function):
            self.closures.add(function, self._defaults.write(function, origin))

    def _sharing_with(self, activation: Activation) -> list[Variables]:
        """The nearest frame that can own its free variables. Any others catch up when they run again."""
        names = activation.code.co_freevars
        owners = (other for other in reversed(self.stack) if any(name in other.code.co_cellvars for name in names))
        owner = next(owners, None) if names != ("__class__",) else None
        return [owner.variables] if owner else []

    def _catch_up(self, activation: Activation, kind: str) -> None:
        replay = activation.replay
        if replay:
            statements.advance(replay)
        is_at_yield = replay is not None and replay.waiting is not None and replay.waiting.code is None
        self.update(activation, is_due=kind == "yield" and is_at_yield and not activation.is_borrowing)

    def free_dropped(self) -> None:
        """A `__del__` or a generator's `finally` that was held up runs now, and is traced like any other code."""
        if self._heap.dropped:
            test, self._journal.test = self._journal.test, None
            call_traced(self._heap.dropped.clear)
            self._journal.test = test

    def _activate(self, frame: FrameType, scope: Scope, wait: Wait | None) -> Activation:
        code = frame.f_code
        namespace = None if code.co_flags & inspect.CO_OPTIMIZED else frame.f_locals
        variables = Variables(next(self._heap.numbers), namespace)
        variables.shared = self.closures.shared(code, wait.function if wait else None)
        if namespace is frame.f_globals:
            self._heap.modules[id(namespace)] = variables
        return Activation(frame, scope, variables, self._on_event)

    def _borrow(self, activation: Activation, replay: Replay | None) -> None:
        code = activation.code
        if code.co_name in _COMPREHENSIONS or code.co_name == GENERATOR:
            is_replayed = replay is not None and (code.co_name != GENERATOR or replay.has_generator_expression)
            activation.is_borrowing = is_replayed and any(code is own for own in self.stack[-1].code.co_consts)
            activation.replay = replay if activation.is_borrowing else None

    def _resume(self, activation: Activation) -> Effects:
        replay = activation.replay
        if replay and replay.waiting and replay.waiting.code is None and not activation.is_borrowing:
            replay.answer(replay.waiting, Value())
        if activation.has_yielded:
            self._heap.remove(activation.variables, _RESULT)
            activation.has_yielded = False
        return Effects()

    def _pass_arguments(self, activation: Activation, frame: FrameType, replay: Replay | None) -> Effects:
        arguments = activation.answers.arguments if activation.answers else {}
        if activation.code.co_flags & SUSPENDABLE:
            arguments = self._start_generator(activation, frame, replay) or arguments
        effects = Effects()
        effects.stores[activation.variables] = dict(arguments)
        if replay:
            effects.memo = replay.memo
            effects.binder = UNTOLD if activation.answers or activation.code.co_argcount != 1 else replay.offered
        return effects

    def _start_generator(self, activation: Activation, frame: FrameType, replay: Replay | None) -> dict[str, Value]:
        box = self._heap.unstarted.pop(id(frame), None)
        if box and box.code is activation.code:
            self._heap.start_generator(box, activation.number)
            arguments, box.arguments = box.arguments, None
            return arguments or {}
        made = [generator for generator in replay.generators if generator.code is activation.code] if replay else []
        return (made[0].arguments if len(made) == 1 else None) or {}

    def _keep_boxes(self, activation: Activation, wait: Wait | None) -> None:
        """An object under construction, or a default, must be the same object when it is next seen."""
        if wait is None or wait.function is None:
            return
        cells = activation.variables.cells
        defaults = self.closures.defaults(wait.function)
        for name, origin in wait.arguments.items():
            if name in cells and not origin.id and (origin is wait.instance or origin is defaults.get(name)):
                origin.value, origin.box, origin.parts = cells[name].value, cells[name].box, None

    def _write_result(self, activation: Activation, kind: str, value: object) -> Value:
        replay = activation.replay
        origin = activation.result
        if replay and activation.is_borrowing:
            is_result = kind == "yield" or activation.code.co_name != GENERATOR
            origin = (replay.next_round(activation.code.co_name, value) if is_result else None) or UNTOLD
        elif replay and replay.waiting and replay.waiting.code:
            origin = replay.last_result
        is_implied = value is None and kind == "return" and not activation.scope.returns_value
        if is_implied or (activation.variables.value is not None):
            return UNTOLD
        # An asynchronous generator's value comes in a wrapper of Python's own.
        if type(value).__name__ == "async_generator_wrapped_value":
            (value,) = gc.get_referents(value)
        write = self._heap.write(activation.variables, _RESULT, value, origin)
        self._heap.fill()
        if activation.is_borrowing and origin.by and write.box:
            origin.value, origin.box = value, write.box
        activation.has_yielded = kind == "yield"
        if origin.among is None:
            activation.result = UNTOLD
        return write


def _is_within_statement(activation: Activation, unit: Unit | None, frame: FrameType) -> bool:
    replay = activation.replay
    return replay is not None and replay.unit is unit and replay.unit.is_stepwise and frame.f_lasti > replay.offset


def _hand_over(activation: Activation, caller: Replay, kind: str, result: Value) -> None:
    wait = activation.answers
    caller.last_result = result
    if kind == "yield" and activation.code in caller.yielded:
        caller.yielded[activation.code].append(result)
    if wait and wait is caller.waiting and (kind == "return" or wait.takes_yield):
        caller.answer(wait, _answer(wait, kind, result))
    elif activation.variables.value is not None and activation.code.co_name != "<module>":
        definition = caller.memo.get(caller.unit.statements[0]) if caller.unit.statements else None
        if definition:
            definition.parts = dict(activation.variables.cells)


def _answer(wait: Wait, kind: str, result: Value) -> Value:
    if kind == "return" and wait.takes_yield:
        # An `__iter__` that is no generator returns an iterator, and not an item.
        return EXHAUSTED if wait.code and wait.code.co_flags & SUSPENDABLE else UNTOLD
    return wait.instance or (Made(wait.by, (), None) if result is UNTOLD else result)
