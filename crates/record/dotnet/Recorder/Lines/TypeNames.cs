using System;
using System.Collections.Generic;

namespace TickscopeRecorder.Lines;

/// <summary>The names that the source has for types and members.</summary>
internal static class TypeNames
{
    private static readonly Dictionary<Type, string> Keywords = new()
    {
        [typeof(bool)] = "bool",
        [typeof(byte)] = "byte",
        [typeof(sbyte)] = "sbyte",
        [typeof(char)] = "char",
        [typeof(short)] = "short",
        [typeof(ushort)] = "ushort",
        [typeof(int)] = "int",
        [typeof(uint)] = "uint",
        [typeof(long)] = "long",
        [typeof(ulong)] = "ulong",
        [typeof(float)] = "float",
        [typeof(double)] = "double",
        [typeof(decimal)] = "decimal",
        [typeof(string)] = "string",
        [typeof(object)] = "object",
    };

    public static string Of(Type type)
    {
        if (Keywords.TryGetValue(type, out var keyword)) return keyword;
        if (type.IsArray) return $"{Of(type.GetElementType())}[{new string(',', type.GetArrayRank() - 1)}]";
        if (Nullable.GetUnderlyingType(type) is { } underlying) return Of(underlying) + "?";
        if (type.Name.Contains("AnonymousType")) return "anonymous";
        var arguments = string.Join(", ", Array.ConvertAll(type.GetGenericArguments(), Of));
        if (type.Name.StartsWith("ValueTuple`", StringComparison.Ordinal)) return $"({arguments})";
        return type.Name.Contains("`") ? $"{Plain(type)}<{arguments}>" : Plain(type);
    }

    /// <summary>Of the field behind a property or a primary constructor's parameter, too.</summary>
    public static string Member(string name) => name[0] == '<' ? name.TrimStart('<').Split('>')[0] : name;

    /// <summary>Of a method, or of the state machine that was made of one.</summary>
    public static string Function(Type? owner, string name)
    {
        while (owner is { IsNested: true } && owner.Name[0] == '<') owner = owner.DeclaringType;
        var local = name.IndexOf(">g__", StringComparison.Ordinal);
        var method = local < 0 ? Member(name) : name.Substring(local + ">g__".Length).Split('|')[0];
        if (owner != null && method is ".ctor" or ".cctor") method = Plain(owner);
        return (owner == null ? "" : Plain(owner) + ".") + method + (name.Contains(">b__") ? " (lambda)" : "");
    }

    /// <summary>A <c>file</c> class, or the list of a collection expression, has the compiler's prefix.</summary>
    private static string Plain(Type type)
    {
        var name = type.Name.Split('`')[0];
        var prefix = name[0] == '<' ? name.IndexOf("__", StringComparison.Ordinal) : -1;
        return prefix < 0 ? name : name.Substring(prefix + "__".Length);
    }
}
