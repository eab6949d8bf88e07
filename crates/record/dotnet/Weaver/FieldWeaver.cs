using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Weaves the loads and stores of fields, and the calls of plain properties that stand for them.</summary>
internal sealed class FieldWeaver(Body body)
{
    private readonly Emitter emit = body.Emit;
    private readonly Kinds kinds = body.Kinds;
    private readonly Names names = body.Context.Names;

    public void Weave(Instruction instruction, FieldReference field)
    {
        var taken = body.Flow.Operands(instruction);
        var isLoad = body.Flow.Result(instruction) != null;
        var hasOwner = taken.Length == (isLoad ? 1 : 2);
        if (field.DeclaringType.IsGenerated())
        {
            if (hasOwner) WeaveVariable(instruction, field, isLoad);
            return;
        }
        var member = instruction.Operand is MethodReference accessor ? Naming.Method(accessor) : Naming.Member(field);
        var isOfEntity = hasOwner && !field.DeclaringType.IsStruct() && kinds.Of(taken[0].Type) == Kind.Entity;
        if (isOfEntity) Touch(instruction, names.IsFlag(member), isLoad);
        if (isLoad) Load(instruction, field, hasOwner);
        else Store(instruction, field, hasOwner);
        if (isOfEntity && !isLoad && names.FlagsKill) new Flags(body).AfterStore(instruction, field, member);
    }

    public void Touch(Instruction instruction, bool isFlag, bool isRead)
    {
        var owner = body.Flow.Operands(instruction)[0];
        var isThis = body.Flow.IsThis(owner);
        if (isThis && body.Method.IsConstructor) return;
        var isTested = isRead && body.Flow.OnlyFeedsATest(instruction);
        var traits = (isFlag && isRead ? Traits.Asks : 0) | (isTested ? Traits.Tested : 0) | (isThis ? Traits.OnThis : 0) | (isRead ? 0 : Traits.Replaces);
        var entity = body.Operands(instruction)[0];
        body.Before(instruction);
        emit.UnlessSound(entity, "Touch", body.Site(instruction, "", traits));
    }

    /// <summary>The field that a collection was just loaded from, if it was.</summary>
    public string NameOfSource(Value collection)
    {
        var operand = body.Flow.Source(collection)?.Operand;
        var field = operand is MethodReference getter ? body.Context.Calls.PlainField(getter) : operand as FieldReference;
        return field == null || field.DeclaringType.IsGenerated() || field.DeclaringType.IsStruct() ? "" : Naming.Holder(field, body.Method);
    }

    /// <summary>After <paramref name="value"/> has gone into the struct or element whose address is the first operand.</summary>
    public void StoreInPlace(Instruction instruction, Operand value)
    {
        var target = body.Operands(instruction)[0];
        var source = body.Flow.Source(body.Flow.Operands(instruction)[0]);
        var variable = body.Flow.Variable(source);
        body.After(instruction);
        if (variable != null && (!body.Flow.TypeOf(variable).IsByReference || variable == body.Method.Body.ThisParameter))
        {
            emit.Set(body.TagOfVariable(variable), value.Tag);
        }
        else if (source?.Operand is FieldReference field && !field.DeclaringType.IsStruct() && !field.DeclaringType.IsGenerated())
        {
            StoreAt(instruction, source, target with { Tag = value.Tag }, target.Tag);
        }
        else if (value.Type.CanBeBoxed())
        {
            emit.Call("Hooks", "Put", [emit.Object, value.Type], target.Tag, emit.Null, value.Value, value.Tag, body.Site(instruction, "", Traits.Replaces));
        }
    }

    /// <summary>For a field that has been written through the address that <paramref name="source"/> gave.</summary>
    public void StoreAt(Instruction instruction, Instruction source, Operand address, Push owner)
    {
        var (type, value, tag) = emit.Pointee(address);
        var name = Naming.Holder((FieldReference)source.Operand, body.Method);
        if (type.CanBeBoxed()) emit.Hook("Store", type, source.OpCode.Code == Code.Ldsflda ? emit.Null : owner, value, tag, body.Site(instruction, name));
    }

