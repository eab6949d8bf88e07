using System;
using System.IO;
using System.Linq;
using Mono.Cecil;

namespace TickscopeRecorder.Weaving;

/// <summary>The recorder's assembly, which woven code calls, and of which the game gets a copy with its plan inside.</summary>
internal sealed class RecorderLibrary
{
    private const string FileName = "TickscopeRecorder.dll";

    private readonly ModuleDefinition module;

    public RecorderLibrary(IAssemblyResolver resolver, bool isForMono)
    {
        module = ModuleDefinition.ReadModule(Path.Combine(AppContext.BaseDirectory, FileName), new ReaderParameters { AssemblyResolver = resolver });
        if (!isForMono) return;
        // A Unity player may have no netstandard.dll, so the recorder keeps to what mscorlib has.
        var standard = module.AssemblyReferences.Single();
        standard.Name = "mscorlib";
        standard.Version = new Version(4, 0, 0, 0);
        standard.PublicKeyToken = Convert.FromHexString("b77a5c561934e089");
    }

    public TypeDefinition Type(string name) => module.GetType("TickscopeRecorder", name);

    public MethodDefinition Method(string type, string name) => Type(type).Methods.Single(method => method.Name == name);

    public FieldDefinition Field(string type, string name) => Type(type).Fields.Single(field => field.Name == name);

    public void Write(Plan plan, string folder)
    {
        using var bytes = new MemoryStream();
        using (var writer = new BinaryWriter(bytes)) plan.Write(writer);
        module.Resources.Add(new EmbeddedResource(Plan.ResourceName, ManifestResourceAttributes.Private, bytes.ToArray()));
        module.Write(Path.Combine(folder, FileName));
    }
}
