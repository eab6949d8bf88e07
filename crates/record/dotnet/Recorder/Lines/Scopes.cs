using System.Collections.Generic;

namespace TickscopeRecorder.Lines;

/// <summary>Keeps the cells of a frame to the variables that are in scope and assigned.</summary>
internal sealed class Scopes(Heap heap)
{
    private readonly Cells cells = heap.Cells;
    private readonly List<(VariableInfo Variable, Slot Slot)> wanted = [];

    /// <summary>One that is not yet assigned gets its cell too, which stays unwritten until it is.</summary>
    public void Update(Activation activation, int offset)
    {
        wanted.Clear();
        foreach (var variable in activation.Function.Variables)
        {
            if (variable.Start <= offset && offset < variable.End && Find(activation, variable) is { } slot)
                Want(variable, slot);
        }
        for (var index = activation.Bindings.Count - 1; index >= 0; index--)
        {
            var binding = activation.Bindings[index];
            if (wanted.Remove((binding.Variable!, binding.Slot))) continue;
            if (IsTakenOver(binding.Cell.Name)) Cells.Detach(binding.Slot, binding.Cell);
            else cells.Remove(binding.Slot, binding.Cell);
            Release(binding);
            activation.Bindings.RemoveAt(index);
        }
        wanted.Sort((first, second) => first.Variable.Root.CompareTo(second.Variable.Root));
        foreach (var (variable, slot) in wanted)
            activation.Bindings.Add(new Binding(variable, slot, cells.Show(slot, activation.Id, variable.Name)));
    }

    public static void Close(Activation activation)
    {
        foreach (var binding in activation.Bindings)
        {
            Cells.Detach(binding.Slot, binding.Cell);
            Release(binding);
        }
        activation.Bindings.Clear();
    }

    private static void Release(Binding binding)
    {
        if (binding.Variable!.IsReused) binding.Slot.Forget();
    }

    /// <summary>As a parameter's cell is by its copy in a closure.</summary>
    private bool IsTakenOver(string name) => wanted.Exists(own => own.Variable.Name == name && own.Slot.IsAssigned);

    private void Want(VariableInfo variable, Slot slot)
    {
        for (var index = 0; index < wanted.Count; index++)
        {
            if (wanted[index].Variable.Name != variable.Name) continue;
            if (!wanted[index].Slot.IsAssigned && slot.IsAssigned && variable.Path.Length == 0) wanted[index] = (variable, slot);
            return;
        }
        wanted.Add((variable, slot));
    }

    /// <summary>A closure that is a struct has no value of its own, only parts.</summary>
    private Slot? Find(Activation activation, VariableInfo variable)
    {
        var slot = activation.Root(variable.Root);
        foreach (var field in variable.Path)
        {
            if (slot.IsAssigned && slot.Value == null) return null;
            slot = slot.Value is null or Unreadable ? slot.Part(field) : heap.Mention(slot.Value, null).Field(field);
        }
        return slot;
    }
}
