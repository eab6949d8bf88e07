using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Finds where the compiler has put each variable of a method's source.</summary>
internal sealed class Variables(Body body)
{
    private readonly MethodDefinition method = body.Method;
    private readonly HashSet<FieldDefinition?> used =
        [.. body.Method.Body.Instructions.Select(own => (own.Operand as FieldReference)?.Definition())];

    public List<ParameterDefinition> Parameters { get; } =
        body.Method.HasThis ? [body.Method.Body.ThisParameter, .. body.Method.Parameters] : [.. body.Method.Parameters];

    public int IndexOf(object variable) =>
        variable is ParameterDefinition own ? Parameters.IndexOf(own) : Parameters.Count + ((VariableDefinition)variable).Index;

    /// <summary>A captured parameter is copied into its closure, so the method's own closures come first.</summary>
    public VariableInfo[] All()
    {
        var locals = method.DebugInformation.GetScopes().SelectMany(Locals);
        var all = locals.Concat(Parameters.SelectMany(Parameter)).Where(found => IsWritten(found.Variable.Name));
        return [.. all.OrderBy(found => found.Rank).Select(found => found.Variable)];
    }

    private enum Rank
    {
        OwnClosure,
        Own,
        Captured,
    }

    private static bool IsWritten(string name) => Regex.IsMatch(name, @"^\w+$");

    private static VariableInfo Within(VariableInfo outer, FieldDefinition field) => new()
    {
        Name = field.Name.StartsWith("<>3__", StringComparison.Ordinal) ? "" : Naming.Member(field),
        Root = outer.Root,
        Path = [.. outer.Path, field.Name],
        Start = outer.Start,
        End = outer.End,
    };

    private static IEnumerable<FieldDefinition> Fields(TypeReference type) =>
        type.Definition()!.Fields.Where(own => !own.IsStatic && !own.Name.StartsWith("<tickscope>", StringComparison.Ordinal));

    private static int EndOf(InstructionOffset end) => end.IsEndOfMethod ? int.MaxValue : end.Offset;

    private IEnumerable<(Rank Rank, VariableInfo Variable)> Locals(ScopeDebugInformation scope) =>
        scope.Variables.SelectMany(symbol => Local(scope, symbol));

    private IEnumerable<(Rank Rank, VariableInfo Variable)> Local(ScopeDebugInformation scope, VariableDebugInformation symbol)
    {
        var local = method.Body.Variables[symbol.Index];
        var type = local.VariableType.Bare();
        var variable = new VariableInfo
        {
            Name = symbol.Name,
            Root = IndexOf(local),
            Start = scope.Start.Offset,
            End = EndOf(scope.End),
            IsReused = !type.IsByReference,
        };
        return type.IsGenerated() ? Closure(variable, type, Rank.OwnClosure) : [(Rank.Own, variable)];
    }

    private IEnumerable<(Rank Rank, VariableInfo Variable)> Parameter(ParameterDefinition parameter)
    {
        var type = body.Flow.TypeOf(parameter).Pointee();
        var variable = new VariableInfo { Name = parameter.Index < 0 ? "this" : parameter.Name, Root = IndexOf(parameter) };
        if (type.IsStateMachine() && method.Name == "MoveNext")
            return Fields(type).SelectMany(field => Hoisted(variable, field));
        return type.IsGenerated() ? Closure(variable, type, Rank.Captured) : [(Rank.Own, variable)];
    }

    /// <summary>Of a closure that another method made, only what this one uses.</summary>
    private IEnumerable<(Rank Rank, VariableInfo Variable)> Closure(VariableInfo outer, TypeReference type, Rank rank) =>
        Fields(type).Where(field => rank != Rank.Captured || used.Contains(field)).SelectMany(field =>
        {
            var variable = Within(outer, field);
            if (field.FieldType.IsGenerated()) return Closure(variable, field.FieldType, Rank.Captured);
            return [(variable.Name == "this" ? Rank.Captured : rank, variable)];
        });

    /// <summary>The number in the name of a hoisted local is that of its scope.</summary>
    private IEnumerable<(Rank Rank, VariableInfo Variable)> Hoisted(VariableInfo machine, FieldDefinition field)
    {
        var variable = Within(machine, field);
        var number = Regex.Match(field.Name, @">[58]__(\d+)$");
        var scopes = method.CustomDebugInformations.OfType<StateMachineScopeDebugInformation>().SelectMany(all => all.Scopes);
        if (int.TryParse(number.Groups[1].Value, out var index) && scopes.ElementAtOrDefault(index - 1) is { } scope)
            (variable.Start, variable.End, variable.IsReused) = (scope.Start.Offset, EndOf(scope.End), true);
        if (!field.FieldType.IsGenerated()) return [(Rank.Own, variable)];
        return Closure(variable, field.FieldType, number.Success ? Rank.OwnClosure : Rank.Captured);
    }
}
