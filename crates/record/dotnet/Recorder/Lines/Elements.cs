using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;

namespace TickscopeRecorder.Lines;

/// <summary>Keeps the cells of collections in step with them. A stack's are numbered from its bottom.</summary>
internal sealed class Elements(Steps steps, Layouts layouts, Cells cells)
{
    public const int Most = 1000;

    public static int CountOf(Node node) =>
        (node.Target as ICollection)?.Count ?? (int)node.Target.GetType().GetProperty("Count").GetValue(node.Target);

    public void Scan(Node node, Explain explain)
    {
        try
        {
            if (node.Layout.Form is Form.Map or Form.Set) ScanEntries(node, explain);
            else Rewrite(node, int.MaxValue, explain);
        }
        catch (InvalidOperationException)
        {
            // Another thread is changing it. A later scan will catch up.
        }
    }

    /// <summary>From <paramref name="first"/> on, each element is written even if it is equal to what was there.</summary>
    public void Rewrite(Node node, int first, Explain explain)
    {
        var values = Read(node);
        for (var index = 0; index < values.Count; index++)
        {
            var (slot, value) = (node.At(index) ?? AddElement(node), values[index]);
            if (index >= first) cells.Set(slot, value, explain(index, value));
            else if (!IsUnchanged(slot, value)) cells.Refresh(slot, value, explain(index, value));
        }
        Truncate(node, values.Count);
    }

    public void Reserve(Node node, int count)
    {
        while (node.Elements.Count < Math.Min(count, Most)) AddElement(node);
    }

    public void Append(Node node, object? value, Provenance? provenance)
    {
        if (node.Elements.Count < Most) cells.Set(AddElement(node), value, provenance);
        Recount(node);
    }

    public void Truncate(Node node, int count)
    {
        for (var index = node.Elements.Count - 1; index >= count; index--)
        {
            cells.Remove(node.Elements[index], node.Elements[index].Cells[0]);
            node.Elements.RemoveAt(index);
        }
        Recount(node);
    }

    public Slot AddEntry(Node node, string key)
    {
        var slot = node.Field(key);
        var name = key.Length <= Texts.Longest ? key : FormattableString.Invariant($"{Texts.Clip(key)} #{steps.NextId()}");
        cells.Show(slot, node.Id, name);
        return slot;
    }

    public void RemoveEntry(Node node, string key)
    {
        cells.Remove(node.Named[key], node.Named[key].Cells[0]);
        node.Named.Remove(key);
    }

    public void Recount(Node node)
    {
        var before = node.Count;
        node.Count = CountOf(node);
        var left = node.Count - (node.Layout.Form is Form.Map or Form.Set ? node.Named.Count : node.Elements.Count);
        if (left > 0 && (node.Rest == null || before != node.Count))
            steps.Write(node.Rest ??= new Cell(node.Id, "…"), 0, left.ToString(CultureInfo.InvariantCulture), null);
        if (left > 0 || node.Rest == null) return;
        steps.Gone(node.Rest);
        node.Rest = null;
    }

    private bool IsUnchanged(Slot slot, object? value) =>
        slot.IsAssigned && slot.Parts == null && layouts.Agree(slot.Value, value);

    private static List<object?> Read(Node node)
    {
        var values = new List<object?>();
        var isStack = node.Layout.Form == Form.Stack;
        foreach (var value in (IEnumerable)node.Target)
        {
            if (values.Count == Most && !isStack) break;
            values.Add(value);
        }
        if (isStack) values.Reverse();
        return values.Count > Most ? values.GetRange(0, Most) : values;
    }

    private Slot AddElement(Node node)
    {
        var slot = new Slot();
        cells.Show(slot, node.Id, NameOf(node.Target as Array, node.Elements.Count));
        node.Elements.Add(slot);
        return slot;
    }

    private static string NameOf(Array? array, int index)
    {
        if (array is not { Rank: > 1 }) return index.ToString(CultureInfo.InvariantCulture);
        var indices = new int[array.Rank];
        for (var dimension = array.Rank - 1; dimension >= 0; dimension--)
        {
            indices[dimension] = index % array.GetLength(dimension);
            index /= array.GetLength(dimension);
        }
        return string.Join(", ", indices);
    }

    private void ScanEntries(Node node, Explain explain)
    {
        var seen = new Dictionary<string, bool>();
        node.Elements.Clear();
        for (var entries = Entries(node); node.Elements.Count < Most && entries.MoveNext();)
        {
            var (key, value) = entries is IDictionaryEnumerator map && node.Layout.Form == Form.Map
                ? (map.Key, map.Value)
                : (entries.Current, entries.Current);
            var name = layouts.Texts.Key(key);
            while (seen.ContainsKey(name)) name += "′";
            seen[name] = true;
            var slot = node.Named.TryGetValue(name, out var known) ? known : AddEntry(node, name);
            if (!IsUnchanged(slot, value)) cells.Refresh(slot, value, explain(node.Elements.Count, value));
            node.Elements.Add(slot);
        }
        foreach (var name in new List<string>(node.Named.Keys).FindAll(name => !seen.ContainsKey(name))) RemoveEntry(node, name);
        Recount(node);
    }

    private static IEnumerator Entries(Node node) =>
        node.Target is IDictionary map ? map.GetEnumerator() : ((IEnumerable)node.Target).GetEnumerator();
}
