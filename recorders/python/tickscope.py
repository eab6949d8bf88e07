"""Records a game's entities and references as a Tickscope trace. Copy this file into the project.

Everything here may be called from any thread, recording or not, and raises nothing.
Licence: MIT OR Apache-2.0.
"""

from __future__ import annotations

import atexit
import contextlib
import functools
import gc
import io
import itertools
import json
import os
import re
import stat
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Literal, TypeVar

__all__ = ["Container", "Ref", "Space", "error", "is_on", "log", "rewind", "start", "stop", "tick"]

_T = TypeVar("_T")
_Aim = Literal["nothing", "life", "slot", "object"]
_Outcome = Literal["skipped", "failed"]

# Keeps an event far below the size at which a trace is refused.
_LONGEST_TEXT = 4096
_SURROGATE = re.compile("[\ud800-\udfff]")

# Reentrant, because a finaliser or a signal handler may record while its thread holds the lock.
_lock = threading.RLock()
_current: _Recording | None = None
_error: str | None = None
_clock = 0


def start(path: str | os.PathLike[str], title: str | None = None) -> bool:
    """End any recording and begin one that replaces the file. If false, see `error`."""
    global _current, _error
    with _lock:
        stop()
        try:
            _current = _Recording(path)
        except Exception as cause:
            _error = _show(cause)
            return False
        _error = None
        _current.write("trace", version=1, title=title, depth=None, flush=True)
        # Otherwise the first tick of a late recording would age every entry by the whole game.
        if _clock != 0:
            tick(_clock)
        return is_on()


@atexit.register
def stop() -> None:
    """Write what is buffered and close the file. This also happens at exit."""
    global _current, _error
    with _lock:
        ending = _current
        _current = None
        if not ending:
            return
        try:
            ending.file.close()
        except Exception as cause:
            _error = _error or _show(cause)
    ending.names.close()


def _leave_to_parent() -> None:
    """In a forked child, give up the file, the buffered events and a lock whose holder may be gone."""
    global _lock, _current, _error
    _lock = threading.RLock()
    inherited = _current
    _current = None
    if inherited:
        _error = "This process is a fork of the one that records. Start it on a path of its own."
        # Closing the buffer, or dropping it while open, would write it.
        with contextlib.suppress(OSError):
            inherited.file.raw.close()
        inherited.names.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_to_parent)


def is_on() -> bool:
    """Tell whether events are being written. Test it before building a costly label."""
    return _current is not None


def error() -> str | None:
    """Tell why the last recording could not start, or ended by itself."""
    return _error


def tick(n: int | None = None) -> None:
    """Set the clock to `n`, or one on, and flush. Call it while off too, to keep the clock."""
    global _clock
    if out := _current:
        out.names.sweep()
    with _lock:
        try:
            _clock = _clock + 1 if n is None else int(n)
        except Exception as cause:
            _abandon(_current, cause)
        if out := _current:
            out.write("tick", n=_clock, depth=None, flush=True)


def rewind(to: int) -> None:
    """Record that the game has rolled back to just after its `tick` numbered `to`, and set the clock to that."""
    global _clock
    with _lock:
        try:
            _clock = int(to)
        except Exception as cause:
            _abandon(_current, cause)
        if out := _current:
            out.write("rewind", to=_clock)


def log(text: str) -> None:
    """Add a line to the trace's log."""
    if out := _current:
        out.write("log", text=_show(text))


