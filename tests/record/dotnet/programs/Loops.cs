var sum = 0;
for (var i = 0; i < 4; i++)
{
    int square;
    if (i == 1) continue;
    square = i * i;
    sum += square;
    Console.WriteLine($"i={i}\nsquare={square}\nsum={sum}");
}
do sum--;
while (sum > 10);
while (true)
{
    if (--sum < 8) break;
}
foreach (var letter in "ab") Console.WriteLine($"letter={letter}");
Console.WriteLine($"sum={sum}");
