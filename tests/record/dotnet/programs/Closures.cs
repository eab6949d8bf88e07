var total = 0;
Action<int> add = amount =>
{
    total += amount;
    Console.WriteLine($"total={total}\namount={amount}");
};
add(2);
add(3);
var next = Counter(10);
next();
var second = next();
var shows = new List<Action>();
foreach (var name in new[] { "a", "b" }) shows.Add(() => Console.WriteLine($"name={name}\ntotal={total}"));
shows.ForEach(show => show());
Console.WriteLine($"total={total}\nsecond={second}");
Walk(2);

static Func<int> Counter(int count) => () => ++count;

static int Walk(int stride)
{
    var steps = 0;
    void Step() => steps += stride;
    Step();
    Step();
    Console.WriteLine($"steps={steps}\nstride={stride}");
    return steps;
}
