using System;
using System.IO;
using System.Threading;

namespace TickscopeRecorder;

/// <summary>Joins the parts, keeps the ticks, and sees that the trace is written however the game ends.</summary>
internal sealed class Recorder : IDisposable
{
    /// <summary>A game with no ticks has its events written when so many have gathered.</summary>
    private const int MostWaiting = 20_000;
    private const int FlushMilliseconds = 200;
    private const int IdleFlushes = 3;

    public readonly Lives Lives;
    public readonly Origins Origins;
    public readonly Storing Storing;
    public readonly Touches Touches;
    public readonly Lifecycle Lifecycle;
    public readonly Lines.Tracer? Tracer;

    private readonly Plan plan;
    private readonly Trace trace;
    private readonly Holds holds;
    private readonly Sweep sweep;
    private readonly Timer timer;
    private bool isInTick;
    private int waitingSeen;
    private int idleFlushes;

    public Recorder(Plan plan)
    {
        this.plan = plan;
        var peek = new Peek(plan);
        trace = new Trace(plan);
        Lives = new Lives(trace, peek);
        holds = new Holds(trace, Lives);
        sweep = new Sweep(trace, Lives, holds, peek);
        Origins = new Origins(trace, Lives, holds, peek);
        Storing = new Storing(trace, Lives, holds, Origins, sweep, peek);
        Touches = new Touches(trace, Lives, Origins);
        Lifecycle = new Lifecycle(trace, Lives, holds, Origins, Touches, sweep, peek);
        if (plan.Has("lines")) Tracer = new Lines.Tracer(plan, trace, Lives);
        foreach (var name in new[] { "not-recorded", "no-lines" }) plan.All(name).ForEach(what => trace.Notice(name, what));
        timer = new Timer(_ => Shield.Run(recorder => recorder.Flush()), null, FlushMilliseconds, FlushMilliseconds);
    }

    public Call Enter(Site site)
    {
        if (site.Is(Traits.Tick) && Call.Innermost(Traits.Tick) == null)
        {
            if (isInTick) EndTick();
            isInTick = true;
            trace.Tick++;
            Lives.Matched[site.Name] = true;
        }
        var call = new Call(site, site.Is(Traits.CallsOut) ? trace.Cite(site) : trace.CiteCaller(site));
        CallStack.Current.Calls.Add(call);
        return call;
    }

    public void Leave(Call call, object? self, object? result)
    {
        var calls = CallStack.Current.Calls;
        var index = calls.LastIndexOf(call);
        if (index >= 0) calls.RemoveRange(index, calls.Count - index);
        if (call.Site.Is(Traits.Dies)) Lifecycle.Dies(call, self, result);
        if (call.Site.Is(Traits.Born)) Lifecycle.Born(call, result);
        if (call.Site.Is(Traits.Tick) && Call.Innermost(Traits.Tick) == null) EndTick();
    }

    public void WriteIfLong()
    {
        if (trace.Waiting > MostWaiting && !isInTick) EndTick();
    }

    public void Finish()
    {
        Tracer?.Finish();
        EndTick();
        trace.AnnounceTick();
        trace.WriteWaiting();
        foreach (var setting in plan.Settings)
        {
            var option = $"--{setting.Key} {setting.Value}";
            var isOnlyACheck = setting.Key is "dead" or "alive" && plan.Has("dies");
            if (setting.Key is "entity" or "born" or "dies" or "dead" or "alive" or "tick" && !isOnlyACheck && !Lives.Matched.ContainsKey(option))
                trace.Notice(Lifecycle.InVain.ContainsKey(option) ? "no-entity" : "never-matched", option);
        }
    }

    public void Fail(Exception error)
    {
        var reason = $"{error.GetType().Name}: {error.Message} {error.StackTrace?.Split('\n')[0].Trim()}";
        File.WriteAllText(plan.One("failed"), reason);
        trace.Raw("\n").Notice("recorder-failed", reason);
    }

    public void Dispose()
    {
        timer.Dispose();
        trace.Dispose();
    }

    private void EndTick()
    {
        isInTick = false;
        sweep.EndTick();
        holds.EndTick();
        Origins.EndTick();
        trace.WriteWaiting();
        if (Touches.IsUrgent) trace.Flush();
        Touches.IsUrgent = false;
    }

    /// <summary>On the timer's thread, which must not look into the game. One that waits for a key has ended its turn.</summary>
    private void Flush()
    {
        idleFlushes = trace.Waiting == waitingSeen && !isInTick ? idleFlushes + 1 : 0;
        waitingSeen = trace.Waiting;
        if (idleFlushes == IdleFlushes && waitingSeen > 0) trace.WriteWaiting();
        if (waitingSeen == 0) idleFlushes = 0;
        trace.Flush();
    }
}
