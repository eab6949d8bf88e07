// A windmill wrecked by a storm never unsubscribes from the weather, and keeps grinding flour at every gust.
// options: --entity Building --dies Village.Demolish --dead Ruined --tick Village.PassDay
// finding: use-after-despawn in Gust
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace WindFarm
{
    static class Weather
    {
        public static event Action<int>? Gust;

        public static int Blow(int day)
        {
            int strength = day * 7 % 10;
            if (strength >= 4) Gust?.Invoke(strength);
            return strength;
        }
    }

    static class Granary
    {
        public static int Flour;
    }

    class Building
    {
        public int Integrity { get; set; }
        public bool Ruined { get; private set; }

        public virtual void OnBuilt()
        {
        }

        public virtual void OnDemolished()
        {
            Ruined = true;
        }
    }

    class Windmill : Building
    {
        readonly int sails;

        public Windmill(int sails)
        {
            this.sails = sails;
        }

        public override void OnBuilt()
        {
            Weather.Gust += Grind; // stored
        }

        public override void OnDemolished()
        {
            // fix: Weather.Gust -= Grind;
            Console.WriteLine($"{sails} sails come crashing down");
            base.OnDemolished();
        }

        void Grind(int strength)
        {
            Granary.Flour += sails * strength; // used
        }
    }

    class Village
    {
        readonly List<Building> buildings = new List<Building>();

        void Build(Building building)
        {
            buildings.Add(building);
            building.OnBuilt();
        }

        void Demolish(Building building)
        {
            buildings.Remove(building);
            building.OnDemolished();
        }

        void PassDay(int day)
        {
            if (day % 25 == 0) Build(new Windmill(4 + day / 25) { Integrity = 30 });
            if (day % 40 == 0) Build(new Building { Integrity = 50 });

            bool storm = Weather.Blow(day) == 9;
            if (!storm) return;
            foreach (var building in buildings.ToList())
            {
                building.Integrity -= 10;
                if (building.Integrity <= 0) Demolish(building); // died
            }
        }

        static void Main()
        {
            var village = new Village();
            foreach (int day in Enumerable.Range(0, 100)) village.PassDay(day);
            Console.WriteLine($"RESULT flour={Granary.Flour} buildings={village.buildings.Count}");
        }
    }
}
