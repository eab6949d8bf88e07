"""Tests of the Python recorder. Run them from the repository's root."""

from __future__ import annotations

import errno
import gc
import io
import json
import pickle
import re
import subprocess
import sys
import tempfile
import threading
import unittest
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import tickscope

HERE = Path(__file__).parent
POOL = tickscope.Space("pool", pooled=True)
SCENE = tickscope.Space("scene")
HITS = tickscope.Container("hits", once=True, deliver=True, max_age=2)
AIMS = tickscope.Container("aims")


@dataclass(frozen=True)
class Printed:
    show: Callable[[], object]

    def __str__(self) -> str:
        return str(self.show())


class Monster:
    pass


class Slotted:
    __slots__ = ("loot",)
    loot: object


class Hashed:
    def __hash__(self) -> int:
        return 1


class Mortal:
    def __init__(self, *, in_cycle: bool) -> None:
        self.cycle = self if in_cycle else None
        SCENE.spawned(self)

    def __del__(self) -> None:
        SCENE.despawned(self)


class SlottedMortal:
    __slots__ = ()

    def __del__(self) -> None:
        SCENE.despawned(self)


class SmallDisk(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > 60:
            raise OSError(errno.ENOSPC, "No space left")
        return super().write(data)


class RecorderTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(tickscope.stop)
        self.trace = Path(folder.name, "trace.jsonl")
        tickscope.tick(0)

    def text(self) -> str:
        return re.sub(r',"at":"[^"]*"', "", self.trace.read_text(encoding="utf-8"))

    def events(self) -> list[dict[str, Any]]:
        """Stop, and give what follows the header, without source places."""
        tickscope.stop()
        return [json.loads(line) for line in self.text().split("\n")[1:-1]]

    def test_writes_the_same_tour_as_the_other_recorders(self) -> None:
        tickscope.start(self.trace, "Tour")
        tickscope.log("Every call, and one fault of each kind")
        POOL.spawned(1, "Goblin", set={"hp": 100, "angry": True})
        hit = POOL.hold(1, HITS, "35 damage", due=2)
        aim = hit.copy(AIMS)
        seat = POOL.hold(1, follows_slot=True)
        hit.used(get=["hp", "angry"], set={"hp": 65})
        tickscope.tick()
        hit.used()
        hit.released()
        aim.failed(space=SCENE)
        aim.despawned(set={"hp": 0})
        aim.skipped()
        POOL.skipped(1)
        POOL.failed(1)
        POOL.despawned(1)
        POOL.spawned(1)
        seat.used()
        aim.used(reached=1)
        POOL.used(1, get="angry")
        POOL.hold_data("roar", HITS, owner=1)
        tickscope.tick(9)
        HITS.cleared_for(POOL, 1)
        AIMS.cleared()
        SCENE.spawned(2**64 - 1)
        SCENE.spawned(2**64 - 1)
        POOL.check("one leader", False, "two lead", [1, -2])
        SCENE.despawned_all()
        tickscope.stop()
        self.assertEqual(self.text(), (HERE.parent / "rust/tour.jsonl").read_text(encoding="utf-8"))

    def test_writes_the_same_additions_as_the_other_recorders(self) -> None:
        world = tickscope.Space("world", hold_live=True, max_dead=3, bits=(20, 12))
        turns = tickscope.Container("turns", on_time=True, unique=True, every_tick=True, max_dead=0)
        tickscope.start(self.trace, "Tour 2")
        tickscope.tick()
        world.spawned(1)
        turn = world.hold(1, turns, follows_object=True)
        world.despawned(1, pending=True)
        turn.despawned(outcome="skipped")
        world.despawned(1, outcome="failed")
        world.spawned(1, replaces=True)
        world.spawned(1, resumes=True)
        tickscope.rewind(1)
        tickscope.tick()
        tickscope.stop()
        self.assertEqual(self.text(), (HERE.parent / "rust/tour-2.jsonl").read_text(encoding="utf-8"))

    def test_takes_the_callers_place(self) -> None:
        tickscope.start(self.trace)
        line = sys._getframe().f_lineno
        SCENE.spawned(1)
        SCENE.hold(1).copy().used()
        tickscope.stop()
        places = re.findall(r'"at":"(.*)"', self.trace.read_text(encoding="utf-8"))
        self.assertEqual(places, [f"recorders/python/test_tickscope.py:{line + n}" for n in (1, 2, 2, 2)])

    def test_a_reference_stands_in_for_its_id_while_off(self) -> None:
        self.assertEqual({POOL.hold(7), POOL.hold(7).copy(), POOL.hold(8)}, {7, 8})
        self.assertEqual(POOL.hold_data("roar").value, "roar")
        self.assertEqual(min([(3, POOL.hold(8)), (3, POOL.hold(7))]), (3, 7))
        self.assertFalse(POOL.hold(None))

    def test_formats_nothing_while_off(self) -> None:
        show = mock.Mock()
        spy = Printed(show)
        POOL.spawned(spy, set={"spy": spy})
        POOL.hold(spy, owner=spy).copy().used(reached=spy)
        show.assert_not_called()

    def test_starts_mid_game(self) -> None:
        tickscope.start(self.trace)
        of_earlier_recording = POOL.hold(1, HITS)
        tickscope.stop()
        seat = POOL.hold(2, follows_slot=True)
        data = POOL.hold_data("roar")
        tickscope.tick(900)
        tickscope.start(self.trace)
        seat.copy(HITS)
        of_earlier_recording.used()
        of_earlier_recording.released()
        seat.despawned()
        data.used()
        expected = [
            {"ev": "tick", "n": 900},
            {"ev": "declare", "space": "pool", "pooled": True},
            {"ev": "declare", "in": "hits", "once": True, "deliver": True, "max_age": 2},
            {"ev": "hold", "ref": "r1", "space": "pool", "id": "2", "in": "hits", "follows": "slot"},
            {"ev": "use", "space": "pool", "id": "1"},
            {"ev": "despawn", "space": "pool", "id": "2"},
        ]
        self.assertEqual(self.events(), expected)

    def test_a_saved_reference_loads_as_its_bare_id(self) -> None:
        tickscope.start(self.trace)
        pickle.loads(pickle.dumps(SCENE.hold(4))).used()
        self.assertEqual(self.events()[1], {"ev": "use", "space": "scene", "id": "4"})

    def test_an_object_is_an_id_by_its_identity(self) -> None:
        tickscope.start(self.trace)
        first = [1]
        equal = [1]
        for monster in (first, equal, first):
            SCENE.used(monster)
        ids = [event["id"] for event in self.events()]
        self.assertEqual([ids.index(id) for id in ids], [0, 1, 0])

    def test_an_object_at_a_reused_address_has_an_id_of_its_own(self) -> None:
        for kind in (Monster, Slotted, Hashed, list, dict):
            with self.subTest(kind):
                tickscope.start(self.trace)
                for _ in range(50):
                    SCENE.spawned(kind())
                    tickscope.tick(0)
                self.assertEqual(len({event["id"] for event in self.events() if "id" in event}), 50)

    def test_an_object_keeps_its_id_from_tick_to_tick(self) -> None:
        tickscope.start(self.trace)
        pool = [Monster(), Slotted()]
        for _ in range(2):
            SCENE.check("pooled", True, ids=pool)
            tickscope.tick()
        self.assertEqual([event["ids"] for event in self.events() if "ids" in event], [["Monster#1", "Slotted#2"]] * 2)

    def test_an_object_is_freed_at_once_or_if_slotted_by_the_next_tick(self) -> None:
        ends: list[Callable[[], None]] = [tickscope.tick, tickscope.stop]
        for end in ends:
            tickscope.start(self.trace)
            outlives_the_recording = SCENE.hold(1)
            monster = Monster()
            slotted = Slotted()
            slotted.loot = Monster()
            watched = [weakref.ref(monster), weakref.ref(slotted.loot)]
            SCENE.check("alive", True, ids=[monster, slotted])
            del monster, slotted
            self.assertIsNone(watched[0]())
            end()
            self.assertIsNone(watched[1]())
            outlives_the_recording.released()

    def test_a_finaliser_despawns_the_id_that_was_spawned(self) -> None:
        tickscope.start(self.trace)
        for in_cycle in (False, True, True, False):
            Mortal(in_cycle=in_cycle)
            gc.collect()
        self.assertEqual([event["id"] for event in self.events()], [f"Mortal#{n}" for n in (1, 1, 2, 2, 3, 3, 4, 4)])

    def test_a_slotted_objects_finaliser_does_too(self) -> None:
        tickscope.start(self.trace)
        for _ in range(2):
            SCENE.spawned(SlottedMortal())
            tickscope.tick()
        ids = [event["id"] for event in self.events() if "id" in event]
        self.assertEqual(ids, [f"SlottedMortal#{n}" for n in (1, 1, 2, 2)])

    def test_a_reference_given_as_an_id_is_the_id_that_it_wraps(self) -> None:
        target = SCENE.hold(Monster())
        nobody = SCENE.hold(None)
        tickscope.start(self.trace)
        SCENE.spawned(target.value)
        SCENE.hold(target, owner=target)
        SCENE.hold(nobody, owner=nobody)
        expected = [
            {"ev": "hold", "ref": "r1", "space": "scene", "id": "Monster#1", "owner": "Monster#1"},
            {"ev": "hold", "ref": "r2", "space": "scene"},
        ]
        self.assertEqual(self.events()[1:], expected)

    def test_none_points_at_nothing_and_fails_a_check(self) -> None:
        tickscope.start(self.trace)
        nothing: Any = None
        SCENE.hold(nothing)
        SCENE.check("found", nothing)
        hold, check = self.events()
        self.assertEqual((hold, check["ok"]), ({"ev": "hold", "ref": "r1", "space": "scene"}, False))

    def test_escapes_text(self) -> None:
        tickscope.start(self.trace)
        tickscope.log('"\\\n\0\x1f 고블린 😀 \ud800 \udc00')
        tickscope.log("x" * 2_000_000)
        SCENE.used(1, set={'a"': float("nan"), "b": float("-inf"), "c": None})
        odd, long, use = self.events()
        self.assertEqual(odd["text"], '"\\\n\0\x1f 고블린 😀 \ufffd \ufffd')
        self.assertEqual(long["text"], "x" * 4096 + "…")
        self.assertEqual(use["set"], {'a"': "nan", "b": "-inf", "c": "null"})

    def test_flushes_at_a_tick_and_at_a_failure(self) -> None:
        flushes: list[Callable[[], None]] = [
            tickscope.tick,
            lambda: SCENE.failed(1),
            lambda: SCENE.hold(1).failed(),
            lambda: SCENE.check("c", False),
        ]
        for flush in flushes:
            tickscope.start(self.trace)
            tickscope.log("early")
            self.assertNotIn("early", self.text())
            flush()
            self.assertIn("early", self.text())

    def test_flushes_when_the_game_dies_of_an_exception(self) -> None:
        game = "import sys, tickscope; tickscope.start(sys.argv[1]); tickscope.log('last'); 1 / 0"
        run = subprocess.run([sys.executable, "-c", game, self.trace], cwd=HERE, capture_output=True, check=False)
        self.assertIn(b"ZeroDivisionError", run.stderr)
        self.assertEqual(self.events(), [{"ev": "log", "text": "last"}])

    def test_threads_write_whole_lines_and_distinct_names(self) -> None:
        def play() -> None:
            for _ in range(500):
                SCENE.hold(1)
                tickscope.tick()

        tickscope.start(self.trace)
        threads = [threading.Thread(target=play) for _ in range(8)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        events = self.events()
        numbers = range(1, 4001)
        self.assertEqual([event["n"] for event in events if "n" in event], list(numbers))
        self.assertCountEqual([event["ref"] for event in events if "ref" in event], [f"r{n}" for n in numbers])

    def test_an_unwritable_path_leaves_it_off(self) -> None:
        for path in (self.trace / "no-such-folder", "", "\0"):
            self.assertFalse(tickscope.start(path))
            POOL.hold(1).used()
            self.assertTrue(tickscope.error())
        self.assertTrue(tickscope.start(self.trace))
        self.assertIsNone(tickscope.error())

    def test_a_full_disk_ends_the_recording(self) -> None:
        writes: list[Callable[[], None]] = [tickscope.tick, tickscope.stop]
        for write in writes:
            with mock.patch("io.FileIO", return_value=SmallDisk()):
                self.assertTrue(tickscope.start(self.trace))
            POOL.hold(1).used()
            write()
            POOL.hold(2).used()
            self.assertFalse(tickscope.is_on())
            self.assertIn("No space left", str(tickscope.error()))

    def test_a_value_that_raises_or_records_is_harmless(self) -> None:
        tickscope.start(self.trace)
        SCENE.used(1, set={"a": Printed(lambda: 1 / 0), "b": Printed(lambda: tickscope.log("inside"))})
        log, use = self.events()
        self.assertEqual((log["text"], use["set"]), ("inside", {"a": "<unprintable>", "b": "None"}))

    def test_an_id_with_no_text_ends_the_recording(self) -> None:
        tickscope.start(self.trace)
        tickscope.log("kept")
        SCENE.spawned(Printed(lambda: 1 / 0))
        tickscope.log("lost")
        self.assertEqual(tickscope.error(), "An id of type Printed needs a working __str__.")
        self.assertEqual(self.events(), [{"ev": "log", "text": "kept"}])

    def test_an_argument_of_the_wrong_type_ends_the_recording(self) -> None:
        wrong: Any = "soon"
        calls: list[Callable[[], object]] = [
            lambda: SCENE.hold(1, wrong),
            lambda: SCENE.hold(1, due=wrong),
            lambda: SCENE.used(1, set=wrong),
            lambda: tickscope.tick(wrong),
        ]
        for call in calls:
            self.assertTrue(tickscope.start(self.trace))
            call()
            tickscope.tick()
            self.assertTrue(tickscope.error())
            self.assertEqual(self.events(), [])
            tickscope.tick(0)