    private void WeaveVariable(Instruction instruction, FieldReference field, bool isLoad)
    {
        var lasting = new Lasting(body);
        if (!isLoad && field.Name is "<>2__current" or "$current" && body.Method.Name == "MoveNext")
        {
            body.Before(instruction);
            lasting.Suspend(instruction);
        }
        if (field.Definition() is not { } definition || Marks.TagOf(definition)?.On(field.DeclaringType) is not { } tag) return;
        var operands = body.Operands(instruction);
        body.After(instruction);
        if (!isLoad)
        {
            lasting.SetField(instruction, field, operands[0], operands[1]);
            return;
        }
        emit.Set(body.TagOf(body.Flow.Result(instruction)!), emit.Then(operands[0].Value, OpCodes.Ldfld, tag));
        // What a call writes there is not seen, so the tag must not outlive it.
        if (instruction.OpCode.Code != Code.Ldflda || kinds.Of(field.FieldType) != Kind.Entity || !body.Flow.Takers(instruction).Any(IsGivenAnAddress)) return;
        operands[0].Value();
        emit.Then(emit.Null, OpCodes.Stfld, tag)();
    }

    private static bool IsGivenAnAddress(Instruction taker) => taker.Operand is MethodReference callee && callee.Parameters.Any(own => own.ParameterType.IsByReference);

    private void Load(Instruction instruction, FieldReference field, bool hasOwner)
    {
        var result = body.Flow.Result(instruction)!;
        var kind = kinds.Of(result.Type);
        if (!kinds.IsTagged(result.Type)) return;
        if (kind == Kind.Collection && !result.Type!.IsByReference)
        {
            body.TagAsItself(instruction);
            return;
        }
        var name = Naming.Holder(field, body.Method);
        var owner = hasOwner ? body.Operands(instruction)[0] : null;
        body.After(instruction);
        if (owner != null && field.DeclaringType.IsStruct())
        {
            var source = emit.Local(emit.Object, "source");
            emit.Set(source, owner.Tag);
            body.TagResult(instruction, emit.Get(source), emit.Boxed(owner), Doubt.All, body.Site(instruction));
        }
        else if (kind == Kind.Entity && !result.Type!.IsByReference)
        {
            emit.Tag(body.TagOf(result), body.Result(instruction), Doubt.OfField(name), "LoadField", owner?.Value ?? emit.Null, body.Site(instruction, name));
        }
        else
        {
            // Any text stands for the static fields.
            emit.Set(body.TagOf(result), owner?.Value ?? (() => emit.Op(OpCodes.Ldstr, name)));
        }
    }

    private void Store(Instruction instruction, FieldReference field, bool hasOwner)
    {
        var type = instruction.Operand is MethodReference setter ? setter.Parameters[0].ParameterType.Within(setter) : field.FieldType.Within(field);
        if (kinds.Of(type) is Kind.None or Kind.Owner || !type.CanBeBoxed()) return;
        var operands = body.Operands(instruction);
        var value = operands[^1];
        if (hasOwner && field.DeclaringType.IsStruct())
        {
            if (kinds.IsTagged(operands[0].Type) && kinds.IsTagged(type)) StoreInPlace(instruction, value);
            return;
        }
        var traits = IsBeforeBaseConstructor(instruction) ? Traits.ForCaller : Traits.None;
        if (field.DeclaringType.Definition() is { } owner && kinds.IsTemporary(owner)) traits |= Traits.Temporary;
        body.After(instruction);
        emit.Hook("Store", value.Type, hasOwner ? operands[0].Value : emit.Null, value.Value, value.Tag, body.Site(instruction, Naming.Holder(field, body.Method), traits));
    }

    /// <summary>As the parameters of a record or a primary constructor are stored, on no line of their own.</summary>
    private bool IsBeforeBaseConstructor(Instruction store)
    {
        if (!body.Method.IsConstructor || body.Flow.Variable(body.Flow.Operands(store)[^1].Maker) is not ParameterDefinition) return false;
        return body.Method.Body.Instructions.TakeWhile(instruction => instruction != store).All(earlier => earlier.OpCode.Code != Code.Call || ((MethodReference)earlier.Operand).Name != ".ctor");
    }
}
