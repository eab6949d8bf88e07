namespace TickscopeRecorder.Lines;

/// <summary>A call that is under way, as its caller sees it. The receiver is the first operand.</summary>
internal sealed class Invocation
{
    public readonly Operation Operation;
    public readonly string Text;
    public readonly object?[] Values;

    /// <summary>For an address, that of the value there.</summary>
    public readonly Provenance?[] Arguments;
    public readonly Slot?[] Addresses;

    /// <summary>What a library has put at each address, where that can be told.</summary>
    public readonly Provenance?[] Outputs;

    /// <summary>One of the program's methods took the call.</summary>
    public bool IsAnswered;
    public Provenance? Result;

    /// <summary>The <c>this</c> of a struct's constructor.</summary>
    public Slot? Constructed;
    public Source? Source;

    public Invocation(Activation caller, Operation operation, object?[] values)
    {
        Operation = operation;
        Text = caller.TextOf(operation);
        Values = values;
        Arguments = caller.Operands(operation);
        Addresses = new Slot?[values.Length];
        Outputs = new Provenance?[values.Length];
        for (var index = 0; index < values.Length; index++)
        {
            Addresses[index] = Arguments[index]?.Address;
            var argument = Addresses[index] is { } address ? address.Load() : Arguments[index];
            Arguments[index] = argument?.Named(operation.OperandTexts[index]);
        }
    }

    public string Name => Operation.Name;

    public int Last => Values.Length - 1;

    public Provenance Made() => Provenance.Made(Text, Arguments);

    /// <summary>A library may call back a method of the same name, as a query's <c>MoveNext</c> does an iterator's.</summary>
    public bool IsOf(FunctionInfo function, object?[] arguments)
    {
        var given = Values.Length - (Operation.Is(CallTraits.HasReceiver) ? 1 : 0);
        if (given != arguments.Length - (function.HasThis ? 1 : 0)) return false;
        if (Operation.Is(CallTraits.InvokesDelegate)) return function.Name != ".cctor";
        if (IsAnswered || function.Name != Name) return false;
        if (!Operation.Is(CallTraits.HasReceiver) || function.Parameters.Length == given)
            return Operation.Is(CallTraits.IntoProgram);
        if (function.Parameters[0] == Passing.Value) return ReferenceEquals(Values[0], arguments[0]);
        return Operation.Is(CallTraits.IntoProgram) || Values[0]?.GetType() == arguments[0]?.GetType();
    }
}
