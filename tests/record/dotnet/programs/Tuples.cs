var range = Range([4, 9, 2]);
var (low, high) = range;
(low, high) = (high, low);
int? maybe = null;
Console.WriteLine($"maybe={maybe?.ToString() ?? "null"}");
maybe = low;
maybe += 1;
var sure = maybe ?? 0;
Console.WriteLine($"range.Item1={range.Low}\nlow={low}\nhigh={high}\nmaybe={maybe}\nsure={sure}");

static (int Low, int High) Range(int[] values) => (values.Min(), values.Max());
