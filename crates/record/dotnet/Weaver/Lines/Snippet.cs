using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace TickscopeRecorder.Weaving;

internal sealed record WrittenCall(Snippet Whole, List<Snippet> Arguments);

/// <summary>A piece of source text. <paramref name="Code"/> is the same with its comments and literals masked.</summary>
internal sealed record Snippet(string Text, string Code)
{
    private const int Longest = 80;
    private const string Assigns = @"(?<![-+*/%&|^<>=!?])=(?![=>])";

    public static readonly Snippet Empty = new("", "");

    /// <summary>On one line, as a write's <c>by</c>.</summary>
    public string Brief
    {
        get
        {
            var brief = Regex.Replace(Text.Trim().TrimEnd(';'), @"\s*\n\s*", " ");
            return brief.Length <= Longest ? brief : Regex.Replace(brief[..(Longest - 1)], @"\p{Cs}+$", "") + "…";
        }
    }

    public Snippet Slice(int start, int end) => new(Text[start..end], Code[start..end]);

    /// <summary>What a statement returns or assigns, or else all of it.</summary>
    public Snippet Expression()
    {
        var keyword = Regex.Match(Code, @"^(yield\s+return|return|throw)\b");
        if (keyword.Success) return Slice(keyword.Length, Code.Length);
        var outer = OuterPositions(0).ToHashSet();
        var sign = Regex.Matches(Code, Assigns).FirstOrDefault(match => outer.Contains(match.Index));
        return sign == null ? this : Slice(sign.Index + 1, Code.Length);
    }

    /// <summary>The right-hand side, if the name is assigned just once.</summary>
    public Snippet? AssignedTo(string name)
    {
        var signs = Regex.Matches(Code, $@"\b{Regex.Escape(name)}\s*{Assigns}");
        return signs.Count == 1 ? Items(signs[0].Index + signs[0].Length).First() : null;
    }

    /// <summary>Each call whose name matches the pattern, in the order in which they are made.</summary>
    public List<WrittenCall> Calls(string pattern)
    {
        var names = Regex.Matches(Code, $@"(\bnew\s+)?\b(?:{pattern})\s*(<[^()]*>)?\s*\(");
        return [.. names.OrderBy(name => EndOfBrackets(name.Index + name.Length)).Select(CallAt)];
    }

    /// <summary>The closing bracket of those that <paramref name="start"/> is in.</summary>
    public int EndOfBrackets(int start) => OuterPositions(start).Last();

    private WrittenCall CallAt(Match name)
    {
        var start = name.Index + name.Length;
        var whole = Slice(name.Index, Math.Min(EndOfBrackets(start) + 1, Code.Length));
        return new WrittenCall(whole, [.. Items(start).Where(item => item.Code.Trim() != "")]);
    }

    private IEnumerable<Snippet> Items(int start)
    {
        var ends = OuterPositions(start).Where(index => index == Code.Length || ",;)]}".Contains(Code[index])).ToList();
        foreach (var end in ends)
        {
            yield return Slice(start, end);
            start = end + 1;
        }
    }

    /// <summary>Those in no further brackets, up to and with the closing one or the end.</summary>
    private IEnumerable<int> OuterPositions(int start)
    {
        var depth = 0;
        for (var index = start; index < Code.Length; index++)
        {
            if (depth == 0) yield return index;
            if ("([{".Contains(Code[index])) depth++;
            else if (")]}".Contains(Code[index]) && --depth < 0) yield break;
        }
        yield return Code.Length;
    }
}
