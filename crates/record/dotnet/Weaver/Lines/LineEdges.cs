using System;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Weaves where a method begins, and where it returns, yields or awaits.</summary>
internal sealed class LineEdges(LineContext lines, Body body, Reporter reporter)
{
    private readonly Emitter emit = body.Emit;
    private readonly MethodDefinition method = body.Method;
    private readonly FunctionKind kind = KindOf(body.Method, reporter.Statements);

    public void Enter()
    {
        var function = Describe();
        var number = emit.Number(lines.Plan.Functions.Count);
        lines.Plan.Functions.Add(function);
        var arguments = reporter.ArrayOf(reporter.Variables.Parameters.Select((parameter, index) =>
            function.Parameters[index] == Passing.Address ? null : reporter.Boxed(body.Variable(parameter))));
        emit.To = body.Patch.Entry;
        if (kind is FunctionKind.Plain or FunctionKind.Hidden)
        {
            emit.Set(reporter.Activation, () => emit.Call("LineHooks", "Enter", [], number, arguments));
            return;
        }
        var machine = method.DeclaringType;
        var kept = new FieldDefinition("<tickscope>activation", FieldAttributes.Private, emit.Object);
        machine.Fields.Add(kept);
        var self = body.Variable(method.Body.ThisParameter).Value;
        var state = emit.Then(self, OpCodes.Ldfld, machine.Fields.First(IsState).On(machine.AsSelf()));
        var address = emit.Then(self, OpCodes.Ldflda, kept.On(machine.AsSelf()));
        emit.Set(reporter.Activation, () => emit.Call("LineHooks", "Resume", [], number, arguments, state, address));
    }

    /// <summary>An async method leaves before it tells its task, since what waits for that may run at once.</summary>
    public bool TryLeave(Instruction instruction)
    {
        if (ExitOf(instruction) is not { } code) return false;
        var operation = reporter.Describe(code, instruction);
        var given = operation.Operands - (instruction.OpCode.Code == Code.Ret ? 0 : 1);
        var result = given == 1 && code is Opcode.Return or Opcode.Advance ? body.Operands(instruction)[^1] : null;
        operation.Depth += Math.Max(0, operation.Operands - 1);
        operation.Traits = result == null ? 0 : result.Type.IsByReference ? CallTraits.ReturnsAddress : CallTraits.HasResult;
        body.Before(instruction);
        reporter.Report(operation, operation.Is(CallTraits.HasResult) ? reporter.Boxed(result!) : null);
        emit.Set(reporter.Activation, emit.Null);
        return true;
    }

    private static bool IsState(FieldDefinition field) => field.Name is "<>1__state" or "$PC";

    private static FunctionKind KindOf(MethodDefinition method, Statements statements)
    {
        if (statements.First == null) return FunctionKind.Hidden;
        if (method.Name != "MoveNext" || !method.DeclaringType.IsGenerated()) return FunctionKind.Plain;
        return method.ReturnType.IsVoid() ? FunctionKind.Async : FunctionKind.Iterator;
    }

    private Opcode? ExitOf(Instruction instruction)
    {
        if (instruction.OpCode.Code == Code.Ret) return kind == FunctionKind.Iterator ? Opcode.Advance : Opcode.Return;
        if (kind != FunctionKind.Async || instruction.Operand is not MethodReference { HasThis: true } callee) return null;
        var receiver = body.Flow.Operands(instruction).FirstOrDefault()?.Maker?.Operand as FieldReference;
        return (receiver?.Name, callee.Name) switch
        {
            ("<>t__builder", "AwaitOnCompleted" or "AwaitUnsafeOnCompleted") => Opcode.Await,
            ("<>t__builder", "SetResult") => Opcode.Return,
            ("<>v__promiseOfValueOrEnd", "SetResult") => Opcode.Advance,
            ("<>t__builder" or "<>v__promiseOfValueOrEnd", "SetException") => Opcode.Fault,
            _ => null,
        };
    }

    private FunctionInfo Describe()
    {
        var function = new FunctionInfo
        {
            Name = method.Name.StartsWith('.') ? method.Name : method.Name.Split('.')[^1],
            Kind = kind,
            IsMain = lines.IsMain(method),
            HasThis = method.HasThis,
            StackSize = body.Flow.Values.Select(value => value.Slot).DefaultIfEmpty().Max() + 1,
            Roots = reporter.Variables.Parameters.Count + body.Locals.Count,
            Parameters = [.. reporter.Variables.Parameters.Select(PassingOf)],
        };
        if (reporter.Statements.First is not { } first) return function;
        var file = lines.File(first);
        function.Title = Title();
        function.File = file.Name;
        function.At = $"{file.Name}:{file.SignatureLine(function.Title.Split('.')[^1], first)}";
        function.Variables = reporter.Variables.All();
        return function;
    }

    /// <summary>The <c>finally</c> of an iterator is a method of its own, whose name is like a lambda's.</summary>
    private string Title()
    {
        var title = Regex.Replace(Naming.Function(method), @"<\w*>F[0-9A-F]+__", "");
        title = Regex.Replace(title, @"^(\w+)\.c?ctor ", "$1.$1 ");
        return method.Name.StartsWith("<>m__Finally", StringComparison.Ordinal) ? title.Replace("(lambda)", "(finally)") : title;
    }

    private Passing PassingOf(ParameterDefinition parameter)
    {
        if (body.Flow.TypeOf(parameter) is not ByReferenceType address) return Passing.Value;
        var isThis = parameter == method.Body.ThisParameter;
        return isThis && Reporter.IsReadable(address.ElementType) ? Passing.Ref : Passing.Address;
    }
}
