namespace TickscopeRecorder.Weaving;

/// <summary>What is known of the whole game while one method is woven.</summary>
internal sealed class Context
{
    public Context(Game game, Names names, Plan plan, RecorderLibrary library)
    {
        Game = game;
        Names = names;
        Plan = plan;
        Library = library;
        Sites = new Sites(plan);
        Kinds = new Kinds(game, names, plan);
        Calls = new CallGraph(game, names, Kinds);
        foreach (var root in Kinds.Roots) Marks.AddField(root, library);
        foreach (var type in game.Types) Marks.AddTags(type, Kinds);
    }

    public Game Game { get; }

    public Names Names { get; }

    public Plan Plan { get; }

    public RecorderLibrary Library { get; }

    public Sites Sites { get; }

    public Kinds Kinds { get; }

    public CallGraph Calls { get; }
}
