using System;
using System.Collections.Generic;
using System.Reflection;
using System.Text;

namespace TickscopeRecorder.Lines;

internal enum Form
{
    Scalar,

    /// <summary>A library's object, of which only a short text is shown.</summary>
    Opaque,

    /// <summary>A closure or a state machine. Its fields are shown as the variables of frames.</summary>
    Closure,
    Struct,
    Object,
    Builder,
    List,
    Stack,
    Set,
    Map,
}

/// <summary>How the values of one type are shown.</summary>
internal sealed class Layout(Form form, string title)
{
    public readonly Form Form = form;
    public readonly string Title = title;
    public readonly List<Field> Fields = [];
    public bool HasHiddenFields;

    public bool IsCollection => Form is Form.List or Form.Stack or Form.Set or Form.Map;
}

/// <summary>One that a derived class hides has the name of its own class in front.</summary>
internal sealed class Field(string name, string title, Func<object, object?> read)
{
    public readonly string Name = name;
    public readonly string Title = title;
    public readonly Func<object, object?> Read = read;
}

/// <summary>Works out layouts, so that values can be read with none of the program's code being run.</summary>
internal sealed class Layouts
{
    private const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private static readonly Layout OfNull = new(Form.Scalar, "null");

    public readonly Texts Texts;
    private readonly Dictionary<Type, Layout> known = [];
    private readonly List<string> assemblies;

    public Layouts(Plan plan)
    {
        assemblies = plan.All("assembly");
        Texts = new Texts(this);
    }

    public Layout Of(object? value)
    {
        if (value == null) return OfNull;
        var type = value.GetType();
        return known.TryGetValue(type, out var layout) ? layout : known[type] = Describe(type);
    }

    public bool IsPrograms(Type type) => assemblies.Contains(type.Assembly.GetName().Name);

    /// <summary>Whether one can be a copy of the other. The fields of structs are left to the caller.</summary>
    public bool Agree(object? first, object? second)
    {
        if (ReferenceEquals(first, second)) return true;
        if (first == null || first.GetType() != second?.GetType()) return false;
        return Of(first).Form == Form.Scalar ? first.Equals(second) : first is ValueType or Unreadable;
    }

    private Layout Describe(Type type)
    {
        var layout = new Layout(FormOf(type), TypeNames.Of(type));
        if (layout.Form is not (Form.Struct or Form.Object)) return layout;
        for (var own = type; own == type || (own != null && IsPrograms(own)); own = own.BaseType)
        {
            var fields = Array.FindAll(own.GetFields(Declared), IsWritten);
            layout.Fields.InsertRange(0, Array.ConvertAll(fields, field => Describe(field, layout)));
        }
        if (typeof(Exception).IsAssignableFrom(type) && !layout.Fields.Exists(field => field.Title == "Message"))
            layout.Fields.Add(new Field("<Message>", "Message", error => Texts.MessageOf((Exception)error)));
        return layout;
    }

    private static bool IsWritten(FieldInfo field) => !field.Name.StartsWith("<tickscope>", StringComparison.Ordinal);

    private static Field Describe(FieldInfo field, Layout layout)
    {
        var title = TypeNames.Member(field.Name);
        if (field.DeclaringType.Name == "KeyValuePair`2") title = title == "key" ? "Key" : "Value";
        var isHidden = layout.Fields.Exists(other => other.Name == field.Name);
        layout.HasHiddenFields |= isHidden;
        if (layout.Fields.Exists(other => other.Title == title)) title = $"{TypeNames.Of(field.DeclaringType)}.{title}";
        return new Field(isHidden ? $"{field.DeclaringType.Name}.{field.Name}" : field.Name, title, FieldReaders.For(field));
    }

    private Form FormOf(Type type)
    {
        if (type.IsPrimitive || type.IsEnum || type == typeof(string)) return Form.Scalar;
        if (type.IsArray || type.Name.StartsWith("<>z__ReadOnly", StringComparison.Ordinal)) return Form.List;
        if (typeof(Delegate).IsAssignableFrom(type)) return Form.Opaque;
        if (!IsPrograms(type)) return LibraryFormOf(type);
        if (type.IsNested && (type.Name[0] == '<' || type.DeclaringType.Name.StartsWith("<>", StringComparison.Ordinal)))
            return Form.Closure;
        return type.IsValueType ? Form.Struct : Form.Object;
    }

    private static Form LibraryFormOf(Type type)
    {
        if (type == typeof(StringBuilder)) return Form.Builder;
        if (type.Namespace?.StartsWith("System", StringComparison.Ordinal) == true && SystemFormOf(type) is { } form)
            return form;
        var fields = type.GetFields(Declared);
        var isOpen = fields.Length > 0 && Array.TrueForAll(fields, field => field.IsPublic);
        return type.IsValueType && isOpen ? Form.Struct : Form.Opaque;
    }

    /// <summary>Only these are known to ask nothing of their elements, and to wrap nothing of the program's.</summary>
    private static Form? SystemFormOf(Type type) => type.Name.Split('`')[0] switch
    {
        "Decimal" or "DateTime" or "DateTimeOffset" or "DateOnly" or "TimeOnly" or "TimeSpan" or "Guid" => Form.Scalar,
        "BigInteger" or "Complex" or "Half" or "Int128" or "UInt128" or "Rune" or "Index" or "Range" => Form.Scalar,
        "KeyValuePair" => Form.Struct,
        "List" or "ArrayList" or "Queue" or "LinkedList" or "ConcurrentQueue" or "ImmutableList" => Form.List,
        "Stack" or "ConcurrentStack" => Form.Stack,
        "HashSet" or "SortedSet" => Form.Set,
        "Dictionary" or "SortedDictionary" or "SortedList" or "Hashtable" or "ConcurrentDictionary" => Form.Map,
        _ => null,
    };
}
