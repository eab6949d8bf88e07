using System.IO;

namespace TickscopeRecorder;

/// <summary>An instruction of the program, as the line tracer repeats it on the provenance of its operands.</summary>
internal sealed class Operation
{
    public Opcode Code;
    public Storage Storage;

    /// <summary>Where on the evaluation stack its first operand is, and its result goes.</summary>
    public int Depth;
    public int Operands;

    /// <summary>Of a variable among the parameters and locals; or of a line, its offset in the IL.</summary>
    public int Index;

    /// <summary>The parts of one statement, such as the three of a <c>for</c>, have the same number.</summary>
    public int Statement;

    /// <summary>A field or a method, and the type that declares it.</summary>
    public string Name = "";
    public string Owner = "";
    public string At = "";

    /// <summary>The source text of the expression that it is part of. Empty in the compiler's own code.</summary>
    public string Text = "";

    /// <summary>The source text of each operand that is stored or passed, or empty where that is not known.</summary>
    public string[] OperandTexts = [];
    public Passing[] Passings = [];
    public CallTraits Traits;

    public bool Is(CallTraits traits) => (Traits & traits) != 0;

    public void Write(BinaryWriter writer)
    {
        int[] numbers = [(int)Code, (int)Storage, Depth, Operands, Index, Statement, (int)Traits];
        foreach (var number in numbers) writer.Write(number);
        foreach (var text in new[] { Name, Owner, At, Text }) writer.Write(text);
        writer.WriteAll(OperandTexts, writer.Write);
        writer.WriteAll(Passings, passing => writer.Write((int)passing));
    }

    public static Operation Read(BinaryReader reader) => new()
    {
        Code = (Opcode)reader.ReadInt32(),
        Storage = (Storage)reader.ReadInt32(),
        Depth = reader.ReadInt32(),
        Operands = reader.ReadInt32(),
        Index = reader.ReadInt32(),
        Statement = reader.ReadInt32(),
        Traits = (CallTraits)reader.ReadInt32(),
        Name = reader.ReadString(),
        Owner = reader.ReadString(),
        At = reader.ReadString(),
        Text = reader.ReadString(),
        OperandTexts = reader.ReadAll(reader.ReadString),
        Passings = reader.ReadAll(() => (Passing)reader.ReadInt32()),
    };
}

internal enum Opcode
{
    Line,
    Test,
    Compute,
    Duplicate,
    Load,
    LoadAddress,
    Store,

    /// <summary>Points a <c>ref</c> variable at other storage.</summary>
    Alias,
    Call,
    AfterCall,
    Return,

    /// <summary>An iterator gives its next element, or says that it has none.</summary>
    Advance,
    Await,

    /// <summary>An async method hands its exception to its task.</summary>
    Fault,
    Throw,
    Filter,
    Catch,
    Finally,
}

internal enum Storage
{
    Variable,
    Field,
    StructField,
    Static,
    Element,
    Indirect,
}

internal enum Passing
{
    Value,

    /// <summary>An address whose value woven code reads and hands over.</summary>
    Ref,
    Out,

    /// <summary>An address whose value is not handed over.</summary>
    Address,

    /// <summary>The address of a span or the like, which cannot be boxed.</summary>
    RefStruct,
}

[System.Flags]
internal enum CallTraits
{
    None = 0,
    HasReceiver = 1,

    /// <summary>A <c>newobj</c>, whose callee has a <c>this</c> that is no operand.</summary>
    Creates = 1 << 1,
    HasResult = 1 << 2,
    ReturnsAddress = 1 << 3,
    InvokesDelegate = 1 << 4,
    IntoProgram = 1 << 5,

    /// <summary>It takes or gives a span, through which an array can change with no mention of it.</summary>
    TakesSpan = 1 << 6,
    GivesSpan = 1 << 7,
}
