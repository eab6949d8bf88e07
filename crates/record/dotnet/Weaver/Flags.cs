using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>With no <c>--dies</c>, weaves the places at which a flag can come to say that an entity is dead.</summary>
internal sealed class Flags(Body body)
{
    private readonly Emitter emit = body.Emit;
    private readonly Names names = body.Context.Names;

    public void AfterStore(Instruction store, FieldReference field, string member)
    {
        if (body.Method.IsConstructor && body.Flow.IsThis(body.Flow.Operands(store)[0])) return;
        var definition = field.Definition();
        var getter = definition?.DeclaringType.Methods.FirstOrDefault(method => names.IsFlag(Naming.Method(method)) && IsWorkedOutFrom(method, definition));
        var isFlag = names.IsFlag(member) && field.FieldType.Bare().MetadataType == MetadataType.Boolean;
        if (!isFlag && getter == null) return;
        var operands = body.Operands(store);
        body.After(store);
        if (isFlag) Report(store, member, operands[0], operands[1].Value, Traits.None);
        else Report(store, Naming.Method(getter!), operands[0], emit.Then(operands[0].Value, OpCodes.Call, getter), Traits.None);
    }

    /// <summary>Any other getter cannot be run for the purpose, so its death is seen only when the game asks.</summary>
    public void AfterAsking(Instruction call, string member)
    {
        var entity = body.Operands(call)[0];
        Report(call, member, entity, body.Result(call).Value, Traits.Inferred);
    }

    private void Report(Instruction at, string member, Operand entity, Push value, Traits traits)
    {
        var (option, sense) = names.Flag(member);
        emit.Hook("Flag", emit.Boxed(entity), value, body.Site(at, option, sense | traits));
    }

    /// <summary>Whether it only compares numbers of its own, as <c>Dead => Hp &lt;= 0</c> does, and this field is one.</summary>
    private bool IsWorkedOutFrom(MethodDefinition getter, FieldDefinition field)
    {
        var isCallable = getter is { HasBody: true, HasThis: true, HasParameters: false, DeclaringType.HasGenericParameters: false } && (!getter.IsVirtual || getter.IsFinal);
        var isVisible = getter.Module == body.Method.Module && (getter.IsPublic || getter.IsAssembly || getter.DeclaringType == body.Method.DeclaringType);
        if (!isCallable || !isVisible || getter.ReturnType.MetadataType != MetadataType.Boolean) return false;
        var members = getter.Body.Instructions.Where(instruction => instruction.Operand is MemberReference).ToList();
        var read = members.ConvertAll(own => own.Operand is MethodReference other ? body.Context.Calls.PlainField(other) : (own.Operand as FieldReference)?.Definition());
        var isSafe = !getter.Body.Instructions.Any(own => own.OpCode.Code is Code.Stfld or Code.Stsfld or Code.Div or Code.Rem or Code.Ldarg_1 || own.Operand is MethodReference { Parameters.Count: > 0 });
        return isSafe && read.Contains(field) && read.All(own => own != null && own.FieldType.IsStruct());
    }
}
