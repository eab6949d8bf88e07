using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

static class Tests
{
    internal static readonly string Trace = Path.GetTempFileName();

    static readonly Tickscope.Space Pool = new("pool", pooled: true), Scene = new("scene");
    static readonly Tickscope.Container Hits = new("hits", once: true, deliver: true, maxAge: 2), Aims = new("aims");

    public static void WritesTheSameTourAsTheOtherRecorders()
    {
        Tickscope.Start(Trace, "Tour");
        Tickscope.Log("Every call, and one fault of each kind");
        Pool.Spawned(1, "Goblin", Tickscope.Set("hp", 100).Set("angry", true));
        var hit = Pool.Hold(1, Hits, "35 damage", due: 2);
        var aim = hit.Copy(Aims);
        var seat = Pool.Hold(1, followsSlot: true);
        hit.Used(Tickscope.Get("hp").Get("angry").Set("hp", 65));
        Tickscope.Tick();
        hit.Used();
        hit.Released();
        aim.Failed(Scene);
        aim.Despawned(Tickscope.Set("hp", 0));
        aim.Skipped();
        Pool.Skipped(1);
        Pool.Failed(1);
        Pool.Despawned(1);
        Pool.Spawned(1);
        seat.Used();
        aim.Used(reached: 1);
        Pool.Used(1, Tickscope.Get("angry"));
        Pool.HoldData("roar", Hits, owner: 1);
        Tickscope.Tick(9);
        Hits.ClearedFor(Pool, 1);
        Aims.Cleared();
        Scene.Spawned(ulong.MaxValue);
        Scene.Spawned(ulong.MaxValue);
        Pool.Check("one leader", false, "two lead", new List<int> { 1, -2 });
        Scene.DespawnedAll();
        Tickscope.Stop();
        Same(File.ReadAllLines("recorders/rust/tour.jsonl"), Lines());
    }

    public static void WritesTheSameAdditionsAsTheOtherRecorders()
    {
        var world = new Tickscope.Space("world", holdLive: true, maxDead: 3, bits: (20, 12));
        var turns = new Tickscope.Container("turns", onTime: true, unique: true, everyTick: true, maxDead: 0);
        Tickscope.Start(Trace, "Tour 2");
        Tickscope.Tick();
        world.Spawned(1);
        var turn = world.HoldObject(1, turns);
        world.DespawnTried(1, Tickscope.Attempt.Pending);
        turn.DespawnTried(Tickscope.Attempt.Skipped);
        world.DespawnTried(1, Tickscope.Attempt.Failed);
        world.Replaced(1);
        world.Resumed(1);
        Tickscope.Rewind(1);
        Tickscope.Tick();
        Tickscope.Stop();
        Same(File.ReadAllLines("recorders/rust/tour-2.jsonl"), Lines());
    }

    public static void TakesTheCallersPlace()
    {
        Tickscope.Start(Trace);
        int line = Here(); Scene.Hold(1).Copy().Used();
        Tickscope.Stop();
        string place = $",\"at\":\"recorders/csharp/tests/Tests.cs:{line}\"}}";
        Same(3, File.ReadAllLines(Trace).Count(text => text.EndsWith(place, StringComparison.Ordinal)));
    }

    public static void AReferenceStandsInForItsIdWhileOff()
    {
        var targets = new HashSet<Tickscope.Ref<int>> { Pool.Hold(7), Pool.Hold(7).Copy(), Pool.Hold(8) };
        Same("7 8", string.Join(" ", targets));
        Same(true, Pool.Hold(7) == Pool.Hold(7) && Pool.Hold(7) != Pool.Hold(8));
        Same(7, new[] { (3, Pool.Hold(8)), (3, Pool.Hold(7)) }.Min().Item2.Value);
        Same("roar", Pool.HoldData("roar").Value);
    }

    public static void FormatsAndAllocatesNothingWhileOff()
    {
        int calls = 0;
        var spy = new Printed(() => $"{calls++}");
        Pool.Spawned(spy, fields: Tickscope.Set("spy", spy));
        FiveEvents(0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int id = 0; id < 100; id++) { FiveEvents(id); Tickscope.Tick(id); }
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Same(0L, allocated);
        Same(0, calls);
    }

