using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>What is known of the whole program while its lines are woven.</summary>
internal sealed class LineContext(Context context)
{
    /// <summary>What the compiler writes for a record copies no value, and so can pass for a library's code.</summary>
    private static readonly string[] Derived =
        ["ToString", "PrintMembers", "Equals", "GetHashCode", "op_Equality", "op_Inequality", "get_EqualityContract"];

    public readonly LinePlan Plan = new();
    private readonly Dictionary<string, SourceFile> files = [];

    public bool QuotesSource { get; } = context.Plan.Has("embeds_source");

    public IEnumerable<MethodDefinition> Methods => context.Game.Methods.Where(IsTraced);

    public SourceFile File(SequencePoint point)
    {
        var path = point.Document.Url;
        return files.TryGetValue(path, out var known) ? known : files[path] = new SourceFile(path, context.Sites.NameOf(path));
    }

    /// <summary>The entry point of a program whose <c>Main</c> is async only waits for that.</summary>
    public bool IsMain(MethodDefinition method)
    {
        if (context.Game.EntryPoint is not { } entry) return false;
        if (entry.Name != "<Main>") return method == entry;
        var type = method.DeclaringType;
        return method.Name == "MoveNext" && type.DeclaringType == entry.DeclaringType && Naming.Method(method) == "Main"
            && type.Name.Contains(">d__") && !type.Name.Contains(">g__");
    }

    public void Finish()
    {
        context.Plan.Add(LinePlan.Setting, Plan.Encode());
        foreach (var module in context.Game.Modules) context.Plan.Add("assembly", module.Assembly.Name.Name);
        if (Plan.Operations.Exists(operation => operation.Name == "add_CancelKeyPress"))
            context.Plan.Add("handles-interrupts", "");
    }

    private static bool IsTraced(MethodDefinition method)
    {
        var type = method.DeclaringType;
        if (method.Name == "<Main>" || (type.IsGenerated() && method.IsConstructor)) return false;
        var isAnonymous = type.Name.Contains("AnonymousType");
        if ((isAnonymous || Statements.IsCompilers(method)) && Derived.Contains(method.Name)) return false;
        return isAnonymous || !IsSupport(type);
    }

    /// <summary>Such as the classes behind collection expressions.</summary>
    private static bool IsSupport(TypeDefinition type) =>
        type.IsNested ? IsSupport(type.DeclaringType) : Regex.IsMatch(type.Name, "^<(>|Private|Module)");
}