class Space:
    """A family of ids, such as one pool or one level.

    A value that hashes and prints by its content, such as a number, a string or a tuple, is an id by its
    text, in which "3v1" is slot 3, generation 1. Any other object is an id by its identity.
    """

    def __init__(
        self,
        name: str,
        *,
        pooled: bool = False,
        hold_live: bool = False,
        max_dead: int | None = None,
        bits: tuple[int, int] | None = None,
    ) -> None:
        """Name a space and its rules.

        An object keeps its fields from life to life (`pooled`), is never stored once it is dead (`hold_live`), and
        is referred to for no more than `max_dead` ticks after that. An integer id has `bits` for its slot, and
        above those, for its generation.
        """
        self._name = name
        packing = dict(zip(("slot_bits", "gen_bits"), bits or ()))
        self._rules = _given(pooled=pooled, hold_live=hold_live, max_dead=max_dead, **packing)

    def spawned(
        self,
        id: object,
        label: str | None = None,
        *,
        set: Mapping[str, object] | None = None,
        replaces: bool = False,
        resumes: bool = False,
    ) -> None:
        """Record that a life began. It `replaces` the slot's occupant on purpose, or `resumes` the last with its id."""
        if out := _current:
            how = _given(replaces=replaces, resumes=resumes)
            out.write("spawn", space=self, id=_some(id), **how, label=label, set=set)

    def despawned(
        self,
        id: object,
        *,
        set: Mapping[str, object] | None = None,
        pending: bool = False,
        outcome: _Outcome | None = None,
    ) -> None:
        """Record that a life ended. `set` has the fields that were reset for the next one.

        No life ends if it is only `pending`, as a request, or if its `outcome` is that it was skipped or failed.
        """
        if out := _current:
            how = _given(pending=pending, outcome=outcome)
            out.write("despawn", space=self, id=_some(id), **how, set=set, flush=outcome == "failed")

    def despawned_all(self) -> None:
        """Record that every life in the space ended, as on a scene reload."""
        if out := _current:
            out.write("despawn", space=self, all=True)

    def used(self, id: object, *, get: Iterable[str] | None = None, set: Mapping[str, object] | None = None) -> None:
        """Record that an entity was reached by a bare id."""
        if out := _current:
            out.write("use", space=self, id=_some(id), get=get, set=set)

    def skipped(self, id: object) -> None:
        """Record that a bare id was checked and dropped."""
        if out := _current:
            out.write("use", space=self, id=_some(id), outcome="skipped")

    def failed(self, id: object) -> None:
        """Record that following a bare id raised, and flush, since a crash may come next."""
        if out := _current:
            out.write("use", space=self, id=_some(id), outcome="failed", flush=True)

    def hold(
        self,
        id: _T,
        container: Container | None = None,
        label: str | None = None,
        *,
        due: int | None = None,
        owner: object = None,
        follows_slot: bool = False,
        follows_object: bool = False,
    ) -> Ref[_T]:
        """Wrap an id that is about to be stored.

        `owner` is an id in this space whose despawn releases the entry. With `follows_slot`, the
        reference means whoever is in the slot when it is used. With `follows_object`, it points at the
        object itself, whoever has its number by then.
        """
        ref = Ref(id, self, "slot" if follows_slot else "object" if follows_object else "life")
        if out := _current:
            ref._store(out, None, container, label, due, owner)
        return ref

    def hold_data(
        self,
        data: _T,
        container: Container | None = None,
        label: str | None = None,
        *,
        due: int | None = None,
        owner: object = None,
    ) -> Ref[_T]:
        """Wrap a queue entry that points at no entity."""
        ref = Ref(data, self, "nothing")
        if out := _current:
            ref._store(out, None, container, label, due, owner)
        return ref

    def check(self, name: str, ok: bool, detail: str | None = None, ids: Iterable[object] | None = None) -> None:
        """Record a test of one of the game's own invariants, and flush if it does not hold."""
        if out := _current:
            out.write("check", space=self, name=name, ok=(ok,), detail=detail, ids=ids, flush=ok is not True)


class Container:
    """A place where references wait, such as a queue, a list of timers or a field."""

    def __init__(
        self,
        name: str,
        *,
        once: bool = False,
        deliver: bool = False,
        max_age: int | None = None,
        on_time: bool = False,
        unique: bool = False,
        every_tick: bool = False,
        max_dead: int | None = None,
    ) -> None:
        """Name a container and its rules.

        Each entry is used on one tick only (`once`), is used before it is released (`deliver`), and
        stays for no more than `max_age` ticks. It is not used before it is due (`on_time`), has no twin (`unique`),
        is used on `every_tick`, and outstays its target by no more than `max_dead` ticks.
        """
        self._name = name
        self._rules = _given(once=once, deliver=deliver, max_age=max_age)
        self._rules |= _given(on_time=on_time, unique=unique, every_tick=every_tick, max_dead=max_dead)

    def cleared(self) -> None:
        """Record that every entry was released."""
        if out := _current:
            out.write("release", in_=self)

    def cleared_for(self, space: Space, owner: object) -> None:
        """Record that every entry of one owner was released."""
        if out := _current:
            out.write("release", space=space, in_=self, owner=_some(owner))


