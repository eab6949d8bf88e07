using System;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Weaves one call: the tags that go into it and come out of it, and what it does to a collection.</summary>
internal sealed class CallWeaver(Body body, Instruction call, MethodReference callee)
{
    private readonly Emitter emit = body.Emit;
    private readonly Kinds kinds = body.Kinds;
    private readonly FieldWeaver fields = new(body);
    private readonly Value[] taken = body.Flow.Operands(call);
    private readonly bool hasReceiver = callee.HasThis && call.OpCode.Code != Code.Newobj;
    private readonly bool isInvocation = callee.DeclaringType.IsDelegate();
    private readonly bool isTheGames = body.Context.Game.Has(callee.Definition()) && !callee.DeclaringType.IsDelegate();
    private readonly bool mayReport = body.Context.Calls.MayReport(callee);
    private Push? site;

    private Operand[] Operands => body.Operands(call);

    private bool IsOnEntity => hasReceiver && kinds.Of(taken[0].Type) == Kind.Entity;

    /// <summary>The first struct or collection among the operands, which any entity in the result is taken to be from.</summary>
    private int Carrier => Array.FindIndex(taken, value => kinds.Of(value.Type) is Kind.Struct or Kind.Collection);

    private Push Here => site ??= body.Site(call, "", SiteTraits());

    /// <summary>Leaves in a frame where a struct or a collection came from, for the other side of a call.</summary>
    public static void Carry(Body body, Push frame, Operand carrier)
    {
        var emit = body.Emit;
        var isCollection = body.Kinds.Of(carrier.Type) == Kind.Collection && !carrier.Type.IsByReference;
        emit.Block(end =>
        {
            if (isCollection) emit.Then(() => Array.ForEach([carrier.Value, carrier.Tag], push => push()), OpCodes.Beq, end)();
            emit.Call("Frame", "Carry", [], frame, carrier.Tag, isCollection ? carrier.Value : emit.Null);
        });
    }

    public void Weave()
    {
        if (isInvocation && !hasReceiver)
        {
            if (Library.FateOfDelegate(body, call) is { } fate) new Lasting(body).Capture(call, fate);
            return;
        }
        var named = new NamedCall(body, callee);
        var isNamedOutside = named.Exists && !isTheGames;
        if (isNamedOutside) _ = Operands;
        Touch();
        if (mayReport) Pass();
        body.Before(call);
        SuspendOrFinish();
        if (isNamedOutside) named.Enter(call, Operands, Traits.CallsOut);
        if (isNamedOutside) LeaveNamed(named);
        if (!isTheGames && hasReceiver) new Library(body, call, callee).NoteChange();
        StoreIntoStruct();
        TagResults();
    }

    private Traits SiteTraits()
    {
        var isOnThis = hasReceiver && body.Flow.IsThis(taken[0]);
        return (isOnThis ? Traits.OnThis : 0)
            | (isOnThis && callee.Name == ".ctor" ? Traits.ForCaller : 0)
            | (isTheGames ? 0 : Traits.CallsOut)
            | (callee.Name == "get_Current" ? Traits.Walks : 0)
            | (body.Flow.OnlyFeedsATest(call) ? Traits.Tested : 0);
    }

    /// <summary>The game's own method may well check for itself. What it touches is blamed on this call.</summary>
    private void Touch()
    {
        var member = Naming.Method(callee);
        var isUnityNullTest = callee.DeclaringType.FullName == "UnityEngine.Object" && member is "op_Equality" or "op_Inequality" or "op_Implicit";
        var isFlag = body.Context.Names.IsFlag(member) && !callee.HasParameters && callee.ReturnType.MetadataType == MetadataType.Boolean;
        if (isUnityNullTest && kinds.Of(taken[0].Type) == Kind.Entity) fields.Touch(call, true, true);
        if (!IsOnEntity || (isTheGames && !isFlag) || callee.DeclaringType.Namespace == "System" || callee.Name == ".ctor") return;
        fields.Touch(call, isFlag, body.Flow.Result(call) != null);
        if (isFlag && body.Context.Names.FlagsKill) new Flags(body).AfterAsking(call, member);
    }

    private void Pass()
    {
        var frame = emit.Get(body.Frame!);
        var isHandedOn = isTheGames || isInvocation || callee.Definition()?.DeclaringType.IsInterface == true;
        var entities = Enumerable.Range(0, taken.Length).Where(index => isHandedOn && kinds.Of(taken[index].Type) == Kind.Entity).ToList();
        entities.RemoveAll(index => taken[index].Type!.IsByReference && !(hasReceiver && index == 0));
        if (entities.Count > 0 || (isTheGames && Carrier >= 0) || isInvocation) _ = Operands;
        body.Before(call);
        frame();
        emit.Then(Here, OpCodes.Stfld, emit.FieldOf("Frame", "Site"))();
        foreach (var index in entities)
            emit.UnlessSound(Operands[index], "Pass", emit.Number(hasReceiver && index == 0 ? Site.Receiver : taken.Length - 1 - index), Here);
        if (Carrier >= 0 && (isTheGames || isInvocation)) Carry(body, frame, Operands[Carrier]);
        else if (isInvocation) emit.Call("Frame", "Carry", [], frame, Operands[0].Value, emit.Null);
        else if (Carrier >= 0 && taken.Any(value => kinds.Of(value.Type) == Kind.Delegate)) emit.Call("Frame", "Carry", [], frame, body.TagOrNull(taken[Carrier]), emit.Null);
    }

