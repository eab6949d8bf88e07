using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;

namespace TickscopeRecorder.Weaving;

/// <summary>Matches the command's options against types and members.</summary>
internal sealed class Names(Plan plan)
{
    private static readonly (string Option, Traits Trait)[] Functions = [("born", Traits.Born), ("dies", Traits.Dies), ("tick", Traits.Tick)];

    private readonly List<string> entities = plan.All("entity");
    private readonly List<string> dead = plan.All("dead");
    private readonly List<string> alive = plan.All("alive");
    private readonly ILookup<string, (string Text, string? Owner, Traits Trait)> functions = Functions
        .SelectMany(kind => plan.All(kind.Option).Select(name => (kind.Option, kind.Trait, Parts: name.Split('.'))))
        .ToLookup(
            own => own.Parts[^1],
            own => ($"--{own.Option} {string.Join('.', own.Parts)}", own.Parts.Length > 1 ? string.Join('.', own.Parts[..^1]) : null, own.Trait));

    /// <summary>With no <c>--dies</c>, a life ends when its flag says so.</summary>
    public bool FlagsKill { get; } = !plan.Has("dies");

    /// <summary>The types that derive from each, since a method may be named on a class that only inherits it.</summary>
    public ILookup<string, TypeDefinition> Heirs { get; set; } = Array.Empty<TypeDefinition>().ToLookup(type => "");

    public static bool Fits(TypeReference type, string name) =>
        ("." + Regex.Replace(Naming.Outer(type).FullName, "`[0-9]+", "").Replace('/', '.')).EndsWith("." + name.Split('<')[0], StringComparison.Ordinal);

    public bool IsEntity(TypeReference type) => !type.IsGenerated() && entities.Any(name => Fits(type, name));

    public bool IsFlag(string member) => dead.Contains(member) || alive.Contains(member);

    public (string Option, Traits Traits) Flag(string member) =>
        dead.Contains(member) ? ("--dead " + member, Traits.TrueOfTheDead) : ("--alive " + member, Traits.None);

    /// <summary>The options that name it, or a method that it overrides.</summary>
    public IEnumerable<(string Text, Traits Trait)> Options(MethodReference method)
    {
        if (Naming.IsLambda(method) || method.DeclaringType.IsStateMachine()) return [];
        bool IsOwner(string owner) =>
            Naming.Outer(method.DeclaringType).Ancestry().Concat(Heirs[method.DeclaringType.Key()]).Any(type => Fits(type, owner));
        return functions[Naming.Method(method)].Where(own => own.Owner == null || IsOwner(own.Owner)).Select(own => (own.Text, own.Trait));
    }
}
