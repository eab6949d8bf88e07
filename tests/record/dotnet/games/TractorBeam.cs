// The beam's coroutine keeps hauling a crate that has burnt up and been respawned, and so collects the new crate.
// options: --entity Crate --born CratePool.Spawn --dies CratePool.Despawn --dead Despawned --tick Salvager.Frame
// finding: wrong-occupant in cargo
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace TractorBeam
{
    class Crate
    {
        public int Generation;
        public int Range;
        public int Lifetime;
        public int Credits;
        public bool Despawned;
    }

    class CratePool
    {
        readonly Stack<Crate> unused = new Stack<Crate>();
        int spawned;

        public Crate Spawn()
        {
            Crate crate = unused.Count == 0 ? new Crate() : unused.Pop();
            spawned++;
            crate.Generation++;
            crate.Range = 14 + spawned * 5 % 13;
            crate.Lifetime = 20 + spawned * 11 % 17;
            crate.Credits = 10 * (1 + spawned % 5);
            crate.Despawned = false;
            return crate;
        }

        public void Despawn(Crate crate)
        {
            crate.Despawned = true;
            unused.Push(crate);
        }
    }

    class Salvager
    {
        readonly CratePool pool = new CratePool();
        readonly List<Crate> debris = new List<Crate>();
        readonly List<IEnumerator> coroutines = new List<IEnumerator>();
        int credits;
        int hauls;

        IEnumerator Haul()
        {
            Crate cargo = debris.OrderByDescending(c => c.Credits).First(); // stored
            // fix: int generation = cargo.Generation;
            while (true)
            {
                yield return null;
                if (cargo.Despawned) yield break;
                // fix: if (cargo.Generation != generation) yield break;
                cargo.Range -= 2; // used
                if (cargo.Range <= 0) break;
            }

            credits += cargo.Credits;
            hauls++;
            cargo.Lifetime = 0;
        }

        void Frame(int frame)
        {
            while (debris.Count < 3) debris.Add(pool.Spawn());
            if (frame % 18 == 0 && coroutines.Count == 0) coroutines.Add(Haul());
            coroutines.RemoveAll(routine => !routine.MoveNext());

            for (int i = debris.Count - 1; i >= 0; i--)
            {
                Crate crate = debris[i];
                if (--crate.Lifetime > 0) continue;
                debris.RemoveAt(i);
                pool.Despawn(crate); // died
            }
        }

        static void Main()
        {
            var ship = new Salvager();
            for (int frame = 0; frame < 240; frame++) ship.Frame(frame);
            Console.WriteLine($"RESULT hauls={ship.hauls} credits={ship.credits}");
        }
    }
}
