using System;
using System.IO;
using System.Threading;

namespace TickscopeRecorder;

/// <summary>Lets one thread at a time into the recorder, and keeps any failure of it from the game.</summary>
internal static class Shield
{
    public static readonly Site[] Sites;
    public static readonly bool HasForeignEntities;

    public static readonly object Gate = new();
    private static Recorder? recorder;

    static Shield()
    {
        using var reader = new BinaryReader(typeof(Shield).Assembly.GetManifestResourceStream(Plan.ResourceName)!);
        var plan = Plan.Read(reader);
        Sites = [.. plan.Sites];
        HasForeignEntities = plan.Has("foreign");
        recorder = Start(plan);
        // The game runs from a copy, but finds its content and keeps its saves where it always does.
        AppDomain.CurrentDomain.SetData(Type.GetType("Mono.Runtime") == null ? "APP_CONTEXT_BASE_DIRECTORY" : "APPBASE", plan.One("folder"));
        if (recorder?.Tracer != null) LineHooks.Listen(plan);
        AppDomain.CurrentDomain.ProcessExit += (_, _) => Stop();
        AppDomain.CurrentDomain.DomainUnload += (_, _) => Stop();
        AppDomain.CurrentDomain.UnhandledException += (_, _) => Stop();
        // An engine may catch what the game throws, and then no frame is left in the usual way.
        AppDomain.CurrentDomain.FirstChanceException += (_, _) => Unwind();
    }

    /// <summary>A static lambda and its arguments, so that no call allocates.</summary>
    public static object? Run<T>(T arguments, Func<Recorder, T, object?> work)
    {
        lock (Gate)
        {
            try
            {
                return recorder == null ? null : work(recorder, arguments);
            }
            catch (Exception error) when (error is not ThreadAbortException)
            {
                Close(failed => failed.Fail(error));
                return null;
            }
        }
    }

    public static void Do<T>(T arguments, Action<Recorder, T> work)
    {
        lock (Gate)
        {
            try
            {
                if (recorder == null) return;
                work(recorder, arguments);
                recorder.WriteIfLong();
            }
            catch (Exception error) when (error is not ThreadAbortException)
            {
                Close(failed => failed.Fail(error));
            }
        }
    }

    public static void Run(Action<Recorder> work) => Run(work, static (recorder, own) =>
    {
        own(recorder);
        return null;
    });

    /// <summary>Only the first process to run the game's code is recorded.</summary>
    private static Recorder? Start(Plan plan)
    {
        try
        {
            new FileStream(plan.One("claimed"), FileMode.CreateNew).Dispose();
            return new Recorder(plan);
        }
        catch (IOException)
        {
            return null;
        }
    }

    public static void Stop() => Run(running =>
    {
        running.Finish();
        Close(_ => { });
    });

    private static void Unwind()
    {
        if (Monitor.IsEntered(Gate)) return;
        CallStack.Current.Depth = 0;
        CallStack.Current.Calls.Clear();
    }

    private static void Close(Action<Recorder> last)
    {
        using var closing = recorder;
        recorder = null;
        try
        {
            if (closing != null) last(closing);
        }
        catch (IOException)
        {
            // The disk is full. The game goes on.
        }
    }
}
