"""Finds the stored reference that a value was loaded from.

In a pool the stale and the fresh reference are the same object, and nothing marks a value. So the expression is
followed backwards, through variables, parameters and returns, to the fields that can have given it. If those do not
agree, the value is taken to be fresh: a missed fault is better than a false one.
"""

from __future__ import annotations

import ast
from types import FrameType
from typing import Any

from . import build, peek, syntax
from .frames import Activation, Program
from .holds import Field, Hold, Holds, Variables
from .lives import Entity
from .sites import Site, namespace

_MOST_STEPS = 300
_MOST_CALLERS = 6


class Search:
    def __init__(self, program: Program, holds: Holds, site: Site, frame: FrameType) -> None:
        outline = program.outline(site.file)
        self.node = outline.nodes[site.span]
        is_entry = isinstance(self.node, syntax.FUNCTIONS)
        scope = outline.scope_made_by(self.node) if is_entry else outline.scope_of(self.node)
        self.start = Activation.running(program, frame, outline, scope)
        # Whether the code on the way asks if the value is dead.
        self.is_checked = False
        # Whether any code has really asked that, in this tick.
        self.was_asked = False
        # The names of the fields on the way, and the ids of the closures' code.
        self.visited: set[object] = set()
        # Each field on the way: its owner, name and value.
        self.places: list[tuple[object, str, object]] = []
        self.callers = 0
        self._site = site
        self._first_parameter = ""
        self._holds = holds
        self._entity: Entity | None = None
        self._found: dict[Hold, None] = {}
        self._may_be_fresh = False
        self._steps: set[tuple[object, Activation]] = set()
        self._calls: dict[Activation, Any] = {}

    def hold_of(self, entity: Entity) -> Hold | None:
        """The one that the site's value came from, if that can be told."""
        self._entity = entity
        self.was_asked = entity.life is not None and entity.life.asked_at == namespace["tick"]
        self._follow_site()
        found = self._narrowed(list(self._found))
        if entity.is_dead and not any(hold.is_stale for hold in found):
            return next((hold for hold in found if not hold.follows_slot), found[0] if found else None)
        if self._may_be_fresh or not all(hold.is_stale for hold in found):
            return next((hold for hold in found if not hold.is_stale), None)
        return found[-1] if found else None

    def follow_variable(self, name: str) -> None:
        self._variable(name, (self.node.lineno, self.node.col_offset), self.start)

    def follow_container(self) -> None:
        """For a site that puts something into one."""
        put = syntax.put_of(self.node)
        targets = [put[0]] if put else [target for target, _, _ in syntax.assignments(self.node)]
        self._follow_all([syntax.outermost_container(target)[0] for target in targets], self.start)

    def follow_parameter(self, name: str) -> None:
        self._first_parameter = name

    def caller_of(self, activation: Activation) -> Any:
        if activation not in self._calls:
            is_too_deep = activation.frame is not None and self.callers >= _MOST_CALLERS
            self._calls[activation] = None if is_too_deep else activation.caller()
            self.callers += activation.frame is not None
        return self._calls[activation]

    def _narrowed(self, found: list[Hold]) -> list[Hold]:
        """Of several entries in a queue, it is the one that the code has in hand, or has just taken out."""
        carried = [hold for hold in found if hold.marks]
        if len(carried) < 2:
            return found
        in_hand: set[int] = set()
        frame = self.start.frame
        for _ in range(_MOST_CALLERS):
            in_hand.update(map(id, peek.variables(frame).values()) if frame else ())
            frame = frame.f_back if frame else None
        in_hand.update(map(id, self.start.values.values()))
        for field in {hold.field for hold in carried}:
            self._holds.look_at(field, field.value())
        chosen = [hold for hold in carried if hold.marks & in_hand]
        return chosen or [hold for hold in carried if hold.has_left] or found

    def _follow_site(self) -> None:
        node = self.node
        if isinstance(node, ast.Attribute):
            return self._follow(node.value, self.start)
        if isinstance(node, syntax.FUNCTIONS):
            name = self._first_parameter or self._site.names[-1]
            self.visited.add(name)
            self.is_checked = any(text == name for text, _ in self.start.outline.checks(self.start.scope))
            return self._parameter(name, self.start)
        while not isinstance(node, (ast.stmt, ast.comprehension)):
            self.visited.add(self._site.names[-1] if self._site.names else "")
            node = self.start.outline.parents[node]
        self._follow_all([node.iter] if isinstance(node, ast.comprehension) else _stored_by(node), self.start)

    def _follow_all(self, nodes: Any, activation: Activation) -> None:
        for node in nodes:
            self._follow(node, activation)

    def _follow(self, node: ast.AST, activation: Activation) -> None:
        if not isinstance(node, ast.expr) or not syntax.may_hold_entity(node) or not self._step(node, activation):
            return
        self.is_checked = self.is_checked or activation.outline.is_checked(node, activation.scope, self.was_asked)
        if isinstance(node, ast.Name):
            self._name(node, activation)
        elif isinstance(node, ast.Attribute):
            self._attribute(node, activation)
        elif isinstance(node, ast.Call):
            self._call(node, activation)
        elif isinstance(node, ast.Lambda):
            self._captures(node, activation)
        else:
            self._follow_all(_parts(node), activation)

    def _step(self, what: object, activation: Activation) -> bool:
        is_new = (what, activation) not in self._steps and len(self._steps) < _MOST_STEPS
        self._steps.add((what, activation))
        return is_new

    def _name(self, node: ast.Name, activation: Activation) -> None:
        loop = activation.outline.loop_binding(node)
        if loop:
            self._follow(loop.iter, activation)
        else:
            self._variable(node.id, (node.lineno, node.col_offset), activation)

    def _variable(self, name: str, position: tuple[int, int], activation: Activation) -> None:
        self.visited.add(name)
        scope = activation.scope
        owner = scope.owner_of(name)
        is_global = owner is activation.outline.module
        value = activation.values.get(name, activation.globals.get(name) if is_global else None)
        keeper = activation.module if is_global else activation.values.get(build.VARIABLES)
        if type(keeper) is Variables and not (owner is scope and keeper.gate.is_needed):
            keeper = None
        if self._field(self._holds.find(keeper, name, value), value):
            return None
        if is_global:
            self.places.append((keeper, name, value))
        if owner is not scope:
            return self._outer_variable(name, owner, activation)
        bindings, may_be_argument = scope.reaching(name, position)
        self._follow_all([bound.value for bound in bindings] + scope.additions.get(name, []), activation)
        for definition in scope.nodes if name in scope.definitions else ():
            if isinstance(definition, syntax.FUNCTIONS) and getattr(definition, "name", "") == name:
                self._captures(definition, activation)
        if may_be_argument:
            self._parameter(name, activation)

    def _outer_variable(self, name: str, owner: Any, activation: Activation) -> None:
        """A closure's, or a global that no hook has told of."""
        if owner.is_function and self._running_carrier(activation):
            return
        frame = activation.frame.f_back if activation.frame else None
        while frame is not None and (frame.f_code.co_name != owner.name or frame.f_globals is not activation.globals):
            frame = frame.f_back
        if frame is not None and self._step(name, activation):
            outer = Activation.running(activation.program, frame, activation.outline, owner)
            self._variable(name, (frame.f_lineno, 0), outer)

    def _captures(self, function: syntax.Function, activation: Activation) -> None:
        own = syntax.parameters(function)
        self._follow_all(function.args.defaults, activation)
        for node in ast.walk(function):
            if isinstance(node, ast.Name) and node.id not in own and self._step(node, activation):
                loop = activation.outline.loop_binding(node)
                if loop:
                    self._follow(loop.iter, activation)
                elif activation.scope.owner_of(node.id).is_function:
                    self._variable(node.id, (function.lineno, function.col_offset), activation)

    def _parameter(self, name: str, activation: Activation) -> None:
        called = self.caller_of(activation)
        calls, caller, is_sure = called or ([], activation, False)
        if is_sure:
            self._follow_all([node for call in calls for node in activation.argument(name, call, caller)], caller)
        elif not self._running_carrier(activation):
            self._follow_all([node for call in calls for node in (call.func, *syntax.arguments(call))], caller)

    def _running_carrier(self, activation: Activation) -> bool:
        """Takes the holds that are inside a closure, bound method or generator with the code that is running."""
        if activation.frame is None or self._entity is None:
            return False
        code = id(activation.frame.f_code)
        self.visited.add(code)
        found = [hold for hold in self._entity.holds if code in hold.marks]
        self._found.update(dict.fromkeys(found))
        return bool(found)

    def _attribute(self, node: ast.Attribute, activation: Activation) -> None:
        name = activation.stored_name(node)
        self.visited.add(name)
        owner = activation.evaluate(node.value)
        if owner is peek.UNKNOWN:
            found = [hold for hold in (self._entity.holds if self._entity else ()) if hold.field.name == name]
            self._found.update(dict.fromkeys(found))
            return None if found else self._follow(node.value, activation)
        value = peek.peek(owner, name)
        if value is not peek.UNKNOWN and not issubclass(type(owner), (*peek.CARRIERS, *peek.CONTAINERS)):
            self.places.append((owner, name, value))
            self._field(self._holds.find(owner, name, value), value)
        elif activation.is_property(node, owner) and (getter := activation.callee(node, owner)):
            self._follow_all(getter.results(), getter)
        else:
            # A bound method, or a part of a named tuple.
            self._follow(node.value, activation)

    def _field(self, field: Field | None, value: object) -> bool:
        if self._entity is None:
            return False
        self.visited.add(field.name if field else "")
        found = [hold for hold in self._entity.holds if hold.field is field]
        self._found.update(dict.fromkeys(found))
        if found and all(hold.has_left and not hold.marks for hold in found):
            # It may have been put back in some way that no hook saw.
            self._may_be_fresh |= self._entity.key in map(id, peek.leaves(value))
        return bool(found)

    def _call(self, node: ast.Call, activation: Activation) -> None:
        callee = activation.callee(node)
        if callee and callee.scope.full_name in activation.program.born_functions:
            self._may_be_fresh = True
            return None
        if callee and not callee.scope.is_suspendable:
            return self._follow_all(callee.results(), callee)
        if callee:
            self._follow_all(callee.results(), callee)
        receiver = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        self._follow_all(
            [*receiver, *node.args, *(word.value for word in node.keywords if word.arg != "key")], activation
        )


