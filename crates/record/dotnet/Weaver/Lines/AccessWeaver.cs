using System;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Weaves the loads and stores of variables, fields, elements, and what addresses point at.</summary>
internal sealed class AccessWeaver(Body body, Reporter reporter)
{
    private readonly Emitter emit = body.Emit;

    public bool TryWeave(Instruction instruction)
    {
        var taken = body.Flow.Operands(instruction);
        var name = instruction.OpCode.Name.Split('.')[0];
        if (IsCleanup(instruction, taken)) return true;
        if (body.Flow.Variable(instruction) is { } variable) Variable(instruction, variable);
        else if (instruction.Operand is FieldReference field && name != "ldtoken" && !IsCache(field)) Field(instruction, field);
        else if (name is "ldelem" or "ldelema" or "stelem" && MethodWeaver.HasPlainIndex(taken)) Element(instruction);
        else if (name is "ldind" or "ldobj" or "stind" or "stobj" or "initobj" && taken[0].Type is ByReferenceType)
            Indirect(instruction);
        else return false;
        return true;
    }

    /// <summary>Where the compiler keeps delegates and constant data.</summary>
    private static bool IsCache(FieldReference field) =>
        field.Definition() is { IsStatic: true, DeclaringType: var owner }
        && (owner.IsGenerated() || owner.Name.StartsWith("<Private", StringComparison.Ordinal));

    /// <summary>A state machine clears a variable whose scope has ended, which the source does not say.</summary>
    private bool IsCleanup(Instruction instruction, Value[] taken)
    {
        var target = instruction.OpCode.Code switch
        {
            Code.Stfld when taken[1].Maker?.OpCode.Code == Code.Ldnull => instruction.Operand,
            Code.Initobj => taken[0].Maker?.Operand,
            _ => null,
        };
        return target is FieldReference field && field.Name.Contains(">5__") && reporter.Statements.IsUnwritten(instruction);
    }

    private Operation Describe(Instruction instruction, Storage storage, string name = "")
    {
        var result = body.Flow.Result(instruction);
        var code = result == null ? Opcode.Store : result.Type is ByReferenceType ? Opcode.LoadAddress : Opcode.Load;
        var operation = reporter.Describe(code, instruction);
        operation.Storage = storage;
        var source = reporter.Statements.Around(instruction)?.Source;
        var assigned = code == Opcode.Store && name != "" ? source?.AssignedTo(name) : null;
        operation.OperandTexts = [assigned?.Brief ?? ""];
        return operation;
    }

    private void Variable(Instruction instruction, object variable)
    {
        var symbols = body.Method.DebugInformation;
        var symbol = variable is VariableDefinition local && symbols.TryGetName(local, out var name) ? name : "";
        var operation = Describe(instruction, Storage.Variable, symbol);
        var value = body.Variable(variable);
        operation.Index = reporter.Variables.IndexOf(variable);
        if (operation.Code == Opcode.Store && value.Type.IsByReference) operation.Code = Opcode.Alias;
        body.After(instruction);
        reporter.Report(operation, operation.Code is Opcode.Store or Opcode.Load ? reporter.Boxed(value) : null);
    }

    private void Field(Instruction instruction, FieldReference field)
    {
        var isStatic = instruction.OpCode.Code is Code.Ldsfld or Code.Ldsflda or Code.Stsfld;
        var storage = isStatic ? Storage.Static : field.DeclaringType.IsStruct() ? Storage.StructField : Storage.Field;
        var operation = Describe(instruction, storage, Naming.Member(field));
        operation.Name = field.Name;
        operation.Owner = field.DeclaringType.Name;
        var isStore = operation.Code == Opcode.Store;
        var operands = isStore || storage == Storage.Field ? body.Operands(instruction) : [];
        var isUnread = field.FieldType.Bare().IsByReference || (operation.Code == Opcode.LoadAddress && !isStatic);
        var value = isUnread ? null : reporter.Boxed(isStore ? operands[^1] : body.Result(instruction));
        body.After(instruction);
        reporter.Report(operation, value, isStatic ? HandleOf(field.DeclaringType) : OwnerOf(operands));
    }

    private Push? OwnerOf(Operand[] operands) =>
        operands.Length > 0 && Reporter.IsReadable(operands[0].Type.Pointee()) ? emit.Boxed(operands[0]) : null;

    private Push HandleOf(TypeReference type) =>
        () => emit.Call("LineHooks", "TypeOf", [], () => emit.Op(OpCodes.Ldtoken, type));

    private void Element(Instruction instruction)
    {
        var operands = body.Operands(instruction);
        var operation = Describe(instruction, Storage.Element);
        body.After(instruction);
        reporter.Report(operation, null, operands[0].Value, operands[1].Value);
    }

    private void Indirect(Instruction instruction)
    {
        var address = body.Operands(instruction).First();
        var operation = Describe(instruction, Storage.Indirect);
        body.After(instruction);
        reporter.Report(operation, reporter.Boxed(address));
    }
}
