object[] things = [3, "text", new Circle(2), new[] { 1, 2, 3 }];
foreach (var thing in things)
{
    var size = thing switch
    {
        int number when number > 2 => number,
        Circle { Radius: var radius } => radius * 2,
        int[] and [_, .. var rest] => rest.Length,
        _ => -1,
    };
    if (thing is string text) Console.WriteLine($"text={text}");
    switch (thing)
    {
        case Circle circle:
            Console.WriteLine($"circle.Radius={circle.Radius}");
            break;
    }
    Console.WriteLine($"size={size}");
}

record Circle(int Radius);
