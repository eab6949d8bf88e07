using System;

namespace TickscopeRecorder.Lines;

/// <summary>
/// Joins the parts of the line tracer, and hands each operation that the program reports to the one that it is for.
/// </summary>
internal sealed class Tracer
{
    public readonly Steps Steps;
    public readonly Frames Frames;

    private readonly LinePlan plan;
    private readonly Scopes scopes;
    private readonly Accesses accesses;
    private readonly Calls calls;
    private (object? Error, Provenance? Provenance) thrown;
    private Exception? lastRaised;

    /// <summary>It runs the <c>when</c> of a <c>catch</c>, while the frames above it still stand.</summary>
    private Activation? filtering;

    public Tracer(Plan settings, Trace trace, Lives lives)
    {
        plan = LinePlan.Decode(settings.One(LinePlan.Setting));
        var layouts = new Layouts(settings);
        Steps = new Steps(trace, lives);
        Frames = new Frames(Steps, layouts.Texts);
        var heap = new Heap(Steps, layouts);
        scopes = new Scopes(heap);
        accesses = new Accesses(heap, layouts);
        calls = new Calls(heap, new LibraryCalls(heap, layouts, Steps));
    }

    private Activation? Caller => filtering is { Calling.IsAnswered: false } ? filtering : Frames.Top;

    public Activation? Enter(int function, object?[] arguments)
    {
        if (filtering == null) Frames.UnwindEscaped(false);
        if (!Frames.TryClaim()) return null;
        var activation = new Activation(plan.Functions[function]);
        calls.Receive(activation, Caller, arguments);
        Frames.Push(activation);
        scopes.Update(activation, 0);
        Steps.CloseCall();
        return activation;
    }

    /// <summary>An iterator starts in state 0, also when it is used again, and has ended in any below that.</summary>
    public Activation? Resume(int function, object?[] arguments, int state, Activation? kept)
    {
        var isIterator = plan.Functions[function].Kind == FunctionKind.Iterator;
        if (isIterator && state < 0) return null;
        if (kept == null || kept.IsOver || (isIterator && state == 0)) return Enter(function, arguments);
        if (filtering == null) Frames.UnwindEscaped(!isIterator);
        if (!Frames.TryClaim()) return null;
        Calls.Answer(kept, Frames.Top, arguments);
        Frames.Push(kept);
        calls.ForgetResult(kept);
        Steps.CloseCall();
        return kept;
    }

    public void Run(Activation activation, int number, object? value, object? owner, int index)
    {
        var operation = plan.Operations[number];
        if (activation.IsOver) return;
        switch (operation.Code)
        {
            case Opcode.Line:
                Line(activation, operation);
                break;
            case Opcode.Test:
                Steps.Test = index != 0;
                break;
            case Opcode.Compute:
                activation.Compute(operation);
                break;
            case Opcode.Duplicate:
                activation.Stack[operation.Depth + 1] = activation.Stack[operation.Depth];
                break;
            case Opcode.Load or Opcode.LoadAddress or Opcode.Store or Opcode.Alias:
                accesses.Run(activation, operation, value, owner, index);
                break;
            case Opcode.Call:
                calls.Begin(activation, operation, (object?[])value!);
                break;
            case Opcode.AfterCall:
                if (activation != filtering) Frames.Recover(activation);
                calls.End(activation, value, (object?[]?)owner);
                break;
            case Opcode.Return or Opcode.Advance or Opcode.Await or Opcode.Fault:
                Leave(activation, operation, value);
                break;
            default:
                HandleException(activation, operation, value);
                break;
        }
    }

    public void Raise(Exception error)
    {
        lastRaised = error;
        Frames.Raise(error);
    }

    public void Finish()
    {
        Steps.Take("end");
        LineHooks.IsOver = true;
    }

    /// <summary>The parts of a loop's header share a step, unless one of them comes round again.</summary>
    private void Line(Activation activation, Operation line)
    {
        scopes.Update(activation, line.Index);
        var parts = activation.Parts;
        if (parts.Count == 0 || parts[0].Statement != line.Statement || parts.Contains(line))
        {
            parts.Clear();
            if (!line.At.StartsWith(activation.Function.File, StringComparison.Ordinal))
                Steps.Source(line.At.Substring(0, line.At.LastIndexOf(':')));
            Steps.At = activation.At = line.At;
            Steps.Line();
        }
        parts.Add(line);
    }

    private void Leave(Activation activation, Operation operation, object? value)
    {
        Frames.UnwindTo(activation);
        var hasMore = operation.Code == Opcode.Advance && value is true;
        if (hasMore) calls.Yield(activation);
        if (operation.Code == Opcode.Return) calls.Return(activation, operation, value);
        if (operation.Code == Opcode.Advance && activation.Answers is { } call) call.Result = call.Made();
        Frames.Pop(operation.Code == Opcode.Fault ? "unwind" : hasMore || operation.Code == Opcode.Await ? "yield" : "return");
    }

    private void HandleException(Activation activation, Operation operation, object? value)
    {
        if (operation.Code == Opcode.Throw)
        {
            thrown = (value, activation.Stack[operation.Depth]?.Named(operation.Text));
            return;
        }
        activation.Calling = null;
        filtering = operation.Code == Opcode.Filter ? activation : null;
        if (filtering == null) Frames.Handle(activation);
        if (operation.Code != Opcode.Finally) activation.Stack[0] = thrown.Error == lastRaised ? thrown.Provenance : null;
    }
}
