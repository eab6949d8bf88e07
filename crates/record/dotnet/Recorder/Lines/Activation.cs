using System;
using System.Collections.Generic;

namespace TickscopeRecorder.Lines;

/// <summary>One call of one of the program's methods: the shadows of its variables, and of its evaluation stack.</summary>
internal sealed class Activation(FunctionInfo function)
{
    public readonly FunctionInfo Function = function;
    public readonly Provenance?[] Stack = new Provenance?[function.StackSize];

    /// <summary>A <c>ref</c> variable has the slot that it points at.</summary>
    public readonly Slot?[] Roots = new Slot?[function.Roots];
    public readonly List<Binding> Bindings = [];

    /// <summary>The parts of the statement that have run since its step.</summary>
    public readonly List<Operation> Parts = [];
    public int Id;
    public string At = function.At;
    public bool IsOver;

    /// <summary>The call that it is making, and the one that it answers if no library came between.</summary>
    public Invocation? Calling;
    public Invocation? Answers;

    /// <summary>What it last returned or yielded.</summary>
    public Binding? Result;
    public Exception? Raised;

    /// <summary>The exception whose filter called it.</summary>
    public Exception? RaisedBefore;

    /// <summary>The async method that this, its stub, has started.</summary>
    public Activation? Started;

    public bool IsShown => Function.Kind != FunctionKind.Hidden;

    public Slot Root(int index) => Roots[index] ??= new Slot();

    /// <summary>What the compiler's own code makes is put down to the expression that called it.</summary>
    public string TextOf(Operation operation) => operation.Text == "" ? Answers?.Text ?? "" : operation.Text;

    public void Compute(Operation operation) => Stack[operation.Depth] = Provenance.Made(TextOf(operation), Operands(operation));

    public Provenance?[] Operands(Operation operation)
    {
        var operands = new Provenance?[operation.Operands];
        Array.Copy(Stack, operation.Depth, operands, 0, operands.Length);
        return operands;
    }
}

/// <summary>A cell of a frame, and the slot that it shows.</summary>
internal sealed class Binding(VariableInfo? variable, Slot slot, Cell cell)
{
    public readonly VariableInfo? Variable = variable;
    public readonly Slot Slot = slot;
    public readonly Cell Cell = cell;
}
