var sword = new Item("sword", 10);
var sharp = sword with { Damage = 12 };
var (name, damage) = sharp;
var same = sword == sharp;
var spot = new Spot(1, 2);
var moved = spot with { Y = 5 };
var note = new { sword.Name, Where = moved };
Console.WriteLine(sharp);
Console.WriteLine($"sharp.Damage={sharp.Damage}\nsword.Damage={sword.Damage}\nname={name}\ndamage={damage}\nsame={same}");
Console.WriteLine($"moved.X={moved.X}\nmoved.Y={moved.Y}\nspot.Y={spot.Y}\nnote.Where.Y={note.Where.Y}");

record Item(string Name, int Damage);

readonly record struct Spot(int X, int Y);
