using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>The members that the game's types gain.</summary>
internal static class Marks
{
    private const string MarkName = "<tickscope>mark";
    private const string TagPrefix = "<tickscope>tag ";

    /// <summary>It is neither public nor serialized, so that saves stay as they were.</summary>
    public static void AddField(TypeDefinition root, RecorderLibrary library) =>
        root.Fields.Add(new FieldDefinition(MarkName, FieldAttributes.Assembly | FieldAttributes.NotSerialized, root.Module.ImportReference(library.Type("Mark"))));

    public static FieldDefinition Field(TypeDefinition root) => root.Fields.Single(field => field.Name == MarkName);

    /// <summary>The fields of a closure or a state machine are variables, and like those each has a tag.</summary>
    public static void AddTags(TypeDefinition type, Kinds kinds)
    {
        if (!type.IsGenerated()) return;
        foreach (var field in type.Fields.Where(field => !field.IsStatic && kinds.IsTagged(field.FieldType)).ToList())
            type.Fields.Add(new FieldDefinition(TagPrefix + field.Name, FieldAttributes.Public, type.Module.TypeSystem.Object));
    }

    public static FieldDefinition? TagOf(FieldDefinition field) => field.DeclaringType.Fields.FirstOrDefault(other => other.Name == TagPrefix + field.Name);

    public static void Implement(TypeDefinition root, RecorderLibrary library)
    {
        var field = Field(root).On(root.AsSelf());
        root.Interfaces.Add(new InterfaceImplementation(root.Module.ImportReference(library.Type("IEntity"))));
        var getter = AddAccessor(root, library.Method("IEntity", "get_Mark"));
        getter.Emit(OpCodes.Ldfld, field);
        getter.Emit(OpCodes.Ret);
        var setter = AddAccessor(root, library.Method("IEntity", "set_Mark"));
        setter.Emit(OpCodes.Ldarg_1);
        setter.Emit(OpCodes.Stfld, field);
        setter.Emit(OpCodes.Ret);
    }

    public static void StartRecorder(MethodDefinition main, RecorderLibrary library) =>
        main.Body.Instructions.Insert(0, Instruction.Create(OpCodes.Call, main.Module.ImportReference(library.Method("Hooks", "Start"))));

    private static ILProcessor AddAccessor(TypeDefinition root, MethodDefinition declared)
    {
        const MethodAttributes Explicit = MethodAttributes.Private | MethodAttributes.Final | MethodAttributes.Virtual | MethodAttributes.NewSlot | MethodAttributes.HideBySig;
        var imported = root.Module.ImportReference(declared);
        var accessor = new MethodDefinition("<tickscope>" + declared.Name, Explicit, imported.ReturnType);
        foreach (var parameter in imported.Parameters) accessor.Parameters.Add(new ParameterDefinition(parameter.ParameterType));
        accessor.Overrides.Add(imported);
        root.Methods.Add(accessor);
        var code = accessor.Body.GetILProcessor();
        code.Emit(OpCodes.Ldarg_0);
        return code;
    }
}