def _stored_by(statement: ast.stmt) -> list[ast.expr]:
    stored = []
    for target, value, _ in syntax.assignments(statement):
        stored += [value, *syntax.outermost_container(target)[1]]
    put = syntax.put_of(statement)
    if put:
        return stored + put[1] + syntax.outermost_container(put[0])[1]
    return stored or [node.value for node in [statement] if isinstance(node, ast.Expr)]


def _parts(node: ast.expr) -> list[Any]:
    """Those that its value can be, or be made of."""
    if isinstance(node, ast.Subscript):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return [node.body, node.orelse]
    if isinstance(node, ast.DictComp):
        return [node.key, node.value]
    if isinstance(node, (ast.ListComp, ast.SetComp, ast.GeneratorExp)):
        return [node.elt]
    return [node.value] if isinstance(node, ast.NamedExpr) else list(ast.iter_child_nodes(node))


def may_be_stale(site: Site, frame: FrameType, entity: Entity) -> bool:
    """A quick test, from what earlier searches at this site went through."""
    visited = site.visited.get(_callers(frame, site.depth))
    if visited is None:
        return True
    for hold in tuple(entity.holds):
        if hold.is_stale and (hold.field.name in visited or not visited.isdisjoint(hold.marks)):
            return True
    return False


def has_searched(site: Site, frame: FrameType) -> bool:
    return _callers(frame, site.depth) in site.visited


def remember(site: Site, frame: FrameType, search: Search) -> None:
    # A comprehension's own frame may lie between.
    depth = search.callers + (search.callers > 0 and search.start.frame is not frame)
    if depth > site.depth:
        site.depth = depth
        site.visited.clear()
    key = _callers(frame, site.depth)
    site.visited[key] = site.visited.get(key, frozenset()).union(search.visited)


def _callers(frame: FrameType, count: int) -> tuple[int, ...]:
    key: tuple[int, ...] = ()
    outer = frame.f_back
    while count and outer is not None:
        key += (id(outer.f_code), outer.f_lasti)
        outer = outer.f_back
        count -= 1
    return key
