using System;
using System.Collections.Generic;
using System.Text;

namespace TickscopeRecorder.Lines;

/// <summary>Gathers what changes, and writes it with the next step, in order among the events about entities.</summary>
internal sealed class Steps(Trace trace, Lives lives)
{
    private const int MostLines = 200_000;
    private const long MostBytes = 100_000_000;

    /// <summary>In characters, of up to three bytes each. What is over goes into a further step.</summary>
    private const int LongestStep = 250_000;
    private const int LongestPrint = 10_000;
    private const int MostTyped = 100;
    private const string Framing = "{\"ev\":\"step\",\"new\":[]}\n";

    private readonly StringBuilder writes = new();
    private readonly StringBuilder printed = new();
    private readonly List<(int Start, int End)> typed = [];
    private List<(string Text, object? Entity)> declared = [];
    private int length;
    private int objects;
    private int writeIds;
    private int lines;
    private long bytes;
    private string? opened;

    /// <summary>The line that the innermost frame is on.</summary>
    public string At { get; set; } = "";

    /// <summary>The last chance to add writes to a step.</summary>
    public event Action? Completing;

    public bool? Test { get; set; }

    public int NextId() => ++objects;

    /// <summary>
    /// An object may become an entity only later in its constructor, so that is asked when the step is written.
    /// </summary>
    public int Declare(string type, string shape, object? entity = null)
    {
        var text = FormattableString.Invariant($"{{\"id\":{NextId()},\"type\":{Trace.Quoted(type)},\"shape\":\"{shape}\"");
        declared.Add((text, entity));
        length += text.Length;
        return objects;
    }

    public int Write(Cell cell, int target, string? text, Provenance? provenance)
    {
        Begin(cell);
        if (text == null) writes.Append(",\"to\":").Append(target);
        else writes.Append(",\"text\":").Append(Trace.Quoted(text));
        writes.Append(",\"id\":").Append(++writeIds);
        if (provenance != null) Cite(provenance);
        writes.Append('}');
        return writeIds;
    }

    public void Gone(Cell cell) => Begin(cell).Append(",\"gone\":true}");

    public void Print(string text)
    {
        for (var start = 0; start < text.Length && !LineHooks.IsOver; start += LongestPrint)
        {
            if (!char.IsLowSurrogate(text[start])) SplitIfLong();
            var count = Math.Min(LongestPrint, text.Length - start);
            printed.Append(text, start, count);
            length += count * "\\u0000".Length;
        }
    }

    /// <summary>For input that was read. A line that is read by the letter is one span.</summary>
    public void Echo(string text)
    {
        Print(text);
        var start = Math.Max(0, printed.Length - text.Length);
        if (typed.Count > 0 && typed[typed.Count - 1].End == start)
            typed[typed.Count - 1] = (typed[typed.Count - 1].Start, printed.Length);
        else if (typed.Count < MostTyped && start < printed.Length) typed.Add((start, printed.Length));
    }

    public void Line()
    {
        if (++lines <= MostLines)
        {
            Take("line");
            return;
        }
        Completing?.Invoke();
        Stop("lines");
    }

    /// <summary>Opens the step before its frame's cells are written, so that no further step can come ahead of it.</summary>
    public void OpenCall(int frame, FunctionInfo function)
    {
        if (!LineHooks.IsOver) trace.WriteSource(function.File);
        opened = Head("call") + FormattableString.Invariant($",\"frame\":{frame},\"fn\":{Trace.Quoted(function.Title)}");
    }

    public void CloseCall()
    {
        if (opened == null) return;
        Completing?.Invoke();
        if (opened != null) Send(opened);
    }

    public void Take(string kind, string? text = null)
    {
        if (kind != "limit") Completing?.Invoke();
        Send(Head(kind) + (text == null ? "" : ",\"text\":" + Trace.Quoted(text)));
    }

    public void Notice(string text) => trace.Notice("not-recorded", text);

    public void Source(string file) => trace.WriteSource(file);

    private string Head(string kind) => $",\"kind\":\"{kind}\"" + (At == "" ? "" : ",\"at\":" + Trace.Quoted(At));

    private void Stop(string limit)
    {
        bytes = long.MinValue;
        Take("limit", limit);
        LineHooks.IsOver = true;
    }

    private StringBuilder Begin(Cell cell)
    {
        SplitIfLong();
        writes.Append(writes.Length == 0 ? "{\"in\":" : ",{\"in\":").Append(cell.Owner);
        return writes.Append(",\"name\":").Append(Trace.Quoted(cell.Name));
    }

    private void Cite(Provenance provenance)
    {
        if (provenance.Copy > 0)
            writes.Append(",\"copy\":").Append(provenance.Copy).Append(provenance.IsMoved ? ",\"moved\":true" : "");
        if (provenance.By is null or "") return;
        writes.Append(",\"by\":").Append(Trace.Quoted(provenance.By));
        for (var index = 0; index < provenance.From.Length; index++)
            writes.Append(index == 0 ? ",\"from\":[" : ",").Append(provenance.From[index]);
        if (provenance.From.Length > 0) writes.Append(']');
    }

    private void SplitIfLong()
    {
        if (length + writes.Length > LongestStep) Send(opened ?? Head("line"));
    }

    private void Send(string head)
    {
        var text = head + (Test == null ? "" : Test.Value ? ",\"test\":true" : ",\"test\":false")
            + (printed.Length == 0 ? "" : ",\"out\":" + Trace.Quoted(printed.ToString()) + Typed());
        var changes = writes.Length == 0 ? "" : $",\"writes\":[{writes}]";
        if (!LineHooks.IsOver) Enqueue(text, declared, changes);
        bytes += Encoding.UTF8.GetByteCount(text) + Encoding.UTF8.GetByteCount(changes) + Framing.Length;
        foreach (var declaration in declared) bytes += declaration.Text.Length + "},".Length;
        declared = [];
        writes.Clear();
        printed.Clear();
        typed.Clear();
        length = 0;
        opened = null;
        Test = null;
        if (bytes > MostBytes - (4 * LongestStep)) Stop("size");
    }

    private string Typed()
    {
        if (typed.Count == 0) return "";
        var text = printed.ToString();
        var spans = typed.ConvertAll(span => FormattableString.Invariant($"[{Letters(text, span.Start)},{Letters(text, span.End)}]"));
        return $",\"typed\":[{string.Join(",", spans)}]";
    }

    /// <summary>The format counts code points, of which some take two of a string's units.</summary>
    private static int Letters(string text, int units)
    {
        var letters = units;
        for (var index = 1; index < units; index++)
        {
            if (char.IsSurrogatePair(text[index - 1], text[index])) letters--;
        }
        return letters;
    }

    private void Enqueue(string head, List<(string Text, object? Entity)> news, string changes)
    {
        trace.AnnounceTick();
        if (trace.Waiting == 0 && !news.Exists(own => own.Entity is IEntity)) WriteStep(head, news, changes);
        else trace.Add(() => WriteStep(head, news, changes));
    }

    private void WriteStep(string head, List<(string Text, object? Entity)> news, string changes)
    {
        trace.Begin("step").Raw(head);
        for (var index = 0; index < news.Count; index++)
        {
            trace.Raw(index == 0 ? ",\"new\":[" : ",").Raw(news[index].Text);
            if (news[index].Entity is { } value && lives.Known(value) is { } entity) trace.Number("entity", entity.Number);
            trace.Raw(index == news.Count - 1 ? "}]" : "}");
        }
        trace.Raw(changes).End();
    }
}
