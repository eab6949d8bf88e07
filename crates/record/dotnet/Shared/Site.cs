using System;

namespace TickscopeRecorder;

/// <summary>A place in the game's code that reports to the recorder. Woven code knows it by its index.</summary>
internal sealed partial class Site
{
    public string File = "";
    public int Line;
    public string Function = "";

    /// <summary>The field, variable or option that it is about.</summary>
    public string Name = "";

    /// <summary>Of an argument, counted from the last, since a delegate's own target shifts the others.</summary>
    public int Position;
    public Traits Traits;

    public const int Receiver = -1;

    private int fieldDoubt;

    public int FieldDoubt => fieldDoubt != 0 ? fieldDoubt : fieldDoubt = Doubt.OfField(Name);

    public bool Is(Traits traits) => (Traits & traits) != 0;
}

[Flags]
internal enum Traits
{
    None = 0,

    /// <summary>Its function has no frame of its own on the recorder's stack.</summary>
    Leaf = 1,

    /// <summary>What it reads only feeds a test.</summary>
    Tested = 1 << 1,

    /// <summary>It reads the field that says whether an entity is dead.</summary>
    Asks = 1 << 2,
    OnThis = 1 << 3,
    InLambda = 1 << 4,

    /// <summary>It calls a library or a delegate, which may call the game back.</summary>
    CallsOut = 1 << 5,

    /// <summary>It only acts for its caller, as the call of a base constructor does.</summary>
    ForCaller = 1 << 6,

    /// <summary>What it stores into is never kept anywhere.</summary>
    Temporary = 1 << 7,

    /// <summary>It overwrites what was there: an element, a field, or all of a collection.</summary>
    Replaces = 1 << 8,

    /// <summary>It visits each element in turn.</summary>
    Walks = 1 << 9,

    /// <summary>It gives a delegate to a library, which may keep it.</summary>
    Escapes = 1 << 10,
    Born = 1 << 11,
    Dies = 1 << 12,
    Tick = 1 << 13,
    TrueOfTheDead = 1 << 14,
    Inferred = 1 << 15,
}

/// <summary>The ways in which a stale reference may now come by an entity. Woven code tests them before it calls.</summary>
internal static class Doubt
{
    public const int Passed = 1;
    public const int Listed = 2;
    public const int Bound = 4;
    public const int All = -1;

    /// <summary>Fields share the remaining bits. A clash costs only time.</summary>
    public static int OfField(string name)
    {
        uint hash = 0;
        foreach (var letter in name) hash = unchecked((hash * 31) + letter);
        return 8 << (int)(hash % 28);
    }
}
