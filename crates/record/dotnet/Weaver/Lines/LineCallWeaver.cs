using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>
/// Weaves a call: before it the arguments are reported, and after it the result and what came back by address.
/// </summary>
internal sealed class LineCallWeaver(Body body, Reporter reporter)
{
    /// <summary>These deal in addresses at which there may be nothing to read.</summary>
    private static readonly string[] RawMemory = ["Unsafe", "MemoryMarshal", "<PrivateImplementationDetails>"];

    public void Weave(Instruction instruction, MethodReference callee)
    {
        var operands = body.Operands(instruction);
        var call = Describe(instruction, callee, operands);
        var isConstructor = callee.Name == ".ctor";
        var given = operands.Select((operand, index) => call.Passings[index] switch
        {
            Passing.Value => reporter.Boxed(operand),
            Passing.Ref when !isConstructor => reporter.Boxed(operand),
            _ => null,
        });
        body.Before(instruction);
        reporter.Report(call, reporter.ArrayOf(given));
        var result = call.Is(CallTraits.HasResult) ? reporter.Boxed(body.Result(instruction)) : null;
        var outputs = operands.Select((operand, index) =>
            call.Passings[index] is Passing.Value or Passing.Address ? null : reporter.Boxed(operand));
        body.After(instruction);
        var written = outputs.Any(output => output != null) ? reporter.ArrayOf(outputs) : null;
        reporter.Report(new Operation { Code = Opcode.AfterCall }, result, written);
    }

    private static bool IsSpan(TypeReference? type) => type?.Pointee().Name is "Span`1" or "Memory`1" or "ArraySegment`1";

    private static Passing PassingOf(Operand operand, ParameterDefinition? parameter, MethodReference callee)
    {
        if (operand.Type is not ByReferenceType address) return Passing.Value;
        if (!address.ElementType.CanBeBoxed()) return Passing.RefStruct;
        if (!Reporter.IsReadable(address.ElementType) || RawMemory.Contains(callee.DeclaringType.Name)) return Passing.Address;
        return parameter is { IsOut: true } ? Passing.Out : Passing.Ref;
    }

    private Operation Describe(Instruction instruction, MethodReference callee, Operand[] operands)
    {
        var call = reporter.Describe(Opcode.Call, instruction);
        var receivers = operands.Length - callee.Parameters.Count;
        var parameters = callee.Definition()?.Parameters;
        call.Name = callee.Name;
        call.Owner = callee.DeclaringType.IsArray ? "Array" : callee.DeclaringType.Name.Split('`')[0];
        call.Passings =
            [.. operands.Select((own, index) => PassingOf(own, parameters?.ElementAtOrDefault(index - receivers), callee))];
        call.OperandTexts = OperandTexts(instruction, callee, operands.Length);
        if (instruction.OpCode.Code == Code.Newobj && Written(instruction, callee) is { } written)
            call.Text = written.Whole.Brief;
        var result = body.Flow.Result(instruction)?.Type;
        call.Traits = (receivers > 0 ? CallTraits.HasReceiver : 0)
            | (instruction.OpCode.Code == Code.Newobj ? CallTraits.Creates : 0)
            | (result == null ? 0 : result.IsByReference ? CallTraits.ReturnsAddress : CallTraits.HasResult)
            | (callee.Name == "Invoke" && callee.DeclaringType.IsDelegate() ? CallTraits.InvokesDelegate : 0)
            | (body.Context.Game.Has(callee.Definition()) ? CallTraits.IntoProgram : 0)
            | (operands.Any(operand => IsSpan(operand.Type)) ? CallTraits.TakesSpan : 0)
            | (IsSpan(result) || IsSpan(callee.DeclaringType) ? CallTraits.GivesSpan : 0);
        return call;
    }

    /// <summary>
    /// The operands that the source does not write are a receiver, and the closures that a local function is given.
    /// </summary>
    private string[] OperandTexts(Instruction instruction, MethodReference callee, int count)
    {
        var closures = callee.Parameters.Count(parameter => parameter.ParameterType.Pointee().IsGenerated());
        var written = callee.Parameters.Count - closures - (callee.Definition()?.HasAttribute("Extension") == true ? 1 : 0);
        var source = reporter.Statements.Around(instruction)?.Source;
        var arguments = Written(instruction, callee)?.Arguments ?? [];
        if (callee.Name.StartsWith("set_", System.StringComparison.Ordinal))
            arguments = source?.AssignedTo(SourceName(callee)) is { } value ? [value] : [];
        var texts = Enumerable.Repeat("", count).ToArray();
        if (arguments.Count != written || arguments.Exists(argument => Regex.IsMatch(argument.Code, @"^\s*\w+\s*:")))
            return texts;
        for (var index = 0; index < written; index++) texts[count - closures - written + index] = arguments[index].Brief;
        return texts;
    }

    /// <summary>None unless the statement's text has as many such calls as its code.</summary>
    private WrittenCall? Written(Instruction instruction, MethodReference callee)
    {
        if (reporter.Statements.Around(instruction) is not { } statement) return null;
        var name = SourceName(callee);
        var written = statement.Source.Calls(Regex.Escape(name));
        if (written.Count == 0 && callee.Name == ".ctor") written = statement.Source.Calls("new|base|this");
        if (written.Count == 0 && callee.Name == "Invoke") written = statement.Source.Calls(@"(?!(if|while)\b)\w+");
        var made = CallsIn(statement, instruction).Where(other => SourceName((MethodReference)other.Operand) == name).ToList();
        return written.Count == made.Count ? written[made.IndexOf(instruction)] : null;
    }

    private static string SourceName(MethodReference callee) =>
        callee.Name == ".ctor" ? Naming.Type(callee.DeclaringType) : Naming.Method(callee);

    private IEnumerable<Instruction> CallsIn(Statement statement, Instruction one)
    {
        var first = one;
        while (first.Previous != null && ReferenceEquals(reporter.Statements.Around(first.Previous), statement))
            first = first.Previous;
        for (var own = first; own != null && ReferenceEquals(reporter.Statements.Around(own), statement); own = own.Next)
        {
            if (own.OpCode.Code is Code.Call or Code.Callvirt or Code.Newobj) yield return own;
        }
    }
}
