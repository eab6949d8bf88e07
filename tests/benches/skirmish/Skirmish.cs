// The game of skirmish.py. Its arguments and output are the same.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;

namespace Skirmish
{
    class Soldier
    {
        const double Size = 800, Step = 1.0 / 60;

        public int Serial, Side, Hp;
        public double X, Y;
        public bool Dead;
        public Soldier Target;
        int targetSerial;
        double reload;

        public (int, int) Cell => ((int)(X / 50), (int)(Y / 50));

        public void Enlist(int serial, Random chance)
        {
            (Serial, Side, Hp, Dead, reload) = (serial, serial % 2, 30, false, 0);
            (X, Y) = (chance.NextDouble() * Size, chance.NextDouble() * Size);
        }

        public double Distance(Soldier other) => Math.Sqrt((other.X - X) * (other.X - X) + (other.Y - Y) * (other.Y - Y));

        public void Update(Field field)
        {
            if (Target == null || Target.Dead || Target.Serial != targetSerial)
            {
                Target = field.NearestFoe(this);
                targetSerial = Target?.Serial ?? -1;
            }
            var (vx, vy) = ((Size / 2 - X) * 0.05, (Size / 2 - Y) * 0.05);
            if (Target != null)
            {
                var gap = Math.Max(Distance(Target), 0.001);
                (vx, vy) = ((Target.X - X) / gap * 20, (Target.Y - Y) / gap * 20);
                reload -= Step;
                if (gap < 30 && reload <= 0)
                {
                    reload = 1.5;
                    field.Shoot(Target);
                }
            }
            X = Math.Min(Size - 1, Math.Max(0, X + vx * Step));
            Y = Math.Min(Size - 1, Math.Max(0, Y + vy * Step));
        }
    }

    class Barracks
    {
        public bool IsPool;
        readonly Stack<Soldier> free = new Stack<Soldier>();

        public Soldier Take() => free.Count > 0 ? free.Pop() : new Soldier();

        public void Give(Soldier soldier)
        {
            soldier.Dead = true;
            soldier.Target = null;
            if (IsPool) free.Push(soldier);
        }
    }

    class Field
    {
        public const int Count = 500;

        public readonly Barracks Barracks = new Barracks();
        public int Serials;
        readonly Random chance = new Random(1);
        readonly List<Soldier> soldiers = new List<Soldier>();
        readonly Queue<(int Due, Soldier Target, int Serial)> shots = new Queue<(int, Soldier, int)>();
        Dictionary<(int, int), List<Soldier>> cells;
        int now;

        public Soldier NearestFoe(Soldier soldier) =>
            cells.TryGetValue(soldier.Cell, out var near) ? near.Where(other => other.Side != soldier.Side).OrderBy(soldier.Distance).FirstOrDefault() : null;

        public void Shoot(Soldier target) => shots.Enqueue((now + 20, target, target.Serial));

        public void Update()
        {
            now++;
            while (soldiers.Count < Count)
            {
                var recruit = Barracks.Take();
                recruit.Enlist(++Serials, chance);
                soldiers.Add(recruit);
            }
            SortIntoCells();
            foreach (var soldier in soldiers) soldier.Update(this);
            while (shots.Count > 0 && shots.Peek().Due <= now)
            {
                var (_, target, serial) = shots.Dequeue();
                if (!target.Dead && target.Serial == serial) target.Hp -= 7;
            }
            foreach (var soldier in soldiers.FindAll(own => own.Hp <= 0))
            {
                soldiers.Remove(soldier);
                Barracks.Give(soldier);
            }
        }

        void SortIntoCells()
        {
            cells = new Dictionary<(int, int), List<Soldier>>();
            foreach (var soldier in soldiers)
            {
                if (!cells.TryGetValue(soldier.Cell, out var cell)) cells[soldier.Cell] = cell = new List<Soldier>();
                cell.Add(soldier);
            }
        }
    }

    static class Program
    {
        static void Main(string[] arguments)
        {
            var field = new Field();
            field.Barracks.IsPool = arguments.Contains("pool");
            var times = new List<string>();
            while (times.Count < 10)
            {
                var clock = Stopwatch.StartNew();
                for (var left = int.Parse(arguments[0]) / 10; left > 0; left--) field.Update();
                times.Add(clock.Elapsed.TotalSeconds.ToString(CultureInfo.InvariantCulture));
            }
            Console.WriteLine($"{field.Serials - Field.Count} {string.Join(" ", times)}");
        }
    }
}
