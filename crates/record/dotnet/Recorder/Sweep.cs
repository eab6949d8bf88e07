using System;
using System.Collections.Generic;

namespace TickscopeRecorder;

/// <summary>Notices what has left a collection, and what has been collected, with a bounded cost for each tick.</summary>
internal sealed class Sweep(Trace trace, Lives lives, Holds holds, Peek peek)
{
    /// <summary>A changed collection is looked through once it has waited a tick for every so many holds in it.</summary>
    private const int HoldsPerTick = 16;
    private const int ObjectsPerTick = 100;

    private readonly List<Holder> changed = [];
    private readonly List<(Entity Entity, object? Key)> met = [];
    private readonly List<Holder> metInner = [];
    private int collections;
    private int entitiesLeft;
    private int holdersLeft;

    public void NoteChange(Holder holder)
    {
        if (holder.ChangedAt != Life.Never) return;
        holder.ChangedAt = trace.Tick;
        changed.Add(holder);
    }

    public void EndTick()
    {
        changed.RemoveAll(holder =>
        {
            if ((trace.Tick - holder.ChangedAt + 1) * HoldsPerTick < holder.Holds.Count && trace.Tick > 0) return false;
            holder.ChangedAt = Life.Never;
            Scan(holder);
            return true;
        });
        ForgetTheCollected();
    }

    /// <summary>Drops the holds of what is no longer in a collection.</summary>
    public void Scan(Holder holder)
    {
        holder.ScannedAt = trace.Tick;
        if (holder.Holds.Count == 0 || holder.Target?.Target is not { } collection) return;
        if (peek.Walk(collection, Meet)) DropTheAbsent(holder);
        foreach (var (entity, _) in met) entity.Seen = 0;
        foreach (var inner in metInner) inner.Seen = 0;
        met.Clear();
        metInner.Clear();
    }

    private void Meet(object? key, object? value)
    {
        if (value == null) return;
        var shape = value is IEntity ? null : peek.ShapeOf(value);
        if (shape?.Role == Role.Struct)
        {
            foreach (var (field, _) in shape.Parts) Meet(key ?? value, field.GetValue(value));
        }
        else if (value is Delegate callback)
        {
            foreach (var single in callback.GetInvocationList()) MeetInner(single);
        }
        else if (shape?.Role is null or Role.Entity && lives.Known(value) is { } entity)
        {
            entity.Seen++;
            met.Add((entity, key));
        }
        else if (shape?.Role != Role.Inert)
        {
            MeetInner(value);
        }
    }

    private void MeetInner(object value)
    {
        if (holds.Find(value) is not { } inner) return;
        inner.Seen++;
        metInner.Add(inner);
    }

    private void DropTheAbsent(Holder holder)
    {
        var absent = holder.Holds.FindAll(hold => hold.Inner != null ? hold.Inner.Seen-- <= 0 : hold.Life!.Entity.Seen == 0 || IsSurplus(hold));
        absent.Sort((first, second) => first.Serial.CompareTo(second.Serial));
        absent.ForEach(holds.Drop);
    }

    /// <summary>Of an entity that was put in more often than it is there. If no key tells, the oldest have left.</summary>
    private bool IsSurplus(Hold hold)
    {
        var entity = hold.Life!.Entity;
        var (count, newer) = (0, 0);
        foreach (var other in entity.Holds)
        {
            if (other.Holder != hold.Holder || other.HasLeft) continue;
            count++;
            if (other.Serial > hold.Serial) newer++;
        }
        return count > entity.Seen && (hold.Key == null ? newer >= entity.Seen : !IsUnderItsKey(hold));
    }

    private bool IsUnderItsKey(Hold hold) => met.Exists(place => place.Entity == hold.Life!.Entity && peek.Same(place.Key, hold.Key));

    private void ForgetTheCollected()
    {
        if (entitiesLeft == 0 && holdersLeft == 0 && collections != GC.CollectionCount(0))
        {
            collections = GC.CollectionCount(0);
            (entitiesLeft, holdersLeft) = (lives.All.Count, holds.All.Count);
        }
        // A share of all, so that the sweep keeps up with any rate of making.
        for (var budget = ObjectsPerTick + (entitiesLeft / 16); budget > 0 && entitiesLeft > 0; budget--)
        {
            var entity = lives.All[--entitiesLeft];
            if (entity.Target.IsAlive) continue;
            lives.WriteCollected(entity.Life);
            RemoveAt(lives.All, entitiesLeft);
        }
        for (var budget = ObjectsPerTick + (holdersLeft / 16); budget > 0 && holdersLeft > 0; budget--)
        {
            var holder = holds.All[--holdersLeft];
            if (holder.Target!.IsAlive) continue;
            holds.DropAll(holder);
            RemoveAt(holds.All, holdersLeft);
        }
    }

    private static void RemoveAt<T>(List<T> list, int index)
    {
        list[index] = list[list.Count - 1];
        list.RemoveAt(list.Count - 1);
    }
}
