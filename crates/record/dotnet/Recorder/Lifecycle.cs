using System;
using System.Collections.Generic;

namespace TickscopeRecorder;

/// <summary>Begins and ends lives, at the flags and the calls that the options name.</summary>
internal sealed class Lifecycle(Trace trace, Lives lives, Holds holds, Origins origins, Touches touches, Sweep sweep, Peek peek)
{
    /// <summary>The options whose function was called with no entity.</summary>
    public readonly Dictionary<string, bool> InVain = [];

    public void Flag(object owner, bool value, Site site)
    {
        if (lives.Meet(owner, site) is not { Life.IsBorn: true } entity) return;
        var saysDead = value == site.Is(Traits.TrueOfTheDead);
        if (saysDead == entity.Life.IsDead) return;
        lives.Matched[site.Name] = true;
        if (saysDead) End(entity, owner, trace.Cite(site), site.Is(Traits.Inferred) ? () => trace.Flag("inferred", true) : null);
        else if (!trace.IsPooled && !peek.SaysDead(owner)) Resume(entity, owner, site);
    }

    public void Offer(Call call, object? value, object? tag)
    {
        if (lives.Meet(value, call.Site) is { } entity) call.Victims.Add((entity, value!, origins.Of(entity, tag, null, call.Site)));
    }

    public void Dies(Call call, object? self, object? result)
    {
        // One that removes by an id often gives back what it has removed.
        if (call.Victims.Count == 0) Offer(call, result, null);
        (call.Victims.Count == 0 ? InVain : lives.Matched)[call.Site.Name] = true;
        if (call.Victims.Count == 0) return;
        // In `Die(Unit killer)`, the flag tells which of the two is meant.
        var own = call.Victims[call.Victims.Count - 1];
        var (entity, value, origin) = own.Value == self && peek.SaysDead(self) ? own : call.Victims[0];
        if (!entity.Life.IsBorn || Call.IsKilling(entity)) return;
        End(entity, value, call.Cited, origin == null ? null : touches.DespawnFacts(origin, call.Cited));
    }

    public void Born(Call call, object? value)
    {
        var outer = Call.Innermost(Traits.Born);
        if (lives.Meet(value, call.Site) is { } entity)
        {
            lives.Matched[call.Site.Name] = true;
            if (call.Born != entity) Begin(entity, value!, call, outer);
            if (outer != null) outer.Born = entity;
        }
        if (outer != null) outer.Awaiting.AddRange(call.Awaiting);
        else call.Awaiting.ForEach(hold => hold.FollowsSlot = true);
    }

    private void Resume(Entity entity, object value, Site site)
    {
        lives.Resume(entity, value, trace.Cite(site));
        if (entity.Holder != null) entity.Holder.IsRoot = true;
    }

    private void End(Entity entity, object value, Citation cited, Action? more)
    {
        lives.End(entity, value, cited, more);
        if (!trace.IsPooled && entity.Holder != null) holds.Abandon(entity.Holder);
    }

    private void Begin(Entity entity, object value, Call call, Call? outer)
    {
        var isFirst = !entity.Life.IsBorn;
        var awaiting = Take(call.Awaiting, entity);
        if (outer != null) awaiting.AddRange(Take(outer.Awaiting, entity));
        if (!isFirst) SortOutSurvivors(entity, value, awaiting);
        lives.Begin(entity, value, call.Cited);
        foreach (var hold in awaiting)
        {
            hold.Life = entity.Life;
            hold.IsOriginal = isFirst;
            if (!hold.HasLeft) holds.Announce(hold);
        }
        Holds.Reconsider(entity);
    }

    private static List<Hold> Take(List<Hold> awaiting, Entity entity)
    {
        var taken = awaiting.FindAll(hold => hold.Life!.Entity == entity);
        awaiting.RemoveAll(hold => hold.Life!.Entity == entity);
        return taken;
    }

    /// <summary>Whatever still has the entity after this is stale, unless it goes from life to life with it.</summary>
    private void SortOutSurvivors(Entity entity, object value, List<Hold> awaiting)
    {
        foreach (var hold in entity.Holds.ToArray())
        {
            if (hold.HasLeft || hold.FollowsSlot || awaiting.Contains(hold)) continue;
            var holder = hold.Holder;
            var isRenewed = awaiting.Exists(other => other.Holder == holder && other.Field == hold.Field);
            if (isRenewed && holder.Target?.Target is { } set && peek.ShapeOf(set).IsUnique && awaiting.Exists(other => other.Holder == holder && peek.Same(other.Key, hold.Key))) holds.Drop(hold);
            else if ((hold.IsOriginal && !isRenewed && hold.Label == null) || IsPart(holder, value)) hold.FollowsSlot = true;
            else if (holder.IsCollection && hold.Key == null) sweep.Scan(holder);
            else if (holder.IsCollection) sweep.NoteChange(holder);
        }
    }

    private bool IsPart(Holder holder, object entity) =>
        holder.Target?.Target is { } owner && owner is not IEntity && !holder.IsCollection && peek.HasPart(entity, owner);
}
