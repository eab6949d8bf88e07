using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace TickscopeRecorder;

/// <summary>Where each entity is stored, and for which of its lives. A hold that does not outlast its tick is never written.</summary>
internal sealed class Holds(Trace trace, Lives lives)
{
    /// <summary>For static fields and the variables of calls.</summary>
    public readonly Holder Statics = new(null, true);
    public readonly List<Holder> All = [];

    private readonly ConditionalWeakTable<object, Holder> holders = new();
    private readonly List<Hold> made = [];
    private readonly List<Hold> leaving = [];
    private long serials;
    private int written;

    public Holder? Find(object? value)
    {
        if (value is IEntity) return lives.Known(value)?.Holder;
        return value != null && holders.TryGetValue(value, out var holder) ? holder : null;
    }

    public Holder Get(object value, bool isRoot)
    {
        if (Find(value) is { } known) return known;
        var holder = new Holder(value, isRoot);
        var entity = lives.Known(value);
        if (entity != null) entity.Holder = holder;
        if (value is not IEntity) holders.Add(value, holder);
        All.Add(holder);
        return holder;
    }

    public void Add(Hold hold)
    {
        hold.Serial = ++serials;
        if (!hold.IsVariable) hold.Holder.Add(hold);
        hold.Life?.Entity.Holds.Add(hold);
        hold.Inner?.Homes.Add(hold);
        hold.Site.CountStore(trace.Tick);
        made.Add(hold);
        if (hold.Inner is { Homes.Count: 1 }) Restore(hold.Inner, 0);
    }

    /// <summary>Has it written at the end of the tick, if it is still there.</summary>
    public void Announce(Hold hold)
    {
        if (hold.IsWaiting || !hold.Life!.IsBorn) return;
        hold.IsWaiting = true;
        trace.Add(() => Write(hold));
    }

    /// <summary>Until the tick ends it still tells where a value came from, as in <c>next = queue.Dequeue()</c>.</summary>
    public void Drop(Hold hold)
    {
        if (hold.HasLeft) return;
        hold.HasLeft = true;
        if (!hold.IsVariable) hold.Holder.Remove(hold);
        leaving.Add(hold);
        CountIfFleeting(hold);
        if (hold.Inner is not { } inner) return;
        inner.Homes.Remove(hold);
        if (inner.Homes.Count > 0) return;
        // An object that has left a list of orders or timers is most likely done with.
        if (hold.Holder.IsKept && hold.Field == null && inner.Name == null) inner.IsRoot = false;
        orphans.Add(inner);
    }

    public void DropAll(Holder holder)
    {
        while (holder.Holds.Count > 0) Drop(holder.Holds[holder.Holds.Count - 1]);
    }

    /// <summary>For a holder whose object will probably not be read again.</summary>
    public void Abandon(Holder holder)
    {
        holder.IsRoot = false;
        orphans.Add(holder);
    }

    public void EndTick()
    {
        foreach (var hold in made)
        {
            if (!hold.HasLeft && !hold.IsReleased && !hold.Holder.IsKept) orphans.Add(hold.Holder);
        }
        made.Clear();
        for (var index = 0; index < orphans.Count; index++) Release(orphans[index]);
        orphans.Clear();
        foreach (var hold in leaving) Unlist(hold);
        leaving.Clear();
    }

    public static void Reconsider(Entity entity)
    {
        if (entity.Life.IsDead) return;
        var doubts = entity.Unlisted;
        foreach (var hold in entity.Holds)
        {
            if (hold.IsStale) doubts |= hold.Doubt;
        }
        entity.Mark.Doubts = doubts;
    }

    private readonly List<Holder> orphans = [];

    /// <summary>A collection can be read again if it finds a home. Any other holder keeps its holds, unlisted, in case.</summary>
    private void Release(Holder holder)
    {
        if (holder.Holds.Count == 0 || holder.IsKept) return;
        if (holder.IsCollection)
        {
            DropAll(holder);
            return;
        }
        foreach (var hold in holder.Holds)
        {
            if (hold.IsReleased) continue;
            hold.IsReleased = true;
            CountIfFleeting(hold);
            leaving.Add(hold);
            if (hold.Life != null) hold.Life.Entity.Unlisted |= hold.Doubt;
            else if (!hold.Inner!.IsCollection) orphans.Add(hold.Inner);
        }
    }

