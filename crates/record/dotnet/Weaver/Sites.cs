using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>Numbers the places that report, and names their files as the trace does.</summary>
internal sealed class Sites(Plan plan)
{
    private readonly Dictionary<string, string> files = [];
    private readonly string root = plan.One("root");

    public int Add(Site site, SequencePoint? place)
    {
        if (place != null) (site.File, site.Line) = (NameOf(place.Document.Url), place.StartLine);
        plan.Sites.Add(site);
        return plan.Sites.Count - 1;
    }

    public void EmbedSources()
    {
        if (!plan.Has("embeds_source")) return;
        foreach (var (path, name) in files.Where(file => File.Exists(file.Key))) plan.Add("source " + name, File.ReadAllText(path));
    }

    public string NameOf(string path)
    {
        if (files.TryGetValue(path, out var known)) return known;
        var relative = Path.GetRelativePath(root, path);
        return files[path] = (relative.Split(Path.DirectorySeparatorChar).Count(part => part == "..") > 3 ? path : relative).Replace('\\', '/');
    }
}
