"""Which write each value is a copy of, or was made from."""

from pathlib import Path

from test_lines_replay import LinesTest

SCENARIOS = Path(__file__).parents[3] / "scenarios/programs"


class Provenance(LinesTest):
    def assert_stories(self, text, stories):
        self.trace(text)
        replay = self.replay()
        self.assertEqual({path: replay.story(path) for path in stories}, stories)
        return replay

    def test_copies_are_followed_and_equal_values_are_not(self):
        text = """\
            var a = 0;
            var b = 1 - 1;
            var c = Same(b);
            var box = new Box { Held = a };
            var pair = new Pair(c, a + b);
            var other = pair with { Left = a };
            var (left, right) = pair;
            var letter = 'x';
            int code = letter;
            var biggest = Math.Max(a, b);
            static int Same(int given) => given;
            class Box { public int Held { get; set; } }
            record struct Pair(int Left, int Right);
            """
        stories = {
            "c": "c < return < given < b < 1 - 1",
            "box.Held": "Held < a < 0",
            "left": "left < Left < c < return < given < b < 1 - 1",
            "right": "right < Right < a + b",
            "other": "other < pair with { Left = a }",
            "other.Right": "Right < Right < a + b",
            "code": "code < letter",
            "biggest": "biggest < Math.Max(a, b)",
            "args": "args < ?",
        }
        replay = self.assert_stories(text, stories)
        self.assertEqual([replay.sources(path) for path in ("right", "biggest")], [["a", "b"], ["a", "b"]])

    def test_elements_are_followed_through_collections(self):
        text = """\
            int a = 0, b = 1 - 1, c = 5;
            List<int> list = [a, b, c];
            list.RemoveAt(0);
            var queue = new Queue<int>(list);
            var first = queue.Dequeue();
            var stack = new Stack<int>();
            foreach (var item in list) stack.Push(item);
            var top = stack.Pop();
            var map = new Dictionary<string, int> { ["a"] = a, ["b"] = b };
            map.TryGetValue("b", out var found);
            int[] all = [a, b, c];
            var big = all.Where(item => item > 0).ToList();
            var small = all.Where(item => item == 0).ToList();
            Array.Sort(all);
            """
        stories = {
            "list[0]": "0 < 1 < b < 1 - 1",
            "first": "first < 0 < 0 < 1 < b < 1 - 1",
            "top": "top < 1 < item < 1 < 2 < c < 5",
            "found": 'found < "b" < b < 1 - 1',
            "big[0]": "0 < 2 < c < 5",
            "small[0]": "0 < ?",
            "all[0]": "0 < ?",
        }
        replay = self.assert_stories(text, stories)
        self.assertEqual([write.get("moved") for write in replay.chain(replay.find("list[0]"))], [True, None, None])

    def test_values_cross_closures_iterators_and_tasks(self):
        text = """\
            var seed = 2 + 2;
            Func<int> read = () => seed;
            var captured = read();
            var yielded = 0;
            foreach (var item in Once(seed)) yielded = item;
            var awaited = await Later(7);
            static IEnumerable<int> Once(int only) { yield return only; }
            static async Task<int> Later(int kept) { await Task.Yield(); return kept; }
            """
        stories = {
            "captured": "captured < return < seed < seed < 2 + 2",
            "yielded": "yielded < item < return < only < seed < 2 + 2",
            "awaited": "awaited < return < kept < 7",
        }
        self.assert_stories(text, stories)

    def test_the_hit_on_the_wrong_goblin(self):
        run = self.trace((SCENARIOS / "Goblin.cs").read_text(encoding="utf-8"))
        self.assertIn("Goblin-B has 65 HP", run.stdout)
        replay = self.replay(until=lambda step: step.get("fn") == "EntityRegistry.Get")
        self.assertEqual(
            replay.story("id"), "id < Target < id < first < return < return < id < new EntityId(free.Pop())"
        )

    def test_the_handle_that_drops_the_hit(self):
        run = self.trace((SCENARIOS / "GoblinFixed.cs").read_text(encoding="utf-8"))
        self.assertIn("Goblin-B has 100 HP", run.stdout)
        replay = self.replay(until=lambda step: step.get("fn") == "EntityRegistry.Resolve")
        self.assertEqual(replay.story("handle"), "handle < Target < target < return < new(id, generations[id.Slot])")
        self.assertEqual(replay.sources("handle"), ["id", "0"])
        self.assertRegex(replay.story("handle.Id"), r"^(Id < ){4}id < id < first .* new EntityId\(free.Pop\(\)\)$")
