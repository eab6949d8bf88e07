// Records a game's entities and references as a Tickscope trace. Copy this file into the project.
// It needs C# 9 and .NET Standard 2.1, and generates no code at run time. Licence: MIT OR Apache-2.0.
#nullable enable

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;

/// <summary>
/// The recorder. Every member may be called from any thread, recording or not, and recording never throws.
/// Its types are nested because Unity has a Space of its own and Godot a Container.
/// </summary>
public static class Tickscope
{
    // Keeps an event far below the size at which a trace is refused.
    const int LongestText = 4096;

    static readonly object Gate = new object();
    static volatile Recording? current;
    static long clock;

    /// <summary>Whether events are being written. Test it before building a costly label.</summary>
    public static bool IsOn => current != null;

    /// <summary>Why the last recording could not start, or ended by itself.</summary>
    public static string? Error { get; private set; }

    /// <summary>Ends any recording and begins one that replaces the file. If false, see Error.</summary>
    public static bool Start(string path, string? title = null) =>
        StartOn(() => new FileStream(path, FileMode.Create, System.IO.FileAccess.Write, FileShare.Read, 1), title);

    /// <summary>Writes what is buffered and closes the file.</summary>
    public static void Stop()
    {
        lock (Gate)
        {
            Recording? ending = current;
            current = null;
            try { ending?.Dispose(); }
            catch (Exception cause) { Error ??= Explain(cause); }
        }
    }

    /// <summary>Sets the clock to n, or one on, and flushes. Call it while off too, to keep the clock.</summary>
    public static void Tick(long? n = null)
    {
        lock (Gate)
        {
            clock = n ?? unchecked(clock + 1);
            Begin("tick")?.Number("n", clock).Write(flush: true);
        }
    }

    /// <summary>The game has rolled back to just after its Tick with this number. Sets the clock to that.</summary>
    public static void Rewind(long to, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        lock (Gate)
        {
            clock = to;
            Begin("rewind")?.Number("to", to).New().At(file, line).Write(repeatRules: true);
        }
    }

