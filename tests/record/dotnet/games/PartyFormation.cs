// A fallen hero leaves the roster but keeps a slot in the formation, and goes on attacking from it.
// options: --entity Hero --dead Fallen --tick Dungeon.PlayRound
// finding: use-after-despawn in formation
#nullable enable
using System;
using System.Collections.Generic;

namespace PartyFormation
{
    abstract class Hero
    {
        public readonly string Name;
        public int Hp;
        public bool Fallen;

        protected Hero(string name, int hp)
        {
            Name = name;
            Hp = hp;
        }

        public abstract int Attack(int slot);
    }

    class Knight : Hero
    {
        readonly int strength;

        public Knight(string name, int strength) : base(name, 40)
        {
            this.strength = strength;
        }

        public override int Attack(int slot) => slot < 2 ? strength : strength / 2;
    }

    class Archer : Hero
    {
        int arrows = 25;

        public Archer(string name) : base(name, 22)
        {
        }

        public override int Attack(int slot) => arrows-- > 0 ? 3 + slot : 1;
    }

    class Dungeon
    {
        readonly List<Hero> roster = new List<Hero>();
        readonly Hero?[] formation = new Hero?[4];
        int ogreHp = 60;
        int ogresSlain;

        void Recruit(Hero hero, int slot)
        {
            roster.Add(hero);
            formation[slot] = hero; // stored
        }

        void PlayRound(int round)
        {
            for (int slot = 0; slot < formation.Length; slot++)
            {
                ogreHp -= formation[slot]?.Attack(slot) ?? 0; // used
            }

            if (ogreHp <= 0)
            {
                ogresSlain++;
                ogreHp = 60 + 5 * ogresSlain;
            }
            else if (round % 2 == 0 && roster.Count > 0)
            {
                Wound(roster[0], 7);
            }
        }

        void Wound(Hero hero, int damage)
        {
            hero.Hp -= damage;
            if (hero.Hp > 0) return;

            hero.Fallen = true; // died
            roster.Remove(hero);
            // fix: formation[Array.IndexOf(formation, hero)] = null;
            Console.WriteLine($"{hero.Name} has fallen");
        }

        static void Main()
        {
            var dungeon = new Dungeon();
            dungeon.Recruit(new Knight("Brann", 8), 0);
            dungeon.Recruit(new Knight("Isolde", 6), 1);
            dungeon.Recruit(new Archer("Wren"), 3);
            for (int round = 1; round <= 30; round++) dungeon.PlayRound(round);
            Console.WriteLine($"RESULT ogres={dungeon.ogresSlain} survivors={dungeon.roster.Count}");
        }
    }
}
