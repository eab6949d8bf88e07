using System;
using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace TickscopeRecorder.Lines;

/// <summary>Writes values as C# would.</summary>
internal sealed class Texts(Layouts layouts)
{
    public const int Longest = 200;
    private const int DeepestKey = 3;

    private readonly ConditionalWeakTable<object, string> labels = new();
    private int labelled;

    public static string Clip(string text)
    {
        if (text.Length <= Longest) return text;
        return text.Substring(0, char.IsHighSurrogate(text[Longest - 2]) ? Longest - 2 : Longest - 1) + "…";
    }

    public string Brief(object? value) =>
        Clip(Of(value is string { Length: > Longest } text ? text.Substring(0, Longest) : value));

    /// <summary>The same for two values only if one can be a copy of the other.</summary>
    public string Identity(object? value) => Key(value, 0);

    /// <summary>As a map names its entry. A record is known by its fields, as it is to the map.</summary>
    public string Key(object? value, int depth = DeepestKey)
    {
        var layout = layouts.Of(value);
        if (layout.Form == Form.Scalar) return Of(value);
        var isRecord = depth > 0 && layout.Form == Form.Object && value!.GetType().GetMethod("<Clone>$") != null;
        if (layout.Form != Form.Struct && !isRecord)
            return labels.GetValue(value!, _ => FormattableString.Invariant($"{layout.Title} #{++labelled}"));
        var fields = string.Join(", ", layout.Fields.ConvertAll(field => Key(field.Read(value!), depth - 1)));
        return layout.Title[0] == '(' ? $"({fields})" : $"{layout.Title}({fields})";
    }

    /// <summary>The program's own <c>Message</c> is not asked, nor one that would ask it.</summary>
    public string MessageOf(Exception error)
    {
        var getter = error.GetType().GetMethod("get_Message", Type.EmptyTypes);
        if (error is not AggregateException && !layouts.IsPrograms(getter.DeclaringType)) return error.Message;
        var field = typeof(Exception).GetField("_message", BindingFlags.Instance | BindingFlags.NonPublic);
        return field?.GetValue(error) as string ?? "";
    }

    public string Describe(Exception error) => Clip($"{TypeNames.Of(error.GetType())}: {MessageOf(error)}".TrimEnd(':', ' '));

    private string Of(object? value) => value switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string text => Quote(text, '"'),
        char letter => Quote(letter.ToString(), '\''),
        Enum member => OfEnum(member),
        float or double => ((IFormattable)value).ToString("R", CultureInfo.InvariantCulture),
        Unreadable => value.ToString(),
        Delegate callback => string.Join(" + ", Array.ConvertAll(callback.GetInvocationList(), OfDelegate)),
        Exception error => Describe(error),
        _ when layouts.Of(value).Form == Form.Scalar => Convert.ToString(value, CultureInfo.InvariantCulture),
        _ => OfOpaque(value),
    };

    private static string OfDelegate(Delegate callback) =>
        TypeNames.Function(callback.Method.DeclaringType, callback.Method.Name);

    /// <summary>A library's own classes go by what the program knows them as.</summary>
    private string OfOpaque(object value)
    {
        var type = value.GetType();
        if (layouts.Of(value).Form == Form.Closure) return TypeNames.Function(type, type.Name) + " (iterator)";
        if (!type.IsVisible && value is IEnumerable)
            return TypeNames.Of(Array.Find(type.GetInterfaces(), IsSequence) ?? typeof(IEnumerable));
        while (!(type.IsGenericType ? type.GetGenericTypeDefinition() : type).IsVisible) type = type.BaseType;
        return TypeNames.Of(type).Replace("<VoidTaskResult>", "");
    }

    private static bool IsSequence(Type face) => face.Name == "IEnumerable`1";

    private static string OfEnum(Enum member)
    {
        var type = TypeNames.Of(member.GetType());
        var names = member.ToString();
        var isNamed = char.IsLetter(names[0]) || names[0] == '_';
        return isNamed ? $"{type}.{names.Replace(", ", $" | {type}.")}" : $"({type}){names}";
    }

    private static string Quote(string text, char quote)
    {
        const string Special = "\\\n\r\t\0";
        const string Escapes = "\\nrt0";
        var quoted = new StringBuilder().Append(quote);
        for (var index = 0; index < text.Length; index++)
        {
            var letter = text[index];
            var special = Special.IndexOf(letter);
            var isPaired = char.IsSurrogatePair(text, index) || (index > 0 && char.IsSurrogatePair(text, index - 1));
            if (letter == quote || special >= 0) quoted.Append('\\').Append(special < 0 ? quote : Escapes[special]);
            else if (!char.IsControl(letter) && (isPaired || !char.IsSurrogate(letter))) quoted.Append(letter);
            else quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
        }
        return quoted.Append(quote).ToString();
    }
}