    /// <summary>Adds a line to the trace's log.</summary>
    public static void Log(string text, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
        Begin("log")?.Text("text", text ?? "").At(file, line).Write();

    /// <summary>Begins a list of fields with one that was read.</summary>
    public static Fields Get(string field) => default(Fields).Get(field);

    /// <summary>Begins a list of fields with one that was written.</summary>
    public static Fields Set<T>(string field, T value) => default(Fields).Set(field, value);

    /// <summary>
    /// A family of ids, such as one pool or one world. An instance of a class is an id by its identity.
    /// A number, a string or a struct is one by its text, in which "3v1" is slot 3, generation 1.
    /// </summary>
    public sealed class Space
    {
        internal readonly string Name;
        internal readonly string? Rules;
        internal readonly bool HasAdditions;

        /// <summary>
        /// Names a space and its rules. An object keeps its fields from life to life (pooled), is never stored
        /// once it is dead (holdLive), and is referred to for no more than maxDead ticks after that. An integer
        /// id has bits for its slot, and above those, for its generation.
        /// </summary>
        public Space(string name, bool pooled = false, bool holdLive = false, uint? maxDead = null,
            (uint Slot, uint Generation)? bits = null)
        {
            Name = name ?? "";
            string additions = Rule("hold_live", holdLive) + Rule("max_dead", maxDead)
                + Rule("slot_bits", bits?.Slot) + Rule("gen_bits", bits?.Generation);
            HasAdditions = additions.Length > 0;
            Rules = Declaration("space", Name, Rule("pooled", pooled) + additions);
        }

        /// <summary>A life began.</summary>
        public void Spawned<T>(T id, string? label = null, Fields fields = default,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("spawn")?.In(this).Id("id", id).Text("label", label).Writes(fields).At(file, line).Write();

        /// <summary>A life ended. The fields are those that were reset for the next one.</summary>
        public void Despawned<T>(T id, Fields fields = default,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("despawn")?.In(this).Id("id", id).Writes(fields).At(file, line).Write();

        /// <summary>A life began, and the slot's occupant ended there on purpose.</summary>
        public void Replaced<T>(T id, string? label = null, Fields fields = default,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("spawn")?.In(this).Id("id", id).Json("replaces", "true").New().Text("label", label).Writes(fields)
                .At(file, line).Write();

        /// <summary>The last life with this id goes on, as after a reload.</summary>
        public void Resumed<T>(T id, Fields fields = default,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("spawn")?.In(this).Id("id", id).Json("resumes", "true").New().Writes(fields).At(file, line).Write();

        /// <summary>A despawn did not end the life, or not yet.</summary>
        public void DespawnTried<T>(T id, Attempt attempt,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("despawn")?.In(this).Id("id", id).Tried(attempt).At(file, line).Write(attempt == Attempt.Failed);

        /// <summary>Every life in the space ended, as on a scene reload.</summary>
        public void DespawnedAll([CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("despawn")?.In(this).Json("all", "true").At(file, line).Write();

        /// <summary>An entity was reached by a bare id.</summary>
        public void Used<T>(T id, Fields fields = default,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("use")?.In(this).Id("id", id).Reads(fields).Writes(fields).At(file, line).Write();

        /// <summary>A bare id was checked and dropped.</summary>
        public void Skipped<T>(T id, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("use")?.In(this).Id("id", id).Text("outcome", "skipped").At(file, line).Write();

        /// <summary>Following a bare id threw. Flushes, since a crash may come next.</summary>
        public void Failed<T>(T id, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("use")?.In(this).Id("id", id).Text("outcome", "failed").At(file, line).Write(flush: true);

        /// <summary>
        /// Wraps an id that is about to be stored. The owner is an id in this space whose despawn releases
        /// the entry. With followsSlot, the reference means whoever is in the slot when it is used.
        /// </summary>
        public Ref<T> Hold<T>(T id, Container? container = null, string? label = null, long? due = null,
            object? owner = null, bool followsSlot = false,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            new Ref<T>(id, this, followsSlot ? Aim.Slot : Aim.Life).Copy(container, label, due, owner, file, line);

        /// <summary>As Hold, for a reference to the object itself, whoever has its number by then.</summary>
        public Ref<T> HoldObject<T>(T id, Container? container = null, string? label = null, long? due = null,
            object? owner = null, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            new Ref<T>(id, this, Aim.Object).Copy(container, label, due, owner, file, line);

        /// <summary>Wraps a queue entry that points at no entity.</summary>
        public Ref<T> HoldData<T>(T data, Container? container = null, string? label = null, long? due = null,
            object? owner = null, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            new Ref<T>(data, this, Aim.Nothing).Copy(container, label, due, owner, file, line);

        /// <summary>One of the game's own invariants was tested. Flushes if it does not hold.</summary>
        public void Check(string name, bool ok, string? detail = null, IEnumerable? ids = null,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("check")?.In(this).Text("name", name ?? "").Json("ok", ok ? "true" : "false")
                .Text("detail", detail).Ids(ids).At(file, line).Write(flush: !ok);
    }

    /// <summary>A place where references wait, such as a queue, a list of timers or a field.</summary>
    public sealed class Container
    {
        internal readonly string Name;
        internal readonly string? Rules;
        internal readonly bool HasAdditions;

        /// <summary>
        /// Names a container and its rules. Each entry is used on one tick only (once), is used before it
        /// is released (deliver), and stays for no more than maxAge ticks. It is not used before it is due
        /// (onTime), has no twin (unique), is used on everyTick, and outstays its target by no more than maxDead.
        /// </summary>
        public Container(string name, bool once = false, bool deliver = false, uint? maxAge = null,
            bool onTime = false, bool unique = false, bool everyTick = false, uint? maxDead = null)
        {
            Name = name ?? "";
            string rules = Rule("once", once) + Rule("deliver", deliver) + Rule("max_age", maxAge);
            string additions = Rule("on_time", onTime) + Rule("unique", unique) + Rule("every_tick", everyTick)
                + Rule("max_dead", maxDead);
            HasAdditions = additions.Length > 0;
            Rules = Declaration("in", Name, rules + additions);
        }

        /// <summary>Every entry was released.</summary>
        public void Cleared([CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("release")?.In(this).At(file, line).Write();

        /// <summary>Every entry of one owner was released.</summary>
        public void ClearedFor<T>(Space space, T owner,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Begin("release")?.In(space).In(this).Id("owner", owner).At(file, line).Write();
    }

    /// <summary>
    /// What the game stores in place of a bare id. It compares and hashes as its value, also with null.
    /// It is a managed type, whatever T is, so it cannot be in a DOTS component, a job or Burst code.
    /// </summary>
    public readonly struct Ref<T> : IEquatable<Ref<T>>, IComparable<Ref<T>>, IRef
    {
        readonly Space? home;
        readonly Recording? heldIn;
        readonly long number;
        readonly Aim aim;

        internal Ref(T value, Space? home, Aim aim, Recording? heldIn = null, long number = 0)
        {
            Value = value;
            this.home = home;
            this.aim = aim;
            this.heldIn = heldIn;
            this.number = number;
        }

        /// <summary>The id or the data that was wrapped. Reading it records nothing.</summary>
        public T Value { get; }

        /// <summary>Stores it in a second place. The copy means the life that this one means.</summary>
        public Ref<T> Copy(Container? container = null, string? label = null, long? due = null,
            object? owner = null, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            Line? hold = Begin("hold");
            if (hold is null) return new Ref<T>(Value, home, aim);
            long next = Interlocked.Increment(ref hold.Recording.References);
            hold.Name("ref", next).In(home);
            if (heldIn == hold.Recording) hold.Name("from", number);
            else if (HasTarget) hold.Id("id", Value);
            hold.In(container).MaybeId("owner", owner).Number("due", due).Text("label", label);
            if (aim == Aim.Object) hold.Text("follows", "object").New();
            hold.Text("follows", aim == Aim.Slot ? "slot" : null).At(file, line).Write();
            return new Ref<T>(Value, home, aim, hold.Recording, next);
        }

        /// <summary>
        /// It was followed. Give reached if the lookup can arrive elsewhere than at the slot's occupant,
        /// and space if the lookup was made in a space that may not be the reference's own.
        /// </summary>
        public void Used(Fields fields = default, object? reached = null, Space? space = null,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Through(Begin("use"), "ref", reached, space)?.Reads(fields).Writes(fields).At(file, line).Write();

        /// <summary>It was checked and dropped, which is never a fault.</summary>
        public void Skipped([CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Through(Begin("use"), "ref", null, null)?.Text("outcome", "skipped").At(file, line).Write();

        /// <summary>Following it threw. Flushes, since a crash may come next.</summary>
        public void Failed(Space? space = null,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Through(Begin("use"), "ref", null, space)?.Text("outcome", "failed").At(file, line).Write(flush: true);

        /// <summary>A life was ended through it. Call this in place of the space's Despawned.</summary>
        public void Despawned(Fields fields = default, object? reached = null, Space? space = null,
            [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Through(Begin("despawn"), "via", reached, space)?.Writes(fields).At(file, line).Write();

        /// <summary>A despawn through it did not end the life, or not yet.</summary>
        public void DespawnTried(Attempt attempt, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Through(Begin("despawn"), "via", null, null)?.Tried(attempt).At(file, line)
                .Write(attempt == Attempt.Failed);

        /// <summary>The game has finished with it. Call this after its last use.</summary>
        public void Released([CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            Line? release = Begin("release");
            if (release != null && heldIn == release.Recording) release.Name("ref", number).At(file, line).Write();
        }

        /// <inheritdoc/>
        public bool Equals(Ref<T> other) => EqualityComparer<T>.Default.Equals(Value, other.Value);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj switch
        {
            null => IsNull,
            Ref<T> other => Equals(other),
            _ => obj is T bare && EqualityComparer<T>.Default.Equals(Value, bare),
        };

        /// <inheritdoc/>
        public override int GetHashCode() => Value is null ? 0 : EqualityComparer<T>.Default.GetHashCode(Value);

        /// <inheritdoc/>
        public int CompareTo(Ref<T> other) => Comparer<T>.Default.Compare(Value, other.Value);

        /// <inheritdoc/>
        public override string ToString() => Show(Value);

        /// <summary>Whether the values are equal.</summary>
        public static bool operator ==(Ref<T> left, Ref<T> right) =>
            left.Value is null ? right.IsNull : right.Value is null ? left.IsNull : left.Equals(right);

        /// <summary>Whether the values differ.</summary>
        public static bool operator !=(Ref<T> left, Ref<T> right) => !(left == right);

        // Without these four, "target != null" compiles and is always true. An operand of another type, or a
        // conversion from null, would take over "target == default" and "found ? target : null".

        /// <summary>Whether the values are equal. It equals null if its value does, or if it is unassigned.</summary>
        public static bool operator ==(Ref<T> left, Ref<T>? right) => right is Ref<T> some ? left == some : left.IsNull;

        /// <summary>Whether the values differ.</summary>
        public static bool operator !=(Ref<T> left, Ref<T>? right) => !(left == right);

        /// <summary>Whether the values are equal.</summary>
        public static bool operator ==(Ref<T>? left, Ref<T> right) => right == left;

        /// <summary>Whether the values differ.</summary>
        public static bool operator !=(Ref<T>? left, Ref<T> right) => !(right == left);

        object? IRef.Id => home is null ? null : Bare(Value);

        bool HasTarget => aim != Aim.Nothing && Bare(Value) is not null;

        // Generic code cannot call T's own ==, so it asks Equals: both say that a destroyed Unity object is null.
        bool IsNull
        {
            get
            {
                if (home is null || Value is null) return true;
                if (!typeof(T).IsClass || typeof(T) == typeof(object)) return false;
                try { return Value.Equals(null); }
                catch (Exception) { return false; }
            }
        }

        // A reference that is older than the recording has no name in it, so it counts as its bare id.
        Line? Through(Line? line, string key, object? reached, Space? space)
        {
            if (line is null) return null;
            if (heldIn == line.Recording) return line.Name(key, number).In(space ?? home).MaybeId("id", reached);
            reached = Bare(reached) ?? (HasTarget ? Value : (object?)null);
            return reached is null ? null : line.In(space ?? home).Id("id", reached);
        }
    }

    /// <summary>The fields that an event read and wrote. While off it stays empty and allocates nothing.</summary>
    public readonly struct Fields
    {
        internal readonly string? Read, Written;

        Fields(string? read, string? written)
        {
            Read = read;
            Written = written;
        }

        /// <summary>Adds a field that was read.</summary>
        public Fields Get(string field) => IsOn ? new Fields(Join(Read, Quote(field)), Written) : this;

        /// <summary>Adds a field that was written.</summary>
        public Fields Set<T>(string field, T value) =>
            IsOn ? new Fields(Read, Join(Written, Quote(field) + ":" + Quote(Show(value)))) : this;

        static string Join(string? list, string item) => list is null ? item : list + "," + item;
    }

    /// <summary>Why a despawn ended no life.</summary>
    public enum Attempt
    {
        /// <summary>It is only a request, as Unity's Destroy is. Record Despawned when it is carried out.</summary>
        Pending,
        /// <summary>The game checked, and did nothing.</summary>
        Skipped,
        /// <summary>It threw.</summary>
        Failed,
    }

    interface IRef { object? Id { get; } }

    internal enum Aim : byte { Nothing, Life, Slot, Object }

    internal sealed class Recording : IDisposable
    {
        internal readonly string Folder = Directory.GetCurrentDirectory().Replace('\\', '/').TrimEnd('/') + "/";
        internal readonly SortedSet<string> Declared = new SortedSet<string>(StringComparer.Ordinal);
        internal readonly StreamWriter Writer;
        internal long References;
        bool hasAdditions;

        // Not a ConditionalWeakTable, which leaks or crashes in some versions of Unity.
        readonly Dictionary<object, string> names = new Dictionary<object, string>(new ByIdentity());

        // This encoding writes no byte order mark, and U+FFFD for a lone surrogate.
        internal Recording(Func<Stream> open) =>
            Writer = new StreamWriter(open(), new UTF8Encoding(false), 1 << 15) { NewLine = "\n" };

        // So that an older reader refuses the trace, and does not pass it unchecked.
        internal void SayVersion2()
        {
            const string start = "{\"ev\":\"trace\",\"version\":";
            if (hasAdditions) return;
            hasAdditions = true;
            Stream file = Writer.BaseStream;
            if (!file.CanSeek)
            {
                Writer.WriteLine(start + "2}");
                return;
            }
            Writer.Flush();
            file.Position = start.Length;
            file.WriteByte((byte)'2');
            file.Seek(0, SeekOrigin.End);
        }

        internal string NameOf(object id)
        {
            lock (Gate)
            {
                if (names.TryGetValue(id, out string? name)) return name;
                return names[id] = id.GetType().Name + "#" + Show(names.Count + 1);
            }
        }

        public void Dispose()
        {
            names.Clear();
            Writer.Dispose();
        }
    }

    sealed class ByIdentity : IEqualityComparer<object>
    {
        bool IEqualityComparer<object>.Equals(object? x, object? y) => ReferenceEquals(x, y);
        int IEqualityComparer<object>.GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
    }

    // One event. It is built outside the lock, because that runs the game's own ToString.
    sealed class Line
    {
        internal readonly Recording Recording;
        readonly StringBuilder json = new StringBuilder(160);
        string? spaceRules, containerRules, problem;
        bool hasAdditions;

        internal Line(Recording recording, string kind)
        {
            Recording = recording;
            json.Append("{\"ev\":\"").Append(kind).Append('"');
        }

        internal Line Json(string key, string? value)
        {
            if (value != null) json.Append(",\"").Append(key).Append("\":").Append(value);
            return this;
        }

        internal Line Text(string key, string? text) => text is null ? this : Json(key, Quote(text));
        internal Line Number(string key, long? number) => number is null ? this : Json(key, Show(number));
        internal Line Name(string key, long number) => Text(key, "r" + Show(number));
        internal Line Id(string key, object? id) => Text(key, Identify(id));
        internal Line MaybeId(string key, object? id) => Bare(id) is null ? this : Id(key, id);
        internal Line Reads(Fields fields) => fields.Read is null ? this : Json("get", "[" + fields.Read + "]");
        internal Line Writes(Fields fields) => fields.Written is null ? this : Json("set", "{" + fields.Written + "}");

        // Marks it as having something that version 1 of the format lacks.
        internal Line New()
        {
            hasAdditions = true;
            return this;
        }

        internal Line Tried(Attempt attempt) => attempt == Attempt.Pending
            ? Json("pending", "true").New()
            : Text("outcome", attempt == Attempt.Skipped ? "skipped" : "failed").New();

        internal Line In(Space? space)
        {
            hasAdditions |= space?.HasAdditions == true;
            spaceRules = space?.Rules;
            return Text("space", space?.Name);
        }

        internal Line In(Container? container)
        {
            hasAdditions |= container?.HasAdditions == true;
            containerRules = container?.Rules;
            return Text("in", container?.Name);
        }

        internal Line Ids(IEnumerable? ids)
        {
            if (ids is null) return this;
            var items = new List<string>();
            try { foreach (object? id in ids) items.Add(Quote(Identify(id))); }
            catch (Exception cause) { problem = Explain(cause); }
            return Json("ids", "[" + string.Join(",", items) + "]");
        }

        internal Line At(string? file, int line)
        {
            string path = (file ?? "").Replace('\\', '/');
            bool inside = path.StartsWith(Recording.Folder, StringComparison.Ordinal);
            return Text("at", path.Remove(0, inside ? Recording.Folder.Length : 0) + ":" + Show(line));
        }

        internal void Write(bool flush = false, bool repeatRules = false)
        {
            lock (Gate)
            {
                if (current != Recording) return;
                try { if (problem is null) Send(flush, repeatRules); }
                catch (Exception cause) { problem = Explain(cause); }
                if (problem is null) return;
                // A trace with a gap could show a fault that never happened, so it ends here.
                Error = problem;
                Stop();
            }
        }

        void Send(bool flush, bool repeatRules)
        {
            if (hasAdditions) Recording.SayVersion2();
            // Rules are written where first needed, so a recording that starts late still has them.
            StreamWriter writer = Recording.Writer;
            if (spaceRules != null && Recording.Declared.Add(spaceRules)) writer.WriteLine(spaceRules);
            if (containerRules != null && Recording.Declared.Add(containerRules)) writer.WriteLine(containerRules);
            writer.WriteLine(json.Append('}').ToString());
            // A rewind takes back the rules that were declared since its tick.
            if (repeatRules) foreach (string rules in Recording.Declared) writer.WriteLine(rules);
            if (flush) writer.Flush();
        }

        string Identify(object? id)
        {
            id = Bare(id);
            if (id is null || id is string) return Show(id);
            if (id is not ValueType) return Recording.NameOf(id);
            string? text = TryShow(id);
            // A struct's default ToString gives its type, which would make all such ids one.
            if (text is null || text == id.GetType().ToString())
                problem = "An id of type " + id.GetType().Name + " needs a working ToString.";
            return text ?? "";
        }
    }

    internal static bool StartOn(Func<Stream> open, string? title)
    {
        lock (Gate)
        {
            Stop();
            Error = null;
            try { current = new Recording(open); }
            catch (Exception cause) { Error = Explain(cause); }
            Begin("trace")?.Number("version", 1).Text("title", title).Write(flush: true);
            // Otherwise the first tick of a late recording would age every entry by the whole game.
            if (clock != 0) Tick(clock);
            return IsOn;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static Line? Begin(string kind) => current is Recording recording ? new Line(recording, kind) : null;

    // Wherever an id is due, a reference stands for the one that it wraps.
    static object? Bare(object? id) => id is IRef reference ? reference.Id : id;

    static string Rule(string key, bool isOn) => isOn ? ",\"" + key + "\":true" : "";

    static string Rule(string key, uint? number) => number is null ? "" : ",\"" + key + "\":" + Show(number);

    static string? Declaration(string key, string name, string rules) =>
        rules.Length == 0 ? null : "{\"ev\":\"declare\",\"" + key + "\":" + Quote(name) + rules + "}";

    static string Explain(Exception cause)
    {
        try { return cause.Message; }
        catch (Exception) { return cause.GetType().Name; }
    }

    static string Show(object? value) => value is null ? "null" : TryShow(value) ?? "<unprintable>";

    static string? TryShow(object value)
    {
        try
        {
            if (value is bool flag) return flag ? "true" : "false";
            return value is IFormattable item ? item.ToString(null, CultureInfo.InvariantCulture) : value.ToString();
        }
        catch (Exception) { return null; }
    }

    static string Quote(string? text)
    {
        text ??= "";
        var json = new StringBuilder("\"");
        for (int i = 0; i < Math.Min(text.Length, LongestText); i++)
        {
            char c = text[i];
            if (c == '"' || c == '\\') json.Append('\\').Append(c);
            else if (c < ' ') json.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
            else json.Append(c);
        }
        return json.Append(text.Length > LongestText ? "\u2026\"" : "\"").ToString();
    }

#if UNITY_2021_2_OR_NEWER
    // Statics outlive Play mode when domain reload is off, and a reload drops them without closing the file.
    [UnityEngine.RuntimeInitializeOnLoadMethod(UnityEngine.RuntimeInitializeLoadType.SubsystemRegistration)]
    internal static void EnterPlayMode()
    {
        Stop();
        Tick(0);
        UnityEngine.Application.quitting -= Stop;
        UnityEngine.Application.quitting += Stop;
#if UNITY_EDITOR
        UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= Stop;
        UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += Stop;
#endif
    }
#endif
}
