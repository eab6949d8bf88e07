using System;

namespace TickscopeRecorder;

/// <summary>
/// Reports a touch of the dead, or of a pooled object through a reference from an earlier life. It gives the facts,
/// such as that the code had checked. Whether they excuse the touch is for the judge to say.
/// </summary>
internal sealed class Touches(Trace trace, Lives lives, Origins origins)
{
    /// <summary>Once a place has given this many that only feed a test or come in the tick of a death, it gives no more.</summary>
    private const int MostHarmless = 20;

    /// <summary>A likely fault is written at once, since the game may be about to crash of it.</summary>
    public bool IsUrgent;

    public void Touch(object value, object? tag, Site site)
    {
        if (lives.Known(value) is not { } entity || origins.Of(entity, tag, null, site) is not { } origin) return;
        // Making a new life out of a dead one is a pool's job.
        if (entity.Life.IsDead && Call.Innermost(Traits.Born) != null) return;
        if (site.Is(Traits.Asks)) Ask(origin);
        var isOwn = site.Is(Traits.OnThis) && origin.Call != null;
        var isTested = site.Is(Traits.Tested) || (isOwn && origin.IsTested && !site.Is(Traits.Replaces));
        var isEarly = origin.Life == entity.Life && origin.Life.DiedAt == trace.Tick && trace.Tick > 0;
        if ((isTested || isEarly) && site.Harmless >= MostHarmless) return;
        var cited = isOwn ? origin.Call! : trace.Cite(site);
        var told = entity.Life.Told ??= [];
        var touch = (cited.Caller, cited.Site.Function, cited.Site.Line, origin.Hold, origin.Life, isTested, isEarly);
        if (told.ContainsKey(touch)) return;
        told[touch] = true;
        if (isTested || isEarly) site.Harmless++;
        else IsUrgent = true;
        Report(origin, cited, isTested, site.Is(Traits.Asks));
    }

    /// <summary>For a suspect that is put to death: the reference that it came through, and any check.</summary>
    public Action DespawnFacts(Origin origin, Citation cited)
    {
        var named = origin.Hold?.Citable();
        var isChecked = origin.Life == origin.Life.Entity.Life && WasAsked(origin, trace.Tick, cited);
        return () =>
        {
            if (named is { Number: > 0 }) trace.Number("via", named.Number);
            trace.Flag("checked", isChecked);
        };
    }

    /// <summary>Whether the function that loaded it, or one on the stack, read its flag through the same hold.</summary>
    public static bool WasAsked(Origin origin, int tick, Citation? cited)
    {
        if (origin.Life.Questions is not { } questions) return false;
        foreach (var question in questions)
        {
            if (question.Tick != tick || !AreAlike(question.Hold, origin.Hold)) continue;
            if (question.Function == origin.Function) return true;
            for (var frame = cited; frame != null && origin.Hold != null; frame = frame.Caller)
            {
                if (frame.Site.Function == question.Function) return true;
            }
        }
        return false;
    }

    private static bool AreAlike(Hold? asked, Hold? touched) => asked == touched || asked == null || touched == null || touched.Source == asked;

    private void Ask(Origin origin)
    {
        var questions = origin.Life.Questions ??= [];
        if (questions.Count > 0 && questions[0].Tick != trace.Tick) questions.Clear();
        var isKnown = questions.Exists(question => question.Hold == origin.Hold && question.Function == origin.Function);
        if (!isKnown) questions.Add(new Question(trace.Tick, origin.Hold, origin.Function));
    }

    private void Report(Origin origin, Citation cited, bool isTested, bool asks)
    {
        var named = origin.Hold?.Citable();
        var reached = origin.Life.Entity.Life;
        var tick = trace.Tick;
        var knew = origin.Hold is { Knew: true };
        // A check that comes later in the tick counts too, as in `target.Hp--; if (target.Dead) ...`.
        trace.Add(() =>
        {
            var isChecked = origin.Life == reached && (asks || knew || reached.ResumedAt == tick || WasAsked(origin, tick, cited));
            trace.Begin("use", cited);
            if (named is { Number: > 0 }) trace.Number("ref", named.Number).Id(reached);
            else trace.Id(origin.Life);
            trace.Flag("checked", isChecked).Flag("tested", isTested).End();
        });
    }
}
