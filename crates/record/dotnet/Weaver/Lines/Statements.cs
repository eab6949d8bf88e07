using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>
/// A sequence point at which a step may be taken. The parts of one statement share a <paramref name="Number"/>.
/// </summary>
internal sealed record Statement(SequencePoint Point, int Number, string At, Snippet Source, string Expression);

/// <summary>Sorts the sequence points of a method into statements, and those that are only braces or the compiler's.</summary>
internal sealed class Statements
{
    private readonly LineContext lines;
    private readonly MethodDefinition method;
    private readonly Dictionary<int, Statement> starts = [];
    private readonly Dictionary<Instruction, Statement> enclosing = [];
    private readonly HashSet<Instruction> unwritten = [];
    private readonly HashSet<Instruction> tests = [];

    public Statements(LineContext lines, MethodDefinition method)
    {
        this.lines = lines;
        this.method = method;
        var points = IsCompilers(method) ? [] : method.DebugInformation.SequencePoints.ToList();
        var visible = points.FindAll(point => !point.IsHidden);
        foreach (var point in visible.Where(point => !IsBrace(point) && !IsHeader(point))) starts[point.Offset] = Read(point);
        // A constructor runs the initializers of fields before its own body.
        First = method.IsConstructor ? visible.Find(IsBrace) ?? starts.Values.FirstOrDefault()?.Point : visible.FirstOrDefault();
        Assign(points.DistinctBy(point => point.Offset).ToDictionary(point => point.Offset));
    }

    /// <summary>Where the body begins. None if the program's author wrote none of it.</summary>
    public SequencePoint? First { get; }

    public Statement? StartingAt(Instruction instruction) => starts.GetValueOrDefault(instruction.Offset);

    /// <summary>Code that the compiler added goes by the statement before it.</summary>
    public Statement? Around(Instruction instruction) => enclosing.GetValueOrDefault(instruction);

    public bool IsUnwritten(Instruction instruction) => unwritten.Contains(instruction);

    /// <summary>
    /// Whether it loads what the test of an <c>if</c> or <c>while</c> gave, which a debug build keeps in a local.
    /// </summary>
    public bool IsTest(Instruction instruction) => tests.Contains(instruction);

    public static bool IsCompilers(MethodDefinition method) =>
        method.HasAttribute("CompilerGenerated") && !method.Name.StartsWith('<');

    /// <summary>With no source to look at, any point of one character is taken for one.</summary>
    private bool IsBrace(SequencePoint point) =>
        point.StartLine == point.EndLine && point.EndColumn - point.StartColumn == 1
        && lines.File(point).Of(point).Code is "{" or "}" or "";

    private static bool LoadsCondition(Instruction instruction) =>
        instruction.OpCode.Name.StartsWith("ldloc", System.StringComparison.Ordinal)
        && instruction.Previous?.OpCode.Name.StartsWith("stloc", System.StringComparison.Ordinal) == true
        && instruction.Next.OpCode.Code is Code.Brtrue or Code.Brtrue_S or Code.Brfalse or Code.Brfalse_S;

    /// <summary>A constructor's signature, or a record's, stands for the call of <c>object</c>'s constructor.</summary>
    private bool IsHeader(SequencePoint point)
    {
        var name = Regex.Escape(Naming.Type(method.DeclaringType));
        var code = lines.File(point).Of(point).Code;
        return method.IsConstructor && Regex.IsMatch(code, $@"^((?!new\b)\w+\s+)*{name}\s*(<[^=]*>\s*)?\(");
    }

    private Statement Read(SequencePoint point)
    {
        var file = lines.File(point);
        var source = file.Of(point);
        var (line, number, expression) = (point.StartLine, (point.StartLine << 10) + point.StartColumn, source.Expression());
        if (file.LoopHeader(point) is { } loop)
        {
            (line, number) = (loop.Line, -loop.Start - 1);
            if (!Regex.IsMatch(loop.Text.Code, @"^for\b")) expression = loop.Text;
        }
        else if (starts.Values.LastOrDefault(own => own.Point.StartLine == line && Contains(own.Point, point)) is { } outer)
        {
            number = outer.Number;
        }
        var text = lines.QuotesSource && expression.Brief != "" ? expression.Brief : $"line {line}";
        return new Statement(point, number, $"{file.Name}:{line}", lines.QuotesSource ? source : Snippet.Empty, text);
    }

    private static bool Contains(SequencePoint outer, SequencePoint inner) =>
        (outer.StartLine, outer.StartColumn).CompareTo((inner.StartLine, inner.StartColumn)) <= 0
        && (outer.EndLine, outer.EndColumn).CompareTo((inner.EndLine, inner.EndColumn)) >= 0;

    private void Assign(Dictionary<int, SequencePoint> points)
    {
        Statement? current = null;
        SequencePoint? condition = null;
        var isWritten = false;
        foreach (var instruction in method.Body.Instructions)
        {
            if (points.TryGetValue(instruction.Offset, out var point))
            {
                isWritten = starts.ContainsKey(point.Offset);
                current = StartingAt(instruction) ?? current;
                if (!point.IsHidden && (condition == null || !Contains(condition, point)))
                    condition = IsCondition(point) ? point : null;
                if (point.IsHidden && condition != null && LoadsCondition(instruction))
                {
                    tests.Add(instruction);
                    condition = null;
                }
            }
            if (current != null) enclosing[instruction] = current;
            if (!isWritten) unwritten.Add(instruction);
        }
    }

    private bool IsCondition(SequencePoint point) => Regex.IsMatch(lines.File(point).Of(point).Code, @"^(if|while)\b");
}
