int left = 1, right = 2;
Swap(ref left, ref right);
Halve(in left, out var half);
int.TryParse("42", out var parsed);
int[] cells = [1, 2, 3];
ref var middle = ref Middle(cells);
middle = 20;
Console.WriteLine($"left={left}\nright={right}\nhalf={half}\nparsed={parsed}\ncells[1]={cells[1]}\nmiddle={middle}");

static void Swap<T>(ref T a, ref T b)
{
    var kept = a;
    a = b;
    b = kept;
    Console.WriteLine($"a={a}\nb={b}");
}

static void Halve(in int whole, out double result) => result = whole / 2.0;

static ref int Middle(int[] values) => ref values[values.Length / 2];
