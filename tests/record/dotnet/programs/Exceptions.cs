var cleaned = 0;
try
{
    Withdraw(5);
}
catch (Overdrawn error) when (IsSmall(error.Missing))
{
    Console.WriteLine($"error.Missing={error.Missing}\ncleaned={cleaned}");
}
try
{
    cleaned = int.Parse("many");
}
catch (FormatException)
{
    using var reader = new StringReader("7");
    cleaned = int.Parse(reader.ReadToEnd());
}
Console.WriteLine($"cleaned={cleaned}");
return 3;

static bool IsSmall(int amount) => Math.Abs(amount) < 10;

void Withdraw(int amount)
{
    try
    {
        throw new Overdrawn(amount - 2);
    }
    finally
    {
        cleaned++;
        Console.WriteLine($"amount={amount}");
    }
}

class Overdrawn(int missing) : Exception("too little")
{
    public int Missing { get; } = missing;
}
