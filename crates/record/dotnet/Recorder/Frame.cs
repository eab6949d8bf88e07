using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace TickscopeRecorder;

/// <summary>
/// A running call of the game's. The runtime's own stack trace is a thousand times as slow, and lacks what was inlined.
/// </summary>
public sealed class Frame
{
    /// <summary>The call that it is making. Negative while that has suspects among its arguments or results.</summary>
    public int Site;

    /// <summary>Where the struct or the elements in its latest call or result came from; or the delegate it invokes.</summary>
    public object? Carried;

    internal readonly Frame? Caller;
    internal readonly List<Origin> Handed = [];
    private readonly CallStack stack;
    private readonly int depth;
    private object? derived;

    internal Frame(CallStack stack, Frame? caller)
    {
        this.stack = stack;
        Caller = caller;
        depth = caller == null ? 0 : caller.depth + 1;
    }

    /// <summary>What the call at <see cref="Site"/> was given or gave back. A new call leaves it behind at no cost.</summary>
    internal Origin? Received(Entity entity, int position, bool isResult)
    {
        for (var index = Site < 0 ? Handed.Count - 1 : -1; index >= 0; index--)
        {
            var origin = Handed[index];
            if (origin.Life.Entity == entity && origin.IsResult == isResult && (isResult || origin.Position == position))
                return origin;
        }
        return null;
    }

    internal void Hand(Origin origin)
    {
        if (Site >= 0 || Handed.Count > 64) Handed.Clear();
        Site = -Math.Abs(Site);
        Handed.Add(origin);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Frame Enter() => CallStack.Current.Push();

    public void Leave() => stack.Depth = depth - 1;

    /// <summary>Once an exception has been caught in it.</summary>
    public void Resume() => stack.Depth = depth;

    /// <summary>For a function with no frame, that of its caller.</summary>
    public static Frame Top() => CallStack.Current.Top;

    public Frame Below() => Caller ?? this;

    /// <summary><paramref name="collection"/> is what was made out of the source, if that is no struct.</summary>
    public void Carry(object? source, object? collection)
    {
        Carried = source;
        derived = collection;
    }

    /// <summary>What a collection that crosses a call was made from, or else the collection itself.</summary>
    public object? SourceOf(object? collection) => derived == collection ? Carried : collection;
}

internal sealed class CallStack
{
    public int Depth;
    public readonly List<Call> Calls = [];

    [ThreadStatic]
    private static CallStack? current;
    private Frame[] frames;

    private CallStack() => frames = [new Frame(this, null)];

    public static CallStack Current
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => current ?? Start();
    }

    public Frame Top => frames[Depth];

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Frame Push()
    {
        var depth = ++Depth;
        var known = frames;
        return (uint)depth < (uint)known.Length ? known[depth] : Grow();
    }

    /// <summary>The frame that called the function of <paramref name="site"/>.</summary>
    public Frame CallerOf(Site site) => site.Is(Traits.Leaf) ? Top : Top.Below();

    private static CallStack Start() => current = new CallStack();

    private Frame Grow()
    {
        var had = frames.Length;
        Array.Resize(ref frames, had * 2);
        for (var index = had; index < frames.Length; index++) frames[index] = new Frame(this, frames[index - 1]);
        return frames[Depth];
    }
}
