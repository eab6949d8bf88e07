using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Questions about types and members that Cecil leaves to its user.</summary>
internal static class Metadata
{
    private static readonly Dictionary<MemberReference, IMemberDefinition?> Definitions = [];

    /// <summary>None if its assembly is not at hand.</summary>
    public static TypeDefinition? Definition(this TypeReference type) => type is ArrayType or GenericParameter ? null : (TypeDefinition?)Find(type);

    public static MethodDefinition? Definition(this MethodReference method) => method.DeclaringType.IsArray ? null : (MethodDefinition?)Find(method);

    public static FieldDefinition? Definition(this FieldReference field) => (FieldDefinition?)Find(field);

    /// <summary>Itself, then its base classes.</summary>
    public static IEnumerable<TypeReference> Lineage(this TypeReference type)
    {
        for (var own = type; own != null; own = own.Definition()?.BaseType) yield return own;
    }

    /// <summary>The same, and their interfaces.</summary>
    public static IEnumerable<TypeReference> Ancestry(this TypeReference type) =>
        type.Lineage().SelectMany(own => (own.Definition()?.Interfaces.Select(face => face.InterfaceType) ?? []).Prepend(own));

    public static string Key(this TypeReference type) => type.GetElementType().FullName;

    public static bool IsDelegate(this TypeReference type) => type.Definition()?.BaseType?.FullName == "System.MulticastDelegate";

    public static bool IsStruct(this TypeReference type) => type.IsValueType || type.Definition() is { IsValueType: true };

    public static bool HasAttribute(this ICustomAttributeProvider member, string name) =>
        member.CustomAttributes.Any(attribute => attribute.AttributeType.Name == name + "Attribute");

    /// <summary>A span, say, can be no argument of a generic hook.</summary>
    public static bool CanBeBoxed(this TypeReference type)
    {
        const GenericParameterAttributes AllowsRefStruct = (GenericParameterAttributes)0x20;
        if (type is GenericParameter parameter) return !parameter.Attributes.HasFlag(AllowsRefStruct);
        return !type.IsByReference && !type.IsPointer && !type.IsFunctionPointer && type.Definition()?.HasAttribute("IsByRefLike") != true;
    }

    /// <summary>A closure or a state machine, whose fields are the variables of a method.</summary>
    public static bool IsGenerated(this TypeReference type) =>
        type.GetElementType() is { IsNested: true } own && own.Name.StartsWith('<') && own.DeclaringType.Name != "<PrivateImplementationDetails>";

    public static bool IsStateMachine(this TypeReference type) =>
        type.IsGenerated() && type.Definition()?.Methods.Any(method => method.Name == "MoveNext") == true;

    public static TypeReference Bare(this TypeReference type) =>
        type is IModifierType or PinnedType ? ((TypeSpecification)type).ElementType.Bare() : type;

    public static TypeReference Pointee(this TypeReference type) => type.Bare() is ByReferenceType address ? address.ElementType.Bare() : type.Bare();

    /// <summary>The type as its own methods name it.</summary>
    public static TypeReference AsSelf(this TypeDefinition type) => type.HasGenericParameters ? Instance(type, type.GenericParameters) : type;

    public static FieldReference On(this FieldDefinition field, TypeReference owner) =>
        owner.IsGenericInstance ? new FieldReference(field.Name, field.FieldType, owner) : field;

    /// <summary>A type from the signature of <paramref name="member"/>, with that member's type arguments put in.</summary>
    public static TypeReference Within(this TypeReference type, MemberReference member) => type.Bare() switch
    {
        GenericParameter { Type: GenericParameterType.Type } own when member.DeclaringType is GenericInstanceType owner => owner.GenericArguments[own.Position],
        GenericParameter { Type: GenericParameterType.Method } own when member is GenericInstanceMethod method => method.GenericArguments[own.Position],
        GenericInstanceType own => Instance(own.ElementType, own.GenericArguments.Select(argument => argument.Within(member))),
        ByReferenceType own => new ByReferenceType(own.ElementType.Within(member)),
        PointerType own => new PointerType(own.ElementType.Within(member)),
        ArrayType own => new ArrayType(own.ElementType.Within(member), own.Rank),
        var own => own,
    };

    public static bool IsVoid(this TypeReference type) => type.Bare().MetadataType == MetadataType.Void;

    /// <summary>The field behind a property that does nothing else, and that no class can override.</summary>
    public static FieldDefinition? PlainField(this MethodDefinition method)
    {
        if (!method.HasBody || method.IsVirtual || !(method.IsGetter || method.IsSetter)) return null;
        Code[] idle = [Code.Nop, Code.Ldarg_0, Code.Stloc_0, Code.Ldloc_0, Code.Br_S, Code.Ret, method.IsSetter ? Code.Ldarg_1 : Code.Nop];
        var work = method.Body.Instructions.Where(instruction => !idle.Contains(instruction.OpCode.Code)).Take(2).ToList();
        var wanted = (method.IsGetter, method.IsStatic) switch
        {
            (true, false) => Code.Ldfld,
            (true, true) => Code.Ldsfld,
            (false, false) => Code.Stfld,
            (false, true) => Code.Stsfld,
        };
        var isPlain = work.Count == 1 && work[0].OpCode.Code == wanted && method.Parameters.Count == (method.IsSetter ? 1 : 0);
        return isPlain ? ((FieldReference)work[0].Operand).Definition() : null;
    }

    private static GenericInstanceType Instance(TypeReference type, IEnumerable<TypeReference> arguments)
    {
        var instance = new GenericInstanceType(type);
        foreach (var argument in arguments) instance.GenericArguments.Add(argument);
        return instance;
    }

    private static IMemberDefinition? Find(MemberReference member)
    {
        if (Definitions.TryGetValue(member, out var known)) return known;
        try
        {
            return Definitions[member] = member.Resolve();
        }
        catch (Exception error) when (error is AssemblyResolutionException or NotSupportedException)
        {
            return Definitions[member] = null;
        }
    }
}
