using System;
using System.Reflection;
using System.Reflection.Emit;

namespace TickscopeRecorder.Lines;

/// <summary>Reflection runs a class's static constructor even to read an instance's field. Plain IL does not.</summary>
internal static class FieldReaders
{
    /// <summary>Both runtimes have it, but the .NET Standard that this is compiled against does not.</summary>
    private static readonly Type DynamicMethod = typeof(object).Assembly.GetType("System.Reflection.Emit.DynamicMethod");

    public static Func<object, object?> For(FieldInfo field)
    {
        if (field.FieldType.IsPointer) return _ => new Unreadable(field.FieldType.Name);
        return field.DeclaringType.TypeInitializer == null ? field.GetValue : Compile(field);
    }

    private static Func<object, object?> Compile(FieldInfo field)
    {
        Type[] parameters = [typeof(object)];
        var module = typeof(FieldReaders).Module;
        var reader = (MethodInfo)Activator.CreateInstance(DynamicMethod, "Read", typeof(object), parameters, module, true);
        var code = Invoke(reader, "GetILGenerator");
        Invoke(code, "Emit", OpCodes.Ldarg_0);
        Invoke(code, "Emit", field.DeclaringType.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, field.DeclaringType);
        Invoke(code, "Emit", OpCodes.Ldfld, field);
        if (field.FieldType.IsValueType) Invoke(code, "Emit", OpCodes.Box, field.FieldType);
        Invoke(code, "Emit", OpCodes.Ret);
        return (Func<object, object?>)reader.CreateDelegate(typeof(Func<object, object?>));
    }

    private static object Invoke(object target, string method, params object[] arguments) =>
        target.GetType().GetMethod(method, Type.GetTypeArray(arguments)).Invoke(target, arguments);
}
