using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace TickscopeRecorder.Weaving;

/// <summary>What the game declares, so that a slip in an option is caught before it is played.</summary>
internal static class Survey
{
    public static IEnumerable<object> Of(Game game, Names names)
    {
        var own = game.Types.Where(type => !type.Name.StartsWith('<') && type.BaseType?.Name != "Attribute").Select(Describe);
        // An option may name a library's function, as it does Unity's Destroy.
        var called = game.Modules.SelectMany(module => module.GetMemberReferences()).OfType<MethodReference>()
            .Where(method => !game.Has(method.Definition()) && (names.Options(method).Any() || names.IsFlag(Naming.Method(method))))
            .Select(method => Entry(Naming.Type(method.DeclaringType), [], [Naming.Method(method)], []));
        var used = game.Modules.SelectMany(module => module.GetTypeReferences()).Where(names.IsEntity).Select(type => Entry(Naming.Type(type), [], [], []));
        return own.Concat(called).Concat(used);
    }

    private static object Describe(TypeDefinition type)
    {
        var methods = type.Methods.Concat(type.NestedTypes.Where(inner => inner.IsGenerated() && !inner.IsStateMachine()).SelectMany(inner => inner.Methods));
        var functions = methods.Where(method => !method.IsConstructor && !method.IsGetter && !method.IsSetter && !Naming.IsLambda(method));
        var bases = type.Ancestry().Skip(1).Where(own => own.Namespace != "System").Select(Naming.Type);
        return Entry(Naming.Type(type), bases, functions.Select(Naming.Method), type.Fields.Select(Naming.Member).Concat(type.Properties.Select(own => own.Name)));
    }

    private static object Entry(string name, IEnumerable<string> bases, IEnumerable<string> functions, IEnumerable<string> fields) =>
        new { name, bases = bases.ToArray(), functions = functions.Distinct().ToArray(), fields = fields.Distinct().ToArray() };
}
