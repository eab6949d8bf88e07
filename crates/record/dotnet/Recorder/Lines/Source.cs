using System.Collections.Generic;

namespace TickscopeRecorder.Lines;

internal enum Projection
{
    Elements,
    Keys,
    Values,
}

/// <summary>The collection whose elements a query, an enumerator or a span gives.</summary>
internal sealed class Source(Node node, Projection projection, bool isInOrder)
{
    public readonly Node Node = node;
    public readonly Projection Projection = projection;

    /// <summary>It gives all of them as they stand, and so each is known by its position.</summary>
    public readonly bool IsInOrder = isInOrder;
    public int Position = -1;

    /// <summary>Null for a value that several elements have.</summary>
    private Dictionary<string, Slot?>? byIdentity;

    public bool GivesPairs => Node.Layout.Form == Form.Map && Projection == Projection.Elements;

    public Source Again(bool keepsOrder) => new(Node, Projection, IsInOrder && keepsOrder);

    /// <summary><paramref name="made"/> stands for the pair that a map makes of an entry.</summary>
    public Provenance? Find(int position, object? value, Texts texts, Provenance made)
    {
        if (!IsInOrder) return Only(value, texts);
        if (Node.At(Node.Layout.Form == Form.Stack ? Node.Count - 1 - position : position) is not { } slot) return null;
        if (GivesPairs) return made with { Parts = new() { ["key"] = slot.Key ?? made, ["value"] = slot.Load() } };
        return Projection == Projection.Keys ? slot.Key : slot.Load();
    }

    /// <summary>For a value that is known to be one of the elements: which, if only one can be meant.</summary>
    public Provenance? Only(object? value, Texts texts)
    {
        if (GivesPairs || Projection == Projection.Keys || Node.Rest != null) return null;
        byIdentity ??= Index(texts);
        return byIdentity.TryGetValue(texts.Identity(value), out var slot) ? slot?.Load() : null;
    }

    private Dictionary<string, Slot?> Index(Texts texts)
    {
        var index = new Dictionary<string, Slot?>();
        IEnumerable<Slot> slots = Node.Layout.Form is Form.Map or Form.Set ? Node.Named.Values : Node.Elements;
        foreach (var slot in slots)
        {
            var identity = texts.Identity(slot.Value);
            index[identity] = index.ContainsKey(identity) ? null : slot;
        }
        return index;
    }
}
