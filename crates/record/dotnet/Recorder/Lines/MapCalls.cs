namespace TickscopeRecorder.Lines;

/// <summary>
/// Follows values through the methods of dictionaries and sets. A key that only a comparer can match is left to a scan.
/// </summary>
internal sealed class MapCalls(Heap heap, Layouts layouts)
{
    private readonly Cells cells = heap.Cells;
    private readonly Elements elements = heap.Elements;

    public bool TryFinish(Invocation call, Node node, object? result)
    {
        if (call.Last < 1 || call.Name is not ("get_Item" or "set_Item" or "TryGetValue" or "Add" or "TryAdd" or "Remove"))
            return false;
        var key = layouts.Texts.Key(call.Values[1]);
        var growth = Elements.CountOf(node) - node.Count;
        node.Named.TryGetValue(key, out var slot);
        call.Result = call.Made();
        switch (call.Name, growth)
        {
            case ("get_Item", 0):
                if (slot != null) cells.Refresh(slot, result);
                call.Result = slot?.Load();
                return true;
            case ("TryGetValue", 0):
                if (result is true) call.Outputs[2] = slot?.Load() ?? new Provenance();
                return true;
            case ("set_Item", 0) when slot != null:
                cells.Set(slot, call.Values[2], call.Arguments[2]);
                return true;
            case ("Add" or "TryAdd" or "Remove", 0):
                return true;
            case (_, 1) when slot == null && !IsPair(call, node):
                Add(call, node, key);
                return true;
            case ("Remove", -1) when slot != null && node.Rest == null:
                if (call.Last == 2) call.Outputs[2] = slot.Load();
                elements.RemoveEntry(node, key);
                elements.Recount(node);
                return true;
            default:
                return false;
        }
    }

    private static bool IsPair(Invocation call, Node node) => node.Layout.Form == Form.Map && call.Last == 1;

    private void Add(Invocation call, Node node, string key)
    {
        if (node.Named.Count < Elements.Most)
        {
            var slot = elements.AddEntry(node, key);
            slot.Key = call.Arguments[1];
            cells.Set(slot, call.Values[call.Last], call.Arguments[call.Last]);
        }
        elements.Recount(node);
    }
}
