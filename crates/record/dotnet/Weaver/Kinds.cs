using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace TickscopeRecorder.Weaving;

/// <summary>What a value of some type can be to the recorder.</summary>
internal enum Kind
{
    None,

    /// <summary>It is or may be an entity.</summary>
    Entity,

    /// <summary>A struct that has entities in it or walks over them.</summary>
    Struct,

    /// <summary>A library's collection, query or enumerator.</summary>
    Collection,
    Delegate,

    /// <summary>An object of the game's that has a field for an entity or a delegate.</summary>
    Owner,
}

internal sealed class Kinds
{
    private readonly Game game;

    /// <summary>The entity types, and all that they derive from.</summary>
    private readonly HashSet<string> mayBeEntities = ["System.Object"];
    private readonly HashSet<string> foreign = [];
    private readonly HashSet<string> owners = [];
    private readonly HashSet<string> stored = [];
    private readonly Dictionary<TypeDefinition, bool> structs = [];

    public Kinds(Game game, Names names, Plan plan)
    {
        this.game = game;
        var classes = game.Types.Where(type => type.IsClass && !type.IsValueType && !type.IsGenerated()).ToList();
        names.Heirs = classes.SelectMany(type => type.Lineage().Select(own => (Key: own.Key(), type))).ToLookup(pair => pair.Key, pair => pair.type);
        var named = Named(names, plan).DistinctBy(type => type.Key()).ToList();
        var keys = named.Select(type => type.Key()).ToHashSet();
        var entities = classes.Where(type => type.Ancestry().Any(own => keys.Contains(own.Key()))).ToList();
        Roots = [.. entities.Where(type => !entities.Contains(type.BaseType.Definition()!))];
        foreach (var type in named.Where(type => !game.Has(type.Definition())))
        {
            foreign.Add(type.Key());
            plan.Add("foreign", Naming.Type(type));
        }
        mayBeEntities.UnionWith(entities.Concat(named).SelectMany(type => type.Ancestry()).Where(IsTelling).Select(type => type.Key()));
        var holding = classes.Where(type => type.Fields.Any(field => !field.IsStatic && Of(field.FieldType) is Kind.Entity or Kind.Struct or Kind.Delegate)).ToList();
        owners.UnionWith(holding.SelectMany(type => type.Ancestry().Concat(names.Heirs[type.Key()])).Where(type => game.Has(type.Definition())).Select(type => type.Key()));
        stored.UnionWith(game.Types.SelectMany(type => type.Fields).SelectMany(field => Mentioned(field.FieldType)).Where(type => type.Namespace != "System").Select(type => type.Key()));
    }

    /// <summary>The entity classes that derive from no other. Each gets the field for a mark.</summary>
    public List<TypeDefinition> Roots { get; }

    public Kind Of(TypeReference? type) => type?.Pointee() switch
    {
        null or PointerType or FunctionPointerType or { IsPrimitive: true } or { MetadataType: MetadataType.String or MetadataType.Void } => Kind.None,
        GenericParameter own => own.HasNotNullableValueTypeConstraint || !own.CanBeBoxed() ? Kind.None : Kind.Entity,
        ArrayType own => Of(own.ElementType) == Kind.None ? Kind.None : Kind.Collection,
        var own => OfNamed(own),
    };

    /// <summary>Whether a value of the type has a tag beside it.</summary>
    public bool IsTagged(TypeReference? type) => Of(type) is Kind.Entity or Kind.Struct or Kind.Collection;

    /// <summary>The root whose field can be read with no test of the type, by code in <paramref name="module"/>.</summary>
    public TypeDefinition? RootOf(TypeReference type, ModuleDefinition module) =>
        type.Lineage().Select(own => own.Definition()).FirstOrDefault(own => own?.Module == module && !own.HasGenericParameters && Roots.Contains(own));

    /// <summary>No field can have one, so what it is made with lasts only as long as a call.</summary>
    public bool IsTemporary(TypeDefinition type) =>
        type.Name.Contains("AnonymousType") || (Of(type) == Kind.Owner && type.Ancestry().All(own => !stored.Contains(own.Key())) && type.Methods.All(IsPassive));

    private static bool IsPassive(MethodDefinition method) => method.IsConstructor || method.IsGetter || method.HasAttribute("CompilerGenerated");

    /// <summary>Any number could be behind an interface such as <c>IComparable</c>.</summary>
    private static bool IsTelling(TypeReference type) => type.Definition() is not { IsInterface: true } || !type.Namespace.StartsWith("System", System.StringComparison.Ordinal);

    private static IEnumerable<TypeReference> Mentioned(TypeReference type) => type switch
    {
        GenericInstanceType own when own.IsDelegate() => [],
        GenericInstanceType own => own.GenericArguments.SelectMany(Mentioned).Append(own),
        TypeSpecification own => Mentioned(own.ElementType),
        _ => [type],
    };

    /// <summary>With no <c>--entity</c>, the entities are whatever a pool gives.</summary>
    private IEnumerable<TypeReference> Named(Names names, Plan plan)
    {
        var all = game.Types.Concat(game.Modules.SelectMany(module => module.GetTypeReferences()));
        if (plan.Has("entity")) return all.Where(type => names.IsEntity(type) && !type.IsStruct());
        var called = game.Methods.SelectMany(method => method.Body.Instructions).Select(instruction => instruction.Operand).OfType<MethodReference>();
        var gets = called.Concat(game.Methods).Where(method => names.Options(method).Any(option => option.Trait == Traits.Born));
        var given = gets.SelectMany(get => get.Parameters.Select(own => own.ParameterType).Where(type => type.IsByReference).Append(get.ReturnType).Select(type => type.Within(get).Pointee()));
        return given.Where(type => type.Definition() is { IsValueType: false, Namespace: not "System" });
    }

    private Kind OfNamed(TypeReference type)
    {
        if (mayBeEntities.Contains(type.Key()) || (foreign.Count > 0 && type.Lineage().Any(own => foreign.Contains(own.Key())))) return Kind.Entity;
        if (type.IsDelegate() || type.FullName == "System.Delegate") return Kind.Delegate;
        if (type.IsGenerated()) return Kind.None;
        var definition = type.Definition();
        if (game.Has(definition) && definition!.IsValueType) return HasEntities(definition) ? Kind.Struct : Kind.None;
        if (game.Has(definition)) return IsCollection(definition!.BaseType) ? Kind.Collection : owners.Contains(type.Key()) ? Kind.Owner : Kind.None;
        if (!IsCollection(type)) return Kind.None;
        return type.IsStruct() ? Kind.Struct : Kind.Collection;
    }

    private bool IsCollection(TypeReference? type)
    {
        if (type == null || game.Has(type.Definition()) || type.Namespace == "System.Runtime.CompilerServices") return false;
        if (type is GenericInstanceType generic) return generic.GenericArguments.Any(argument => Of(argument) != Kind.None);
        return type.Namespace == "System.Collections" && type.Name != "BitArray";
    }

    private bool HasEntities(TypeDefinition type)
    {
        if (structs.TryGetValue(type, out var known)) return known;
        structs[type] = false;
        return structs[type] = type.Fields.Any(field => !field.IsStatic && Of(field.FieldType) is not (Kind.None or Kind.Owner));
    }
}