@functools.total_ordering
class Ref(Generic[_T]):
    """What the game stores in place of a bare id. Get one from `Space.hold`.

    `value` is the id or the data that was wrapped. A reference compares, hashes and tests as its value,
    but `is` and `isinstance` see the wrapper: write `target.value is None`.
    """

    __slots__ = ("_aim", "_held_in", "_home", "_name", "value")

    def __init__(self, value: _T, home: Space, aim: _Aim) -> None:
        self.value = value
        self._home = home
        self._aim = aim
        self._held_in: _Recording | None = None
        self._name = ""

    def copy(
        self,
        container: Container | None = None,
        label: str | None = None,
        *,
        due: int | None = None,
        owner: object = None,
    ) -> Ref[_T]:
        """Store it in a second place. The copy means the life that this one means."""
        ref = Ref(self.value, self._home, self._aim)
        if out := _current:
            ref._store(out, self._name if self._held_in is out else None, container, label, due, owner)
        return ref

    def used(
        self,
        *,
        get: Iterable[str] | None = None,
        set: Mapping[str, object] | None = None,
        reached: object = None,
        space: Space | None = None,
    ) -> None:
        """Record that it was followed.

        Give `reached` if the lookup can arrive elsewhere than at the slot's occupant, and `space` if
        the lookup was made in a space that may not be the reference's own.
        """
        if out := _current:
            self._through(out, "use", reached, space, get=get, set=set)

    def skipped(self) -> None:
        """Record that it was checked and dropped, which is never a fault."""
        if out := _current:
            self._through(out, "use", None, None, outcome="skipped")

    def failed(self, *, space: Space | None = None) -> None:
        """Record that following it raised, and flush, since a crash may come next."""
        if out := _current:
            self._through(out, "use", None, space, outcome="failed", flush=True)

    def despawned(
        self,
        *,
        set: Mapping[str, object] | None = None,
        reached: object = None,
        space: Space | None = None,
        pending: bool = False,
        outcome: _Outcome | None = None,
    ) -> None:
        """Record that a life was ended through it. Call this in place of `Space.despawned`."""
        if out := _current:
            how = _given(pending=pending, outcome=outcome)
            self._through(out, "despawn", reached, space, **how, set=set, flush=outcome == "failed")

    def released(self) -> None:
        """Record that the game has finished with it. Call this after its last use."""
        if (out := _current) and self._held_in is out:
            out.write("release", ref=self._name)

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, Ref) else other)

    def __lt__(self, other: Any) -> bool:
        return bool(self.value < (other.value if isinstance(other, Ref) else other))

    def __hash__(self) -> int:
        return hash(self.value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __repr__(self) -> str:
        return f"Ref({self.value!r})"

    def __reduce__(self) -> tuple[object, ...]:
        # A saved game keeps the value but not the name, which means nothing in another recording.
        return Ref, (self.value, self._home, self._aim)

    def _target(self) -> object:
        return None if self._aim == "nothing" else _bare(self.value)

    def _store(
        self,
        out: _Recording,
        source: str | None,
        container: Container | None,
        label: str | None,
        due: int | None,
        owner: object,
    ) -> None:
        with _lock:
            self._name = f"r{next(out.numbers)}"
            self._held_in = out
        target: dict[str, Any] = {"from": source} if source else {"id": self._target()}
        entry: dict[str, Any] = {"in_": container, "owner": _bare(owner), "due": due, "label": label}
        follows = self._aim if self._aim in ("slot", "object") else None
        out.write("hold", ref=self._name, space=self._home, **target, **entry, follows=follows, depth=3)

    def _through(self, out: _Recording, kind: str, reached: object, space: Space | None, **rest: Any) -> None:
        reached = _bare(reached)
        if self._held_in is out:
            name: dict[str, Any] = {"ref" if kind == "use" else "via": self._name}
            out.write(kind, **name, space=space or self._home, id=reached, **rest, depth=3)
        # A reference that is older than the recording has no name in it, so it counts as its bare id.
        elif (id := self._target() if reached is None else reached) is not None:
            out.write(kind, space=space or self._home, id=id, **rest, depth=3)


class _Recording:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.folder = os.path.join(os.getcwd(), "")
        self.declared: set[bytes] = set()
        self.has_additions = False
        self.numbers = itertools.count(1)
        self.file = io.BufferedWriter(io.FileIO(os.fspath(path), "w", opener=_claim), 1 << 16)
        self.names = _Names()

    def write(self, kind: str, *, depth: int | None = 2, flush: bool = False, **fields: Any) -> None:
        """Write an event whose source place is `depth` frames up. Fields that are None are left out."""
        try:
            # Built outside the lock, because this runs the game's own `__str__`.
            line = _line(kind, {**fields, "at": self._place(depth + 1) if depth else None})
            places = [(key, fields.get(key)) for key in ("space", "in_")]
            rules = [_line("declare", {key: of, **of._rules}) for key, of in places if of and of._rules]
            declared = [of._rules for _, of in places if of]
            is_new = not self.has_additions and any(_is_addition(kind, given) for given in (fields, *declared))
            with _lock:
                if _current is self:
                    if is_new:
                        self._say_version_2()
                    # A rewind takes back the rules that were declared since its tick.
                    self._send(rules, line + b"".join(sorted(self.declared)) if kind == "rewind" else line, flush)
        except Exception as cause:
            _abandon(self, cause)

    def _say_version_2(self) -> None:
        """So that an older reader refuses the trace, and does not pass it unchecked."""
        self.has_additions = True
        if self.file.seekable():
            self.file.seek(len(b'{"ev":"trace","version":'))
            self.file.write(b"2")
            self.file.seek(0, os.SEEK_END)
        else:
            self.file.write(_line("trace", {"version": 2}))

    def _send(self, rules: list[bytes], line: bytes, flush: bool) -> None:
        # Rules are written where first needed, so a recording that starts late still has them.
        for rule in rules:
            if rule not in self.declared:
                self.declared.add(rule)
                self.file.write(rule)
        self.file.write(line)
        if flush:
            self.file.flush()

    def _place(self, depth: int) -> str | None:
        try:
            frame = sys._getframe(depth)
        except ValueError:  # Called straight from C, as a thread's target or an exit handler can be.
            return None
        path = frame.f_code.co_filename.removeprefix(self.folder).replace(os.sep, "/")
        return f"{path}:{frame.f_lineno}"


class _Names:
    """Names objects by identity. An address will not do, as Python gives it to the next object."""

    def __init__(self) -> None:
        self.numbers = itertools.count(1)
        # Each of these is by address.
        self.names: dict[int, str] = {}
        self.watched: dict[int, weakref.ref[object]] = {}
        self.kept: dict[int, object] = {}
        self.freeing = _Freeing()
        gc.callbacks.append(self._collecting)

    def of(self, thing: object) -> str:
        address = id(thing)
        for dying in self.freeing.rounds:
            if address in dying:
                return dying[address]
        with _lock:
            if address not in self.names:
                self.names[address] = f"{type(thing).__name__}#{next(self.numbers)}"
                try:
                    self.watched[address] = weakref.ref(thing, lambda _: self._forget(address))
                except TypeError:  # A list, a dict or a class with `__slots__` dies unseen, so keep its address taken.
                    self.kept[address] = thing
            return self.names[address]

    def sweep(self) -> None:
        """Let go of the kept objects that the game has dropped."""
        for address in list(self.kept) if hasattr(sys, "getrefcount") else ():
            # The two references are the table's and the argument.
            if sys.getrefcount(self.kept.get(address)) <= 2:
                self.freeing.rounds.append({})
                self._forget(address)
                self.kept.pop(address, None)
                del self.freeing.rounds[-1:]

    def close(self) -> None:
        with contextlib.suppress(ValueError):
            gc.callbacks.remove(self._collecting)
        self.watched.clear()
        self.kept.clear()

    def _forget(self, address: int) -> None:
        self.watched.pop(address, None)
        name = self.names.pop(address, "")
        if self.freeing.rounds:
            self.freeing.rounds[-1][address] = name

    def _collecting(self, phase: str, _: object) -> None:
        # The collector clears weak references before it runs finalisers.
        if phase == "start":
            self.freeing.rounds.append({})
        else:
            del self.freeing.rounds[-1:]


class _Freeing(threading.local):
    """The names of the objects that this thread is freeing, since their finalisers may still record.

    No other thread may see them, as it could be given the same address. A collection can begin within a sweep.
    """

    def __init__(self) -> None:
        self.rounds: list[dict[int, str]] = []


def _claim(path: str, flags: int) -> int:
    """Open a file to replace it, unless it is another process's trace."""
    taken = f"Another process records to {path}. Give each process a path of its own."
    if _repeats_parents_start(path):
        raise OSError(taken)
    descriptor = os.open(path, flags & ~os.O_TRUNC, 0o666)
    try:
        if stat.S_ISREG(os.fstat(descriptor).st_mode):
            if not _try_lock(descriptor):
                raise OSError(taken)
            os.ftruncate(descriptor, 0)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def _repeats_parents_start(path: str) -> bool:
    """Tell whether a multiprocessing worker is importing the game again. Its parent may have stopped by then."""
    if "multiprocessing" not in sys.modules:
        return False
    process = sys.modules["multiprocessing"].current_process()
    return getattr(process, "_inheriting", False) and os.path.isfile(path) and process.name not in os.fsdecode(path)


def _try_lock(descriptor: int) -> bool:
    try:
        import fcntl

        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except (ImportError, OSError):  # Windows and some file systems have no such locks.
        pass
    return True


def _abandon(recording: _Recording | None, cause: Exception) -> None:
    """End a recording that lost an event: a trace with a gap could show a fault that never happened."""
    global _error
    with _lock:
        if recording and _current is recording:
            _error = _show(cause)
            stop()


def _line(kind: str, fields: Mapping[str, object]) -> bytes:
    event = {key.rstrip("_"): _FORMS.get(key, _show)(value) for key, value in fields.items() if value is not None}
    text = _encode({"ev": kind, **event})
    return _SURROGATE.sub("\ufffd", text).encode() + b"\n"


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None and value is not False}


