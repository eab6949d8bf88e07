using System;
using System.IO;
using System.Text;

namespace TickscopeRecorder.Lines;

/// <summary>Passes on what the program prints, and tells the tracer.</summary>
internal sealed class ConsoleTee(TextWriter console, Func<Stream> open) : TextWriter
{
    private int codePage = Console.OutputEncoding.CodePage;

    public override Encoding Encoding => Target().Encoding;

    public override void Write(char value) => Write(value.ToString());

    public override void Write(char[] buffer, int index, int count) => Write(new string(buffer, index, count));

    public override void WriteLine(string? value) => Write(value + NewLine);

    public override void Write(string? value)
    {
        if (value == null) return;
        LineHooks.Tell(tracer => tracer.Steps.Print(value));
        Target().Write(value);
    }

    public override void Flush() => Target().Flush();

    /// <summary>The console applies a new encoding only to a writer of its own.</summary>
    private TextWriter Target()
    {
        var encoding = Console.OutputEncoding;
        if (encoding.CodePage == codePage) return console;
        codePage = encoding.CodePage;
        var unmarked = encoding switch
        {
            UTF8Encoding => new UTF8Encoding(false),
            UnicodeEncoding => new UnicodeEncoding(codePage == Encoding.BigEndianUnicode.CodePage, false),
            _ => encoding,
        };
        return console = new StreamWriter(open(), unmarked) { AutoFlush = true };
    }
}
