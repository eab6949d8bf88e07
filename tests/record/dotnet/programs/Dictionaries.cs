var counts = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["the"] = 0 };
foreach (var word in "The cat saw the dog".Split(' ')) counts[word] = counts.GetValueOrDefault(word) + 1;
counts.Remove("saw");
counts.TryGetValue("cat", out var cats);
foreach (var (word, count) in counts) Console.WriteLine($"counts[\"{word}\"]={count}\nword={word}");
var seen = new HashSet<(int, int)> { (0, 0), (0, 1), (0, 0) };
seen.UnionWith([(2, 2)]);
var tiles = new Dictionary<(int, int), char> { [(1, 2)] = '#' };
Console.WriteLine($"cats={cats}\ncounts.Count={counts.Count}\nseen.Count={seen.Count}\ntiles[(1, 2)]={tiles[(1, 2)]}");
