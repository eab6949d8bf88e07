var total = 0;
for (var round = 1; round <= 2; round++)
{
    var earned = await Earn(round);
    total += earned;
    Console.WriteLine($"earned={earned}\ntotal={total}");
}
await foreach (var tick in Ticks()) Console.WriteLine($"tick={tick}");
try
{
    await Earn(-1);
}
catch (ArgumentException)
{
    Console.WriteLine($"total={total}");
}

static async Task<int> Earn(int round)
{
    var wage = round * 10;
    await Task.Delay(5);
    if (round < 0) throw new ArgumentException("no such round");
    Console.WriteLine($"wage={wage}\nround={round}");
    return wage;
}

static async IAsyncEnumerable<int> Ticks()
{
    yield return 1;
    await Task.Yield();
    yield return 2;
}
