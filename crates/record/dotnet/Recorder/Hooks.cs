using System.Runtime.CompilerServices;
using static TickscopeRecorder.Shield;

namespace TickscopeRecorder;

/// <summary>What woven code calls. Each takes the index of its site last.</summary>
public static class Hooks
{
    /// <summary>Has the recorder claim its trace, even if no entity is ever made.</summary>
    public static void Start() => Run(_ => { });

    /// <summary>For a value whose type does not show whether it is an entity.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Mark? MarkOf<T>(T value)
    {
        if (default(T) != null) return null;
        return value is IEntity entity ? entity.Mark : HasForeignEntities && value != null ? ForeignMark(value) : null;
    }

    public static T TargetOf<T>(System.Delegate callback) => (T)callback.Target;

    public static void Made(object value, int site) =>
        Do((value, site), static (recorder, x) => recorder.Lives.Meet(x.value, Sites[x.site], true));

    public static object? LoadField(object value, object? owner, int site) =>
        Run((value, owner, site), static (recorder, x) => recorder.Origins.LoadField(x.value, x.owner, Sites[x.site]));

    public static object? Load(object value, object? tag, object? key, int site) =>
        Run((value, tag, key, site), static (recorder, x) => recorder.Origins.Load(x.value, x.tag, x.key, Sites[x.site]));

    public static object? Argument(object value, int site) =>
        Run((value, site), static (recorder, x) => recorder.Origins.Argument(x.value, Sites[x.site]));

    public static void Pass(object value, object? tag, int position, int site)
    {
        if (IsSound(value, tag)) return;
        Do((value, tag, position, site), static (recorder, x) => recorder.Origins.Pass(x.value, x.tag, Sites[x.site], x.position));
    }

    public static void Return(object value, object? tag, int site)
    {
        if (IsSound(value, tag)) return;
        Do((value, tag, site), static (recorder, x) => recorder.Origins.Return(x.value, x.tag, Sites[x.site]));
    }

    public static void Touch(object value, object? tag, int site)
    {
        if (IsSound(value, tag)) return;
        Do((value, tag, site), static (recorder, x) => recorder.Touches.Touch(x.value, x.tag, Sites[x.site]));
    }

    public static void Store<T>(object? owner, T value, object? tag, int site)
    {
        if (value == null && owner is IEntity { Mark.Life.Entity.Holder: null or { Holds.Count: 0 } }) return;
        Do((owner, value: (object?)value, tag, site), static (recorder, x) => recorder.Storing.Store(x.owner, x.value, x.tag, Sites[x.site]));
    }

    public static void Put<TKey, T>(object? collection, TKey key, T value, object? tag, int site)
    {
        if (collection == null || IsSkipped(value, tag, site)) return;
        Do(
            (collection, key: (object?)key, value: (object?)value, tag, site),
            static (recorder, x) => recorder.Storing.Put(x.collection, x.key, x.value, x.tag, Sites[x.site]));
    }

    public static void Refill(object collection, object? tag, int site)
    {
        if (Sites[site].IsMuted) return;
        Do((collection, tag, site), static (recorder, x) => recorder.Storing.Refill(x.collection, x.tag, Sites[x.site]));
    }

    public static void Remove(object collection, object? removed, int site)
    {
        if (Sites[site].IsMuted) return;
        Do((collection, removed, site), static (recorder, x) => recorder.Storing.Remove(x.collection, x.removed, Sites[x.site]));
    }

    public static object? Capture<T>(object callback, T value, object? tag, int site)
    {
        if (IsSkipped(value, tag, site)) return tag;
        return Run(
            (callback, value: (object?)value, tag, site),
            static (recorder, x) => recorder.Storing.Capture(x.callback, x.value, x.tag, Sites[x.site]));
    }

    public static object? Keep<T>(T value, object? tag, object? earlier, int site)
    {
        if (IsSkipped(value, tag, site) && earlier is not (Origin or KeptCollection) && tag is not (Origin or KeptCollection)) return tag;
        return Run(
            (value: (object?)value, tag, earlier, site),
            static (recorder, x) => recorder.Storing.Keep(x.value, x.tag, x.earlier, Sites[x.site]));
    }

    public static void Suspend(object? tag, int site)
    {
        if (tag is Origin { Hold.IsWaiting: true }) Do((tag, site), static (recorder, x) => recorder.Storing.Suspend(x.tag, Sites[x.site]));
    }

    public static void Finish(object? tag)
    {
        if (tag is Origin or KeptCollection) Do(tag, static (recorder, own) => recorder.Storing.Finish(own));
    }

    public static void Flag(object? owner, bool value, int site)
    {
        var isKnown = owner is IEntity { Mark: { } mark } && mark.Life.IsDead == (value == Sites[site].Is(Traits.TrueOfTheDead));
        if (owner == null || isKnown) return;
        Do((owner, value, site), static (recorder, x) => recorder.Lifecycle.Flag(x.owner, x.value, Sites[x.site]));
    }

    public static object? Enter(int site) => Run(site, static (recorder, own) => recorder.Enter(Sites[own]));

    /// <summary>An argument of a function that ends a life.</summary>
    public static void Offer(object? call, object? value, object? tag) =>
        Do((call, value, tag), static (recorder, x) => recorder.Lifecycle.Offer((Call)x.call!, x.value, x.tag));

    public static void Leave(object? call, object? self, object? result) =>
        Do((call, self, result), static (recorder, x) => recorder.Leave((Call)x.call!, x.self, x.result));

    private static Mark? ForeignMark(object value) => (Mark?)Run(value, static (recorder, own) => recorder.Lives.Known(own)?.Mark);

    /// <summary>A kept variable's tag is never the mark itself, so its sound uses get this far.</summary>
    private static bool IsSound(object value, object? tag) => tag is Origin origin && value is IEntity entity && entity.Mark == origin.Life.Mark;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool IsSkipped<T>(T value, object? tag, int site) =>
        Sites[site].IsMuted && (value is not IEntity || (tag is Mark mark && (mark.Doubts & Doubt.Listed) == 0));
}
