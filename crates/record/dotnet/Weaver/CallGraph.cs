using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Which methods can lead to a report. The rest, and the calls of them, are left as they are.</summary>
internal sealed class CallGraph
{
    /// <summary>Libraries call these as they please, and a touch in one says nothing of the game.</summary>
    private static readonly string[] Unwatched = ["Equals", "GetHashCode", "CompareTo", "Finalize", "PrintMembers", "get_EqualityContract", "op_Equality", "op_Inequality"];

    private readonly Game game;
    private readonly Names names;
    private readonly Kinds kinds;
    private readonly HashSet<MethodDefinition> reporting = [];
    private readonly HashSet<MethodDefinition> loops;
    private readonly Dictionary<MethodDefinition, FieldDefinition?> plainFields = [];

    public CallGraph(Game game, Names names, Kinds kinds)
    {
        this.game = game;
        this.names = names;
        this.kinds = kinds;
        foreach (var method in game.Methods) plainFields[method] = method.PlainField();
        var watched = game.Methods.Where(IsWatched).ToList();
        var callers = watched.SelectMany(caller => Callees(caller).Select(callee => (callee, caller))).ToLookup(pair => pair.callee, pair => pair.caller);
        reporting = Closure(watched.Where(Reports), callers);
        Reporting = watched.FindAll(reporting.Contains);
        loops = Closure(watched.Where(method => Called(method).Any(IsTick)), callers);
    }

    public List<MethodDefinition> Reporting { get; }

    /// <summary>It calls the tick function, so its variables outlast a tick.</summary>
    public bool IsMainLoop(MethodDefinition method) => loops.Contains(method);

    public bool LeadsToTick(MethodReference callee) => IsTick(callee) || (callee.Definition() is { } own && loops.Contains(own));

    /// <summary>A call of a plain property counts as the use of its field, so that it has the caller's line and can still be inlined.</summary>
    public FieldDefinition? PlainField(MethodReference method) => method.Definition() is { } own ? plainFields.GetValueOrDefault(own) : null;

    /// <summary>Whether the game's own code may run, and report, within a call of <paramref name="callee"/>.</summary>
    public bool MayReport(MethodReference callee)
    {
        var definition = callee.Definition();
        if (callee.DeclaringType.IsDelegate()) return callee.Name != ".ctor";
        if (game.Has(definition)) return reporting.Contains(definition!) || (definition!.IsVirtual && !IsUnwatched(definition));
        var space = callee.DeclaringType.GetElementType().Namespace;
        var isQuery = space == "System.Linq" || definition?.DeclaringType.IsInterface == true;
        var resumes = space is "System.Runtime.CompilerServices" or "System.Threading.Tasks" && callee.Name is "Start" or "SetResult" or "TrySetResult";
        return isQuery || resumes || callee.Parameters.Any(parameter => parameter.ParameterType.IsDelegate());
    }

    private static HashSet<MethodDefinition> Closure(IEnumerable<MethodDefinition> start, ILookup<MethodDefinition, MethodDefinition> next)
    {
        var all = start.ToHashSet();
        var waiting = new Stack<MethodDefinition>(all);
        while (waiting.TryPop(out var method))
        {
            foreach (var other in next[method].Where(all.Add)) waiting.Push(other);
        }
        return all;
    }

    private static IEnumerable<MethodReference> Called(MethodDefinition method) =>
        method.Body.Instructions.Where(instruction => instruction.OpCode.FlowControl == FlowControl.Call).Select(instruction => instruction.Operand).OfType<MethodReference>();

    private IEnumerable<MethodDefinition> Callees(MethodDefinition method) => Called(method).Select(callee => callee.Definition()!).Where(game.Has).Distinct();

    private bool IsTick(MethodReference callee) => names.Options(callee).Any(option => option.Trait == Traits.Tick);

    private bool IsUnwatched(MethodDefinition method) =>
        Unwatched.Contains(method.Name) || (names.IsFlag(Naming.Method(method)) && method.ReturnType.MetadataType == MetadataType.Boolean && !method.HasParameters);

    private bool IsWatched(MethodDefinition method) => plainFields[method] == null && !IsUnwatched(method) && method.DeclaringType.Name != "<PrivateImplementationDetails>";

    private bool Reports(MethodDefinition method)
    {
        if (names.Options(method).Any() || (method.HasThis && kinds.IsTagged(method.DeclaringType))) return true;
        bool IsOfNote(TypeReference? type) => kinds.Of(type) is not (Kind.None or Kind.Owner);
        bool IsIndirect(MethodReference callee) => game.Has(callee.Definition()) ? callee.Definition()!.IsVirtual || callee.DeclaringType.IsDelegate() : MayReport(callee);
        return Called(method).Any(callee => names.Options(callee).Any() || IsIndirect(callee)) || new Flow(method).Values.Any(value => IsOfNote(value.Type));
    }
}
