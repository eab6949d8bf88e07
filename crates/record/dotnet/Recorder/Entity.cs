using System;
using System.Collections.Generic;

namespace TickscopeRecorder;

/// <summary>The weaver gives this to each of the game's entity types.</summary>
public interface IEntity
{
    Mark? Mark { get; set; }
}

/// <summary>
/// An entity's present state. It changes at each birth and death. Woven code keeps beside each reference the mark that
/// it had when it was loaded, so a touch is sound, and calls nothing, if the two are still the same.
/// </summary>
public sealed class Mark
{
    /// <summary>The bits of <see cref="Doubt"/> for which a load has to ask where the reference came from.</summary>
    public int Doubts;

    internal readonly Life Life;

    internal Mark(Life life, int doubts)
    {
        Life = life;
        Doubts = doubts;
    }
}

/// <summary>An object, which in a pool has one life after another.</summary>
internal sealed class Entity
{
    public readonly WeakReference Target;
    public readonly int Number;
    public readonly List<Hold> Holds = [];
    public Life Life;
    public Mark Mark;
    public Holder? Holder;

    /// <summary>The doubts for holds that are no longer listed, though their holders may still be read.</summary>
    public int Unlisted;

    /// <summary>How often a scan has met it.</summary>
    public int Seen;

    public Entity(object target, int number)
    {
        Target = new WeakReference(target);
        Number = number;
        Life = new Life(this, 0);
        Mark = Life.Mark;
    }

    public void SetMark(Mark mark, object target)
    {
        Mark = mark;
        if (target is IEntity woven) woven.Mark = mark;
    }
}

internal sealed class Life
{
    public const int Never = int.MinValue;

    public readonly Entity Entity;

    /// <summary>0 for an object that its pool has not yet handed out.</summary>
    public readonly int Generation;
    public readonly Mark Mark;
    public string Label = "";
    public int DiedAt = Never;
    public int ResumedAt = Never;
    public string? Killer;

    /// <summary>The latest tests of its flag, since it ended.</summary>
    public List<Question>? Questions;

    /// <summary>The touches that have been reported, so that a bug in a loop does not fill the disk.</summary>
    public Dictionary<(Citation?, string, int, Hold?, Life, bool, bool), bool>? Told;

    public Life(Entity entity, int generation)
    {
        Entity = entity;
        Generation = generation;
        Mark = new Mark(this, 0);
    }

    public bool IsBorn => Generation > 0;

    public bool IsDead => DiedAt != Never;
}

internal sealed class Question(int tick, Hold? hold, string function)
{
    public readonly int Tick = tick;
    public readonly Hold? Hold = hold;
    public readonly string Function = function;
}

/// <summary>Stands beside a reference in place of a mark, if there is more to say of where it came from.</summary>
internal sealed class Origin(Life life, Hold? hold, string function)
{
    /// <summary>The life that the reference is for.</summary>
    public readonly Life Life = life;
    public readonly Hold? Hold = hold;

    /// <summary>The function that loaded it.</summary>
    public readonly string Function = function;

    /// <summary>The call that made it a method's <c>this</c>.</summary>
    public Citation? Call;
    public bool IsTested;
    public bool IsResult;
    public int Position;

    /// <summary>The holds of the variable that it stands beside.</summary>
    public List<Hold>? Kept;

    public Origin Copy() => new(Life, Hold, Function);
}
