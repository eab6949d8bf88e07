using System.Collections.Generic;

namespace TickscopeRecorder.Lines;

/// <summary>
/// The shadow of a variable, field or element. One that the compiler made is shown in no cell of the trace, and one that
/// is captured or passed by <c>ref</c> in several.
/// </summary>
internal sealed class Slot
{
    /// <summary>The newest last.</summary>
    public readonly List<Cell> Cells = [];
    public object? Value;
    public bool IsAssigned;
    public Provenance? Provenance;

    /// <summary>Of a struct, by field.</summary>
    public Dictionary<string, Slot>? Parts;

    /// <summary>It stands for storage that a library pointed at, which may be within some array.</summary>
    public bool IsDetached;

    /// <summary>Of an entry in a map, where its key came from.</summary>
    public Provenance? Key;

    public Slot Part(string field)
    {
        Parts ??= [];
        return Parts.TryGetValue(field, out var part) ? part : Parts[field] = new Slot { IsDetached = IsDetached };
    }

    public Provenance? Load()
    {
        if (Parts == null) return Provenance;
        var parts = new Dictionary<string, Provenance?>(Parts.Count);
        foreach (var part in Parts) parts[part.Key] = part.Value.Load();
        return (Provenance ?? new Provenance()) with { Parts = parts };
    }

    public void Forget()
    {
        IsAssigned = false;
        Value = null;
        Provenance = null;
        Parts = null;
    }
}

/// <summary>A cell of the trace, in a frame or an object.</summary>
internal sealed class Cell(int owner, string name)
{
    public readonly int Owner = owner;
    public readonly string Name = name;

    /// <summary>The id of the struct that is drawn in it, if any.</summary>
    public int Struct;
    public bool IsInStruct;

    /// <summary>That of a copy of its latest write.</summary>
    public Provenance? Latest;
}

/// <summary>Stands for a value that cannot be boxed, such as a span.</summary>
internal sealed class Unreadable(string type)
{
    public override string ToString() => type;
}
