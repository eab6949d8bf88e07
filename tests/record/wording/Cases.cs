Moves();
Aliases();
Generators();
Sums();
Rows();
Asking();
Fail([]);

static void Moves()
{
    int[] a = { 3, 1, 2, 4 };
    Array.Sort(a);
    var v = a[0] + 10;
    var list = new List<int> { 5, 6, 7 };
    list.Insert(0, 9);
    list.RemoveAt(0);
    list.Reverse();
    list.Clear();
    var set = new HashSet<int>();
    set.Add(3);
    Console.Write(v);
}

static void Aliases()
{
    var acc = new Account();
    var same = acc;
    acc.Deposit(50);
    Console.Write(same.Balance);
}

static IEnumerable<int> Tens(int first)
{
    yield return first * 10;
}

static void Generators()
{
    foreach (var x in Tens(5))
        Console.Write(x);
}

static int Fact(int n) => n == 1 ? 1 : n * Fact(n - 1);

static void Sums()
{
    var t = 0;
    foreach (var n in new[] { 1, 2, 3 })
        t += n;
    var f = Fact(3);
    Console.Write(t + f);
}

static void Rows()
{
    int.TryParse("42", out var parsed);
    var m = new int[2, 2];
    m[0, 1] = parsed + 1;
    Console.Write(m[1, 1]);
}

static void Asking()
{
    Console.Write("n? ");
    var n = Console.ReadLine();
    Account.Opened++;
}

static int Fail(int[] none) =>
    none[0];

class Account
{
    public static int Opened;
    public int Balance;

    public void Deposit(int amount)
    {
        Balance += amount;
    }
}
