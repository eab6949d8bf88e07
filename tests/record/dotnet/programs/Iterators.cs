var numbers = Fibonacci(4);
foreach (var number in numbers) Console.WriteLine($"number={number}");
var third = numbers.Skip(2).First();
Console.WriteLine($"third={third}");

static IEnumerable<int> Fibonacci(int count)
{
    var (current, next) = (1, 1);
    try
    {
        for (var i = 0; i < count; i++)
        {
            yield return current;
            (current, next) = (next, current + next);
            Console.WriteLine($"i={i}\nnext={next}\ncount={count}");
        }
    }
    finally
    {
        Console.WriteLine($"current={current}");
    }
}