    private void SuspendOrFinish()
    {
        if (!callee.DeclaringType.Name.Contains("MethodBuilder") || body.Method.Name != "MoveNext") return;
        if (callee.Name.StartsWith("Await", StringComparison.Ordinal)) new Lasting(body).Suspend(call);
        else new Lasting(body).Finish();
    }

    private void LeaveNamed(NamedCall named)
    {
        var result = kinds.Of(body.Flow.Result(call)?.Type) == Kind.Entity ? body.Result(call) : null;
        body.After(call);
        named.Leave(Operands, result);
    }

    /// <summary>A struct's constructor or method may keep what it is given.</summary>
    private void StoreIntoStruct()
    {
        if (!hasReceiver || kinds.Of(taken[0].Type) != Kind.Struct || taken[0].Type is not ByReferenceType) return;
        var given = Array.FindIndex(taken, 1, value => kinds.Of(value.Type) is Kind.Entity or Kind.Struct && !value.Type!.IsByReference);
        if (given > 0 && (callee.Name == ".ctor" || (isTheGames && Writes(callee.Definition()!)))) fields.StoreInPlace(call, Operands[given]);
    }

    private bool Writes(MethodDefinition method) =>
        method.HasBody && method.Body.Instructions.Any(own => own.OpCode.Code == Code.Stfld && kinds.IsTagged(((FieldReference)own.Operand).FieldType) || own.Operand is MethodDefinition { IsSetter: true });

    private void TagResults()
    {
        var result = body.Flow.Result(call);
        var outputs = Enumerable.Range(0, callee.Parameters.Count).Where(index => IsOutput(callee.Parameters[index])).Select(index => index + (hasReceiver ? 1 : 0)).ToList();
        if (!kinds.IsTagged(result?.Type) && outputs.Count == 0) return;
        var key = !isTheGames && Carrier == 0 ? new Library(body, call, callee).Key() : emit.Null;
        if (outputs.Count > 0) _ = Operands;
        // A result's tag goes where an operand's is.
        var source = emit.Local(emit.Object, "source");
        body.After(call);
        emit.Set(source, Source());
        foreach (var index in outputs) TagOutput(index, emit.Get(source), key);
        if (!kinds.IsTagged(result?.Type)) return;
        if (callee.Name == "MemberwiseClone" && IsOnEntity) emit.Hook("Made", body.Result(call).Value, Here);
        if (kinds.Of(result!.Type) == Kind.Collection && !result.Type!.IsByReference) TagCollection(result, source);
        else body.TagResult(call, emit.Get(source), key, Doubts(), Here);
    }

    private int Doubts() => Carrier >= 0 && kinds.Of(taken[Carrier].Type) == Kind.Struct && callee.Name != "get_Current" ? Doubt.All : Doubt.Passed | (isTheGames ? 0 : Doubt.Listed);

    private Push Source()
    {
        var isNewStruct = call.OpCode.Code == Code.Newobj && callee.DeclaringType.IsStruct();
        var first = Array.FindIndex(taken, value => kinds.IsTagged(value.Type));
        if (isNewStruct) return first < 0 ? emit.Null : body.TagOrNull(taken[first]);
        if (isTheGames) return mayReport && kinds.Of(body.Flow.Result(call)?.Type) == Kind.Struct ? emit.Then(emit.Get(body.Frame!), OpCodes.Ldfld, emit.FieldOf("Frame", "Carried")) : emit.Null;
        return Carrier >= 0 ? body.TagOrNull(taken[Carrier]) : emit.Null;
    }

    /// <summary>A query or a copy has the tag of what it was made from. A list that was an element has its own.</summary>
    private void TagCollection(Value result, VariableDefinition source)
    {
        var isDerived = !isTheGames && Carrier >= 0 && !Library.GivesElement(callee);
        if (isDerived) emit.Set(body.TagOf(result), emit.Get(source));
        else if (isTheGames && mayReport && call.OpCode.Code != Code.Newobj) emit.Set(body.TagOf(result), SourceOf(body.Result(call)));
        else body.TagAsItself(call);
    }

    private Push SourceOf(Operand collection) => () => emit.Call("Frame", "SourceOf", [], emit.Get(body.Frame!), collection.Value);

    private bool IsOutput(ParameterDefinition parameter) =>
        parameter.ParameterType.Bare().IsByReference && kinds.IsTagged(parameter.ParameterType.Within(callee))
        && (callee.Definition()?.Parameters[parameter.Index] is not { } declared || declared.IsOut || (!declared.IsIn && kinds.Of(parameter.ParameterType.Within(callee)) == Kind.Entity));

    private void TagOutput(int index, Push source, Push key)
    {
        var address = body.Flow.Source(taken[index]);
        var output = emit.Pointee(Operands[index]);
        var tag = emit.Local(emit.Object, "output");
        if (kinds.Of(output.Type) == Kind.Entity) emit.Tag(tag, output, Doubts(), "Load", source, key, Here);
        else emit.Set(tag, kinds.Of(output.Type) == Kind.Collection ? output.Value : source);
        if (body.Flow.Variable(address) is { } variable && kinds.IsTagged(body.Flow.TypeOf(variable))) new Lasting(body).SetVariable(call, variable, emit.Get(tag));
        else if (address?.Operand is FieldReference field && !field.DeclaringType.IsGenerated() && !field.DeclaringType.IsStruct())
            fields.StoreAt(call, address, Operands[index] with { Tag = emit.Get(tag) }, Operands[index].Tag);
    }
}