    public static void StartsMidGame()
    {
        Tickscope.Start(Trace);
        var ofEarlierRecording = Pool.Hold(1, Hits);
        Tickscope.Stop();
        var seat = Pool.Hold(2, followsSlot: true);
        var data = Pool.HoldData("roar");
        Tickscope.Tick(900);
        Tickscope.Start(Trace);
        seat.Copy(Hits);
        ofEarlierRecording.Used();
        ofEarlierRecording.Released();
        seat.Despawned();
        data.Used();
        Expect(
            "{'ev':'tick','n':900}",
            "{'ev':'declare','space':'pool','pooled':true}",
            "{'ev':'declare','in':'hits','once':true,'deliver':true,'max_age':2}",
            "{'ev':'hold','ref':'r1','space':'pool','id':'2','in':'hits','follows':'slot'}",
            "{'ev':'use','space':'pool','id':'1'}",
            "{'ev':'despawn','space':'pool','id':'2'}");
    }

    public static void AnObjectIsAnIdByItsIdentity()
    {
        Tickscope.Start(Trace);
        Version first = new(1, 0), equal = new(1, 0);
        foreach (Version id in new[] { first, equal, first }) Scene.Used(id);
        Expect(
            "{'ev':'use','space':'scene','id':'Version#1'}",
            "{'ev':'use','space':'scene','id':'Version#2'}",
            "{'ev':'use','space':'scene','id':'Version#1'}");
    }

    public static void NullAndUnassignedReferencesPointAtNothing()
    {
        Tickscope.Start(Trace);
        Tickscope.Ref<int> unassigned = default;
        unassigned.Used();
        unassigned.Despawned();
        unassigned.Released();
        Scene.Hold<object?>(null);
        Expect("{'ev':'hold','ref':'r1','space':'scene'}");
    }

    public static void AReferenceIsNullWhenItsValueIs()
    {
        var destroyed = new EngineObject { Destroyed = true };
        SameAsNull(true, default(Tickscope.Ref<Version>));
        SameAsNull(true, default(Tickscope.Ref<int>));
        SameAsNull(true, Scene.Hold<Version?>(null));
        SameAsNull(true, Scene.Hold<int?>(null));
        SameAsNull(true, Scene.Hold(destroyed));
        SameAsNull(false, Scene.Hold(new EngineObject()));
        SameAsNull(false, Scene.Hold(0));
        SameAsNull(false, Scene.Hold(new Careless()));
        // An interface and object have no == of their own, so the game saw a destroyed object there.
        SameAsNull(false, Scene.Hold<ITarget>(destroyed));
        SameAsNull(false, Scene.Hold<object>(destroyed));
        Same(true, Scene.Hold(destroyed) == default && default == Scene.Hold(destroyed));
        Same(false, Scene.Hold(destroyed) == Scene.Hold(new EngineObject { Destroyed = true }));
    }

    public static void ANullableReferenceIsNullOnlyWhenEmpty()
    {
        foreach (bool held in new[] { true, false })
        {
            Tickscope.Ref<Version?>? target = held ? Scene.Hold<Version?>(null) : null;
            Tickscope.Ref<int>? seat = held ? Scene.Hold(7) : null;
            Same(held, target != null);
            Same(held, seat != default);
            Same(held, seat == Scene.Hold(7));
            Same(held, Scene.Hold(7) == seat);
        }
        Same(true, Scene.Hold(0) == default && Scene.Hold(7) != default);
    }

    public static void AReferenceEqualsItsBareValue()
    {
        var enemy = new EngineObject();
        Same(true, Scene.Hold(enemy).Equals(enemy) && Scene.Hold(7).Equals(7));
        Same(false, Scene.Hold(enemy).Equals(new EngineObject()) || Scene.Hold(7).Equals("7"));
    }

