var heroes = new List<Hero> { new("Ann", 30), new("Bo", 5), new("Cy", 18) };
var limit = 10;
var strong = heroes.Where(hero => hero.Hp > limit).OrderBy(hero => hero.Hp).ToList();
var names = (from hero in heroes let size = hero.Name.Length where size < 3 select hero.Name).ToArray();
var total = heroes.Sum(hero => hero.Hp);
var byName = heroes.ToDictionary(hero => hero.Name);
var missing = heroes.Find(hero => hero.Hp == 0)?.Name;
Console.WriteLine($"strong[0].Name={strong[0].Name}\nnames[1]={names[1]}\ntotal={total}");
Console.WriteLine($"byName[\"Bo\"].Hp={byName["Bo"].Hp}\nmissing={missing ?? "null"}");

record Hero(string Name, int Hp);
