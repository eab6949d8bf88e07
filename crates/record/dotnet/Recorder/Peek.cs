using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;

namespace TickscopeRecorder;

internal enum Role { Inert, Entity, Struct, Collection, Delegate, Object }

internal sealed class Shape
{
    public Role Role;

    /// <summary>Those of its fields that can lead to an entity, with the doubt that a load of each tests.</summary>
    public readonly List<(FieldInfo Field, int Doubt)> Parts = [];
    public readonly List<(FieldInfo Field, bool IsTrueOfTheDead)> Flags = [];

    /// <summary>The <c>--entity</c> options that name it.</summary>
    public readonly List<string> Options = [];
    public FieldInfo? NameField;
    public string Title = "";
    public bool IsUnique;
    public int Count;
}

/// <summary>Looks into the game's objects without running any of its code.</summary>
internal sealed class Peek(Plan plan)
{
    private const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly Dictionary<Type, Shape> shapes = [];
    private readonly List<string> foreignEntities = plan.All("foreign");

    public Shape ShapeOf(object value) => shapes.TryGetValue(value.GetType(), out var known) ? known : ShapeOf(value.GetType());

    /// <summary>Gives each key and element. It is false if another thread has changed the collection meanwhile.</summary>
    public bool Walk(object collection, Action<object?, object?> visit)
    {
        try
        {
            if (collection is IDictionary map) WalkMap(map, visit);
            else if (collection is Array { Rank: 1 } array) WalkArray(array, visit);
            else if (Elements(collection) is { } elements) foreach (var element in elements) visit(null, element);
            else foreach (var (field, _) in ShapeOf(collection).Parts) visit(null, field.GetValue(collection));
            return true;
        }
        catch (InvalidOperationException)
        {
            return false;
        }
    }

    /// <summary>Equality that calls no <c>Equals</c> of the game's.</summary>
    public bool Same(object? first, object? second)
    {
        if (first == second) return true;
        if (first == null || second == null || first.GetType() != second.GetType()) return false;
        if (first is string or Enum || first.GetType().IsPrimitive) return first.Equals(second);
        return first is ValueType && FieldsOf(first.GetType()).TrueForAll(field => Same(field.GetValue(first), field.GetValue(second)));
    }

    public bool SaysDead(object entity) =>
        ShapeOf(entity).Flags.Exists(flag => flag.Field.GetValue(entity) is bool value && value == flag.IsTrueOfTheDead);

    public bool HasPart(object entity, object? part) =>
        part != null && ShapeOf(entity).Parts.Exists(own => own.Field.GetValue(entity) == part);

    public static bool IsPair(object value) => value.GetType().Name == "KeyValuePair`2";

    public object? KeyOf(object pair) => FieldsOf(pair.GetType())[0].GetValue(pair);

    private readonly Dictionary<Type, List<FieldInfo>> fields = [];

    private List<FieldInfo> FieldsOf(Type type)
    {
        if (fields.TryGetValue(type, out var known)) return known;
        var all = new List<FieldInfo>();
        for (var own = type; own != null; own = own.BaseType) all.AddRange(own.GetFields(Own));
        all.RemoveAll(field => field.FieldType.IsPointer || field.FieldType == typeof(Mark));
        return fields[type] = all;
    }

    private static void WalkMap(IDictionary map, Action<object?, object?> visit)
    {
        for (var entries = map.GetEnumerator(); entries.MoveNext();)
        {
            var key = entries.Key;
            visit(key, key);
            visit(key, entries.Value);
        }
    }

    private static void WalkArray(Array array, Action<object?, object?> visit)
    {
        var index = 0;
        foreach (var element in array)
        {
            if (element != null) visit(index, element);
            index++;
        }
    }

    private static IEnumerable? Elements(object collection) =>
        collection as IEnumerable ?? collection.GetType().GetProperty("UnorderedItems")?.GetValue(collection) as IEnumerable;

    private Shape ShapeOf(Type type)
    {
        var shape = shapes[type] = new Shape { Title = type.Name.Split('`')[0] };
        foreach (var field in FieldsOf(type)) Note(field, type, shape);
        var isEntity = typeof(IEntity).IsAssignableFrom(type) || foreignEntities.Exists(name => IsNamed(type, name));
        shape.Options.AddRange(plan.All("entity").FindAll(name => IsNamed(type, name)));
        shape.IsUnique = Array.Exists(type.GetInterfaces(), own => own.Name is "ISet`1" or "IDictionary");
        if (type.IsPrimitive || type.IsEnum || type == typeof(string)) shape.Role = Role.Inert;
        else if (isEntity) shape.Role = Role.Entity;
        else if (typeof(Delegate).IsAssignableFrom(type)) shape.Role = Role.Delegate;
        else if (type.IsValueType) shape.Role = shape.Parts.Count > 0 ? Role.Struct : Role.Inert;
        else shape.Role = IsCollection(type) ? Role.Collection : Role.Object;
        return shape;
    }

    private void Note(FieldInfo field, Type type, Shape shape)
    {
        var kind = field.FieldType;
        var name = field.Name.StartsWith("<", StringComparison.Ordinal) ? field.Name.Split('<', '>')[1] : field.Name;
        var isItem = type.Name == "KeyValuePair`2" || !type.IsValueType;
        if (!kind.IsPrimitive && !kind.IsEnum && kind != typeof(string)) shape.Parts.Add((field, isItem ? Doubt.Listed : Doubt.OfField(field.Name)));
        if (kind == typeof(string) && name.TrimStart('_').Equals("name", StringComparison.OrdinalIgnoreCase)) shape.NameField = field;
        if (plan.All("dead").Contains(name)) shape.Flags.Add((field, true));
        if (plan.All("alive").Contains(name)) shape.Flags.Add((field, false));
    }

    /// <summary>Only the library's own can be walked. A query or a wrapper might call the game.</summary>
    private static bool IsCollection(Type type)
    {
        if (type.IsArray) return !type.GetElementType()!.IsPrimitive;
        if (type.Namespace == "System") return type.Name.StartsWith("Tuple`", StringComparison.Ordinal);
        var isLibrarys = type.Namespace is "System.Collections" or "System.Collections.Generic" or "System.Collections.Concurrent" or "System.Collections.Immutable";
        if (!isLibrarys) return type.BaseType is { } inherited && IsCollection(inherited) && WalksAs(type, inherited);
        return !type.IsNested && (typeof(IEnumerable).IsAssignableFrom(type) || type.Name == "PriorityQueue`2");
    }

    private static bool WalksAs(Type type, Type inherited) =>
        inherited.IsGenericType && !Array.Exists(type.GetMethods(Own), method => method.Name.EndsWith("GetEnumerator", StringComparison.Ordinal));

    private static bool IsNamed(Type type, string name)
    {
        bool Fits(Type own) => ("." + own.ToString().Split('`')[0].Replace('+', '.')).EndsWith("." + name, StringComparison.Ordinal);
        for (var own = type; own != null; own = own.BaseType)
        {
            if (Fits(own)) return true;
        }
        return Array.Exists(type.GetInterfaces(), Fits);
    }
}
