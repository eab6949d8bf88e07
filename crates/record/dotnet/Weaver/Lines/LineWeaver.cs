using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Has a method report its statements, its handlers, and each instruction that makes or moves a value.</summary>
internal sealed class LineWeaver
{
    private readonly Body body;
    private readonly Reporter reporter;
    private readonly LineEdges edges;
    private readonly AccessWeaver accesses;
    private readonly LineCallWeaver calls;

    public LineWeaver(LineContext lines, Body body)
    {
        this.body = body;
        reporter = new Reporter(lines, body);
        edges = new LineEdges(lines, body, reporter);
        accesses = new AccessWeaver(body, reporter);
        calls = new LineCallWeaver(body, reporter);
    }

    public void WeaveEntry() => edges.Enter();

    public void WeaveInstructions()
    {
        foreach (var handler in body.Method.Body.ExceptionHandlers) Handle(handler);
        foreach (var instruction in body.Method.Body.Instructions)
        {
            if (reporter.Statements.StartingAt(instruction) is { } statement && !IsInFilter(instruction))
                Begin(instruction, statement);
            if (!edges.TryLeave(instruction) && !accesses.TryWeave(instruction)) Weave(instruction);
            if (reporter.Statements.IsTest(instruction)) Test(instruction);
        }
    }

    private void Weave(Instruction instruction)
    {
        switch (instruction.OpCode.Code, instruction.Operand)
        {
            case (Code.Call or Code.Callvirt or Code.Newobj, MethodReference callee) when !MakesDelegate(callee):
                calls.Weave(instruction, callee);
                break;
            case (Code.Throw, _):
                Throw(instruction);
                break;
            // A cast leaves the value as it is. And the runtime wants nothing between ldftn and its delegate.
            case (Code.Box or Code.Unbox or Code.Unbox_Any or Code.Castclass or Code.Isinst or Code.Ldftn or Code.Ldvirtftn, _):
                break;
            case var (code, _) when body.Flow.Result(instruction) != null:
                var operation = reporter.Describe(code == Code.Dup ? Opcode.Duplicate : Opcode.Compute, instruction);
                if (code == Code.Newobj) operation.Operands = 1;
                if (instruction.Next.OpCode.Code == Code.Ldvirtftn) break;
                body.After(instruction);
                reporter.Report(operation);
                break;
        }
    }

    private static bool MakesDelegate(MethodReference callee) => callee.Name == ".ctor" && callee.DeclaringType.IsDelegate();

    private void Begin(Instruction instruction, Statement statement)
    {
        body.Before(instruction);
        reporter.Report(new Operation
        {
            Code = Opcode.Line,
            Index = instruction.Offset,
            Statement = statement.Number,
            At = statement.At,
        });
    }

    private void Throw(Instruction instruction)
    {
        var thrown = body.Emit.Local(body.Emit.Object, "thrown");
        body.Before(instruction);
        body.Emit.Set(thrown, () => body.Emit.Op(OpCodes.Dup));
        reporter.Report(reporter.Describe(Opcode.Throw, instruction), body.Emit.Get(thrown));
    }

    private void Test(Instruction load)
    {
        var condition = body.Variable(body.Flow.Variable(load)!);
        if (condition.Type.MetadataType != MetadataType.Boolean) return;
        body.After(load);
        reporter.Report(new Operation { Code = Opcode.Test }, index: condition.Value);
    }

    private void Handle(ExceptionHandler handler)
    {
        if (handler.FilterStart != null)
        {
            body.Before(handler.FilterStart);
            reporter.Report(new Operation { Code = Opcode.Filter });
        }
        var catches = handler.HandlerType is ExceptionHandlerType.Catch or ExceptionHandlerType.Filter;
        body.Before(handler.HandlerStart);
        reporter.Report(new Operation { Code = catches ? Opcode.Catch : Opcode.Finally });
    }

    /// <summary>A filter runs while the frames above its own still stand, so it can take no step.</summary>
    private bool IsInFilter(Instruction instruction) => body.Method.Body.ExceptionHandlers.Any(handler =>
        handler.FilterStart?.Offset <= instruction.Offset && instruction.Offset < handler.HandlerStart.Offset);
}
