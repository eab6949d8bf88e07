using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace TickscopeRecorder.Lines;

/// <summary>The provenance of an element that is found to be new or changed.</summary>
internal delegate Provenance? Explain(int index, object? value);

/// <summary>The shadow of an object. It has no id if it is not shown.</summary>
internal sealed class Node(int id, Layout layout, object target)
{
    public readonly int Id = id;
    public readonly Layout Layout = layout;
    public readonly object Target = target;

    /// <summary>Its fields by name, or its entries by key.</summary>
    public readonly Dictionary<string, Slot> Named = [];

    /// <summary>Those that are recorded. A map's or a set's are in order only after a scan.</summary>
    public readonly List<Slot> Elements = [];
    public int Count;

    /// <summary>Shows how many elements are left out.</summary>
    public Cell? Rest;

    /// <summary>Set until it is first scanned.</summary>
    public Explain? Unread;

    public Slot? At(int index) => index >= 0 && index < Elements.Count ? Elements[index] : null;

    public Slot Field(string name) => Named.TryGetValue(name, out var slot) ? slot : Named[name] = new Slot();
}

/// <summary>Keeps a node for each object that the program has met, for as long as the object lives.</summary>
internal sealed class Heap
{
    private const int MostExposed = 16;

    public readonly Cells Cells;
    public readonly Elements Elements;
    private readonly Steps steps;
    private readonly Layouts layouts;
    private readonly ConditionalWeakTable<object, Node> nodes = new();
    private readonly Dictionary<Type, Node> statics = [];
    private readonly List<Node> unread = [];
    private readonly List<Node> exposed = [];

    public Heap(Steps steps, Layouts layouts)
    {
        this.steps = steps;
        this.layouts = layouts;
        Cells = new Cells(steps, layouts, this);
        Elements = new Elements(steps, layouts, Cells);
        steps.Completing += ReadAll;
    }

    public Node? Known(object? value) =>
        value is not (null or ValueType or string) && nodes.TryGetValue(value, out var node) ? node : null;

    public Node? Collection(object? value) => layouts.Of(value).IsCollection ? Read(Mention(value!, null)) : null;

    /// <summary>
    /// What a new object has in it was made with it. That is read later, since most is about to be overwritten.
    /// </summary>
    public Node Mention(object value, string? by)
    {
        if (Known(value) is { } known) return known;
        var node = Add(value);
        var made = by == null ? null : Provenance.Made(by);
        if (value is Array array) Elements.Reserve(node, array.Length);
        foreach (var slot in node.Named.Values) slot.Provenance = made;
        foreach (var slot in node.Elements) slot.Provenance = made;
        node.Unread = (_, _) => made;
        unread.Add(node);
        return node;
    }

    /// <summary>For a collection that a library has made.</summary>
    public void Fill(object value, Explain explain)
    {
        if (Known(value) == null) Scan(Add(value), explain);
    }

    public Node Read(Node node)
    {
        if (node.Unread is { } explain) Scan(node, explain);
        return node;
    }

    /// <summary>Each may lead to further ones. Recursion could overflow the stack.</summary>
    public void ReadAll()
    {
        for (var index = 0; index < unread.Count && !LineHooks.IsOver; index++) Read(unread[index]);
        unread.Clear();
    }

    /// <summary>
    /// A static field is shown once the program has used it. To read it sooner could run a static constructor.
    /// </summary>
    public Slot Static(Type type, string field)
    {
        if (!statics.TryGetValue(type, out var node))
        {
            var id = layouts.IsPrograms(type) ? steps.Declare("static " + TypeNames.Of(type), "statics") : 0;
            node = statics[type] = new Node(id, layouts.Of(null), type);
        }
        var slot = node.Field(field);
        if (node.Id != 0 && slot.Cells.Count == 0) Cells.Show(slot, node.Id, TypeNames.Member(field));
        return slot;
    }

    /// <summary>Finds what has changed in an object that a library has had.</summary>
    public void Scan(Node node, Explain explain)
    {
        node.Unread = null;
        if (node.Layout.IsCollection) Elements.Scan(node, explain);
        if (node.Target is StringBuilder builder)
        {
            var text = builder.ToString(0, Math.Min(builder.Length, Texts.Longest));
            Cells.Refresh(node.Field("text"), text, explain(0, text));
        }
        foreach (var field in node.Layout.Fields)
        {
            var value = field.Read(node.Target);
            Cells.Refresh(node.Field(field.Name), value, explain(0, value));
        }
    }

    /// <summary>There is a span over it.</summary>
    public void Expose(Node node)
    {
        exposed.Remove(node);
        exposed.Add(node);
        if (exposed.Count > MostExposed) exposed.RemoveAt(0);
    }

    public void ScanExposed(Provenance? cause)
    {
        foreach (var node in exposed) Scan(node, (_, _) => cause);
    }

    private Node Add(object value)
    {
        var layout = layouts.Of(value);
        var node = new Node(ShapeOf(layout) is { } shape ? steps.Declare(layout.Title, shape, value) : 0, layout, value);
        nodes.Add(value, node);
        foreach (var field in layout.Fields) Cells.Show(node.Field(field.Name), node.Id, field.Title);
        if (layout.Form == Form.Builder) Cells.Show(node.Field("text"), node.Id, "text");
        return node;
    }

    private static string? ShapeOf(Layout layout) => layout.Form switch
    {
        Form.Object or Form.Builder => "object",
        Form.List or Form.Stack => "list",
        Form.Set => "set",
        Form.Map => "map",
        _ => null,
    };
}
