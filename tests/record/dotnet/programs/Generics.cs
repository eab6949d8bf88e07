var tree = new Tree<int>(5);
foreach (var value in new[] { 2, 8, 3 }) tree.Add(value);
var words = new Tree<string>("m");
words.Add("z");
Console.WriteLine($"tree.Left.Right.Value={tree.Left!.Right!.Value}\nwords.Right.Value={words.Right!.Value}");
Console.WriteLine($"Tree<int>.Made={Tree<int>.Made}\nTree<string>.Made={Tree<string>.Made}");

class Tree<T> where T : IComparable<T>
{
    public static int Made;
    public Tree<T>? Left, Right;

    public Tree(T value)
    {
        Value = value;
        Made++;
    }

    public T Value { get; }

    public void Add(T value)
    {
        ref var side = ref value.CompareTo(Value) < 0 ? ref Left : ref Right;
        if (side is null) side = new Tree<T>(value);
        else side.Add(value);
    }
}
