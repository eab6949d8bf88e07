using System;
using System.Collections;
using System.Collections.Generic;

namespace TickscopeRecorder;

/// <summary>Turns a store into holds.</summary>
internal sealed class Storing(Trace trace, Lives lives, Holds holds, Origins origins, Sweep sweep, Peek peek)
{
    private const int DeepestValue = 6;

    /// <summary>Where a value is being put.</summary>
    private struct Place(Holder holder, string? field, object? tag, Site site)
    {
        public readonly Holder Holder = holder;
        public readonly string? Field = field;
        public readonly object? Tag = tag;
        public readonly Site Site = site;
        public object? Key;
        public int Doubt = TickscopeRecorder.Doubt.Listed;
        public int Depth;
        public bool IsUnique;

        /// <summary>What the store replaces. One that goes on is taken out of this.</summary>
        public List<Hold>? Earlier;

        /// <summary>Collects the holds of a variable.</summary>
        public List<Hold>? Kept;
        public string? Label;
    }

    private readonly List<Hold> replaced = [];

    public void Store(object? owner, object? value, object? tag, Site site)
    {
        var holder = owner == null ? holds.Statics : holds.Find(owner);
        if (holder == null && !MayHold(value)) return;
        holder ??= NewOwner(owner!, site);
        // Whatever is written to is still in use.
        holder.IsRoot |= !site.Is(Traits.Temporary) && owner is not IEntity { Mark.Life.IsDead: true };
        replaced.Clear();
        foreach (var hold in holder.Holds)
        {
            if (hold.Field == site.Name) replaced.Add(hold);
        }
        Fill(new Place(holder, site.Name, tag, site) { Doubt = site.FieldDoubt, Earlier = replaced }, value);
        foreach (var hold in replaced) holds.Drop(hold);
    }

    public void Put(object collection, object? key, object? value, object? tag, Site site)
    {
        var shape = peek.ShapeOf(collection);
        var holder = shape.Role == Role.Collection ? holds.Find(collection) : null;
        var isUnique = shape.IsUnique || site.Is(Traits.Replaces);
        if (holder != null && site.Is(Traits.Replaces)) sweep.NoteChange(holder);
        if (shape.Role != Role.Collection || !MayHold(value)) return;
        holder ??= NewCollection(collection);
        // A library may have made it, or a deserializer have set the field.
        if (site.Name != "" && holder.Homes.Count == 0) (holder.IsRoot, holder.Name) = (true, site.Name);
        Fill(new Place(holder, null, tag, site) { Key = key, IsUnique = isUnique }, value);
    }

    /// <summary>After a change that may have added many, out of the collection that <paramref name="tag"/> stands for.</summary>
    public void Refill(object collection, object? tag, Site site)
    {
        if (peek.ShapeOf(collection).Role != Role.Collection) return;
        var holder = holds.Find(collection) ?? NewCollection(collection);
        sweep.NoteChange(holder);
        FillAll(new Place(holder, null, tag, site) { IsUnique = true }, collection);
    }

    /// <summary><paramref name="removed"/> is the element or key that has gone, if that is known.</summary>
    public void Remove(object collection, object? removed, Site site)
    {
        var holder = holds.Find(collection);
        site.CountRemoval(holder is { Holds.Count: > 0 });
        if (holder == null) return;
        var isPlain = removed != null && collection is not IDictionary;
        var hold = isPlain ? lives.Known(removed!)?.Holds.Find(own => own.Holder == holder && !own.HasLeft) : null;
        if (hold != null) holds.Drop(hold);
        else if (site.Is(Traits.Replaces)) holds.DropAll(holder);
        else sweep.NoteChange(holder);
    }

