using System;
using System.Collections.Generic;

namespace TickscopeRecorder;

/// <summary>
/// Says which hold a reference came from. In a pool the stale and the fresh reference are one object, and nothing
/// else tells them apart. What woven code keeps beside a value is its tag: a mark, an origin, or where it was kept.
/// </summary>
internal sealed class Origins(Trace trace, Lives lives, Holds holds, Peek peek)
{
    private readonly List<Entity> handed = [];

    /// <summary>For what has been read from a field, or with no owner from a static one.</summary>
    public object? LoadField(object value, object? owner, Site site)
    {
        if (lives.Known(value) is not { } entity) return null;
        var hold = (owner == null ? holds.Statics : holds.Find(owner))?.Holds is { } all ? InField(all, site.Name, entity) : null;
        return Tag(entity, hold, site);
    }

    /// <summary>For an element of a collection or a struct, or the result of a call.</summary>
    public object? Load(object value, object? tag, object? key, Site site)
    {
        if (lives.Known(value) is not { } entity) return null;
        var frame = CallStack.Current.Top;
        var isResult = !site.Is(Traits.Leaf) && trace.SiteOf(frame) == site;
        if (isResult && frame.Received(entity, 0, true) is { } returned) return Anew(returned, site);
        return Of(entity, tag, key, site) ?? (object)entity.Mark;
    }

    public object? Argument(object value, Site site)
    {
        if (lives.Known(value) is not { } entity) return null;
        var caller = CallStack.Current.CallerOf(site);
        if (caller.Received(entity, site.Position, false) is { } passed) return passed;
        var isCalledBack = trace.SiteOf(caller).Is(Traits.CallsOut);
        var hold = (caller.Carried, site.Position) switch
        {
            _ when !isCalledBack => null,
            (Delegate invoked, Site.Receiver) => Subscription(invoked, entity),
            (not (null or Delegate), not Site.Receiver) when site.Is(Traits.InLambda) => Of(entity, caller.Carried, null, site)?.Hold,
            _ => null,
        };
        return Tag(entity, hold, site);
    }

    public void Pass(object value, object? tag, Site site, int position)
    {
        if (Hand(value, tag, site, CallStack.Current.Top) is not { } origin) return;
        origin.Position = position;
        if (position != Site.Receiver) return;
        var outer = site.Is(Traits.OnThis) && tag is Origin { Call: not null } own ? own : null;
        origin.Call = outer?.Call ?? trace.Cite(site);
        origin.IsTested = site.Is(Traits.Tested) || outer is { IsTested: true };
    }

    public void Return(object value, object? tag, Site site)
    {
        if (Hand(value, tag, site, CallStack.Current.CallerOf(site)) is { } origin) origin.IsResult = true;
    }

    /// <summary>None for a sound reference to the living.</summary>
    public Origin? Of(Entity entity, object? tag, object? key, Site site)
    {
        while (tag is KeptCollection kept) tag = kept.Tag;
        var origin = tag switch
        {
            Origin given when given.Life.Entity == entity => given,
            Mark mark when mark.Life.Entity == entity && mark.Life != entity.Life => new Origin(mark.Life, null, site.Function),
            null or Origin or Mark => null,
            _ => entity.Mark.Doubts == 0 ? null : Tag(entity, InHolder(entity, tag, key, site), site) as Origin,
        };
        if (origin is { Life.IsBorn: false } || origin is { Hold.FollowsSlot: true } && origin.Life != entity.Life) origin = null;
        if (entity.Life.IsDead) return origin ?? new Origin(entity.Life, null, site.Function);
        return origin?.Life == entity.Life ? null : origin;
    }

    public void EndTick()
    {
        handed.ForEach(Holds.Reconsider);
        handed.Clear();
    }

    private Origin? Hand(object value, object? tag, Site site, Frame frame)
    {
        if (lives.Known(value) is not { } entity || Of(entity, tag, null, site)?.Copy() is not { } origin) return null;
        frame.Hand(origin);
        if ((entity.Mark.Doubts & Doubt.Passed) == 0) handed.Add(entity);
        entity.Mark.Doubts |= Doubt.Passed;
        return origin;
    }

    /// <summary>A getter hands a reference over, and the function that called it is the one to check it.</summary>
    private static Origin Anew(Origin returned, Site site) => new(returned.Life, returned.Hold, site.Function);

    private static object Tag(Entity entity, Hold? hold, Site site)
    {
        if (hold is { IsStale: true }) return new Origin(hold.Life!, hold, site.Function);
        return entity.Life.IsDead ? new Origin(entity.Life, hold, site.Function) : entity.Mark;
    }

    private static Hold? InField(List<Hold> all, string field, Entity entity)
    {
        foreach (var hold in all)
        {
            if (hold.Life?.Entity == entity && hold.Field == field) return hold;
        }
        return null;
    }

    private Hold? Subscription(Delegate invoked, Entity entity)
    {
        Hold? found = null;
        foreach (var single in invoked.GetInvocationList())
        {
            if (single.Target == entity.Target.Target && found is not { IsStale: true }) found = holds.Find(single)?.Holds.Find(hold => hold.Life != null) ?? found;
        }
        return found;
    }

    /// <summary>If the holder has the entity for several lives, and nothing tells which is meant, it is the latest.</summary>
    private Hold? InHolder(Entity entity, object owner, object? key, Site site)
    {
        if ((owner is string ? holds.Statics : holds.Find(owner)) is not { } holder) return null;
        if (key != null && Peek.IsPair(key)) key = peek.KeyOf(key) is var own && holder.Target?.Target is System.Collections.IDictionary ? own : key;
        Hold? best = null;
        var bestRank = -1;
        foreach (var hold in entity.Holds)
        {
            if (hold.IsVariable || !hold.Holder.IsWithin(holder)) continue;
            var isVisited = site.Is(Traits.Walks) && hold.Key == null && hold.IsStale && holder.ChangedAt == Life.Never;
            var rank = (key != null && peek.Same(hold.Key, key) ? 4 : 0) + (hold.HasLeft ? 0 : 2) + (isVisited && !hold.HasLeft ? 1 : 0);
            if (rank >= bestRank) (best, bestRank) = (hold, rank);
        }
        return best;
    }
}
