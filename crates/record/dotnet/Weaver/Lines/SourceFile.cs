using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Finds the text that sequence points stand for. A file that is missing has none.</summary>
internal sealed class SourceFile
{
    private const string Comment = @"//[^\n]*|/\*[\s\S]*?\*/";
    private const string RawString = "(?<quotes>\"{3,})[\\s\\S]*?\\k<quotes>";
    private const string VerbatimString = "@\\$?\"(?:[^\"]|\"\")*\"";
    private const string InterpolatedString = @"\$""(?>\\.|\{\{|\{[^{}\n]*\}|[^""\n])*""";
    private const string PlainLiteral = @"""(?:\\.|[^""\\\n])*""|'(?:\\.|[^'\\\n])+'";

    /// <summary>Commas in these would be taken for those between arguments.</summary>
    private const string TypeArguments = @"(?<=\bnew\s+[\w.]+)<[\w\s,.<>?\[\]]*>(?=\s*[({\[])";
    private const int LongestSignature = 400;

    private readonly Snippet whole;
    private readonly List<int> lineStarts;
    private readonly List<(int Start, int End)> loopHeaders;

    public SourceFile(string path, string name)
    {
        Name = name;
        var text = File.Exists(path) ? File.ReadAllText(path) : "";
        var masked = string.Join('|', Comment, RawString, VerbatimString, InterpolatedString, PlainLiteral, TypeArguments);
        whole = new Snippet(text, Regex.Replace(text, masked, Mask));
        lineStarts = [0, .. Regex.Matches(text, "\r\n|[\n\r\u0085\u2028\u2029]").Select(match => match.Index + match.Length)];
        var loops = Regex.Matches(whole.Code, @"\b(await\s+)?for(each)?\s*\(");
        loopHeaders = [.. loops.Select(loop => (loop.Index, whole.EndOfBrackets(loop.Index + loop.Length)))];
    }

    public string Name { get; }

    public Snippet Of(SequencePoint point) => whole.Slice(Start(point), Math.Max(Start(point), End(point)));

    public int Start(SequencePoint point) => Position(point.StartLine, point.StartColumn);

    public int End(SequencePoint point) => Position(point.EndLine, point.EndColumn);

    /// <summary>The <c>for (…)</c> or <c>foreach (…)</c> that the point is part of, and its line.</summary>
    public (int Line, int Start, Snippet Text)? LoopHeader(SequencePoint point)
    {
        var (start, end) = loopHeaders.FindLast(header => header.Start <= Start(point) && End(point) <= header.End);
        return end == 0 ? null : (LineOf(start), start, whole.Slice(start, Math.Min(end + 1, whole.Text.Length)));
    }

    /// <summary>Symbols say only where a body begins, so the name is looked for in front of that.</summary>
    public int SignatureLine(string name, SequencePoint body)
    {
        var from = Math.Max(0, Start(body) - LongestSignature);
        var found = Regex.Match(whole.Code[from..Start(body)], $@"\b{Regex.Escape(name)}\b[^;{{}}]*$");
        return found.Success ? LineOf(from + found.Index) : body.StartLine;
    }

    private static string Mask(Match match) => new(match.Value[0] is '/' or '<' ? ' ' : '"', match.Length);

    private int LineOf(int position) => lineStarts.FindLastIndex(start => start <= position) + 1;

    private int Position(int line, int column) =>
        line > lineStarts.Count ? whole.Text.Length : Math.Clamp(lineStarts[line - 1] + column - 1, 0, whole.Text.Length);
}