    /// <summary>For a new delegate's target, or a variable that its lambda uses. Gives the variable's new tag.</summary>
    public object? Capture(object callback, object? value, object? tag, Site site)
    {
        if (!MayHold(value)) return tag;
        var holder = holds.Get(callback, site.Is(Traits.Escapes));
        holder.Name = site.Is(Traits.Escapes) ? site.Function : null;
        var had = holder.Holds.Count;
        Fill(new Place(holder, null, tag, site) { Doubt = Doubt.Bound, Label = site.Name }, value);
        var hold = holder.Holds.Count > had && value is not ValueType ? holder.Holds[had] : null;
        if (hold?.Life == null) return tag;
        return new Origin(hold.Life, hold, site.Function + " (lambda)") { Kept = (tag as Origin)?.Kept };
    }

    /// <summary>For a variable of a coroutine or a main loop. Gives its new tag.</summary>
    public object? Keep(object? value, object? tag, object? earlierTag, Site site)
    {
        var earlier = (earlierTag as Origin)?.Kept ?? (earlierTag as KeptCollection)?.Kept;
        var kept = new List<Hold>();
        Fill(new Place(holds.Statics, site.Name, tag, site) { Doubt = 0, Kept = kept, Earlier = earlier }, value);
        earlier?.ForEach(holds.Drop);
        if (kept.Count == 0) return tag is Origin origin ? origin.Copy() : tag;
        if (kept[0].Life == null || value is ValueType) return new KeptCollection(value is ValueType ? tag : value, kept);
        return new Origin(kept[0].Life!, kept[0], site.Function) { Kept = kept, Call = (tag as Origin)?.Call };
    }

    public void Suspend(object? tag, Site site)
    {
        if (tag is Origin { Kept: not null, Hold: { IsWaiting: true, IsVariable: true } hold }) hold.Suspended ??= trace.Cite(site);
    }

    public void Finish(object? tag) => ((tag as Origin)?.Kept ?? (tag as KeptCollection)?.Kept)?.ForEach(holds.Drop);

    private Holder NewOwner(object owner, Site site)
    {
        lives.Meet(owner, site, true);
        return holds.Get(owner, !site.Is(Traits.Temporary));
    }

    private Holder NewCollection(object collection)
    {
        var holder = holds.Get(collection, false);
        holder.IsCollection = true;
        return holder;
    }

    private bool MayHold(object? value) => value is IEntity || (value != null && peek.ShapeOf(value).Role switch
    {
        Role.Inert => false,
        Role.Object => holds.Find(value) != null,
        _ => true,
    });

    private void Fill(Place place, object? value)
    {
        if (value == null || place.Depth++ > DeepestValue) return;
        var shape = value is IEntity ? null : peek.ShapeOf(value);
        switch (shape?.Role)
        {
            case null or Role.Entity:
                FillEntity(place, value);
                break;
            case Role.Struct:
                place.Key ??= value;
                foreach (var (field, doubt) in shape.Parts) Fill(place with { Doubt = doubt }, field.GetValue(value));
                break;
            case Role.Delegate:
                foreach (var single in ((Delegate)value).GetInvocationList()) Adopt(place, holds.Find(single));
                break;
            case Role.Collection:
                FillCollection(place, value);
                break;
            case Role.Object:
                Adopt(place, holds.Find(value));
                break;
        }
    }

    private void FillCollection(Place place, object collection)
    {
        var inner = holds.Find(collection) ?? NewCollection(collection);
        var isKnown = inner.IsKept;
        Adopt(place, inner);
        if (isKnown) return;
        var elements = new Place(inner, null, place.Tag, place.Site) { Depth = place.Depth, IsUnique = true };
        FillAll(elements with { Earlier = place.Earlier?.Find(hold => hold.Inner is { IsCollection: true, Homes.Count: 1 })?.Inner!.Holds }, collection);
    }

    private void FillAll(Place place, object collection) => peek.Walk(collection, (key, element) => Fill(place with { Key = key }, element));

