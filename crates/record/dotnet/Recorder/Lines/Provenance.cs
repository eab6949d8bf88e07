using System.Collections.Generic;

namespace TickscopeRecorder.Lines;

/// <summary>
/// Where a value came from: it is a copy of a write, or was made from some. Null is for one that cannot be told.
/// </summary>
internal sealed record Provenance
{
    private const int MostSources = 16;

    public int Copy;

    /// <summary>What that write wrote, so that a cast or an unseen store never passes for a copy.</summary>
    public object? Value;
    public bool IsMoved;
    public string? By;
    public int[] From = [];

    /// <summary><see cref="By"/> is the text of just this value, and no longer of the statement around it.</summary>
    public bool IsExact;

    /// <summary>Of a struct, by field.</summary>
    public Dictionary<string, Provenance?>? Parts;

    /// <summary>Of an address, what it points at.</summary>
    public Slot? Address;

    /// <summary>
    /// Where the values that it will give come from: the collection of a query or a span, or the call of a task.
    /// </summary>
    public object? Link;

    public static Provenance Made(string by, params Provenance?[] operands)
    {
        var from = new List<int>();
        foreach (var operand in operands)
        {
            var read = operand?.Address?.Load() ?? operand;
            foreach (var write in read == null ? [] : read.Copy > 0 ? [read.Copy] : read.From)
            {
                if (from.Count < MostSources && !from.Contains(write)) from.Add(write);
            }
        }
        return new Provenance { By = by, From = [.. from] };
    }

    public Provenance Named(string text) => By == null || IsExact || text == "" ? this : this with { By = text, IsExact = true };

    /// <summary>The fields of a struct that was made whole were made with it.</summary>
    public Provenance? Part(string field)
    {
        if (Parts != null && Parts.TryGetValue(field, out var part)) return part;
        return By == null ? null : new Provenance { By = By, From = From, IsExact = IsExact };
    }
}
