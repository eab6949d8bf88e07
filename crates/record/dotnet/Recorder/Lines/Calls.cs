namespace TickscopeRecorder.Lines;

/// <summary>Carries provenance from arguments to parameters, and from what is returned to the caller.</summary>
internal sealed class Calls(Heap heap, LibraryCalls library)
{
    private readonly Cells cells = heap.Cells;

    public void Begin(Activation caller, Operation operation, object?[] values)
    {
        var call = caller.Calling = new Invocation(caller, operation, values);
        library.Meet(call);
    }

    public static void Answer(Activation callee, Activation? caller, object?[] arguments)
    {
        callee.Answers = caller?.Calling?.IsOf(callee.Function, arguments) == true ? caller.Calling : null;
        if (callee.Answers != null) callee.Answers.IsAnswered = true;
    }

    public void Receive(Activation callee, Activation? caller, object?[] arguments)
    {
        Answer(callee, caller, arguments);
        var function = callee.Function;
        for (var index = 0; index < arguments.Length; index++)
        {
            var value = arguments[index];
            var isThis = function.HasThis && index == 0;
            callee.Roots[index] = callee.Answers is { } call
                ? Pass(call, function, index, value)
                : Fresh(function, index, value, isThis ? null : library.Passed(caller?.Calling, value));
        }
        if (function.Kind != FunctionKind.Async || caller is not { IsShown: false, Calling: { Name: "Start" } start }) return;
        caller.Started = callee;
        if (function.Parameters[0] == Passing.Address) callee.Roots[0] = start.Addresses[start.Last];
    }

    public void Return(Activation callee, Operation operation, object? value)
    {
        if (!operation.Is(CallTraits.HasResult | CallTraits.ReturnsAddress)) return;
        var result = callee.Stack[operation.Depth];
        if (callee.IsShown && operation.Is(CallTraits.HasResult)) result = ShowResult(callee, value, result).Load();
        if (callee.Answers is not { } call) return;
        // What a stub gives is a task or an iterator, which its call has made.
        var isStub = !callee.IsShown && result is { Copy: 0, IsExact: false, Address: null };
        call.Result = isStub ? call.Made() with { Link = callee.Started, Parts = result!.Parts } : result;
    }

    public void Yield(Activation iterator)
    {
        if (heap.Known(iterator.Root(0).Value)?.Field("<>2__current") is not { IsAssigned: true } current) return;
        current.Provenance = ShowResult(iterator, current.Value, current.Load()).Provenance;
    }

    public void ForgetResult(Activation activation)
    {
        if (activation.Result is { } result) cells.Remove(result.Slot, result.Cell);
        activation.Result = null;
    }

    public void End(Activation caller, object? value, object?[]? outputs)
    {
        var call = caller.Calling!;
        var operation = call.Operation;
        caller.Calling = null;
        var result = !call.IsAnswered ? library.Finish(call, value) : call.Name == ".ctor" ? Constructed(call) : call.Result;
        for (var index = 0; outputs != null && index < outputs.Length; index++)
        {
            if (call.Addresses[index] is not { } slot || operation.Passings[index] is Passing.Value or Passing.Address) continue;
            if (index == 0 && call.Name == ".ctor" && !operation.Is(CallTraits.Creates)) cells.Set(slot, outputs[0], result);
            else if (!call.IsAnswered) library.Output(call, index, outputs[index]);
        }
        if (operation.Is(CallTraits.HasResult | CallTraits.ReturnsAddress)) caller.Stack[operation.Depth] = result;
    }

    private static Provenance Constructed(Invocation call)
    {
        if (!call.Operation.Is(CallTraits.Creates)) call.Arguments[0] = null;
        return call.Made() with { Parts = call.Constructed?.Load()?.Parts };
    }

    private Slot ShowResult(Activation activation, object? value, Provenance? provenance)
    {
        var slot = new Slot();
        activation.Result = new Binding(null, slot, cells.Show(slot, activation.Id, "return"));
        cells.Set(slot, value, provenance);
        return slot;
    }

    /// <summary>Operands are counted from the last, since a delegate or a new object shifts them.</summary>
    private Slot Pass(Invocation call, FunctionInfo function, int index, object? value)
    {
        var isThis = function.HasThis && index == 0;
        var isStruct = function.Parameters[index] != Passing.Value;
        if (isThis && function.Name == ".ctor" && (isStruct || call.Operation.Is(CallTraits.Creates)))
        {
            var made = Fresh(function, index, value, Provenance.Made(call.Text));
            call.Constructed = isStruct ? made : null;
            return made;
        }
        if (isThis && call.Operation.Is(CallTraits.InvokesDelegate)) return Fresh(function, index, value, null);
        var operand = call.Values.Length - (function.Parameters.Length - index);
        if (!isStruct || call.Addresses[operand] is not { } address)
            return Fresh(function, index, value, call.Arguments[operand]);
        if (function.Parameters[index] == Passing.Ref) cells.Refresh(address, value);
        return address;
    }

    private Slot Fresh(FunctionInfo function, int index, object? value, Provenance? provenance)
    {
        var slot = new Slot();
        if (function.Parameters[index] != Passing.Address) cells.Set(slot, value, provenance);
        return slot;
    }
}
