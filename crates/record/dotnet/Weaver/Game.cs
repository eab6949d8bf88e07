using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace TickscopeRecorder.Weaving;

/// <summary>The game's own assemblies: the one that was named, and those beside it that have their symbols.</summary>
internal sealed class Game : IAssemblyResolver
{
    private static readonly string[] LibraryPrefixes = ["System.", "Microsoft.", "Mono.", "Unity.", "UnityEngine.", "mscorlib.", "netstandard."];

    public readonly List<ModuleDefinition> Modules = [];

    private readonly Dictionary<string, AssemblyDefinition?> loaded = new(StringComparer.OrdinalIgnoreCase);
    private readonly Dictionary<ModuleDefinition, string> fileNames = [];
    private readonly string[] folders;

    public Game(string path, Plan plan)
    {
        Folder = Path.GetDirectoryName(Path.GetFullPath(path))!;
        folders = [Folder, RuntimeEnvironment.GetRuntimeDirectory()];
        plan.Add("folder", Folder + Path.DirectorySeparatorChar);
        var others = Directory.GetFiles(Folder, "*.dll").Order().Where(other => Path.GetFileName(other) != Path.GetFileName(path));
        foreach (var own in others.Where(IsTheGames).Prepend(path)) Add(own, plan);
        if (Modules.Count == 0) throw new NotSupportedException($"{path} has native code in it; publish the game without ReadyToRun");
    }

    public string Folder { get; }

    public MethodDefinition? EntryPoint => Modules[0].EntryPoint;

    public IEnumerable<TypeDefinition> Types => Modules.SelectMany(module => module.GetTypes());

    public IEnumerable<MethodDefinition> Methods => Types.SelectMany(type => type.Methods).Where(method => method.HasBody);

    public bool Has(IMemberDefinition? member) => member is MemberReference own && fileNames.ContainsKey(own.Module);

    public void Write(string folder)
    {
        foreach (var module in Modules)
        {
            var symbols = module.HasSymbols ? new PortablePdbWriterProvider() : null;
            module.Write(Path.Combine(folder, fileNames[module]), new WriterParameters { SymbolWriterProvider = symbols });
        }
    }

    public AssemblyDefinition Resolve(AssemblyNameReference name)
    {
        if (!loaded.TryGetValue(name.Name, out var assembly))
        {
            var path = folders.Select(folder => Path.Combine(folder, name.Name + ".dll")).FirstOrDefault(File.Exists);
            assembly = loaded[name.Name] = path == null ? null : AssemblyDefinition.ReadAssembly(path, new ReaderParameters { AssemblyResolver = this });
        }
        return assembly ?? throw new AssemblyResolutionException(name);
    }

    public AssemblyDefinition Resolve(AssemblyNameReference name, ReaderParameters parameters) => Resolve(name);

    public void Dispose()
    {
    }

    private static bool IsTheGames(string path)
    {
        var name = Path.GetFileName(path);
        if (name.StartsWith("Assembly-CSharp", StringComparison.Ordinal)) return true;
        return File.Exists(Path.ChangeExtension(path, "pdb")) && !LibraryPrefixes.Any(prefix => name.StartsWith(prefix, StringComparison.Ordinal));
    }

    private void Add(string path, Plan plan)
    {
        var name = Path.GetFileName(path);
        var module = ModuleDefinition.ReadModule(path, new ReaderParameters { AssemblyResolver = this, InMemory = true });
        if ((module.Attributes & ModuleAttributes.ILOnly) == 0)
        {
            plan.Add("not-recorded", $"{name} (it has native code)");
            return;
        }
        if (!ReadSymbols(module, path)) plan.Add("no-lines", name);
        loaded[module.Assembly.Name.Name] = module.Assembly;
        fileNames[module] = name;
        Modules.Add(module);
    }

    private static bool ReadSymbols(ModuleDefinition module, string path)
    {
        var isEmbedded = module.GetDebugHeader().Entries.Any(entry => entry.Directory.Type == ImageDebugType.EmbeddedPortablePdb);
        ISymbolReaderProvider provider = isEmbedded ? new EmbeddedPortablePdbReaderProvider() : new PortablePdbReaderProvider();
        try
        {
            module.ReadSymbols(provider.GetSymbolReader(module, path));
            return true;
        }
        catch (Exception error) when (error is IOException or BadImageFormatException or InvalidOperationException)
        {
            return false;
        }
    }
}
