using System;

namespace TickscopeRecorder.Lines;

/// <summary>Follows the elements of a collection out through enumerators, spans, queries and copies.</summary>
internal sealed class Queries(Heap heap, Layouts layouts)
{
    private readonly Texts texts = layouts.Texts;

    /// <summary>These hand their callbacks nothing but elements.</summary>
    public Provenance? Passed(Invocation call, object? value)
    {
        var visits = Picks(call) || Gathers(call) || call.Name is "ForEach" or "Exists" or "TrueForAll" or "FindIndex"
            or "RemoveAll" or "Sort" or "Any" or "All" or "Count" or "Sum" or "Min" or "Max" or "Average" or "MoveNext";
        return visits ? (call.Source ??= SourceOf(call))?.Only(value, texts) : null;
    }

    public bool TryFinish(Invocation call, object? result)
    {
        var isFollowed = Picks(call) || Gathers(call) || Selects(call) || call.Name is "GetEnumerator" or "MoveNext"
            or "get_Current" or "get_Keys" or "get_Values" or "AsSpan" or "op_Implicit" or "get_Item" or "GetValueOrDefault";
        if (!isFollowed || SourceOf(call) is not { } source) return false;
        var made = call.Result = call.Made();
        switch (call.Name)
        {
            case "MoveNext":
                source.Position++;
                break;
            case "get_Current" when !call.Operation.Is(CallTraits.ReturnsAddress):
                call.Result = source.Find(source.Position, result, texts, made);
                break;
            case "get_Current" or "get_Item":
                if (!call.Operation.Is(CallTraits.ReturnsAddress) || !source.IsInOrder) return false;
                var position = call.Last == 0 ? source.Position : (int)call.Values[1]!;
                call.Result = new Provenance { Address = source.Node.At(position) };
                break;
            case "GetValueOrDefault":
                if (source.Node.Named.TryGetValue(texts.Key(call.Values[1]), out var entry)) call.Result = entry.Load();
                break;
            case "get_Keys" or "get_Values":
                made.Link = new Source(source.Node, call.Name == "get_Keys" ? Projection.Keys : Projection.Values, true);
                break;
            case "AsSpan" or "op_Implicit":
                heap.Expose(source.Node);
                if (call.Last == 0) made.Link = source;
                break;
            case "GetEnumerator":
                made.Link = InOrder(source).Again(true);
                break;
            default:
                return TryQuery(call, source, result, made);
        }
        return true;
    }

    private static bool IsLibrarys(Invocation call) =>
        call.Operation.Owner is "Enumerable" or "List" or "Array" or "Queue" or "Stack" or "HashSet";

    /// <summary>It gives one of the elements.</summary>
    private static bool Picks(Invocation call) => IsLibrarys(call)
        && (call.Name is "First" or "Last" or "Single" or "ElementAt" or "MinBy" or "MaxBy" or "Find" or "FindLast"
            or "FirstOrDefault" or "LastOrDefault" or "SingleOrDefault" || (call.Name is "Min" or "Max" && call.Last == 0));

    /// <summary>It gives a query for some of them.</summary>
    private static bool Selects(Invocation call) => call.Operation.Owner == "Enumerable"
        && call.Name is "Where" or "Skip" or "Take" or "SkipWhile" or "TakeWhile" or "Distinct" or "Reverse" or "OfType"
            or "Order" or "OrderDescending" or "OrderBy" or "OrderByDescending" or "ThenBy" or "ThenByDescending";

    /// <summary>It gives a new collection of some or all of them.</summary>
    private static bool Gathers(Invocation call) => IsLibrarys(call)
        && (call.Name is "ToList" or "ToArray" or "ToHashSet" or "Clone" or "FindAll" or "GetRange"
            || call.Operation.Is(CallTraits.Creates));

    private Source? SourceOf(Invocation call)
    {
        if (call.Last < 0) return null;
        if (heap.Collection(call.Values[0]) is { } node) return new Source(node, Projection.Elements, true);
        return call.Arguments[0]?.Link as Source;
    }

    private Source InOrder(Source source)
    {
        if (source.Node.Layout.Form is Form.Map or Form.Set) heap.Scan(source.Node, (_, _) => null);
        return source;
    }

    private bool TryQuery(Invocation call, Source source, object? result, Provenance made)
    {
        source = InOrder(source).Again(true);
        if (Selects(call))
        {
            made.Link = source.Again(false);
        }
        else if (Picks(call))
        {
            call.Result = Pick(call, source, result, made);
        }
        else if (layouts.Of(result).IsCollection)
        {
            var keepsOrder = layouts.Of(result).Form == Form.List && call.Name != "FindAll";
            var first = call.Name == "GetRange" ? (int)call.Values[1]! : 0;
            var from = source.Again(keepsOrder);
            heap.Fill(result!, (index, value) => from.Find(first + index, value, texts, made));
        }
        return true;
    }

    /// <summary>A default that stands for no element may be equal to one.</summary>
    private Provenance? Pick(Invocation call, Source source, object? result, Provenance made)
    {
        var position = (call.Name, call.Last) switch
        {
            ("First", 0) => 0,
            ("Last", 0) => source.Node.Count - 1,
            ("ElementAt", 1) => call.Values[1] as int? ?? -1,
            _ => -1,
        };
        if (position >= 0 && source.IsInOrder) return source.Find(position, result, texts, made);
        var mayBeDefault = call.Name is "Find" or "FindLast" || call.Name.EndsWith("OrDefault", StringComparison.Ordinal);
        var isDefault = result == null
            || (result is ValueType && texts.Identity(result) == texts.Identity(DefaultOf(result.GetType())));
        return mayBeDefault && isDefault ? made : source.Only(result, texts) ?? made;
    }

    /// <summary>An array's elements are made with no constructor being run.</summary>
    private static object DefaultOf(Type type) => Array.CreateInstance(type, 1).GetValue(0);
}