    private void Adopt(Place place, Holder? inner)
    {
        if (inner == null) return;
        var same = inner.Homes.Count > 8 ? null : inner.Homes.Find(home => home.Holder == place.Holder && home.Field == place.Field);
        if (same != null && (place.IsUnique || place.Earlier?.Remove(same) == true)) place.Kept?.Add(same);
        else Add(place, new Hold(place.Holder, place.Site, trace.Tick) { Inner = inner });
    }

    private void Add(Place place, Hold hold)
    {
        hold.Field = place.Field;
        hold.IsVariable = place.Kept != null;
        place.Kept?.Add(hold);
        holds.Add(hold);
    }

    private void FillEntity(Place place, object value)
    {
        var entity = lives.Meet(value, place.Site)!;
        if (entity.Holder == place.Holder) return;
        var birth = entity.Life.IsBorn && !entity.Life.IsDead ? null : Call.Innermost(Traits.Born);
        var origin = birth == null ? origins.Of(entity, place.Tag, place.Key, place.Site) : null;
        var life = origin?.Life ?? entity.Life;
        if (birth == null && GoesOn(place, life)) return;
        var hold = new Hold(place.Holder, place.Site, trace.Tick)
        {
            Life = life,
            Key = place.Key,
            Doubt = place.Doubt,
            Label = place.Label,
            Cited = trace.Cite(place.Site),
            Source = origin?.Hold is { FollowsSlot: false } source ? source : null,
        };
        Add(place, hold);
        if (birth != null) birth.Awaiting.Add(hold);
        else Settle(hold, entity, origin);
    }

    /// <summary>Whether the store only renews a hold. One that it replaces for the same entity is dropped.</summary>
    private bool GoesOn(Place place, Life life)
    {
        var all = life.Entity.Holds;
        for (var index = 0; index < all.Count && (place.IsUnique || place.Earlier != null); index++)
        {
            var hold = all[index];
            if (hold.HasLeft) continue;
            var fits = hold.Life == life || hold.FollowsSlot;
            if (place.IsUnique && hold.Holder == place.Holder && peek.Same(hold.Key, place.Key))
            {
                if (fits) return true;
                holds.Drop(hold);
            }
            else if (fits && place.IsUnique && hold.Holder.Holds == place.Earlier)
            {
                Move(hold, place);
                return true;
            }
            else if (fits && !place.IsUnique && place.Earlier!.Remove(hold))
            {
                hold.Key = place.Key;
                place.Kept?.Add(hold);
                return true;
            }
        }
        return false;
    }

    /// <summary>What was in a list keeps its hold in the list that takes its place.</summary>
    private static void Move(Hold hold, Place place)
    {
        hold.Holder.Remove(hold);
        hold.Holder = place.Holder;
        hold.Key = place.Key;
        place.Holder.Add(hold);
    }

    private void Settle(Hold hold, Entity entity, Origin? origin)
    {
        var life = hold.Life!;
        var isDying = Call.IsKilling(entity);
        var isPooling = isDying || (life.IsDead && Call.Innermost(Traits.Dies) != null);
        hold.FollowsSlot = trace.IsPooled && hold.Label == null && !hold.IsVariable && (isPooling || origin?.Hold is { FollowsSlot: true });
        hold.FollowsSlot |= !life.IsBorn;
        var isKiller = life.DiedAt == trace.Tick && life.Killer == hold.Site.Function;
        hold.Knew = isDying || isKiller || hold.Source is { Knew: true } || (origin != null && Touches.WasAsked(origin, trace.Tick, null));
        hold.IsOfTheDead = life.IsDead && !hold.FollowsSlot;
        if (hold.IsStale && !entity.Life.IsDead) entity.Mark.Doubts |= hold.Doubt;
        holds.Announce(hold);
    }
}

/// <summary>The tag of a lasting variable that is no entity itself.</summary>
internal sealed class KeptCollection(object? tag, List<Hold> kept)
{
    public readonly object? Tag = tag;
    public readonly List<Hold> Kept = kept;
}
