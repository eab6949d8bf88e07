using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Pushes one value.</summary>
internal delegate void Push();

/// <summary>A value that woven code can push again and again, and its tag.</summary>
internal sealed record Operand(TypeReference Type, Push Value, Push Tag);

/// <summary>Writes the short sequences that test a mark, and call a hook only if they must.</summary>
internal sealed class Emitter(Context context, MethodDefinition method)
{
    private readonly Dictionary<(string, object), VariableDefinition> locals = [];

    /// <summary>Where the next instruction goes.</summary>
    public List<Instruction> To { get; set; } = [];

    public TypeReference Object => method.Module.TypeSystem.Object;

    public Push Null => () => Op(OpCodes.Ldnull);

    public Push Number(int number) => () => To.Add(Instruction.Create(OpCodes.Ldc_I4, number));

    public Push Get(VariableDefinition local) => () => Op(local.Index < 256 ? OpCodes.Ldloc_S : OpCodes.Ldloc, local);

    public void Set(VariableDefinition local) => Op(local.Index < 256 ? OpCodes.Stloc_S : OpCodes.Stloc, local);

    public void Set(VariableDefinition local, Push value)
    {
        value();
        Set(local);
    }

    public void Op(OpCode code, object? operand = null)
    {
        var instruction = Instruction.Create(OpCodes.Nop);
        (instruction.OpCode, instruction.Operand) = (code, operand);
        To.Add(instruction);
    }

    public Push Then(Push first, OpCode code, object? operand = null) => () =>
    {
        first();
        Op(code, operand);
    };

    /// <summary>One for each type and <paramref name="use"/>.</summary>
    public VariableDefinition Local(TypeReference type, object use)
    {
        if (locals.TryGetValue((type.FullName, use), out var known)) return known;
        var local = locals[(type.FullName, use)] = new VariableDefinition(type);
        method.Body.Variables.Add(local);
        return local;
    }

    public TypeReference Recorders(string type) => method.Module.ImportReference(context.Library.Type(type));

    public FieldReference FieldOf(string type, string name) => method.Module.ImportReference(context.Library.Field(type, name));

    public void Call(string type, string name, TypeReference[] typeArguments, params Push[] arguments)
    {
        foreach (var argument in arguments) argument();
        var callee = method.Module.ImportReference(context.Library.Method(type, name));
        var instance = new GenericInstanceMethod(callee);
        foreach (var argument in typeArguments) instance.GenericArguments.Add(argument);
        Op(OpCodes.Call, typeArguments.Length == 0 ? callee : instance);
    }

    public void Hook(string name, params Push[] arguments) => Call("Hooks", name, [], arguments);

    public void Hook(string name, TypeReference type, params Push[] arguments) => Call("Hooks", name, [type], arguments);

    /// <summary>What an address points at; or else the operand itself.</summary>
    public Operand Pointee(Operand operand) =>
        operand.Type is ByReferenceType address ? new(address.ElementType, Then(operand.Value, OpCodes.Ldobj, address.ElementType), operand.Tag) : operand;

    /// <summary>As an <c>object</c>; or null, if it cannot be one.</summary>
    public Push Boxed(Operand operand)
    {
        var (type, value, _) = Pointee(operand);
        if (!type.CanBeBoxed()) return Null;
        return type is GenericParameter || type.IsStruct() ? Then(value, OpCodes.Box, type) : value;
    }

    /// <summary>Runs <paramref name="body"/>, which is given a place past its end to jump to.</summary>
    public void Block(Action<Instruction> body)
    {
        var end = Instruction.Create(OpCodes.Nop);
        body(end);
        To.Add(end);
    }

    /// <summary>Sets <paramref name="tag"/> to the entity's mark, or if that has any of the doubts, to what the hook says.</summary>
    public void Tag(VariableDefinition tag, Operand entity, int doubts, string hook, params Push[] arguments) => Block(end =>
    {
        var mark = Local(Recorders("Mark"), "mark");
        Set(mark, MarkOf(entity, end));
        Set(tag, Get(mark));
        Then(Get(mark), OpCodes.Brfalse, end)();
        Then(Get(mark), OpCodes.Ldfld, FieldOf("Mark", "Doubts"))();
        Then(Number(doubts), OpCodes.And)();
        Op(OpCodes.Brfalse, end);
        Hook(hook, [Boxed(entity), .. arguments]);
        Set(tag);
    });

    /// <summary>Calls the hook unless the entity's mark is still the tag.</summary>
    public void UnlessSound(Operand entity, string hook, params Push[] arguments) => Block(end =>
    {
        var mark = Local(Recorders("Mark"), "mark");
        Set(mark, MarkOf(entity, end));
        Get(mark)();
        Then(entity.Tag, OpCodes.Beq, end)();
        Then(Get(mark), OpCodes.Brfalse, end)();
        Hook(hook, [Boxed(entity), entity.Tag, .. arguments]);
    });

    private Push MarkOf(Operand operand, Instruction ifNull)
    {
        var (type, value, _) = Pointee(operand);
        if (context.Kinds.RootOf(type, method.Module) is not { } root) return () => Hook("MarkOf", type, value);
        Then(value, OpCodes.Brfalse, ifNull)();
        return Then(value, OpCodes.Ldfld, Marks.Field(root));
    }
}
