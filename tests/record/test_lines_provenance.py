"""Copies are followed, and never equality."""

import textwrap
from pathlib import Path

from python_lines import LinesTest

# Two zeros are one object to Python, so only the syntax can tell them apart.
ZEROS = "a = 0\nb = 1 - 1\n"
A = "a < 0"
B = "b < 1 - 1"
GOBLINS = Path(__file__).resolve().parents[2] / "scenarios/programs"


class Provenance(LinesTest):
    def check(self, code, expected):
        story = self.story(ZEROS + textwrap.dedent(code)).finished()
        self.assertNotIn("text", story.steps[-1])
        self.assertEqual({path: story.chain(story.cell(path)) for path in expected}, expected)
        return story

    def test_two_zeros_stay_apart(self):
        self.check("c = a\nc = b\nd = 0\ne = a + b", {"c": B, "d": "0", "e": "a + b of a, b"})

    def test_swaps_and_unpacking(self):
        code = """
            pair = a, b
            x, y = pair
            x, y = y, x
            first, *rest = [b, a, b]
        """
        self.check(code, {"x": f"y < 1 < {B}", "y": f"x < 0 < {A}", "first": B, "rest/0": A, "rest/1": B})

    def test_arguments_and_results(self):
        code = """
            def second(p, q=a, *more, key=None, **named):
                return q
            def same(v):
                return v
            x = second(a, same(b))
            y = second(b)
            z = second(q=b, p=a)
            w = second(*[a, b])
            both = [same(a), same(b)]
            pick = lambda u, v: v
            t = pick(a, b)
        """
        expected = {"x": f"return < q < return < v < {B}", "y": f"return < q < {A}", "z": f"return < q < {B}"}
        more = {"w": f"return < q < {B}", "both/0": f"return < v < {A}", "both/1": f"return < v < {B}"}
        self.check(code, {**expected, **more, "t": f"return < v < {B}"})

    def test_a_default_that_can_change_is_made_once_at_its_def(self):
        code = """
            def same(function):
                return function
            class Dog:
                def __init__(self, tricks=[], legs=4):
                    self.tricks, self.legs = tricks, legs
                @staticmethod
                def pack(*, dogs={}):
                    return dogs
            @same
            def keep(kept=[b]):
                return kept
            rex, fido = Dog(), Dog()
            x = Dog.pack()
            y = keep()
        """
        expected = {"rex/tricks": "tricks < tricks < []", "fido/legs": "legs < 4", "y/0": B}
        self.check(code, {**expected, "x": "return < dogs < dogs < {}", "y": "return < kept < kept < [b] of b"})

    def test_fields_and_constructors(self):
        code = """
            from collections import namedtuple
            from dataclasses import dataclass
            Pair = namedtuple("Pair", "left right")
            @dataclass(frozen=True)
            class Point:
                x: int
                y: int
            class Base:
                shared = b
                def __init__(self, v):
                    self.__v = v
                @property
                def v(self):
                    return self.__v
            class Cell(Base):
                def __init__(self, u):
                    super().__init__(u)
            pair = Pair(a, right=b)
            point = Point(y=a, x=b)
            cell = Cell(pair[1])
            got = cell.v
            static = cell.shared
        """
        expected = {"pair/left": A, "point/x": B, "point/y": A, "cell": "Cell(pair[1]) of right"}
        more = {"got": f"return < _Base__v < v < u < right < {B}", "static": f"shared < shared < {B}"}
        self.check(code, expected | more)

    def test_loops(self):
        code = """
            row = [a, b]
            named = {"p": b, "q": a}
            def each():
                yield a
                yield b
            for x in row: pass
            for i, y in enumerate(row):
                pass
            for key, z in named.items():
                pass
            for u, v in zip(each(), named.values()):
                pass
            for w in reversed(row):
                pass
            taken = list(each())
        """
        expected = {"x": f"1 < {B}", "y": f"1 < {B}", "i": "enumerate(row) of row", "z": f"'q' < {A}"}
        more = {"u": f"return < {B}", "v": f"'q' < {A}", "w": f"0 < {A}", "taken/0": f"return < {A}"}
        self.check(code, expected | more)

    def test_methods_of_collections(self):
        code = """
            from collections import deque
            row = []
            row.append(a)
            row.extend([b, a])
            last, before = row.pop(), row.pop()
            queue = deque([a, b])
            queue.popleft()
            head = queue.popleft()
            table = {}
            table.setdefault("k", []).append(b)
            table["j"] = a
            found, missing = table.get("j", b), table.get("x", b)
            bag = set()
            bag.add(b)
        """
        expected = {"last": f"2 < {A}", "before": f"1 < {B}", "head": f"0 < 1 < {B}", "table/'k'/0": B}
        self.check(code, {**expected, "found": f"'j' < {A}", "missing": B, "bag/1": B})

    def test_shifted_elements_are_moved_and_swapped_ones_are_not(self):
        code = "row = [a, a]\nrow.insert(0, b)\npair = [a, b]\npair[0], pair[1] = pair[1], pair[0]"
        story = self.check(code, {"row/0": B, "row/1": f"0 < {A}", "row/2": f"1 < {A}", "pair/0": f"1 < {B}"})
        moved = [story.cell(path).get("moved", False) for path in ("row/0", "row/1", "row/2", "pair/0")]
        self.assertEqual(moved, [False, True, True, False])

    def test_copies_of_collections(self):
        code = """
            row = [5, a, b]
            whole, tail, ordered, again = list(row), row[2:], sorted(row), row.copy()
            row.sort()
        """
        expected = {"whole/1": f"1 < {A}", "tail/0": f"2 < {B}", "again/2": f"2 < {B}"}
        self.check(code, {**expected, "ordered/0": f"1 < {A}", "ordered/1": f"2 < {B}", "row/1": f"2 < {B}"})

    def test_comprehensions(self):
        code = """
            row = [a, 7, b]
            def same(v):
                return v
            zeros = [x for x in row if x < 1]
            called = [same(x) for x in row]
            named = {i: x for i, x in enumerate(row)}
            doubled = [x * 2 for x in row]
            packed = tuple(x for x in row)
        """
        expected = {"zeros/0": f"0 < {A}", "zeros/1": f"2 < {B}", "called/2": f"return < v < 2 < {B}"}
        self.check(code, {**expected, "named/2": f"2 < {B}", "doubled/1": "x * 2 of 1", "packed/2": f"2 < {B}"})

    def test_branches(self):
        code = "x = a or b\ny = a and b\nz = a if a > b else b\nif (w := b) == 0:\n    pass"
        self.check(code, {"x": B, "y": A, "z": B, "w": B})

    def test_closures_globals_and_coroutines(self):
        code = """
            import asyncio
            def keep(v):
                def get():
                    return v
                return get
            def put(u):
                global g
                g = u
            async def same(v):
                await asyncio.sleep(0)
                return v
            async def main():
                put(await same(b))
            first, second = keep(a), keep(b)
            x = first()
            asyncio.run(main())
        """
        self.check(code, {"x": f"return < v < v < {A}", "g": f"u < return < v < {B}"})

    def test_what_cannot_be_told_is_no_copy(self):
        code = """
            import operator, random
            row = [a, b]
            x = row[random.randrange(2)]
            y = a if random.random() < 0.5 else b
            z = operator.pos(a)
        """
        self.check(code, {"x": "?", "y": "a if random.random() < 0.5 else b of a, b", "z": "operator.pos(a) of a"})

    def test_a_handle_leads_back_to_where_its_id_was_made(self):
        story = self.story((GOBLINS / "goblin_fixed.py").read_text(encoding="utf-8")).finished()
        (handle,) = [write for write in story.writes.values() if write["name"] == "handle"]
        self.assertEqual(story.chain(handle), "target < return < Handle(id, self.generations[id.slot]) of id, 0")
        inside = story.cells[handle["to"]]["id"]
        self.assertEqual(story.chain(inside), "id < target < a < return < EntityId(slot) of slot")
