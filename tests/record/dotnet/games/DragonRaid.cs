// A slain raider stays in the dragon's threat table, so the dragon keeps biting the corpse and spares the living.
// options: --entity Raider --dies Raider.Die --dead IsDead --tick Encounter.Update
// finding: use-after-despawn in threat
using System;
using System.Collections.Generic;
using System.Linq;

namespace DragonRaid
{
    class Raider
    {
        public Raider(string name, int health, int damage, int menace)
        {
            Name = name;
            Health = health;
            Damage = damage;
            Menace = menace;
        }

        public string Name { get; }
        public int Damage { get; }
        public int Menace { get; }
        public int Health { get; private set; }
        public bool IsDead { get; private set; }

        public void TakeDamage(int amount) => Health = Math.Max(0, Health - amount);

        public void Die()
        {
            IsDead = true;
            Console.WriteLine($"{Name} is slain");
        }
    }

    class Dragon
    {
        readonly Dictionary<Raider, int> threat = new Dictionary<Raider, int>();

        public int Health { get; private set; } = 1500;

        public void StruckBy(Raider raider)
        {
            Health -= raider.Damage;
            threat.TryGetValue(raider, out int before);
            threat[raider] = before + raider.Damage * raider.Menace; // stored
        }

        // fix: public void Forget(Raider raider) => threat.Remove(raider);
        public void Bite()
        {
            if (threat.Count == 0) return;
            var victim = threat.OrderByDescending(entry => entry.Value).First().Key;
            victim.TakeDamage(18); // used
        }
    }

    class Encounter
    {
        readonly Dragon dragon = new Dragon();
        readonly List<Raider> raid = new List<Raider>
        {
            new Raider("Tank", 120, 4, 9),
            new Raider("Rogue", 60, 11, 1),
            new Raider("Mage", 45, 9, 1),
            new Raider("Cleric", 70, 3, 1),
        };
        int seconds;

        bool Over => dragon.Health <= 0 || !raid.Any();

        void Update()
        {
            seconds++;
            foreach (var raider in raid) dragon.StruckBy(raider);
            if (seconds % 3 == 0) dragon.Bite();

            foreach (var raider in raid.Where(r => r.Health == 0).ToArray())
            {
                raider.Die(); // died
                raid.Remove(raider);
                // fix: dragon.Forget(raider);
            }
        }

        static void Main()
        {
            var fight = new Encounter();
            while (!fight.Over) fight.Update();
            Console.WriteLine($"RESULT seconds={fight.seconds} dragon={Math.Max(0, fight.dragon.Health)}");
            Console.WriteLine($"RESULT standing={string.Join(",", fight.raid.Select(r => r.Name))}");
        }
    }
}
