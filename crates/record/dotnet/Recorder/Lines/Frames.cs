using System;
using System.Collections.Generic;
using System.Threading;

namespace TickscopeRecorder.Lines;

/// <summary>The stack of the one thread that is being recorded, and the steps by which it grows and shrinks.</summary>
internal sealed class Frames(Steps steps, Texts texts)
{
    /// <summary>How long a thread waits for the recorded one to reach an <c>await</c>, before it runs unrecorded.</summary>
    private const int PatienceMilliseconds = 500;

    private readonly List<Activation> stack = [];
    private int thread;
    private bool hasWaited;
    private bool hasLeftOut;
    private int waiters;

    /// <summary>One that the innermost frame has had no step for yet.</summary>
    private Exception? raised;
    private (Exception? Error, string At) firstRaised;

    public Activation? Top => stack.Count == 0 ? null : stack[stack.Count - 1];

    private bool IsOwnThread => thread == Environment.CurrentManagedThreadId;

    /// <summary>Any thread may take over once the stack is empty.</summary>
    public bool TryClaim()
    {
        if (stack.Count > 0 && !IsOwnThread && !hasWaited) WaitForEmptyStack();
        if (stack.Count == 0) thread = Environment.CurrentManagedThreadId;
        if (IsOwnThread) return true;
        if (!hasLeftOut) steps.Notice("the lines that ran on other threads");
        hasLeftOut = true;
        return false;
    }

    public void Push(Activation activation)
    {
        stack.Add(activation);
        activation.RaisedBefore = raised;
        if (!activation.IsShown) return;
        if (activation.Id == 0) activation.Id = steps.NextId();
        steps.At = activation.At;
        steps.OpenCall(activation.Id, activation.Function);
    }

    /// <summary>The program's <c>Main</c> stays in view.</summary>
    public void Pop(string kind)
    {
        var activation = Top!;
        stack.RemoveAt(stack.Count - 1);
        activation.IsOver = kind != "yield";
        var isLast = activation.IsOver && activation.Function.IsMain && !stack.Exists(other => other.Function.IsMain);
        if (activation.IsShown && !isLast) steps.Take(kind);
        if (activation.IsOver) Scopes.Close(activation);
        if (activation.IsShown && !isLast && stack.FindLast(other => other.IsShown) is { } caller) steps.At = caller.At;
        if (stack.Count > 0) return;
        hasWaited = false;
        if (waiters > 0) Monitor.PulseAll(Shield.Gate);
    }

    public void Raise(Exception error)
    {
        if (IsOwnThread && stack.Count > 0) raised = error;
    }

    /// <summary>A call has returned, so a library has caught whatever was raised in it.</summary>
    public void Recover(Activation activation)
    {
        UnwindTo(activation);
        if (raised != activation.RaisedBefore) raised = null;
    }

    /// <summary>No code runs as an exception leaves a frame. That is known only when one further out goes on.</summary>
    public void UnwindTo(Activation activation)
    {
        while (Top != activation && Top != null) Unwind();
    }

    /// <summary>
    /// The program's code is called again with none of its handlers having run, so a library has caught the exception, as a
    /// task does. It has left each frame that was not itself waiting for a library.
    /// </summary>
    public void UnwindEscaped(bool hasLeftTop)
    {
        if (!IsOwnThread) return;
        if (raised != null && Top != null && hasLeftTop) Unwind();
        while (raised != null && Top is { Calling: null or { IsAnswered: true } }) Unwind();
        if (Top == null) raised = null;
    }

    public void Handle(Activation activation)
    {
        UnwindTo(activation);
        ShowRaised();
    }

    public void Crash(Exception? error)
    {
        if (error == null) return;
        if (IsOwnThread && stack.Find(activation => activation.IsShown) is { } outermost) Handle(outermost);
        if (firstRaised.Error == error) steps.At = firstRaised.At;
        steps.Take("end", texts.Describe(error));
        LineHooks.IsOver = true;
    }

    private void Unwind()
    {
        ShowRaised();
        raised = Top!.Raised;
        Pop("unwind");
    }

    private void ShowRaised()
    {
        if (raised == null || Top == null) return;
        Top.Raised = raised;
        if (Top.IsShown)
        {
            if (firstRaised.Error != raised) firstRaised = (raised, steps.At);
            steps.Take("throw", texts.Describe(raised));
        }
        raised = null;
    }

    private void WaitForEmptyStack()
    {
        waiters++;
        while (stack.Count > 0 && !hasWaited) hasWaited = !Monitor.Wait(Shield.Gate, PatienceMilliseconds) && stack.Count > 0;
        waiters--;
    }
}
