namespace TickscopeRecorder.Lines;

/// <summary>Gives slots their values, and writes the cells that show them.</summary>
internal sealed class Cells(Steps steps, Layouts layouts, Heap heap)
{
    public void Set(Slot slot, object? value, Provenance? provenance)
    {
        Assign(slot, value, provenance);
        // The innermost frame did it. The other cells only follow.
        for (var index = slot.Cells.Count - 1; index >= 0; index--) Write(slot, slot.Cells[index], true);
        if (slot.Cells.Count > 1) CiteNewest(slot);
    }

    /// <summary>Writes only what differs from what is known.</summary>
    public void Refresh(Slot slot, object? value, Provenance? ifChanged = null)
    {
        if (!slot.IsAssigned || !layouts.Agree(slot.Value, value))
        {
            Set(slot, value, ifChanged ?? (slot.IsAssigned ? null : slot.Provenance));
        }
        else if (layouts.Of(value) is { Form: Form.Struct } layout)
        {
            foreach (var field in layout.Fields) Refresh(slot.Part(field.Name), field.Read(value!), ifChanged?.Part(field.Name));
        }
    }

    public Cell Show(Slot slot, int owner, string name)
    {
        var cell = new Cell(owner, name);
        slot.Cells.Add(cell);
        if (slot.IsAssigned) Write(slot, cell, false);
        return cell;
    }

    /// <summary>For a cell whose frame has ended, or that another slot takes over.</summary>
    public static void Detach(Slot slot, Cell cell)
    {
        slot.Cells.Remove(cell);
        if (slot.Cells.Count > 0) slot.Provenance = slot.Cells[slot.Cells.Count - 1].Latest;
        if (slot.Parts == null) return;
        foreach (var part in slot.Parts.Values)
        {
            if (part.Cells.Find(own => own.Owner == cell.Struct) is { } inner) Detach(part, inner);
        }
    }

    public void Remove(Slot slot, Cell cell)
    {
        if (cell.Latest != null) steps.Gone(cell);
        Detach(slot, cell);
    }

    private static void CiteNewest(Slot slot)
    {
        if (slot.Cells.Count > 0) slot.Provenance = slot.Cells[slot.Cells.Count - 1].Latest;
        if (slot.Parts == null) return;
        foreach (var part in slot.Parts.Values) CiteNewest(part);
    }

    private void Assign(Slot slot, object? value, Provenance? provenance)
    {
        var layout = layouts.Of(value);
        if (provenance is { Copy: > 0 } && !layouts.Agree(provenance.Value, value)) provenance = null;
        if (layout.Form != Form.Struct || (slot.IsAssigned && !layouts.Agree(slot.Value, value))) slot.Parts = null;
        slot.Value = value;
        slot.IsAssigned = true;
        slot.Provenance = provenance;
        if (layout.Form != Form.Struct) return;
        foreach (var field in layout.Fields)
        {
            var part = slot.Part(field.Name);
            part.Cells.RemoveAll(cell => cell.IsInStruct);
            Assign(part, field.Read(value!), provenance?.Part(field.Name));
        }
    }

    private void Write(Slot slot, Cell cell, bool isOlder)
    {
        var layout = layouts.Of(slot.Value);
        var provenance = slot.Provenance;
        var target = layout.Form switch
        {
            Form.Struct => cell.Struct = WriteStruct(slot, layout, isOlder),
            Form.Scalar or Form.Opaque or Form.Closure => 0,
            _ => heap.Mention(slot.Value!, provenance?.By).Id,
        };
        var id = steps.Write(cell, target, target == 0 ? layouts.Texts.Brief(slot.Value) : null, provenance);
        slot.Provenance = cell.Latest = new Provenance { Copy = id, Value = slot.Value, Link = provenance?.Link };
    }

    private int WriteStruct(Slot slot, Layout layout, bool isOlder)
    {
        var id = steps.Declare(layout.Title, "struct");
        foreach (var field in layout.Fields)
        {
            var part = slot.Part(field.Name);
            var cell = new Cell(id, field.Title) { IsInStruct = true };
            part.Cells.Insert(isOlder ? 0 : part.Cells.Count, cell);
            Write(part, cell, isOlder);
        }
        return id;
    }
}
