using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Weaves the variables that outlast a tick: those of a main loop, an iterator, an async method or a lambda.</summary>
internal sealed class Lasting(Body body)
{
    private readonly Emitter emit = body.Emit;
    private readonly MethodDefinition method = body.Method;

    public void SetVariable(Instruction at, object variable, Push tag)
    {
        var own = body.TagOfVariable(variable);
        var name = NameIfLasting(variable);
        emit.Set(own, name == null ? tag : Keep(at, body.Variable(variable) with { Tag = tag }, emit.Get(own), $"{Naming.Method(method)}.{name}"));
    }

    /// <summary>After a store to a field of a closure or a state machine.</summary>
    public void SetField(Instruction at, FieldReference field, Operand owner, Operand value)
    {
        var tag = Marks.TagOf(field.Definition()!)!.On(field.DeclaringType);
        var isMachine = field.DeclaringType.IsStateMachine();
        var isCopy = isMachine && method.DeclaringType.IsStateMachine() && method.Name != "MoveNext";
        var lasts = Naming.Member(field) != "" && !isCopy && value.Type.CanBeBoxed() && (isMachine || IsOfMainLoop(field.DeclaringType));
        owner.Value();
        (lasts ? Keep(at, value, emit.Then(owner.Value, OpCodes.Ldfld, tag), Naming.Holder(field, method)) : value.Tag)();
        emit.Op(OpCodes.Stfld, tag);
    }

    public void Suspend(Instruction at)
    {
        foreach (var tag in MachineTags()) emit.Hook("Suspend", tag, body.Site(at));
    }

    public void Finish()
    {
        foreach (var tag in MachineTags()) emit.Hook("Finish", tag);
    }

    /// <summary>With the result, if any, on the stack.</summary>
    public void Return()
    {
        foreach (var local in body.Locals.Where(local => NameIfLasting(local) != null)) emit.Hook("Finish", emit.Get(body.TagOfVariable(local)));
        if (method.Name != "MoveNext" || method.ReturnType.IsVoid() || !MachineTags().Any()) return;
        emit.Block(end =>
        {
            emit.Op(OpCodes.Dup);
            emit.Op(OpCodes.Brtrue, end);
            Finish();
        });
    }

    /// <summary>After a delegate has been made: what its target and its lambda's variables now keep.</summary>
    public void Capture(Instruction making, Traits traits)
    {
        var pointer = body.Flow.Operands(making)[1].Maker;
        var target = body.Flow.Operands(making)[0];
        if (pointer?.Operand is not MethodReference function) return;
        var isClosure = function.DeclaringType.IsGenerated() && function.Definition() is { HasBody: true, HasThis: true };
        var used = isClosure ? FieldsUsedBy(function.Definition()!, []).ToHashSet() : [];
        if (!used.Any(field => Marks.TagOf(field) != null) && body.Kinds.Of(target.Type) != Kind.Entity) return;
        var callback = body.Result(making).Value;
        var owner = emit.Local(isClosure ? function.DeclaringType : emit.Object, "target");
        // The pointer and the constructor must stay side by side, so the target is read back from the delegate.
        emit.Set(owner, () => emit.Hook("TargetOf", owner.VariableType, callback));
        if (isClosure) CaptureFields(making, callback, emit.Get(owner), function.DeclaringType, used, traits);
        else emit.Then(() => emit.Hook("Capture", emit.Object, callback, emit.Get(owner), body.TagOrNull(target), body.Site(making, Naming.IsLambda(function) ? "this" : function.Name, traits)), OpCodes.Pop)();
    }

    /// <summary>Its own, and those of the lambdas and local functions in it.</summary>
    private static IEnumerable<FieldDefinition> FieldsUsedBy(MethodDefinition lambda, HashSet<MethodDefinition> seen)
    {
        if (!seen.Add(lambda) || !lambda.HasBody) return [];
        var operands = lambda.Body.Instructions.Select(instruction => instruction.Operand).ToList();
        var machines = operands.OfType<FieldReference>().Where(field => field.DeclaringType.IsStateMachine()).SelectMany(field => field.DeclaringType.Definition()!.Methods);
        var inner = operands.OfType<MethodReference>().Where(callee => callee.DeclaringType.IsGenerated()).Select(callee => callee.Definition()).OfType<MethodDefinition>();
        var own = operands.OfType<FieldReference>().Where(field => field.DeclaringType.IsGenerated()).Select(field => field.Definition()).OfType<FieldDefinition>();
        return [.. own, .. inner.Concat(machines).ToList().SelectMany(other => FieldsUsedBy(other, seen))];
    }

    private void CaptureFields(Instruction at, Push callback, Push closure, TypeReference type, HashSet<FieldDefinition> used, Traits traits)
    {
        foreach (var definition in type.Definition()!.Fields.Where(field => used.Contains(field) && !field.IsStatic))
        {
            var field = definition.On(type);
            var fieldType = field.FieldType.Within(field);
            var value = emit.Then(closure, OpCodes.Ldfld, field);
            if (fieldType.IsGenerated() && !fieldType.IsStruct())
            {
                emit.Block(end =>
                {
                    emit.Then(value, OpCodes.Brfalse, end)();
                    CaptureFields(at, callback, value, fieldType, used, traits);
                });
            }
            else if (Marks.TagOf(definition)?.On(type) is { } tag && body.Kinds.Of(fieldType) != Kind.Collection && !IsOfMainLoop(type))
            {
                closure();
                emit.Hook("Capture", fieldType, callback, value, emit.Then(closure, OpCodes.Ldfld, tag), body.Site(at, Naming.Member(field), traits));
                emit.Op(OpCodes.Stfld, tag);
            }
        }
    }

    private Push Keep(Instruction at, Operand value, Push earlier, string name) =>
        () => emit.Hook("Keep", value.Type, value.Value, value.Tag, earlier, body.Site(at, name));

    /// <summary>The first closure of a main loop is made once, and has that loop's own variables.</summary>
    private bool IsOfMainLoop(TypeReference closure) =>
        closure.Definition()!.DeclaringType.Methods.Any(loop => body.Context.Calls.IsMainLoop(loop) && loop.HasBody && loop.Body.Variables.Count > 0 && loop.Body.Variables[0].VariableType.Key() == closure.Key());

    private string? NameIfLasting(object variable)
    {
        if (variable is not VariableDefinition local || !body.Context.Calls.IsMainLoop(method) || !body.Kinds.IsTagged(local.VariableType)) return null;
        var declared = method.DebugInformation.GetScopes().Where(SpansATick).SelectMany(scope => scope.Variables);
        var name = declared.FirstOrDefault(own => own.Index == local.Index)?.Name;
        return local.VariableType.CanBeBoxed() && name?.Contains('$') == false ? name : null;
    }

    private bool SpansATick(ScopeDebugInformation scope) =>
        method.Body.Instructions
            .Where(own => own.Offset >= scope.Start.Offset && (scope.End.IsEndOfMethod || own.Offset < scope.End.Offset))
            .Any(own => own.Operand is MethodReference callee && body.Context.Calls.LeadsToTick(callee));

    private IEnumerable<Push> MachineTags()
    {
        var type = method.DeclaringType;
        var tags = type.IsStateMachine() ? type.Fields.Where(field => Naming.Member(field) != "").Select(Marks.TagOf).OfType<FieldDefinition>() : [];
        return tags.Select(tag => emit.Then(() => emit.Op(OpCodes.Ldarg_0), OpCodes.Ldfld, tag.On(type.AsSelf())));
    }
}
