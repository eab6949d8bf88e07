using System;
using System.Collections.Generic;

namespace TickscopeRecorder.Lines;

/// <summary>Follows elements through the methods of lists, arrays, queues and stacks.</summary>
internal sealed class SequenceCalls(Heap heap, Layouts layouts)
{
    private readonly Cells cells = heap.Cells;
    private readonly Elements elements = heap.Elements;

    public bool TryFinish(Invocation call, Node node, object? result)
    {
        var growth = Elements.CountOf(node) - node.Count;
        var end = node.Layout.Form == Form.Stack ? node.Count - 1 : 0;
        call.Result = call.Made();
        switch (call.Name, growth)
        {
            case ("get_Item" or "Get", 0):
                call.Result = Read(node.At(IndexOf(call, node)), result);
                return true;
            case ("set_Item" or "Set", 0):
                if (node.At(IndexOf(call, node)) is { } slot) cells.Set(slot, call.Values[call.Last], call.Arguments[call.Last]);
                return true;
            case ("Address", 0):
                call.Result = new Provenance { Address = node.At(IndexOf(call, node)) };
                return true;
            case ("Add" or "Enqueue" or "Push", 1):
                elements.Append(node, call.Values[1], call.Arguments[1]);
                return true;
            case ("Peek" or "Dequeue" or "Pop", _):
                call.Result = Read(node.At(end), result);
                Splice(node, end, -growth, []);
                return true;
            case ("TryPeek" or "TryDequeue" or "TryPop", _) when result is true:
                call.Outputs[1] = node.At(end)?.Load() ?? new Provenance();
                Splice(node, end, -growth, []);
                return true;
            default:
                return growth != 0 && TryResize(call, node, growth);
        }
    }

    /// <summary>After a sort, equal elements cannot be told apart, and so have no provenance.</summary>
    public bool TryReorder(Invocation call)
    {
        if (call.Name is not ("Sort" or "Reverse" or "RemoveAll" or "Remove")) return false;
        if (call.Operation.Owner is not ("List" or "Array") || heap.Known(call.Values[0]) is not { Layout.Form: Form.List } node)
            return false;
        if (call.Last > 0 && call.Values[1] is Array) return false;
        if (call.Name is "RemoveAll" or "Remove" && Elements.CountOf(node) == node.Count) return true;
        var before = node.Elements.ConvertAll(Moved);
        if (call.Name == "Reverse" && call.Last == 0)
            elements.Rewrite(node, 0, (index, _) => At(before, node.Count - 1 - index));
        else Rematch(node, before);
        return true;
    }

    private static Provenance? Moved(Slot slot) => slot.Load() is { } known ? known with { IsMoved = true } : null;

    private static Provenance? At(List<Provenance?> all, int index) => index >= 0 && index < all.Count ? all[index] : null;

    private static int IndexOf(Invocation call, Node node)
    {
        if (node.Target is not Array { Rank: > 1 } array) return call.Values[1] as int? ?? -1;
        var index = 0;
        for (var dimension = 0; dimension < array.Rank; dimension++)
            index = (index * array.GetLength(dimension)) + (int)call.Values[dimension + 1]!;
        return index;
    }

    private bool TryResize(Invocation call, Node node, int growth)
    {
        var index = call.Name switch
        {
            "Insert" or "InsertRange" or "RemoveAt" or "RemoveRange" => call.Values[1] as int? ?? -1,
            "AddRange" or "AddLast" => node.Count,
            "AddFirst" or "RemoveFirst" => 0,
            "RemoveLast" => node.Count - 1,
            "Remove" when layouts.Of(call.Values[1]).Form == Form.Scalar =>
                node.Elements.FindIndex(slot => layouts.Agree(slot.Value, call.Values[1])),
            _ => -1,
        };
        if (index < 0) return false;
        var inserted = new List<Provenance?>();
        var isRange = call.Name.EndsWith("Range", StringComparison.Ordinal);
        var range = heap.Known(call.Values[call.Last]) is { Layout.Form: Form.List } list ? list : null;
        for (var count = 0; count < Math.Min(growth, Elements.Most); count++)
            inserted.Add(!isRange ? call.Arguments[call.Last] : range == null ? call.Result : range.At(count)?.Load());
        Splice(node, index, Math.Max(0, -growth), inserted);
        return true;
    }

    private Provenance? Read(Slot? slot, object? value)
    {
        if (slot != null) cells.Refresh(slot, value);
        return slot?.Load();
    }

    private void Splice(Node node, int first, int removed, List<Provenance?> inserted)
    {
        if (removed == 0 && inserted.Count == 0) return;
        if (first >= Elements.Most || (inserted.Count == 0 && first + removed == node.Count))
        {
            elements.Truncate(node, first);
            return;
        }
        for (var index = first + removed; index < node.Elements.Count; index++) inserted.Add(Moved(node.Elements[index]));
        elements.Rewrite(node, first, (index, _) => At(inserted, index - first));
    }

    private void Rematch(Node node, List<Provenance?> before)
    {
        var places = new Dictionary<string, int>();
        for (var index = 0; index < before.Count && node.Rest == null; index++)
        {
            var identity = layouts.Texts.Identity(node.Elements[index].Value);
            places[identity] = places.ContainsKey(identity) ? -1 : index;
        }
        elements.Rewrite(node, 0, (_, value) =>
            places.TryGetValue(layouts.Texts.Identity(value), out var place) ? At(before, place) : null);
    }
}
