var line = new Queue<string>(["Ann", "Bo"]);
var undo = new Stack<string>();
line.Enqueue("Cy");
while (line.TryDequeue(out var next))
{
    undo.Push(next);
    Console.WriteLine($"next={next}\nline.Count={line.Count}\nundo[{undo.Count - 1}]={undo.Peek()}");
}
var last = undo.Pop();
var chain = new LinkedList<int>([2]);
chain.AddFirst(1);
Console.WriteLine($"last={last}\nundo.Count={undo.Count}\nchain[0]={chain.First!.Value}");
