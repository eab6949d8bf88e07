using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>
/// A method that is being woven. Each variable and each slot of the stack that can lead to an entity gets a local for
/// its tag, and the tags are copied wherever the values are.
/// </summary>
internal sealed class Body
{
    private readonly Dictionary<Instruction, SequencePoint> places = [];
    private readonly Dictionary<Instruction, Operand[]> spilled = [];
    private readonly string function;

    public Body(Context context, MethodDefinition method)
    {
        Context = context;
        Method = method;
        Flow = new Flow(method);
        Emit = new Emitter(context, method);
        Patch = new Patch(method);
        function = Naming.Function(method);
        Locals = [.. method.Body.Variables];
        var callees = method.Body.Instructions.Where(instruction => instruction.OpCode.FlowControl == FlowControl.Call).Select(instruction => instruction.Operand);
        if (callees.OfType<MethodReference>().Any(context.Calls.MayReport)) Frame = Emit.Local(Emit.Recorders("Frame"), "frame");
        FindPlaces();
    }

    public Context Context { get; }

    public Kinds Kinds => Context.Kinds;

    public MethodDefinition Method { get; }

    public Flow Flow { get; }

    public Emitter Emit { get; }

    public Patch Patch { get; }

    /// <summary>The game's own.</summary>
    public List<VariableDefinition> Locals { get; }

    /// <summary>None for a leaf, which calls nothing that could report.</summary>
    public VariableDefinition? Frame { get; }

    public Push CallersFrame => Frame == null ? () => Emit.Call("Frame", "Top", []) : () => Emit.Call("Frame", "Below", [], Emit.Get(Frame));

    public void Before(Instruction instruction) => Emit.To = Patch.Before(instruction);

    public void After(Instruction instruction) => Emit.To = Patch.After(instruction);

    public Push Site(Instruction at, string name = "", Traits traits = Traits.None, int position = 0)
    {
        var place = places.GetValueOrDefault(at);
        var isWritten = place != null && !Method.HasAttribute("CompilerGenerated");
        var isForCaller = Method.DebugInformation.HasSequencePoints ? Method.IsSpecialName && !isWritten : Method.Module.HasSymbols;
        traits |= (Frame == null ? Traits.Leaf : 0) | (Naming.IsLambda(Method) ? Traits.InLambda : 0) | (isForCaller ? Traits.ForCaller : 0);
        return Emit.Number(Context.Sites.Add(new Site { Function = function, Name = name, Traits = traits, Position = position }, place));
    }

    public VariableDefinition TagOf(Value value) => Emit.Local(Emit.Object, ("slot", value.Slot));

    public VariableDefinition TagOfVariable(object variable) => Emit.Local(Emit.Object, variable);

    public Push TagOrNull(Value value) => Kinds.IsTagged(value.Type) ? Emit.Get(TagOf(value)) : Emit.Null;

    public Operand Variable(object variable)
    {
        var type = Flow.TypeOf(variable);
        var value = variable is VariableDefinition local ? Emit.Get(local) : () => Emit.Op(OpCodes.Ldarg, variable);
        return new Operand(type, value, Kinds.IsTagged(type) ? Emit.Get(TagOfVariable(variable)) : Emit.Null);
    }

    /// <summary>Copies of all that the instruction takes, which stay good until the code after it has run.</summary>
    public Operand[] Operands(Instruction instruction)
    {
        if (spilled.TryGetValue(instruction, out var known)) return known;
        var values = Flow.Operands(instruction);
        var copies = DeclaredTypes(instruction).Select((type, index) => Emit.Local(Narrowest(type, values[index]), index)).ToList();
        var to = Emit.To;
        Before(instruction);
        foreach (var copy in Enumerable.Reverse(copies)) Emit.Set(copy);
        foreach (var copy in copies) Emit.Get(copy)();
        Emit.To = to;
        return spilled[instruction] = [.. copies.Select((copy, index) => new Operand(copy.VariableType, Emit.Get(copy), TagOrNull(values[index])))];
    }

    /// <summary>A copy of what is on top of the stack just after the instruction.</summary>
    public Operand Result(Instruction instruction)
    {
        var value = Flow.Result(instruction)!;
        var copy = Emit.Local(value.Type!, "result");
        After(instruction);
        Emit.Op(OpCodes.Dup);
        Emit.Set(copy);
        return new Operand(value.Type!, Emit.Get(copy), Emit.Get(TagOf(value)));
    }

    /// <summary>Tags a result that was read out of whatever <paramref name="source"/> stands for.</summary>
    public void TagResult(Instruction instruction, Push source, Push key, int doubts, Push site)
    {
        var value = Flow.Result(instruction)!;
        After(instruction);
        if (value.Type!.IsByReference || Kinds.Of(value.Type) == Kind.Struct) Emit.Set(TagOf(value), source);
        else if (Kinds.Of(value.Type) == Kind.Collection) TagAsItself(instruction);
        else Emit.Tag(TagOf(value), Result(instruction), doubts, "Load", source, key, site);
    }

    public void TagAsItself(Instruction instruction)
    {
        After(instruction);
        Emit.Op(OpCodes.Dup);
        Emit.Set(TagOf(Flow.Result(instruction)!));
    }

    /// <summary>Values that merge may be of different types, and then only what takes them says what they have in common.</summary>
    private TypeReference Narrowest(TypeReference declared, Value value)
    {
        var isSure = value.Maker != null && value.Type != null && !declared.IsStruct() && declared is not GenericParameter;
        return isSure && !declared.IsByReference && !declared.IsPointer && Kinds.Of(value.Type) == Kind.Entity && value.Type!.MetadataType != MetadataType.Object ? value.Type! : declared;
    }

    private IEnumerable<TypeReference> DeclaredTypes(Instruction instruction)
    {
        var values = Flow.Operands(instruction);
        return instruction.Operand switch
        {
            MethodReference callee => callee.Parameters.Select(own => own.ParameterType.Within(callee)).Prepend(Owner(instruction, callee)).TakeLast(values.Length),
            FieldReference field when instruction.OpCode.Code == Code.Stsfld => [field.FieldType.Within(field)],
            FieldReference field => new[] { Owner(instruction, field), field.FieldType.Within(field) }.Take(values.Length),
            _ when instruction.OpCode.Code == Code.Ret => [Method.ReturnType.Bare()],
            _ when values[0].Type is ByReferenceType address => new[] { address, address.ElementType }.Take(values.Length),
            _ => new[] { values[0].Type!, Method.Module.TypeSystem.Int32, instruction.Operand as TypeReference ?? ((ArrayType)values[0].Type!).ElementType }.Take(values.Length),
        };
    }

    private TypeReference Owner(Instruction instruction, MemberReference member)
    {
        if (instruction.Previous?.OpCode.Code == Code.Constrained) return new ByReferenceType((TypeReference)instruction.Previous.Operand);
        var given = Flow.Operands(instruction).FirstOrDefault()?.Type;
        if (!member.DeclaringType.IsStruct()) return member.DeclaringType;
        return given == null || given.IsPointer ? new ByReferenceType(member.DeclaringType) : given;
    }

    /// <summary>Code that the compiler added goes by the line before it, or at the start by the first.</summary>
    private void FindPlaces()
    {
        var points = Method.DebugInformation.GetSequencePointMapping();
        var place = Method.DebugInformation.SequencePoints.FirstOrDefault(point => !point.IsHidden);
        foreach (var instruction in Method.Body.Instructions)
        {
            if (points.TryGetValue(instruction, out var point) && !point.IsHidden) place = point;
            if (place != null) places[instruction] = place;
        }
    }
}
