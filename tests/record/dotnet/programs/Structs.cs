Vector first;
first.X = 1;
first.Y = 2;
var second = first;
second.Scale(3);
var body = new Body { Position = second };
body.Position.X++;
var path = new Vector[2];
path[1].Y = 8;
path[1].Scale(2);
object boxed = first;
first = default;
Console.WriteLine($"first.X={first.X}\nsecond.X={second.X}\nbody.Position.X={body.Position.X}");
Console.WriteLine($"path[1].Y={path[1].Y}\nboxed.Y={((Vector)boxed).Y}");

struct Vector
{
    public int X, Y;

    public void Scale(int factor)
    {
        X *= factor;
        Y *= factor;
        Console.WriteLine($"this.Y={Y}");
    }
}

class Body
{
    public Vector Position;
}
