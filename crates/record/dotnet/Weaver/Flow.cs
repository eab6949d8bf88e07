using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>What is in one slot of the evaluation stack. Its type is known if it matters.</summary>
internal sealed record Value(TypeReference? Type, int Slot, Instruction[] Makers)
{
    public Instruction? Maker => Makers.Length == 1 ? Makers[0] : null;
}

/// <summary>Follows each value of a method from the instruction that makes it to those that take it.</summary>
internal sealed class Flow
{
    private readonly MethodDefinition method;
    private readonly Dictionary<Instruction, Value[]> operands = [];
    private readonly Dictionary<Instruction, Value> results = [];
    private readonly Dictionary<Instruction, List<Instruction>> takers = [];
    private readonly Dictionary<Instruction, Value[]> arrivals = [];

    /// <summary>One pass is enough, since the stack is empty wherever only a backward jump leads.</summary>
    public Flow(MethodDefinition method)
    {
        this.method = method;
        foreach (var handler in method.Body.ExceptionHandlers.Where(handler => handler.HandlerType is ExceptionHandlerType.Catch or ExceptionHandlerType.Filter))
        {
            foreach (var start in new[] { handler.HandlerStart, handler.FilterStart }.OfType<Instruction>()) arrivals[start] = [new Value(null, 0, [])];
        }
        List<Value>? stack = [];
        foreach (var instruction in method.Body.Instructions)
        {
            if (stack != null) Arrive(instruction, stack);
            stack = Step(instruction, [.. arrivals.GetValueOrDefault(instruction) ?? []]);
        }
    }

    public IEnumerable<Value> Values => results.Values;

    public Value[] Operands(Instruction instruction) => operands[instruction];

    public Value? Result(Instruction instruction) => results.GetValueOrDefault(instruction);

    public IReadOnlyList<Instruction> Takers(Instruction maker) => takers.GetValueOrDefault(maker) ?? [];

    /// <summary>The local or parameter that an instruction loads, stores or points at.</summary>
    public object? Variable(Instruction? instruction) => instruction?.OpCode.Code switch
    {
        >= Code.Ldarg_0 and <= Code.Ldarg_3 => Parameter(instruction.OpCode.Code - Code.Ldarg_0),
        >= Code.Ldloc_0 and <= Code.Ldloc_3 => method.Body.Variables[instruction.OpCode.Code - Code.Ldloc_0],
        >= Code.Stloc_0 and <= Code.Stloc_3 => method.Body.Variables[instruction.OpCode.Code - Code.Stloc_0],
        _ => instruction?.Operand is VariableDefinition or ParameterDefinition ? instruction.Operand : null,
    };

    /// <summary>The instruction that first made a value, which may since have been duplicated.</summary>
    public Instruction? Source(Value value) => value.Maker?.OpCode.Code == Code.Dup ? Source(operands[value.Maker][0]) : value.Maker;

    public bool IsThis(Value value) => method.HasThis && Variable(Source(value)) == method.Body.ThisParameter;

    /// <summary>Those that take the value in the end, after any locals that it passes through.</summary>
    public IEnumerable<Instruction> FinalTakers(Instruction maker, HashSet<Instruction>? seen = null)
    {
        seen ??= [];
        foreach (var taker in Takers(maker).Where(seen.Add))
        {
            IEnumerable<Instruction> copies = Variable(taker) is { } variable ? LoadsOf(variable) : taker.OpCode.Code == Code.Dup ? [taker] : [];
            if (Variable(taker) == null && taker.OpCode.Code != Code.Dup) yield return taker;
            foreach (var final in copies.SelectMany(copy => FinalTakers(copy, seen))) yield return final;
        }
    }

    /// <summary>Whether all that comes of its result is which way the code goes.</summary>
    public bool OnlyFeedsATest(Instruction maker, HashSet<Instruction>? seen = null)
    {
        var finals = FinalTakers(maker).Where(taker => taker.OpCode.Code != Code.Pop).ToList();
        seen ??= [];
        return finals.Count > 0 && finals.Where(seen.Add).All(taker => IsTest(taker) || (PassesOn(taker) && OnlyFeedsATest(taker, seen)));
    }

    public TypeReference TypeOf(object variable)
    {
        if (variable is VariableDefinition local) return local.VariableType.Bare();
        if (variable != method.Body.ThisParameter) return ((ParameterDefinition)variable).ParameterType.Bare();
        return method.DeclaringType.IsValueType ? new ByReferenceType(method.DeclaringType.AsSelf()) : method.DeclaringType.AsSelf();
    }

    private IEnumerable<Instruction> LoadsOf(object variable) =>
        (loads ??= results.Keys.Where(instruction => Variable(instruction) != null).ToLookup(instruction => Variable(instruction)!))[variable];

    private ILookup<object, Instruction>? loads;

