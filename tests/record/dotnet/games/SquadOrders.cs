// A soldier killed while selected stays in the selection, so the recruit who reuses the object obeys the squad's next order.
// options: --entity Soldier --born Barracks.Train --dies Barracks.Bury --alive Alive --tick Skirmish.Simulate
// finding: wrong-occupant in selection
using System;
using System.Collections.Generic;
using System.Linq;

namespace SquadOrders
{
    class Soldier
    {
        public int Tag;
        public int X;
        public int Goal;
        public int Health;
        public bool Alive;

        public void MoveTo(int x) => Goal = x;

        public void March() => X += Math.Sign(Goal - X);
    }

    static class Barracks
    {
        static readonly List<Soldier> soldiers = new List<Soldier>();
        static int nextTag = 1;

        public static IEnumerable<Soldier> Living => soldiers.Where(s => s.Alive);

        public static Soldier Train()
        {
            var soldier = soldiers.Find(s => !s.Alive);
            if (soldier == null)
            {
                soldier = new Soldier();
                soldiers.Add(soldier);
            }

            soldier.Tag = nextTag++;
            soldier.X = soldier.Goal = 0;
            soldier.Health = 10 + 8 * soldier.Tag;
            soldier.Alive = true;
            return soldier;
        }

        public static void Bury(Soldier soldier) => soldier.Alive = false;
    }

    class Commander
    {
        readonly HashSet<Soldier> selection = new HashSet<Soldier>();

        public void BoxSelect(int left, int right)
        {
            selection.Clear();
            foreach (var soldier in Barracks.Living)
            {
                if (soldier.X < left || soldier.X > right) continue;
                selection.Add(soldier); // stored
            }
        }

        // fix: public void Deselect(Soldier soldier) => selection.Remove(soldier);
        public void OrderMove(int x)
        {
            foreach (var soldier in selection)
            {
                if (soldier.Alive) soldier.MoveTo(x); // used
            }
        }
    }

    static class Skirmish
    {
        static readonly Commander player = new Commander();

        static void Simulate(int tick)
        {
            if (tick % 5 == 0 && Barracks.Living.Count() < 4) Barracks.Train();
            if (tick == 12) player.BoxSelect(0, 5);
            if (tick == 14) player.OrderMove(20);
            if (tick == 52) player.OrderMove(12);

            foreach (var soldier in Barracks.Living)
            {
                soldier.March();
                bool underFire = soldier.X >= 18;
                if (underFire) soldier.Health--;
                if (soldier.Health > 0) continue;
                // fix: player.Deselect(soldier);
                Barracks.Bury(soldier); // died
            }
        }

        static void Main()
        {
            for (int tick = 0; tick < 90; tick++) Simulate(tick);
            Console.WriteLine("RESULT " + string.Join(" ", Barracks.Living.Select(s => $"#{s.Tag}@{s.X}")));
        }
    }
}