    public static void AReferenceGivenAsAnIdIsTheIdThatItWraps()
    {
        var first = Scene.Hold(new EngineObject());
        var second = Scene.Hold(new EngineObject());
        Tickscope.Start(Trace);
        Scene.Spawned(first.Value);
        Scene.Spawned(second);
        Scene.Hold(first, owner: second).Used(reached: second);
        Aims.ClearedFor(Scene, second);
        Scene.Check("c", true, ids: new[] { first, second });
        Scene.Hold(default(Tickscope.Ref<int>), owner: default(Tickscope.Ref<Version>));
        Expect(
            "{'ev':'spawn','space':'scene','id':'EngineObject#1'}",
            "{'ev':'spawn','space':'scene','id':'EngineObject#2'}",
            "{'ev':'hold','ref':'r1','space':'scene','id':'EngineObject#1','owner':'EngineObject#2'}",
            "{'ev':'use','ref':'r1','space':'scene','id':'EngineObject#2'}",
            "{'ev':'release','space':'scene','in':'aims','owner':'EngineObject#2'}",
            "{'ev':'check','space':'scene','name':'c','ok':true,'ids':['EngineObject#1','EngineObject#2']}",
            "{'ev':'hold','ref':'r2','space':'scene'}");
    }

    public static void EscapesText()
    {
        Tickscope.Start(Trace);
        Tickscope.Log("\"\\\n\0\u001f 고블린 😀 \ud800 \udc00");
        Tickscope.Log(new string('x', 2_000_000));
        Scene.Used(1, Tickscope.Set("a\"", double.NaN).Set("b", float.NegativeInfinity).Set<object?>("c", null));
        Expect(
            @"{'ev':'log','text':'\'\\\u000a\u0000\u001f 고블린 😀 " + "\ufffd \ufffd'}",
            "{'ev':'log','text':'" + new string('x', 4096) + "…'}",
            @"{'ev':'use','space':'scene','id':'1','set':{'a\'':'NaN','b':'-Infinity','c':'null'}}");
    }

