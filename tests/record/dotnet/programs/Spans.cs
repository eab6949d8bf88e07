using System.Text;

int[] numbers = [1, 2, 3, 4];
var tail = numbers.AsSpan(2);
tail[0] = 30;
tail.Reverse();
Span<int> scratch = stackalloc int[2];
scratch[1] = numbers[3];
var kept = scratch[1];
foreach (ref var number in numbers.AsSpan()) number++;
var builder = new StringBuilder("ab");
builder.Append(kept).Insert(0, "hello".AsSpan(1, 2));
Console.WriteLine($"numbers[0]={numbers[0]}\nnumbers[2]={numbers[2]}\nkept={kept}\nbuilder.text={builder}");
