using System;

namespace TickscopeRecorder.Lines;

/// <summary>Repeats the program's loads and stores on slots. A load also puts right a slot that was changed unseen.</summary>
internal sealed class Accesses(Heap heap, Layouts layouts)
{
    private readonly Cells cells = heap.Cells;

    public void Run(Activation activation, Operation operation, object? value, object? owner, int index)
    {
        if (operation.Code == Opcode.Alias)
        {
            activation.Roots[operation.Index] = activation.Stack[operation.Depth]?.Address ?? new Slot { IsDetached = true };
            return;
        }
        if (operation.Storage == Storage.Element) value = ElementOf((Array)owner!, index);
        var slot = Find(activation, operation, owner, index);
        if (operation.Code == Opcode.Store) Store(activation, operation, slot, value);
        else if (operation.Code == Opcode.Load) activation.Stack[operation.Depth] = Load(activation, operation, slot, value);
        else activation.Stack[operation.Depth] = AddressOf(operation, slot, value);
    }

    private static object? ElementOf(Array array, int index) =>
        index < Elements.Most && !array.GetType().GetElementType().IsPointer ? array.GetValue(index) : null;

    private Slot? Find(Activation activation, Operation operation, object? owner, int index)
    {
        if (operation.Storage == Storage.Variable) return activation.Root(operation.Index);
        if (operation.Storage == Storage.Static) return heap.Static((Type)owner!, operation.Name);
        var operand = activation.Stack[operation.Depth];
        return operation.Storage switch
        {
            Storage.Field => FieldOf(heap.Mention(owner!, operand?.By), operation),
            Storage.Element => heap.Mention(owner!, operand?.By).At(index),
            Storage.StructField => PartOf(operand?.Address, owner, activation, operation),
            _ => operand?.Address,
        };
    }

    private static Slot FieldOf(Node node, Operation operation) =>
        node.Layout.HasHiddenFields && node.Named.TryGetValue($"{operation.Owner}.{operation.Name}", out var hidden)
            ? hidden
            : node.Field(operation.Name);

    /// <summary>A struct may be assigned field by field, and is shown from the first of them.</summary>
    private Slot? PartOf(Slot? whole, object? value, Activation activation, Operation operation)
    {
        var text = activation.TextOf(operation);
        if (whole is { IsAssigned: false } && value != null) cells.Set(whole, value, whole.Provenance ?? Provenance.Made(text));
        // The compiler's copy, in a `with`, is a copy no longer.
        if (whole is { Cells.Count: 0, Provenance.Copy: > 0 } && operation.Code == Opcode.Store)
            whole.Provenance = Provenance.Made(text, whole.Provenance);
        return whole?.Part(operation.Name);
    }

    private Provenance? Load(Activation activation, Operation operation, Slot? slot, object? value)
    {
        if (slot == null)
        {
            var operand = activation.Stack[operation.Depth];
            if (operation.Storage == Storage.StructField) return operand?.Part(operation.Name);
            return operation.Storage == Storage.Indirect ? operand : null;
        }
        cells.Refresh(slot, value);
        var isLibrarys = operation.Storage == Storage.Static && slot.Cells.Count == 0;
        return isLibrarys ? Provenance.Made(activation.TextOf(operation)) : slot.Load();
    }

    private Provenance AddressOf(Operation operation, Slot? slot, object? value)
    {
        if (operation.Storage == Storage.Static) cells.Refresh(slot!, value);
        return new Provenance { Address = slot ?? new Slot { IsDetached = true } };
    }

    private void Store(Activation activation, Operation operation, Slot? slot, object? value)
    {
        var text = activation.TextOf(operation);
        var isDefault = operation.Storage == Storage.Indirect && operation.Operands == 1;
        var provenance = isDefault ? Provenance.Made(text) : activation.Stack[operation.Depth + operation.Operands - 1];
        // Some conversions, as of a char to an int, take no instruction.
        if (provenance is { Copy: > 0 } && !layouts.Agree(provenance.Value, value))
            provenance = Provenance.Made(text, provenance);
        provenance = provenance?.Named(operation.OperandTexts[0]);
        if (slot != null) cells.Set(slot, value, provenance);
        if (slot is null or { IsDetached: true } && operation.Storage != Storage.Element) heap.ScanExposed(provenance);
    }
}
