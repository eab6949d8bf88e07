List<string> bag = ["rope", "lamp"];
bag.Add("key");
bag.Insert(0, "map");
bag.Remove("lamp");
bag.AddRange(new[] { "coin", "axe" });
bag.RemoveAt(1);
Show(bag);
bag.Sort();
bag.Reverse();
bag.RemoveAll(item => item.Length == 4);
Show(bag);

static void Show(List<string> items)
{
    for (var i = 0; i < items.Count; i++) Console.WriteLine($"items[{i}]={items[i]}");
    Console.WriteLine($"items.Count={items.Count}");
}
