using System.Collections.Generic;
using System.IO;

namespace TickscopeRecorder;

/// <summary>What the weaver tells the recorder, as a resource in the recorder's own assembly.</summary>
internal sealed class Plan
{
    public const string ResourceName = "plan";

    /// <summary>By the names of the command's options and settings.</summary>
    public readonly List<KeyValuePair<string, string>> Settings = [];

    /// <summary>The first stands for no place.</summary>
    public readonly List<Site> Sites = [new Site()];

    public bool NamesEntities =>
        Settings.Exists(pair => pair.Key is "entity" or "born" or "dies" or "dead" or "alive" or "tick");

    public List<string> All(string name) => Settings.FindAll(pair => pair.Key == name).ConvertAll(pair => pair.Value);

    public bool Has(string name) => All(name).Count > 0;

    public string One(string name) => All(name)[0];

    public void Add(string name, string value) => Settings.Add(new(name, value));

    public void Write(BinaryWriter writer)
    {
        writer.Write(Settings.Count);
        foreach (var pair in Settings)
        {
            writer.Write(pair.Key);
            writer.Write(pair.Value);
        }
        writer.Write(Sites.Count);
        foreach (var site in Sites)
        {
            writer.Write(site.File);
            writer.Write(site.Line);
            writer.Write(site.Function);
            writer.Write(site.Name);
            writer.Write(site.Position);
            writer.Write((int)site.Traits);
        }
    }

    public static Plan Read(BinaryReader reader)
    {
        var plan = new Plan();
        for (var left = reader.ReadInt32(); left > 0; left--) plan.Add(reader.ReadString(), reader.ReadString());
        plan.Sites.Clear();
        for (var left = reader.ReadInt32(); left > 0; left--)
        {
            plan.Sites.Add(new Site
            {
                File = reader.ReadString(),
                Line = reader.ReadInt32(),
                Function = reader.ReadString(),
                Name = reader.ReadString(),
                Position = reader.ReadInt32(),
                Traits = (Traits)reader.ReadInt32(),
            });
        }
        return plan;
    }
}