def _is_addition(kind: str, fields: Mapping[str, object]) -> bool:
    """Tell whether an event has anything that version 1 of the format lacks."""
    is_not_done = kind == "despawn" and "outcome" in fields
    return is_not_done or fields.get("follows") == "object" or not _ADDITIONS.isdisjoint(fields)


def _some(id: object) -> object:
    return "null" if id is None else id


def _bare(id: object) -> object:
    """Wherever an id is due, a reference stands for the one that it wraps."""
    return _bare(id.value) if isinstance(id, Ref) else id


def _identify(id: object) -> str:
    id = _some(_bare(id))
    kind: Any = type(id)
    prints_its_address = kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__
    if kind.__hash__ in (None, object.__hash__) or prints_its_address:
        # If the recording has just ended, the event is not written.
        return out.names.of(id) if (out := _current) else ""
    try:
        return _cut(str(id))
    except Exception:
        raise ValueError(f"An id of type {type(id).__name__} needs a working __str__.") from None


def _show(value: object) -> str:
    try:
        return _encode(value) if value is None or isinstance(value, bool) else _cut(str(value))
    except Exception:
        return "<unprintable>"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

_NEW_FLAGS = ("replaces", "resumes", "pending", "hold_live", "on_time", "unique", "every_tick")
_NEW_NUMBERS = ("to", "max_dead", "slot_bits", "gen_bits")
_ADDITIONS = frozenset(_NEW_FLAGS + _NEW_NUMBERS)

# How each field is written. Any other is written as text.
_FORMS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("id", "owner"), _identify),
    **dict.fromkeys(("version", "n", "due", "max_age", *_NEW_NUMBERS), int),
    **dict.fromkeys(("all", "once", "deliver", "pooled", *_NEW_FLAGS), bool),
    **dict.fromkeys(("space", "in_"), lambda named: _show(named._name)),
    "ok": all,  # It comes in a tuple, so that None is false, not absent.
    "ids": lambda ids: [_identify(id) for id in ids],
    "get": lambda names: [_show(name) for name in ([names] if isinstance(names, str) else names)],
    "set": lambda fields: {_show(name): _show(value) for name, value in fields.items()},
}