    public static void IgnoresTheCulture()
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NegativeSign = "−";
        CultureInfo.CurrentCulture = culture;
        Same("−1,5", $"{-1.5}");
        Tickscope.Start(Trace);
        Tickscope.Tick(-3);
        Scene.Spawned(-4, fields: Tickscope.Set("x", -1.5f));
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Expect("{'ev':'tick','n':-3}", "{'ev':'spawn','space':'scene','id':'-4','set':{'x':'-1.5'}}");
    }

    public static void FlushesAtATickAndAtAFailure()
    {
        var flushes = new Action[]
        {
            () => Tickscope.Tick(), () => Scene.Failed(1), () => Scene.Hold(1).Failed(), () => Scene.Check("c", false),
        };
        foreach (Action flush in flushes)
        {
            Tickscope.Start(Trace);
            Tickscope.Log("early");
            Same(false, Lines().Any(line => line.Contains("early")));
            flush();
            Same(true, Lines().Any(line => line.Contains("early")));
        }
    }

    public static void ThreadsWriteWholeLinesAndDistinctNames()
    {
        Tickscope.Start(Trace);
        var threads = Enumerable.Range(0, 8).Select(_ => new Thread(() =>
        {
            for (int i = 0; i < 500; i++) { Scene.Hold(1); Tickscope.Tick(); }
        })).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        Tickscope.Stop();
        var numbers = Enumerable.Range(1, 4000);
        var lines = Lines().Skip(1).ToLookup(line => line.Contains("tick"));
        Same(numbers.Select(n => $"{{\"ev\":\"tick\",\"n\":{n}}}"), lines[true]);
        var holds = numbers.Select(n => $"{{\"ev\":\"hold\",\"ref\":\"r{n}\",\"space\":\"scene\",\"id\":\"1\"}}");
        Same(holds.OrderBy(line => line), lines[false].OrderBy(line => line));
    }

    public static void AnUnwritablePathLeavesItOff()
    {
        foreach (string path in new[] { Path.Combine(Trace, "under-a-file"), "", "\0", null! })
        {
            Same(false, Tickscope.Start(path));
            FiveEvents(1);
            Same(true, Tickscope.Error != null);
        }
        Same(true, Tickscope.Start(Trace) && Tickscope.Error is null);
    }

    public static void AFullDiskEndsTheRecording()
    {
        foreach (Action write in new Action[] { () => Tickscope.Tick(), Tickscope.Stop })
        {
            Same(true, Tickscope.StartOn(() => new MemoryStream(new byte[100]), null));
            FiveEvents(1);
            write();
            FiveEvents(2);
            Same(true, !Tickscope.IsOn && Tickscope.Error != null);
        }
    }

    public static void AValueThatThrowsOrRecordsIsHarmless()
    {
        Tickscope.Start(Trace);
        var records = new Printed(() => { Tickscope.Log("inside"); return "fine"; });
        Scene.Used(1, Tickscope.Set("a", new Printed(() => throw new IOException())).Set("b", records));
        Expect(
            "{'ev':'log','text':'inside'}",
            "{'ev':'use','space':'scene','id':'1','set':{'a':'<unprintable>','b':'fine'}}");
    }

    public static void AnIdWithNoTextEndsTheRecording()
    {
        foreach (object id in new object[] { new Printed(() => throw new IOException()), default(Mute) })
        {
            Tickscope.Start(Trace);
            Tickscope.Log("kept");
            Scene.Spawned(id);
            Tickscope.Log("lost");
            Same($"An id of type {id.GetType().Name} needs a working ToString.", Tickscope.Error);
            Expect("{'ev':'log','text':'kept'}");
        }
    }

    public static void UnityHooksCloseTheFileAndResetTheClock()
    {
        Tickscope.Tick(900);
        Tickscope.EnterPlayMode();
        var ends = new Action[]
        {
            UnityEngine.Application.Quit, UnityEditor.AssemblyReloadEvents.Reload, Tickscope.EnterPlayMode,
        };
        foreach (Action end in ends)
        {
            Tickscope.Start(Trace);
            Tickscope.Log("last");
            end();
            Same(false, Tickscope.IsOn);
            Expect("{'ev':'log','text':'last'}");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void FiveEvents(int id)
    {
        Pool.Spawned(id, "Goblin", Tickscope.Set("hp", id));
        var hit = Pool.Hold(id, Hits, due: id);
        hit.Used(Tickscope.Get("hp").Set("hp", id));
        hit.Released();
        Pool.Despawned(id);
    }

    static void SameAsNull<T>(bool expected, Tickscope.Ref<T> target)
    {
        bool[] forms = { target == null, null == target, !(target != null), !(null != target), target.Equals(null) };
        Same(string.Join(" ", forms.Select(_ => expected)), string.Join(" ", forms));
    }

    static int Here([CallerLineNumber] int line = 0) => line;

    // The trace so far, without source places.
    static string[] Lines()
    {
        using var file = new FileStream(Trace, FileMode.Open, FileAccess.Read, FileShare.ReadWrite);
        using var reader = new StreamReader(file, new UTF8Encoding(false, true), false);
        return Regex.Replace(reader.ReadToEnd(), ",\"at\":\"[^\"]*\"", "").TrimEnd('\n').Split('\n');
    }

    // Stops, and compares what follows the header. Single quotes stand for double ones.
    static void Expect(params string[] lines)
    {
        Tickscope.Stop();
        Same(lines.Select(line => line.Replace('\'', '"')), Lines().Skip(1));
    }

    static void Same(IEnumerable<string> expected, IEnumerable<string> actual) =>
        Same(string.Join("\n", expected), string.Join("\n", actual));

    static void Same(IComparable expected, IComparable? actual)
    {
        if (!expected.Equals(actual)) throw new InvalidOperationException($"expected\n{expected}\nbut got\n{actual}");
    }

    struct Mute { }

    interface ITarget { }

    // Equals null once it is destroyed, as a UnityEngine.Object does.
    sealed class EngineObject : ITarget
    {
        public bool Destroyed;

        public override bool Equals(object? obj) => obj is null ? Destroyed : ReferenceEquals(this, obj);
        public override int GetHashCode() => 0;
    }

    sealed class Careless
    {
        public override bool Equals(object? obj) => obj!.GetType() == GetType();
        public override int GetHashCode() => 0;
    }

    readonly struct Printed
    {
        readonly Func<string> print;

        public Printed(Func<string> print) => this.print = print;

        public override string ToString() => print();
    }
}