    /// <summary>Takes back the release of a holder that has been stored anew.</summary>
    private void Restore(Holder holder, int depth)
    {
        if (holder.IsCollection || depth > 2) return;
        foreach (var hold in holder.Holds)
        {
            if (!hold.IsReleased) continue;
            hold.IsReleased = false;
            if (hold.Inner != null) Restore(hold.Inner, depth + 1);
            if (hold.Life == null || hold.IsStale || hold.Life.IsDead) continue;
            hold.Life.Entity.Holds.Add(hold);
            Announce(hold);
        }
    }

    private void CountIfFleeting(Hold hold)
    {
        if (trace.Tick - hold.Tick <= 1) hold.Site.CountFleeting();
    }

    private void Unlist(Hold hold)
    {
        if (hold.Life?.Entity is not { } entity || !entity.Holds.Remove(hold)) return;
        if (hold.IsStale) Reconsider(entity);
        if (hold.Number > 0 || hold.IsNeeded) WriteRelease(hold);
    }

    private void WriteRelease(Hold hold) => trace.Add(() =>
    {
        if (hold.Number > 0) trace.Begin("release").Number("ref", hold.Number).End();
    });

    private void Write(Hold hold)
    {
        hold.IsWaiting = false;
        var isPassing = hold.HasLeft || hold.IsReleased || !hold.Holder.IsKept;
        if (isPassing && !hold.IsNeeded) return;
        if (hold.IsOfTheDead && (hold.IsVariable || hold.Knew)) return;
        var source = hold.Source;
        while (source is { Number: 0 }) source = source.Source;
        var name = hold.Field ?? hold.Holder.HomeName(hold.Life!.Entity) ?? hold.Site.Function;
        var label = hold.Label ?? name.Substring(name.LastIndexOf('.') + 1);
        hold.Number = ++written;
        if (hold.Suspended is { } suspended && suspended.Site.Line != hold.Cited!.Site.Line)
        {
            Target(trace.Begin("hold", hold.Cited).Text("ref", "capture"), hold, source).Text("label", label).End();
            trace.Begin("hold", suspended).Number("ref", hold.Number).Text("from", "capture").Text("in", name).Text("label", label).End();
            trace.Begin("release").Text("ref", "capture").End();
            return;
        }
        Target(trace.Begin("hold", hold.Cited).Number("ref", hold.Number), hold, source);
        trace.Text("in", name).Text("label", label).Text("follows", hold.FollowsSlot ? "slot" : null).End();
    }

    private static Trace Target(Trace line, Hold hold, Hold? source) =>
        source != null ? line.Number("from", source.Number) : line.Id(hold.Life!);
}

internal sealed partial class Site
{
    /// <summary>After so many stores, none of which lasted, a site is taken to fill a list afresh on each tick.</summary>
    private const int Patience = 1000;

    /// <summary>It is no longer watched, except for a reference that is already in doubt.</summary>
    public bool IsMuted;
    public int Harmless;
    private int stores;
    private int fleeting;
    private int latestTick;
    private int storesBefore;
    private int storesBeforeLast;

    public void CountStore(int tick)
    {
        if (tick != latestTick)
        {
            // Those of the last two ticks have not yet had time to be dropped.
            IsMuted = storesBeforeLast > Patience && fleeting >= storesBeforeLast;
            storesBeforeLast = storesBefore;
            storesBefore = stores;
            latestTick = tick;
        }
        stores++;
    }

    public void CountFleeting() => fleeting++;

    /// <summary>For a removal, which need not be watched if it keeps finding no holds.</summary>
    public void CountRemoval(bool foundHolds)
    {
        stores = foundHolds ? 0 : stores + 1;
        IsMuted = stores > Patience;
    }
}
