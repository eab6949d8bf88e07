using System;

namespace TickscopeRecorder.Lines;

/// <summary>
/// Says what a call of a library did. Unless more is known, all that it gave or changed was made from its arguments.
/// </summary>
internal sealed class LibraryCalls(Heap heap, Layouts layouts, Steps steps)
{
    private readonly Cells cells = heap.Cells;
    private readonly SequenceCalls sequences = new(heap, layouts);
    private readonly MapCalls maps = new(heap, layouts);
    private readonly Queries queries = new(heap, layouts);

    /// <summary>A collection must be known as it was before the call.</summary>
    public void Meet(Invocation call)
    {
        if (call.Name == "InitializeArray" || call.Operation.Is(CallTraits.IntoProgram)) return;
        for (var index = 0; index <= call.Last; index++)
        {
            var value = call.Values[index];
            if (layouts.Of(value).IsCollection) heap.Read(heap.Mention(value!, call.Arguments[index]?.By));
        }
    }

    /// <summary>For an argument that a library gives to one of the program's methods.</summary>
    public Provenance? Passed(Invocation? call, object? value) => call == null ? null : queries.Passed(call, value);

    public Provenance? Finish(Invocation call, object? result)
    {
        var receiver = call.Operation.Is(CallTraits.HasReceiver) ? heap.Known(call.Values[0]) : null;
        var isKnown = receiver?.Layout.Form switch
        {
            Form.List or Form.Stack => sequences.TryFinish(call, receiver, result),
            Form.Map or Form.Set => maps.TryFinish(call, receiver, result),
            _ => false,
        };
        if (isKnown || TryUnwrap(call) || queries.TryFinish(call, result)) return call.Result;
        EchoInput(call, result);
        var made = call.Made();
        if (!OnlyReads(call) && !sequences.TryReorder(call)) ScanArguments(call, made);
        if (layouts.Of(result).IsCollection) heap.Fill(result!, (_, _) => made);
        if (!call.Operation.Is(CallTraits.ReturnsAddress)) return made;
        return new Provenance { Address = new Slot { IsDetached = true, Provenance = made } };
    }

    /// <summary>What it left at an address.</summary>
    public void Output(Invocation call, int index, object? value)
    {
        var slot = call.Addresses[index]!;
        var passing = call.Operation.Passings[index];
        if (passing == Passing.Out)
        {
            call.Arguments[index] = null;
            cells.Set(slot, value, call.Outputs[index] ?? call.Made());
        }
        else if (passing == Passing.Ref)
        {
            cells.Refresh(slot, value, call.Made());
        }
        else if (slot.Cells.Count == 0 && call.Name.StartsWith("Append", StringComparison.Ordinal))
        {
            // An interpolated string is built up in a variable of the compiler's.
            slot.Provenance = call.Made();
        }
    }

    private static bool OnlyReads(Invocation call) =>
        call.Operation.Owner is "Enumerable" or "Console"
        || call.Name is "Contains" or "ContainsKey" or "ContainsValue" or "IndexOf" or "GetLength" or "ToString" or "Join"
        || call.Name.StartsWith("get_", StringComparison.Ordinal);

    /// <summary>Tuples, pairs, nullables and tasks only carry a value.</summary>
    private static bool TryUnwrap(Invocation call)
    {
        var first = call.Arguments.Length > 0 ? call.Arguments[0] : null;
        switch (call.Operation.Owner, call.Name)
        {
            case ("Nullable", ".ctor"):
                call.Result = call.Arguments[call.Last];
                return true;
            case ("Nullable", "get_Value" or "GetValueOrDefault") when call.Values[0] != null:
                call.Result = first;
                return true;
            case ("ValueTuple" or "KeyValuePair", ".ctor"):
                call.Result = Wrap(call);
                return true;
            case ("KeyValuePair", "get_Key" or "get_Value"):
                call.Result = first?.Part(call.Name == "get_Key" ? "key" : "value");
                return true;
            case ("KeyValuePair", "Deconstruct"):
                call.Outputs[1] = first?.Part("key") ?? new Provenance();
                call.Outputs[2] = first?.Part("value") ?? new Provenance();
                return true;
            case (_, "GetAwaiter" or "ConfigureAwait") when first?.Link is Activation:
                call.Result = call.Made() with { Link = first.Link };
                return true;
            case (_, "GetResult" or "get_Result") when first?.Link is Activation { Result: { } result }:
                call.Result = result.Slot.Load();
                return true;
            default:
                return false;
        }
    }

    private static Provenance Wrap(Invocation call)
    {
        var first = call.Operation.Is(CallTraits.HasReceiver) ? 1 : 0;
        if (first == 1) call.Arguments[0] = null;
        string[] fields = call.Operation.Owner == "KeyValuePair"
            ? ["key", "value"]
            : ["Item1", "Item2", "Item3", "Item4", "Item5", "Item6", "Item7", "Rest"];
        var whole = call.Made() with { Parts = [] };
        for (var index = first; index <= call.Last; index++) whole.Parts[fields[index - first]] = call.Arguments[index];
        return whole;
    }

    /// <summary>
    /// Input is taken from the calls that read it, since to replace <c>Console.In</c> would change how keys are read.
    /// </summary>
    private void EchoInput(Invocation call, object? result)
    {
        var owner = call.Operation.Owner;
        var isConsole = owner == "Console" || (owner == "TextReader" && call.Last == 0 && call.Values[0] == Console.In);
        if (!isConsole) return;
        if (call.Name == "ReadLine" && result is string line) steps.Echo(line + "\n");
        if (call.Name == "ReadToEnd" && result is string rest) steps.Echo(rest);
        if (call.Name == "Read" && result is int letter and >= 0) steps.Echo(((char)letter).ToString());
        var isSilent = call.Last == 0 && call.Values[0] is true;
        if (result is ConsoleKeyInfo { KeyChar: not '\0' } key && !isSilent) steps.Echo(key.KeyChar.ToString());
    }

    private void ScanArguments(Invocation call, Provenance made)
    {
        foreach (var value in call.Values)
        {
            if (heap.Known(value) is not { Id: > 0 } node) continue;
            var isBuilder = node.Layout.Form == Form.Builder;
            var cause = isBuilder ? Provenance.Made(call.Text, node.Field("text").Provenance, made) : made;
            heap.Scan(node, (_, _) => cause);
            if (call.Operation.Is(CallTraits.GivesSpan)) heap.Expose(node);
        }
        if (call.Operation.Is(CallTraits.TakesSpan)) heap.ScanExposed(made);
    }
}
