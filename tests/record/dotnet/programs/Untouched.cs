namespace Game;

static class Program
{
    static event Action<int>? Rang;

    static void Main()
    {
        var alarm = new Alarm();
        var alarms = new List<Alarm> { alarm };
        var rings = 0;
        Rang += times => rings += times;
        Rang?.Invoke(2);
        Console.WriteLine($"alarms[0].Hour={alarm.Hour}\nrings={rings}\nConsole: {Console.IsOutputRedirected}");
        var volume = Alarm.Volume;
        Console.WriteLine($"volume={volume}\nAlarm.Volume={Alarm.Volume}");
    }
}

class Alarm : System.Collections.IEnumerable
{
    public static readonly int Volume = Say("static", 11);
    public int Hour = 7;

    public int Minute => Say("getter", 0);

    public override string ToString() => $"{Say("ToString", 0)}";

    public override bool Equals(object? other) => Say("Equals", 0) == 0;

    public override int GetHashCode() => Say("GetHashCode", 0);

    public System.Collections.IEnumerator GetEnumerator() => new int[Say("GetEnumerator", 0)].GetEnumerator();

    static int Say(string what, int result)
    {
        Console.WriteLine(what);
        return result;
    }
}