    private bool IsTest(Instruction taker) =>
        taker.OpCode.FlowControl == FlowControl.Cond_Branch
        || taker.OpCode.Code is Code.Ceq or Code.Cgt or Code.Cgt_Un or Code.Clt or Code.Clt_Un
        || (taker.OpCode.Code == Code.Ret && method.ReturnType.MetadataType == MetadataType.Boolean);

    /// <summary>It only works out a further value. A method that is given the value and returns a truth may well act on it.</summary>
    private bool PassesOn(Instruction taker)
    {
        if (taker.Operand is not MethodReference callee) return results.ContainsKey(taker);
        string[] acts = ["Add", "TryAdd", "Remove", "TryDequeue", "TryPop"];
        return results.ContainsKey(taker) && !acts.Contains(callee.Name);
    }

    private ParameterDefinition Parameter(int index) =>
        method.HasThis && index == 0 ? method.Body.ThisParameter : method.Parameters[method.HasThis ? index - 1 : index];

    private void Arrive(Instruction target, List<Value> stack)
    {
        var earlier = arrivals.GetValueOrDefault(target);
        arrivals[target] = earlier == null ? [.. stack] : [.. earlier.Zip(stack, Merge)];
    }

    private static Value Merge(Value first, Value second) =>
        first == second ? first : new Value(first.Type ?? second.Type, first.Slot, [.. first.Makers.Union(second.Makers)]);

    /// <summary>Gives the stack for the next instruction, if this one goes on to it.</summary>
    private List<Value>? Step(Instruction instruction, List<Value> stack)
    {
        var count = Taken(instruction, stack.Count);
        var taken = operands[instruction] = [.. stack.GetRange(stack.Count - count, count)];
        stack.RemoveRange(stack.Count - count, count);
        foreach (var maker in taken.SelectMany(value => value.Makers))
        {
            if (!takers.TryAdd(maker, [instruction])) takers[maker].Add(instruction);
        }
        if (instruction.OpCode.Code == Code.Dup) stack.Add(taken[0]);
        if (Gives(instruction)) stack.Add(results[instruction] = new Value(ResultType(instruction, taken), stack.Count, [instruction]));
        foreach (var target in instruction.Operand as Instruction[] ?? (instruction.Operand is Instruction one ? [one] : [])) Arrive(target, stack);
        return instruction.OpCode.FlowControl is FlowControl.Branch or FlowControl.Return or FlowControl.Throw ? null : stack;
    }

    private static bool Gives(Instruction instruction) => instruction.OpCode.StackBehaviourPush switch
    {
        StackBehaviour.Push0 => false,
        StackBehaviour.Varpush => !((IMethodSignature)instruction.Operand).ReturnType.IsVoid(),
        _ => true,
    };

    private int Taken(Instruction instruction, int depth) => (instruction.OpCode.StackBehaviourPop, instruction.Operand) switch
    {
        (StackBehaviour.Pop0, _) => 0,
        (StackBehaviour.PopAll, _) => depth,
        (StackBehaviour.Varpop, IMethodSignature callee) => callee.Parameters.Count
            + (callee.HasThis && !callee.ExplicitThis && instruction.OpCode.Code != Code.Newobj ? 1 : 0)
            + (instruction.OpCode.Code == Code.Calli ? 1 : 0),
        (StackBehaviour.Varpop, _) => method.ReturnType.IsVoid() ? 0 : 1,
        var (behaviour, _) => behaviour.ToString().Split('_').Length,
    };

    private TypeReference? ResultType(Instruction instruction, Value[] taken)
    {
        var isAddress = instruction.OpCode.Code is Code.Ldloca or Code.Ldloca_S or Code.Ldarga or Code.Ldarga_S or Code.Ldflda or Code.Ldsflda or Code.Ldelema or Code.Unbox;
        var type = (instruction.OpCode.Code, instruction.Operand) switch
        {
            _ when Variable(instruction) is { } variable => TypeOf(variable),
            (Code.Ldtoken or Code.Sizeof or Code.Ldftn or Code.Ldvirtftn or Code.Mkrefany or Code.Refanyval, _) => null,
            (Code.Dup, _) => taken[0].Type,
            (Code.Ldelem_Ref, _) => (taken[0].Type as ArrayType)?.ElementType,
            (Code.Ldind_Ref, _) => (taken[0].Type as ByReferenceType)?.ElementType,
            (Code.Newobj, MethodReference maker) => maker.DeclaringType,
            (Code.Newarr, TypeReference element) => new ArrayType(element),
            (Code.Box, TypeReference own) => own is GenericParameter ? method.Module.TypeSystem.Object : null,
            (Code.Isinst or Code.Castclass, TypeReference own) when own is GenericParameter || own.IsStruct() => method.Module.TypeSystem.Object,
            (_, MethodReference callee) => callee.ReturnType.Within(callee),
            (_, FieldReference field) => field.FieldType.Within(field),
            (_, var operand) => operand as TypeReference,
        };
        return isAddress && type != null ? new ByReferenceType(type) : type;
    }
}
