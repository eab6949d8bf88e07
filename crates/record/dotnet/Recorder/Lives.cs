using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace TickscopeRecorder;

/// <summary>Which objects are entities, and when their lives begin and end.</summary>
internal sealed class Lives(Trace trace, Peek peek)
{
    private const int LongestLabel = 80;

    /// <summary>The options that have stood for something.</summary>
    public readonly Dictionary<string, bool> Matched = [];
    public readonly List<Entity> All = [];

    /// <summary>The entities of a library's types, which cannot be given a field.</summary>
    private readonly ConditionalWeakTable<object, Entity> foreign = new();
    private int numbered;

    public Entity? Known(object value)
    {
        if (value is not IEntity woven) return foreign.TryGetValue(value, out var found) ? found : null;
        var entity = woven.Mark?.Life.Entity;
        // A clone has its original's mark.
        return entity?.Target.Target == value ? entity : null;
    }

    /// <summary>One that is met for the first time begins its life here, unless a pool says when that is.</summary>
    public Entity? Meet(object? value, Site site, bool isNew = false)
    {
        if (value == null) return null;
        if (Known(value) is { } known) return known;
        if (value is not IEntity && peek.ShapeOf(value).Role != Role.Entity) return null;
        var entity = new Entity(value, ++numbered);
        entity.SetMark(entity.Mark, value);
        if (value is not IEntity) foreign.Add(value, entity);
        All.Add(entity);
        if (!trace.IsPooled) Begin(entity, value, trace.Cite(site), !isNew);
        return entity;
    }

    public void Begin(Entity entity, object value, Citation cited, bool isInferred = false)
    {
        var shape = peek.ShapeOf(value);
        if (shape.Count == 0) shape.Options.ForEach(name => Matched["--entity " + name] = true);
        var life = entity.Life = new Life(entity, entity.Life.Generation + 1);
        life.Label = FormattableString.Invariant($"{shape.Title} #{++shape.Count}");
        entity.SetMark(life.Mark, value);
        trace.Add(() =>
        {
            // Its name is often set after it is first seen.
            if (entity.Life == life && !life.IsDead) Name(life, entity.Target.Target);
            trace.Begin("spawn", cited).Id(life).Text("label", life.Label).Flag("inferred", isInferred).End();
        });
    }

    /// <summary><paramref name="more"/> adds what is known of the death.</summary>
    public void End(Entity entity, object value, Citation cited, Action? more)
    {
        var life = entity.Life;
        trace.Add(() =>
        {
            trace.Begin("despawn", cited).Id(life);
            more?.Invoke();
            trace.End();
        });
        if (life.IsDead) return;
        Name(life, value);
        life.DiedAt = trace.Tick;
        life.Killer = cited.Site.Function;
        entity.SetMark(new Mark(life, Doubt.All), value);
    }

    public void Resume(Entity entity, object value, Citation cited)
    {
        var life = entity.Life;
        life.DiedAt = Life.Never;
        life.ResumedAt = trace.Tick;
        life.Told = null;
        entity.SetMark(life.Mark, value);
        trace.Add(() => trace.Begin("spawn", cited).Id(life).Flag("resumes", true).End());
    }

    public void WriteCollected(Life life)
    {
        if (life.IsBorn && !life.IsDead) trace.Add(() => trace.Begin("despawn").Id(life).Text("end", "collected").End());
    }

    private void Name(Life life, object? value)
    {
        if (value != null && peek.ShapeOf(value).NameField?.GetValue(value) is string { Length: > 0 } name)
            life.Label = name.Substring(0, Math.Min(name.Length, LongestLabel));
    }
}
