using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Writes the calls by which one method reports its operations to the line tracer.</summary>
internal sealed class Reporter(LineContext lines, Body body)
{
    private readonly Emitter emit = body.Emit;

    public Statements Statements { get; } = new(lines, body.Method);

    public Variables Variables { get; } = new(body);

    /// <summary>Null while the method is not being recorded.</summary>
    public VariableDefinition Activation { get; } = body.Emit.Local(body.Emit.Object, "activation");

    /// <summary>Whether woven code can hand over a value of the type. A closure's variables are followed one by one.</summary>
    public static bool IsReadable(TypeReference type) =>
        type.CanBeBoxed() && !(type.IsStruct() && (type.IsGenerated() || type.GetElementType().FullName.Contains("<>")));

    public Operation Describe(Opcode code, Instruction instruction)
    {
        var taken = body.Flow.Operands(instruction);
        return new Operation
        {
            Code = code,
            Depth = taken.FirstOrDefault()?.Slot ?? body.Flow.Result(instruction)?.Slot ?? 0,
            Operands = taken.Length,
            Text = Statements.Around(instruction)?.Expression ?? "",
        };
    }

    public void Report(Operation operation, Push? value = null, Push? owner = null, Push? index = null)
    {
        var number = emit.Number(lines.Plan.Operations.Count);
        lines.Plan.Operations.Add(operation);
        Push[] arguments = [emit.Get(Activation), number, value ?? emit.Null, owner ?? emit.Null, index ?? emit.Number(0)];
        emit.Call("LineHooks", "Run", [], arguments);
    }

    /// <summary>The value, or what the address points at, as an <c>object</c>. One that cannot be boxed is only named.</summary>
    public Push Boxed(Operand operand)
    {
        var type = operand.Type.Pointee();
        if (IsReadable(type)) return emit.Boxed(operand);
        return () => emit.Call("LineHooks", "Unreadable", [], () => emit.Op(OpCodes.Ldstr, type.Name.Split('`')[0]));
    }

    public Push ArrayOf(IEnumerable<Push?> items) => () =>
    {
        var all = items.ToList();
        emit.Then(emit.Number(all.Count), OpCodes.Newarr, emit.Object)();
        for (var index = 0; index < all.Count; index++)
        {
            if (all[index] is not { } item) continue;
            emit.Op(OpCodes.Dup);
            emit.Number(index)();
            emit.Then(item, OpCodes.Stelem_Ref)();
        }
    };
}
