using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;
using System.Threading;

namespace TickscopeRecorder;

/// <summary>A site, reached through a certain stack.</summary>
internal sealed class Citation(Site site, Citation? caller, string? thread)
{
    public readonly Site Site = site;
    public readonly Citation? Caller = caller;
    public readonly string? Thread = thread;
    public Dictionary<Site, Citation>? Callees;

    /// <summary>Its fields in an event, from when its frame is written.</summary>
    public string? Text;
    public int Number;
}

/// <summary>Writes the trace: events in order, and once each, the frames and source files that they cite.</summary>
internal sealed class Trace : IDisposable
{
    private const int DeepestStack = 64;
    private const int MostCitations = 200_000;
    private const int SourcePart = 60_000;

    /// <summary>Events whose text is settled only when the tick ends, and may then be none.</summary>
    private readonly List<Action> waiting = [];
    private readonly Dictionary<string, bool> writtenSources = [];
    private readonly Dictionary<int, Citation> threads = [];
    private readonly Plan plan;
    private readonly Site[] sites;
    private readonly StreamWriter file;
    private readonly int mainThread = Environment.CurrentManagedThreadId;
    private int citations;
    private int frames;
    private int announcedTick;

    public Trace(Plan plan)
    {
        this.plan = plan;
        sites = [.. plan.Sites];
        var stream = new FileStream(plan.One("out"), FileMode.Create, FileAccess.Write, FileShare.ReadWrite, 1);
        file = new StreamWriter(stream, new UTF8Encoding(false), 1 << 15);
        Begin("trace").Raw(",\"version\":2,\"uses\":\"dead\"").Text("title", plan.One("title")).Text("root", plan.One("root")).End();
        Begin("declare").Flag("touches", true).Flag("hold_live", true).Flag("pooled", IsPooled = plan.Has("born")).End();
    }

    public bool IsPooled { get; }

    public int Tick { get; set; }

    public int Waiting => waiting.Count;

    public void Add(Action write)
    {
        AnnounceTick();
        waiting.Add(write);
    }

    /// <summary>Ticks in which nothing happened are left out, and the number jumps.</summary>
    public void AnnounceTick()
    {
        if (announcedTick != Tick) WaitForTick(announcedTick = Tick);
    }

    public void WriteWaiting()
    {
        foreach (var write in waiting) write();
        waiting.Clear();
    }

    public void Flush() => file.Flush();

    public void Dispose() => file.Dispose();

    public void Notice(string name, string text) =>
        Begin("notice").Text("name", name).Raw(",\"n\":1,\"line\":0").Text("text", text).End();

    public Citation Cite(Site site)
    {
        var caller = CallStack.Current.CallerOf(site);
        var isForCaller = site.Is(Traits.ForCaller) && caller.Caller != null;
        return isForCaller ? CiteCaller(site) : Within(Cite(caller, DeepestStack), site);
    }

    /// <summary>The call of the function that has <paramref name="site"/>, or the site if the game did not make that.</summary>
    public Citation CiteCaller(Site site)
    {
        var cited = Cite(CallStack.Current.CallerOf(site), DeepestStack);
        while (cited.Site.Is(Traits.ForCaller) && cited.Caller?.Caller != null) cited = cited.Caller;
        return cited.Caller == null ? Within(cited, site) : cited;
    }

    public Site SiteOf(Frame frame) => sites[Math.Abs(frame.Site)];

    /// <summary>Starts an event, after the frames that it cites.</summary>
    public Trace Begin(string kind, Citation? cited = null)
    {
        if (cited != null && cited.Text == null) Define(cited);
        return Raw("{\"ev\":\"").Raw(kind).Raw("\"").Raw(cited?.Text);
    }

    public Trace Id(Life life) => IsPooled ? Number("id", life.Entity.Number).Number("gen", life.Generation) : Number("id", life.Entity.Number);

    public Trace Number(string name, int value) => Key(name).Raw(value.ToString(CultureInfo.InvariantCulture));

    public Trace Text(string name, string? value) => value == null ? this : Key(name).Raw(Quoted(value));

    public Trace Flag(string name, bool isSet) => isSet ? Key(name).Raw("true") : this;

    public Trace Raw(string? text)
    {
        file.Write(text);
        return this;
    }

    public void End() => file.Write("}\n");

    /// <summary>Unity's class library has no JSON writer.</summary>
    public static string Quoted(string text)
    {
        var quoted = new StringBuilder(text.Length + 2).Append('"');
        foreach (var letter in text)
        {
            var isPlain = letter >= ' ' && letter != '"' && letter != '\\' && !char.IsSurrogate(letter);
            if (isPlain) quoted.Append(letter);
            else quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
        }
        return quoted.Append('"').ToString();
    }

    private Trace Key(string name) => Raw(",\"").Raw(name).Raw("\":");

    private void WaitForTick(int tick) => waiting.Add(() => Begin("tick").Number("n", tick).End());

    private Citation Cite(Frame frame, int depth)
    {
        if (frame.Caller == null || depth == 0 || citations > MostCitations) return ThreadRoot();
        return Within(Cite(frame.Caller, depth - 1), SiteOf(frame));
    }

    private Citation Within(Citation caller, Site site)
    {
        caller.Callees ??= [];
        if (caller.Callees.TryGetValue(site, out var known)) return known;
        citations++;
        return caller.Callees[site] = new Citation(site, caller, caller.Thread);
    }

    private Citation ThreadRoot()
    {
        var id = Environment.CurrentManagedThreadId;
        if (threads.TryGetValue(id, out var root)) return root;
        var name = id == mainThread ? null : Thread.CurrentThread.Name ?? id.ToString(CultureInfo.InvariantCulture);
        return threads[id] = new Citation(sites[0], null, name);
    }

    private void Define(Citation cited)
    {
        var site = cited.Site;
        var caller = cited.Caller?.Caller == null ? null : cited.Caller;
        if (caller is { Text: null }) Define(caller);
        WriteSource(site.File);
        cited.Number = ++frames;
        var at = site.File == "" ? site.Function : FormattableString.Invariant($"{site.File}:{site.Line}");
        Begin("frame").Number("id", cited.Number).Text("fn", site.Function).Text("at", at);
        if (caller != null) Number("caller", caller.Number);
        End();
        var thread = cited.Thread == null ? "" : $",\"thread\":{Quoted(cited.Thread)}";
        cited.Text = FormattableString.Invariant($",\"at\":{Quoted(at)},\"stack\":{cited.Number}{thread}");
    }

    /// <summary>The weaver has read each file, since it may be edited while the game runs.</summary>
    public void WriteSource(string path)
    {
        if (writtenSources.ContainsKey(path)) return;
        writtenSources[path] = true;
        foreach (var text in plan.All("source " + path))
        {
            for (var start = 0; start < text.Length;)
            {
                var length = Math.Min(SourcePart, text.Length - start);
                if (char.IsHighSurrogate(text[start + length - 1]) && length > 1) length--;
                Begin("source").Text("path", path).Flag("append", start > 0).Text("text", text.Substring(start, length)).End();
                start += length;
            }
        }
    }
}
