using System;
using System.Collections.Generic;
using System.IO;

namespace TickscopeRecorder;

/// <summary>What the weaver tells the line tracer. Woven code knows each function and operation by its index.</summary>
internal sealed class LinePlan
{
    public const string Setting = "line-plan";

    public readonly List<FunctionInfo> Functions = [];
    public readonly List<Operation> Operations = [];

    public string Encode()
    {
        using var bytes = new MemoryStream();
        using (var writer = new BinaryWriter(bytes))
        {
            writer.WriteAll(Functions, function => function.Write(writer));
            writer.WriteAll(Operations, operation => operation.Write(writer));
        }
        return Convert.ToBase64String(bytes.ToArray());
    }

    public static LinePlan Decode(string encoded)
    {
        using var reader = new BinaryReader(new MemoryStream(Convert.FromBase64String(encoded)));
        var plan = new LinePlan();
        plan.Functions.AddRange(reader.ReadAll(() => FunctionInfo.Read(reader)));
        plan.Operations.AddRange(reader.ReadAll(() => Operation.Read(reader)));
        return plan;
    }
}

internal static class BinaryLists
{
    public static void WriteAll<T>(this BinaryWriter writer, ICollection<T> items, Action<T> write)
    {
        writer.Write(items.Count);
        foreach (var item in items) write(item);
    }

    public static T[] ReadAll<T>(this BinaryReader reader, Func<T> read)
    {
        var items = new T[reader.ReadInt32()];
        for (var index = 0; index < items.Length; index++) items[index] = read();
        return items;
    }
}
