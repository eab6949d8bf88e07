using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Weaves the start and the returns of a method: its frame, the tags that cross the call, and the options that name it.</summary>
internal sealed class Edges(Body body)
{
    private readonly Emitter emit = body.Emit;
    private readonly Kinds kinds = body.Kinds;
    private readonly MethodDefinition method = body.Method;
    private readonly NamedCall named = new(body, body.Method);
    private readonly Lasting lasting = new(body);

    private List<ParameterDefinition> Parameters => [.. method.HasThis ? [method.Body.ThisParameter] : Enumerable.Empty<ParameterDefinition>(), .. method.Parameters];

    public void Enter()
    {
        var first = method.Body.Instructions[0];
        emit.To = body.Patch.Entry;
        if (body.Frame != null) emit.Set(body.Frame, () => emit.Call("Frame", "Enter", []));
        if (method.IsConstructor && method.HasThis && kinds.Roots.Contains(method.DeclaringType))
            emit.Hook("Made", body.Variable(method.Body.ThisParameter).Value, body.Site(first, "", Traits.ForCaller));
        var carrier = Parameters.Find(parameter => kinds.Of(body.Flow.TypeOf(parameter)) is Kind.Struct or Kind.Collection);
        foreach (var parameter in Parameters.Where(parameter => kinds.IsTagged(body.Flow.TypeOf(parameter)))) TagParameter(parameter, parameter == carrier, first);
        named.Enter(first, Parameters.ConvertAll(body.Variable), Traits.None);
        if (method.Name.EndsWith("Dispose", System.StringComparison.Ordinal)) lasting.Finish();
        foreach (var handler in method.Body.ExceptionHandlers.Where(_ => body.Frame != null))
        {
            body.Before(handler.HandlerStart);
            emit.Call("Frame", "Resume", [], emit.Get(body.Frame!));
        }
    }

    public void Return(Instruction exit)
    {
        var isGiven = kinds.IsTagged(method.ReturnType) && !method.ReturnType.Bare().IsByReference;
        var result = isGiven ? body.Operands(exit)[0] : null;
        body.Before(exit);
        if (result != null && !named.IsBorn) HandBack(exit, result);
        if ((method.IsAddOn || method.IsRemoveOn) && method.HasAttribute("CompilerGenerated")) StoreEvent(exit);
        lasting.Return();
        named.Leave(Parameters.ConvertAll(body.Variable), result);
        if (body.Frame != null) emit.Call("Frame", "Leave", [], emit.Get(body.Frame));
    }

    private void TagParameter(ParameterDefinition parameter, bool isCarried, Instruction first)
    {
        var argument = body.Variable(parameter);
        var tag = body.TagOfVariable(parameter);
        var isThis = parameter == method.Body.ThisParameter;
        var kind = kinds.Of(argument.Type);
        if (parameter.IsOut || (kind != Kind.Struct && argument.Type.IsByReference)) return;
        if (kind == Kind.Entity)
        {
            var position = isThis ? Site.Receiver : method.Parameters.Count - 1 - parameter.Index;
            var doubts = Doubt.Passed | (isThis ? Doubt.Bound : Naming.IsLambda(method) ? Doubt.Listed : 0);
            emit.Tag(tag, argument, doubts, "Argument", body.Site(first, position: position));
        }
        else if (kind == Kind.Collection)
        {
            emit.Set(tag, isCarried ? () => emit.Call("Frame", "SourceOf", [], body.CallersFrame, argument.Value) : argument.Value);
        }
        else if (isCarried)
        {
            emit.Set(tag, emit.Then(body.CallersFrame, OpCodes.Ldfld, emit.FieldOf("Frame", "Carried")));
        }
    }

    private void HandBack(Instruction exit, Operand result)
    {
        if (kinds.Of(result.Type) == Kind.Entity) emit.UnlessSound(result, "Return", body.Site(exit));
        else CallWeaver.Carry(body, body.CallersFrame, result);
    }

    /// <summary>The compiler's accessor sets the event's field through its address.</summary>
    private void StoreEvent(Instruction exit)
    {
        if (method.Body.Instructions.Select(instruction => instruction.Operand).OfType<FieldReference>().FirstOrDefault() is not { } field) return;
        var owner = method.HasThis && !method.DeclaringType.IsValueType ? body.Variable(method.Body.ThisParameter).Value : null;
        if (owner == null && method.HasThis) return;
        var value = owner == null ? () => emit.Op(OpCodes.Ldsfld, field) : emit.Then(owner, OpCodes.Ldfld, field);
        emit.Hook("Store", emit.Object, owner ?? emit.Null, value, emit.Null, body.Site(exit, Naming.Holder(field, method), Traits.ForCaller));
    }
}

/// <summary>Tells of a call of a function that an option names: from inside if it is the game's, or else from around it.</summary>
internal sealed class NamedCall(Body body, MethodReference function)
{
    private readonly Emitter emit = body.Emit;
    private readonly List<(string Text, Traits Trait)> options = [.. body.Context.Names.Options(function)];

    public bool Exists => options.Count > 0;

    public bool IsBorn => options.Exists(option => option.Trait == Traits.Born);

    /// <summary><paramref name="arguments"/> start with <c>this</c>, if there is one.</summary>
    public void Enter(Instruction at, IReadOnlyList<Operand> arguments, Traits traits)
    {
        foreach (var option in options)
        {
            var call = CallOf(option.Text);
            emit.Set(call, () => emit.Hook("Enter", body.Site(at, option.Text, option.Trait | traits)));
            var receivers = function.HasThis ? 1 : 0;
            var victims = arguments.Skip(receivers).Concat(arguments.Take(receivers)).Where(own => option.Trait == Traits.Dies && body.Kinds.Of(own.Type) == Kind.Entity);
            foreach (var victim in victims) emit.Hook("Offer", emit.Get(call), emit.Boxed(victim), victim.Tag);
        }
    }

    public void Leave(IReadOnlyList<Operand> arguments, Operand? result)
    {
        bool IsEntity(Operand? operand) => body.Kinds.Of(operand?.Type) == Kind.Entity;
        var given = IsEntity(result) ? result : arguments.FirstOrDefault(own => own.Type.IsByReference && IsEntity(own));
        var self = function.HasThis && IsEntity(arguments.ElementAtOrDefault(0)) ? emit.Boxed(arguments[0]) : emit.Null;
        foreach (var option in Enumerable.Reverse(options)) emit.Hook("Leave", emit.Get(CallOf(option.Text)), self, given == null ? emit.Null : emit.Boxed(given));
    }

    private VariableDefinition CallOf(string option) => emit.Local(emit.Object, (function, option));
}
