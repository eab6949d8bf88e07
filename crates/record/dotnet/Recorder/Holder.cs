using System;
using System.Collections.Generic;

namespace TickscopeRecorder;

/// <summary>An object, a collection or a delegate that has entities in it.</summary>
internal sealed class Holder(object? target, bool isRoot)
{
    /// <summary>Collections may contain each other in a ring.</summary>
    private const int DeepestHome = 8;

    public readonly WeakReference? Target = target == null ? null : new WeakReference(target);
    public readonly List<Hold> Holds = [];

    /// <summary>Where it is kept itself.</summary>
    public readonly List<Hold> Homes = [];

    /// <summary>It counts as kept, though no home of it is known.</summary>
    public bool IsRoot = isRoot;
    public bool IsCollection;

    /// <summary>For a root that is a collection or a delegate.</summary>
    public string? Name;
    public int ChangedAt = Life.Never;
    public int ScannedAt;
    public int Seen;

    public bool IsKept => Keeper(DeepestHome) != null;

    /// <summary>The field or variable that it is reached through. A field of the entity itself keeps nothing alive.</summary>
    public string? HomeName(Entity entity) => HomeName(entity, DeepestHome);

    public bool IsWithin(Holder outer, int depth = 2)
    {
        if (this == outer) return true;
        return depth > 0 && Homes.Count > 0 && Homes[0].Holder.IsWithin(outer, depth - 1);
    }

    public void Add(Hold hold)
    {
        hold.Index = Holds.Count;
        Holds.Add(hold);
    }

    public void Remove(Hold hold)
    {
        var last = Holds[Holds.Count - 1];
        last.Index = hold.Index;
        Holds[hold.Index] = last;
        Holds.RemoveAt(Holds.Count - 1);
    }

    private Holder? Keeper(int depth)
    {
        if (IsRoot) return this;
        for (var index = 0; depth > 0 && index < Math.Min(Homes.Count, 3); index++)
        {
            if (Homes[index].Holder.Keeper(depth - 1) is { } keeper) return keeper;
        }
        return null;
    }

    private string? HomeName(Entity entity, int depth)
    {
        if (Homes.Count == 0 || depth == 0) return Name;
        var home = Homes.Find(own => own.Holder != entity.Holder) ?? Homes[0];
        return home.Field ?? home.Holder.HomeName(entity, depth - 1);
    }
}

/// <summary>A stored reference, to an entity or to another holder.</summary>
internal sealed class Hold(Holder holder, Site site, int tick)
{
    public Holder Holder = holder;
    public readonly Site Site = site;
    public readonly int Tick = tick;
    public int Index;
    public long Serial;

    /// <summary>None for an element, which goes by its holder's name.</summary>
    public string? Field;
    public Life? Life;
    public Holder? Inner;

    /// <summary>What tells it from others in its holder: a key, an index, or the struct that it is in.</summary>
    public object? Key;
    public int Doubt;
    public Citation? Cited;

    /// <summary>The wait that made a coroutine's variable last.</summary>
    public Citation? Suspended;

    /// <summary>The stale reference that it is a copy of.</summary>
    public Hold? Source;

    /// <summary>What a lambda calls it.</summary>
    public string? Label;

    /// <summary>It is meant for whoever the object is, as the entries of a pool's own lists are.</summary>
    public bool FollowsSlot;

    /// <summary>It was made as the object was first handed out.</summary>
    public bool IsOriginal;

    /// <summary>It was stored on purpose, by code that knew of the death.</summary>
    public bool Knew;
    public bool IsOfTheDead;
    public bool IsVariable;
    public bool HasLeft;

    /// <summary>Its holder has been thrown away, as far as is known.</summary>
    public bool IsReleased;

    /// <summary>A touch names it, so it is written even if it does not last.</summary>
    public bool IsNeeded;
    public bool IsWaiting;

    /// <summary>From when it is written.</summary>
    public int Number;

    public bool IsStale => !FollowsSlot && Life!.IsBorn && Life != Life.Entity.Life;

    /// <summary>Itself or the nearest original that is in the trace, or can be made to be.</summary>
    public Hold? Citable()
    {
        var hold = this;
        while (hold != null && hold.Number == 0 && (!hold.IsWaiting || hold.IsOfTheDead)) hold = hold.Source;
        if (hold != null) hold.IsNeeded = true;
        return hold;
    }
}
