using System;
using System.Threading;
using TickscopeRecorder.Lines;

namespace TickscopeRecorder;

/// <summary>What code that is woven for <c>--lines</c> calls.</summary>
public static class LineHooks
{
    /// <summary>Past a limit, the program goes on without taking the lock.</summary>
    internal static volatile bool IsOver;

    /// <summary>Gives the call's activation, or null if it is not recorded.</summary>
    public static object? Enter(int function, object?[] arguments) => IsIdle
        ? null
        : Shield.Run((function, arguments), static (recorder, x) => recorder.Tracer!.Enter(x.function, x.arguments));

    /// <summary>The same for a state machine, which keeps its activation from one call to the next.</summary>
    public static object? Resume(int function, object?[] arguments, int state, ref object? kept)
    {
        if (IsIdle) return null;
        var activation = Shield.Run(
            (function, arguments, state, kept),
            static (recorder, x) => recorder.Tracer!.Resume(x.function, x.arguments, x.state, (Activation?)x.kept));
        kept = activation ?? kept;
        return activation;
    }

    public static void Run(object? activation, int operation, object? value, object? owner, int index)
    {
        if (activation == null || IsOver) return;
        Shield.Run((activation, operation, value, owner, index), static (recorder, x) =>
        {
            recorder.Tracer!.Run((Activation)x.activation, x.operation, x.value, x.owner, x.index);
            return null;
        });
    }

    public static object Unreadable(string type) => new Unreadable(type);

    public static object TypeOf(RuntimeTypeHandle handle) => Type.GetTypeFromHandle(handle);

    internal static void Listen(Plan plan)
    {
        Console.SetOut(new ConsoleTee(Console.Out, Console.OpenStandardOutput));
        Console.SetError(new ConsoleTee(Console.Error, Console.OpenStandardError));
        AppDomain.CurrentDomain.FirstChanceException += (_, raised) => Tell(tracer => tracer.Raise(raised.Exception));
        AppDomain.CurrentDomain.UnhandledException += (_, fatal) =>
            Tell(tracer => tracer.Frames.Crash(fatal.ExceptionObject as Exception));
        if (!plan.Has("handles-interrupts")) Console.CancelKeyPress += (_, _) => Shield.Stop();
    }

    internal static void Tell(Action<Tracer> news)
    {
        if (!IsIdle) Shield.Run(recorder => news(recorder.Tracer!));
    }

    /// <summary>What the recorder itself sets off is none of the program's doing.</summary>
    private static bool IsIdle => IsOver || Monitor.IsEntered(Shield.Gate);
}
