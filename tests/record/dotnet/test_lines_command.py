"""The steps of a line trace, each way to start one, and each way in which one ends."""

import signal
import subprocess
from pathlib import Path

from running import TICKSCOPE
from stories import options_of
from test_lines_replay import LinesTest

HERE = Path(__file__).parent
CLASSIC = """\
using System;
using System.Collections.Generic;
struct Spot { public int X; }
static class Program
{
    static IEnumerable<int> Doubles(List<int> all)
    {
        foreach (var one in all) yield return one * 2;
    }
    static void Main()
    {
        var spots = new Dictionary<int, Spot>();
        foreach (var key in Doubles(new List<int> { 1, 2, 3 }))
        {
            spots[key] = new Spot { X = key + 1 };
            Console.WriteLine("spots[" + key + "].X=" + spots[key].X);
        }
    }
}
"""


class Steps(LinesTest):
    def test_statements_tests_and_calls(self):
        text = """\
            for (var i = 0; i < 2; i++)
            {
                if (IsOdd(i))
                {
                    Console.Error.Write(Console.ReadLine() + args[0]);
                }
            }
            static bool IsOdd(int number)
            {
                return number % 2 == 1;
            }
            """
        run = self.trace(text, "--", "!", input="hi\n")
        self.assertEqual(self.outline(), "call1 1 3 call8 10 return10 -1 3 call8 10 return10 +5 1 end1")
        self.assertEqual([step["out"] for step in self.events("step") if "out" in step], ["hi\nhi!"])
        self.assertTrue(run.stderr.startswith("hi!"), run.stderr)
        self.assertEqual({path.name for path in self.contents()}, {"Program.cs"})

    def test_variables_are_shown_only_in_scope_and_once_assigned(self):
        self.write("More.cs", "static class More { public static void Stop() => Environment.Exit(4); }")
        self.trace("int later;\n{ var inner = 1; }\nvar outer = 2;\nMore.Stop();\nlater = 3;", "More.cs")
        replay = self.replay()
        self.assertEqual(list(replay.cells[replay.stack[0]]), ["args", "outer"])
        self.assertEqual(self.outline(), "call2 2 3 4 call1 1 end1")
        self.assertEqual([source["path"] for source in self.events("source")], ["Program.cs", "More.cs"])

    def test_entity_events_stand_among_the_steps_unchanged(self):
        text = (HERE / "games/HomingMissiles.cs").read_text(encoding="utf-8")
        options = options_of({"": text})
        self.write("Program.cs", text)
        self.execute(TICKSCOPE, "record", *options.split(), "Program.cs")
        kinds = ("spawn", "despawn", "hold", "release", "use")
        alone = [self.events(kind) for kind in kinds]
        self.trace(text, options=options)
        self.assertEqual([self.events(kind) for kind in kinds], alone)
        entities = {own["entity"] for own in self.replay().objects.values() if "entity" in own}
        self.assertEqual(entities, {spawn["id"] for spawn in self.events("spawn")})

    def test_an_exception_that_a_task_catches_ends_its_frames(self):
        text = """\
            try { await Task.Run(() => { Thread.Sleep(50); int.Parse("x"); }); }
            catch (FormatException) { }
            await Task.Delay(5);
            var after = 1;
            """
        self.trace(text)
        replay = self.replay()
        self.assertEqual((len(replay.stack), replay.story("after"), self.events("notice")), (1, "after < 1", []))
        self.assertIn("throw1 unwind1", self.outline())

    def test_other_threads_are_left_out_with_a_notice(self):
        self.trace("var n = 1;\nvar other = new Thread(() => n = 2);\nother.Start();\nother.Join();\nvar seen = n;")
        self.assertEqual([notice["name"] for notice in self.events("notice")], ["not-recorded"])
        self.assertEqual(self.replay().story("seen"), "seen < n < ?")


class Starts(LinesTest):
    def test_dotnet_run(self):
        self.write_project()
        self.write("Program.cs", CLASSIC)
        self.assert_shows_what_it_prints(self.record("--lines", "dotnet", "run").stdout)

    def test_mono_and_an_optimised_build(self):
        self.write("Program.cs", CLASSIC)
        for optimise, runtime in (("-optimize-", "mono"), ("-optimize+", "dotnet")):
            self.compile(optimise, "Program.cs")
            self.assert_shows_what_it_prints(self.play("--lines", runtime, "Game.exe").stdout)

    def test_a_compile_error_is_shown_at_its_line(self):
        run = self.trace("var gold = 3;\ngold = silver;\n")
        self.assertEqual(run.returncode, 2)
        self.assertRegex(run.stderr, r"Program.cs\(2,8\): error CS0103.*\n +2 \| gold = silver;")
        self.assertEqual(self.outline(), "end2")
        self.assertIn("silver", self.events("step")[0]["text"])
        self.assertEqual(len(self.events("source")), 1)


class Endings(LinesTest):
    def test_an_unhandled_exception(self):
        run = self.trace('Fail();\nstatic void Fail() =>\n    throw new InvalidOperationException("no");')
        self.assertIn("Program.cs:line 3", run.stderr)
        self.assertEqual(self.outline(), "call1 1 call2 3 throw3 unwind3 throw1 end3")
        self.assertEqual(self.events("step")[-1]["text"], "InvalidOperationException: no")

    def test_the_limit_of_lines(self):
        run = self.trace("var sum = 0L;\nfor (var i = 0; i < 150_000; i++)\n    sum += i;\nConsole.Write(sum);")
        steps = self.events("step")
        self.assertEqual((run.stdout, steps[-1]["kind"], steps[-1]["text"]), ("11249925000", "limit", "lines"))
        self.assertEqual(sum(step["kind"] == "line" for step in steps), 200_000)

    def test_the_limits_of_size(self):
        text = """\
            var row = Enumerable.Repeat(new string('é', 300), 1500).ToArray();
            var rows = Enumerable.Repeat(row, 400).Select(Enumerable.ToList).ToList();
            Console.Write(rows.Count);
            """
        self.assertEqual(self.trace(text).stdout, "400")
        lines = (self.folder / "trace.jsonl").read_bytes().splitlines()
        self.assertLess(max(map(len, lines)), 1_000_000)
        self.assertLess(sum(map(len, lines)), 100_000_000)
        self.assertRegex(lines[-1], b'"kind":"limit".*"text":"size"')
        replay = self.replay(until=lambda step: step["at"] == "Program.cs:2")
        self.assertEqual((replay.find("row[…]")["text"], len(replay.find("row[999]")["text"])), ("500", 200))

    def test_a_stack_overflow_leaves_most_of_a_trace(self):
        self.trace("Down(0);\nstatic int Down(int depth) => Down(depth + 1) + 1;")
        self.assertGreater((self.folder / "trace.jsonl").read_text(encoding="utf-8").count('"kind":"call"'), 1000)

    def test_an_interrupt(self):
        self.write("Program.cs", 'Console.WriteLine("waiting");\nConsole.ReadLine();')
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [TICKSCOPE, "record", "--lines", "Program.cs"]
        with subprocess.Popen(command, cwd=self.folder, text=True, **pipes) as running:
            running.stdout.readline()
            running.send_signal(signal.SIGINT)
            running.wait(100)
        steps = self.events("step")
        self.assertEqual((steps[-1]["kind"], "".join(step.get("out", "") for step in steps)), ("end", "waiting\n"))
