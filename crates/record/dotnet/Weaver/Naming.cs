using System.Text.RegularExpressions;
using Mono.Cecil;

namespace TickscopeRecorder.Weaving;

/// <summary>The names that the source gives to what the compiler has renamed.</summary>
internal static class Naming
{
    public static string Type(TypeReference type) => Outer(type).Name.Split('`')[0];

    /// <summary>The type in whose source it stands.</summary>
    public static TypeReference Outer(TypeReference type) => type.IsGenerated() ? Outer(type.GetElementType().DeclaringType) : type.GetElementType();

    public static string Function(MethodReference method)
    {
        var isLambda = IsLambda(method) || Regex.IsMatch(method.DeclaringType.Name, "^<<.*>b__");
        var name = method.Name is ".ctor" or ".cctor" ? Type(method.DeclaringType) : Method(method);
        return $"{Type(method.DeclaringType)}.{name}{(isLambda ? " (lambda)" : "")}";
    }

    /// <summary>For a lambda or a state machine, the method that it is in.</summary>
    public static string Method(MethodReference method)
    {
        var name = Unmangled(method.DeclaringType.IsStateMachine() ? method.DeclaringType.Name : method.Name);
        return Regex.Replace(name, @"^(.*\.)?([gs]et_)?", "");
    }

    public static bool IsLambda(MethodReference method) => Regex.IsMatch(method.Name, "^<.*>[bm]__");

    /// <summary>Of a field, the property or variable that it stands for.</summary>
    public static string Member(FieldReference field) => field.Name switch
    {
        "<>4__this" or "$this" => "this",
        _ => Regex.Replace(field.Name, @"^<>3__|^<\$>|^<|>.*$", ""),
    };

    /// <summary>As the holder of a reference.</summary>
    public static string Holder(FieldReference field, MethodDefinition method)
    {
        var owner = field.DeclaringType.IsGenerated() ? Method(method) : Type(field.DeclaringType);
        return $"{owner}.{Member(field)}";
    }

    private static string Unmangled(string name)
    {
        if (Regex.Match(name, @">g__([^|]+)\|") is { Success: true } local) return local.Groups[1].Value;
        return Regex.Match(name, "^<+([^>]+)>") is { Success: true } outer ? outer.Groups[1].Value : name;
    }
}
