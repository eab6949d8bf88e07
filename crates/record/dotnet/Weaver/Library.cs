using System;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>What the class library's methods do with entities, going by their names. Its code is not woven.</summary>
internal sealed class Library(Body body, Instruction call, MethodReference callee)
{
    private static readonly string[] Adds = ["Add", "TryAdd", "AddFirst", "AddLast", "AddAfter", "AddBefore", "Insert", "Enqueue", "Push"];
    private static readonly string[] Sets = ["set_Item", "Set"];
    private static readonly string[] AddsMany = ["AddRange", "InsertRange", "UnionWith", "SymmetricExceptWith", "EnqueueRange", "PushRange", "GetOrAdd", "AddOrUpdate", "EnqueueDequeue"];
    private static readonly string[] Removes =
        ["Remove", "RemoveAt", "RemoveAll", "RemoveRange", "RemoveWhere", "RemoveFirst", "RemoveLast", "TryRemove", "Dequeue", "TryDequeue", "Pop", "TryPop", "TryTake", "ExceptWith", "IntersectWith", "Clear"];
    private static readonly string[] LooksUp = ["get_Item", "TryGetValue", "GetValueOrDefault", "Remove", "TryRemove"];

    private readonly Emitter emit = body.Emit;
    private readonly Value[] taken = body.Flow.Operands(call);

    /// <summary>Whether its result is one of a collection's elements, whatever type those are of.</summary>
    public static bool GivesElement(MethodReference callee) => callee.ReturnType.Bare() is GenericParameter || callee.DeclaringType.IsArray;

    /// <summary>None if the new delegate is only called while a query or a search runs.</summary>
    public static Traits? FateOfDelegate(Body body, Instruction making)
    {
        var callees = body.Flow.FinalTakers(making).Select(taker => taker.Operand).OfType<MethodReference>().Where(own => !body.Context.Game.Has(own.Definition())).ToList();
        bool IsOfCollection(MethodReference own) => own.DeclaringType.Namespace.StartsWith("System.Collections", StringComparison.Ordinal);
        bool Stores(MethodReference own) => IsOfCollection(own) && Adds.Concat(Sets).Contains(own.Name);
        bool IsQuery(MethodReference own) => own.DeclaringType.Namespace == "System.Linq" || own.DeclaringType.FullName == "System.Array" || (IsOfCollection(own) && !Stores(own));
        if (callees.Exists(own => IsQuery(own) || own.Name == "Remove" || own.Name.StartsWith("remove_", StringComparison.Ordinal))) return null;
        var isFollowed = callees.TrueForAll(own => Stores(own) || own.DeclaringType.FullName == "System.Delegate" || own.DeclaringType.IsDelegate() || own.DeclaringType.IsStruct());
        return isFollowed ? Traits.None : Traits.Escapes;
    }

    /// <summary>What tells the element that it gives from others: a dictionary's key, or the struct that it is part of.</summary>
    public Push Key()
    {
        if (IsOfDictionary && LooksUp.Contains(callee.Name) && taken.Length > 1) return emit.Boxed(body.Operands(call)[1]);
        var isPair = callee.DeclaringType.Name == "KeyValuePair`2" && callee.HasThis;
        return isPair ? emit.Boxed(body.Operands(call)[0]) : emit.Null;
    }

    public void NoteChange()
    {
        if (body.Kinds.Of(taken[0].Type) != Kind.Collection || taken[0].Type!.IsByReference) return;
        if (Adds.Contains(callee.Name) || Sets.Contains(callee.Name)) Put();
        else if (AddsMany.Contains(callee.Name)) Refill();
        else if (Removes.Contains(callee.Name)) Remove();
    }

    private bool IsOfDictionary => callee.DeclaringType.Name.Contains("Dictionary") || callee.DeclaringType.Name is "SortedList`2" or "Hashtable" || callee.Name == "GetValueOrDefault";

    private void Put()
    {
        var operands = body.Operands(call);
        var key = IsOfDictionary && operands.Length > 2 ? operands[1] : new Operand(emit.Object, emit.Null, emit.Null);
        var name = new FieldWeaver(body).NameOfSource(taken[0]);
        body.After(call);
        foreach (var value in operands.Skip(1).Where(own => body.Kinds.Of(own.Type) != Kind.None && own.Type.CanBeBoxed() && !own.Type.Name.StartsWith("LinkedListNode", StringComparison.Ordinal)))
        {
            var site = body.Site(call, name, Sets.Contains(callee.Name) ? Traits.Replaces : Traits.None);
            emit.Call("Hooks", "Put", [key.Type, value.Type], operands[0].Value, key.Value, value.Value, value.Tag, site);
        }
    }

    private void Refill()
    {
        var operands = body.Operands(call);
        body.After(call);
        emit.Hook("Refill", operands[0].Value, operands[^1].Tag, body.Site(call));
    }

    private void Remove()
    {
        var operands = body.Operands(call);
        var isOfEntity = callee.Name == "Remove" && body.Kinds.Of(operands[^1].Type) == Kind.Entity && !IsOfDictionary;
        body.After(call);
        emit.Hook("Remove", operands[0].Value, isOfEntity ? emit.Boxed(operands[^1]) : emit.Null, body.Site(call, "", callee.Name == "Clear" ? Traits.Replaces : Traits.None));
    }
}
