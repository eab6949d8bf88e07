int gold = 3;
double price = 1.5;
var total = gold * price;
long big = gold;
big <<= 40;
char letter = 'c';
int code = letter;
decimal tax = 0.25m;
bool rich = gold > 2 && total < 10;
var colour = (Colour)1;
string? nobody = null;
Console.WriteLine($"total={total}\nbig={big}\nletter={letter}\ncode={code}\ntax={tax}");
Console.WriteLine($"rich={rich}\ncolour=Colour.{colour}\nnobody={nobody ?? "null"}");

enum Colour { Red, Green }
