using System.Collections.Generic;

namespace TickscopeRecorder;

/// <summary>A running call of a function that an option names.</summary>
internal sealed class Call(Site site, Citation cited)
{
    public readonly Site Site = site;
    public readonly Citation Cited = cited;

    /// <summary>The first entity among the arguments, and then <c>this</c>.</summary>
    public readonly List<(Entity Entity, object Value, Origin? Origin)> Victims = [];

    /// <summary>Holds of an object whose life has not yet begun.</summary>
    public readonly List<Hold> Awaiting = [];

    /// <summary>The entity that a call within it has already given a life.</summary>
    public Entity? Born;

    public static Call? Innermost(Traits kind)
    {
        var calls = CallStack.Current.Calls;
        for (var index = calls.Count - 1; index >= 0; index--)
        {
            if (calls[index].Site.Is(kind)) return calls[index];
        }
        return null;
    }

    public static bool IsKilling(Entity entity)
    {
        foreach (var call in CallStack.Current.Calls)
        {
            foreach (var victim in call.Victims)
            {
                if (victim.Entity == entity) return true;
            }
        }
        return false;
    }
}
