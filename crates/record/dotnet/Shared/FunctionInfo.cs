using System.IO;

namespace TickscopeRecorder;

/// <summary>A method, as the line tracer shows it.</summary>
internal sealed class FunctionInfo
{
    public string Title = "";

    /// <summary>As a call names it.</summary>
    public string Name = "";
    public string File = "";
    public string At = "";
    public FunctionKind Kind;
    public bool IsMain;
    public bool HasThis;
    public int StackSize;

    /// <summary>The number of its parameters and locals, with <c>this</c>.</summary>
    public int Roots;
    public Passing[] Parameters = [];

    /// <summary>Of those that share a name, the first that is in scope and assigned is shown.</summary>
    public VariableInfo[] Variables = [];

    public void Write(BinaryWriter writer)
    {
        foreach (var text in new[] { Title, Name, File, At }) writer.Write(text);
        foreach (var number in new[] { (int)Kind, StackSize, Roots }) writer.Write(number);
        writer.Write(IsMain);
        writer.Write(HasThis);
        writer.WriteAll(Parameters, passing => writer.Write((int)passing));
        writer.WriteAll(Variables, variable => variable.Write(writer));
    }

    public static FunctionInfo Read(BinaryReader reader) => new()
    {
        Title = reader.ReadString(),
        Name = reader.ReadString(),
        File = reader.ReadString(),
        At = reader.ReadString(),
        Kind = (FunctionKind)reader.ReadInt32(),
        StackSize = reader.ReadInt32(),
        Roots = reader.ReadInt32(),
        IsMain = reader.ReadBoolean(),
        HasThis = reader.ReadBoolean(),
        Parameters = reader.ReadAll(() => (Passing)reader.ReadInt32()),
        Variables = reader.ReadAll(() => VariableInfo.Read(reader)),
    };
}

internal enum FunctionKind
{
    Plain,

    /// <summary>The compiler made it. Values are followed through it, but it has no frame and no steps.</summary>
    Hidden,
    Iterator,
    Async,
}

/// <summary>
/// A variable of the source: a parameter or local, or a field of a closure or state machine that one leads to.
/// </summary>
internal sealed class VariableInfo
{
    public string Name = "";
    public int Root;
    public string[] Path = [];

    /// <summary>Its scope, as offsets in the IL.</summary>
    public int Start;
    public int End = int.MaxValue;

    /// <summary>Its storage is used again, so its value must be forgotten when its scope ends.</summary>
    public bool IsReused;

    public void Write(BinaryWriter writer)
    {
        writer.Write(Name);
        foreach (var number in new[] { Root, Start, End }) writer.Write(number);
        writer.Write(IsReused);
        writer.WriteAll(Path, writer.Write);
    }

    public static VariableInfo Read(BinaryReader reader) => new()
    {
        Name = reader.ReadString(),
        Root = reader.ReadInt32(),
        Start = reader.ReadInt32(),
        End = reader.ReadInt32(),
        IsReused = reader.ReadBoolean(),
        Path = reader.ReadAll(reader.ReadString),
    };
}
