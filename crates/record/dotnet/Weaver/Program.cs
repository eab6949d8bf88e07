using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Mono.Cecil;

namespace TickscopeRecorder.Weaving;

/// <summary>
/// Usage: Weaver SETTINGS ASSEMBLY FOLDER dotnet|mono. Writes the woven game and its recorder into the folder, and
/// prints what the game declares.
/// </summary>
internal static class Program
{
    private static int Main(string[] arguments)
    {
        try
        {
            var plan = ReadSettings(arguments[0]);
            var game = new Game(arguments[1], plan);
            var names = new Names(plan);
            Console.WriteLine(JsonSerializer.Serialize(Survey.Of(game, names)));
            var library = new RecorderLibrary(game, arguments[3] == "mono");
            Weave(game, new Context(game, names, plan, library));
            game.Write(arguments[2]);
            library.Write(plan, arguments[2]);
            return 0;
        }
        catch (Exception error) when (error is IOException or BadImageFormatException or NotSupportedException or AssemblyResolutionException)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    private static void Weave(Game game, Context context)
    {
        var lines = context.Plan.Has("lines") ? new LineContext(context) : null;
        var traced = lines?.Methods.ToHashSet() ?? [];
        var reporting = lines == null || context.Plan.NamesEntities ? context.Calls.Reporting.ToHashSet() : [];
        var patches = new List<Patch>();
        foreach (var method in reporting.Union(traced))
        {
            try
            {
                patches.Add(Weave(new Body(context, method), reporting.Contains(method), traced.Contains(method) ? lines : null));
            }
            catch (Exception error) when (error is InvalidOperationException or ArgumentException or NullReferenceException or InvalidCastException)
            {
                context.Plan.Add("not-recorded", $"{Naming.Function(method)} ({error.Message})");
            }
        }
        patches.ForEach(patch => patch.Apply());
        lines?.Finish();
        foreach (var root in context.Kinds.Roots) Marks.Implement(root, context.Library);
        if (game.EntryPoint is { } main) Marks.StartRecorder(main, context.Library);
        context.Sites.EmbedSources();
    }

    /// <summary>A line's step comes before the events of that line, and a tick before the call that begins it.</summary>
    private static Patch Weave(Body body, bool reportsEntities, LineContext? lines)
    {
        var lineWeaver = lines == null ? null : new LineWeaver(lines, body);
        lineWeaver?.WeaveInstructions();
        if (reportsEntities) MethodWeaver.Weave(body);
        lineWeaver?.WeaveEntry();
        return body.Patch;
    }

    private static Plan ReadSettings(string path)
    {
        var plan = new Plan();
        using var settings = JsonDocument.Parse(File.ReadAllBytes(path));
        foreach (var setting in settings.RootElement.EnumerateObject())
        {
            IEnumerable<JsonElement> values = setting.Value.ValueKind == JsonValueKind.Array ? setting.Value.EnumerateArray() : [setting.Value];
            foreach (var value in values.Where(value => value.ValueKind != JsonValueKind.False)) plan.Add(setting.Name, value.ToString());
        }
        foreach (var marker in new[] { "claimed", "failed" }) plan.Add(marker, Path.Combine(Path.GetDirectoryName(path)!, marker));
        return plan;
    }
}
