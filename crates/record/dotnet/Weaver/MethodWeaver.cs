using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Goes through a method's instructions. It weaves those that only move a value, and hands on the rest.</summary>
internal sealed class MethodWeaver(Body body)
{
    private readonly Emitter emit = body.Emit;
    private readonly Kinds kinds = body.Kinds;
    private readonly FieldWeaver fields = new(body);
    private readonly Lasting lasting = new(body);

    public static void Weave(Body body)
    {
        var weaver = new MethodWeaver(body);
        var edges = new Edges(body);
        edges.Enter();
        foreach (var instruction in body.Method.Body.Instructions)
        {
            if (instruction.OpCode.Code == Code.Ret) edges.Return(instruction);
            else weaver.Weave(instruction);
        }
    }

    private void Weave(Instruction instruction)
    {
        var taken = body.Flow.Operands(instruction);
        switch (instruction.OpCode.Code, instruction.Operand)
        {
            case var _ when body.Flow.Variable(instruction) is { } variable:
                MoveVariable(instruction, variable);
                break;
            case (Code.Call or Code.Callvirt, MethodReference accessor) when body.Context.Calls.PlainField(accessor) is { } field:
                fields.Weave(instruction, field);
                break;
            case (Code.Call or Code.Callvirt or Code.Newobj, MethodReference callee):
                new CallWeaver(body, instruction, callee).Weave();
                break;
            case (not Code.Ldtoken, FieldReference field):
                fields.Weave(instruction, field);
                break;
            case (Code.Stelem_Ref or Code.Stelem_Any, _) when kinds.Of(taken[0].Type) == Kind.Collection:
                StoreElement(instruction);
                break;
            case (Code.Stind_Ref or Code.Stobj, _) when kinds.Of(taken[0].Type) is Kind.Entity or Kind.Struct:
                StoreThroughAddress(instruction);
                break;
            default:
                if (kinds.IsTagged(body.Flow.Result(instruction)?.Type)) Derive(instruction, taken);
                break;
        }
    }

    private void MoveVariable(Instruction instruction, object variable)
    {
        var type = body.Flow.TypeOf(variable);
        if (!kinds.IsTagged(type)) return;
        body.After(instruction);
        var tag = body.TagOfVariable(variable);
        if (body.Flow.Result(instruction) is { } loaded) emit.Set(body.TagOf(loaded), emit.Get(tag));
        else lasting.SetVariable(instruction, variable, body.TagOrNull(body.Flow.Operands(instruction)[0]));
    }

    /// <summary>A copy, a cast, an element, or what an address points at.</summary>
    private void Derive(Instruction instruction, Value[] taken)
    {
        var result = body.Flow.Result(instruction)!;
        var source = taken.Length > 0 ? body.TagOrNull(taken[0]) : emit.Null;
        var isCast = instruction.OpCode.Code is Code.Castclass or Code.Isinst or Code.Unbox_Any or Code.Box;
        if (instruction.OpCode.Code == Code.Dup || (isCast && kinds.Of(taken[0].Type) == kinds.Of(result.Type)))
        {
            body.After(instruction);
            if (taken[0].Slot != result.Slot) emit.Set(body.TagOf(result), source);
            return;
        }
        var isElement = instruction.OpCode.Code is Code.Ldelem_Ref or Code.Ldelem_Any && kinds.Of(result.Type) == Kind.Entity && HasPlainIndex(taken);
        var key = isElement ? emit.Boxed(body.Operands(instruction)[1]) : emit.Null;
        // The result's tag goes where the source's is.
        body.After(instruction);
        var kept = emit.Local(emit.Object, "source");
        emit.Set(kept, source);
        body.TagResult(instruction, emit.Get(kept), key, isElement ? Doubt.Listed : Doubt.All, body.Site(instruction));
    }

    private void StoreElement(Instruction instruction)
    {
        var taken = body.Flow.Operands(instruction);
        // Boxed numbers and strings, as in the arguments of a format.
        var isInert = taken[2].Type?.MetadataType == MetadataType.String || taken[2].Maker?.OpCode.Code is Code.Box or Code.Ldstr && taken[2].Type == null;
        if (isInert || !HasPlainIndex(taken)) return;
        var (array, index, value) = body.Operands(instruction) switch { var all => (all[0], all[1], all[2]) };
        body.After(instruction);
        var site = body.Site(instruction, fields.NameOfSource(taken[0]), Traits.Replaces);
        emit.Call("Hooks", "Put", [index.Type, value.Type], array.Value, index.Value, value.Value, value.Tag, site);
    }

    /// <summary>To an <c>out</c> parameter, it is one more result. Otherwise the address is of an element.</summary>
    private void StoreThroughAddress(Instruction instruction)
    {
        var address = body.Flow.Operands(instruction)[0];
        if (address.Type is not ByReferenceType) return;
        var value = body.Operands(instruction)[1];
        body.After(instruction);
        if (body.Flow.Variable(body.Flow.Source(address)) is ParameterDefinition parameter)
        {
            emit.Set(body.TagOfVariable(parameter), value.Tag);
            if (kinds.Of(value.Type) == Kind.Entity) emit.UnlessSound(value, "Return", body.Site(instruction));
        }
        else
        {
            fields.StoreInPlace(instruction, value);
        }
    }

    /// <summary>An index of 64 bits, which is rare, would need a copy of another type.</summary>
    public static bool HasPlainIndex(Value[] taken) =>
        taken[0].Type is ArrayType && taken[1].Makers.All(maker => !maker.OpCode.Name.EndsWith(".i", System.StringComparison.Ordinal) && !maker.OpCode.Name.Contains(".i.") && !maker.OpCode.Name.EndsWith(".u", System.StringComparison.Ordinal))
        && taken[1].Type?.MetadataType is not (MetadataType.IntPtr or MetadataType.UIntPtr);
}
