// A dose of poison outlasts its creep, and goes on hurting the creep that next comes out of the pool.
// options: --entity Creep --born Pool.Rent --dies Pool.Release --tick Lane.Tick
// finding: wrong-occupant in doses
using System;
using System.Collections.Generic;

namespace PoisonTower
{
    interface IPoolable
    {
        void Reset();
    }

    class Pool<T> where T : class, IPoolable, new()
    {
        readonly Queue<T> free = new Queue<T>();

        public T Rent()
        {
            T item = free.Count > 0 ? free.Dequeue() : new T();
            item.Reset();
            return item;
        }

        public void Release(T item) => free.Enqueue(item);
    }

    class Creep : IPoolable
    {
        public int Health;
        public int Progress;

        public void Reset()
        {
            Health = 30;
            Progress = 0;
        }
    }

    readonly struct Dose
    {
        public readonly Creep Victim;
        public readonly int Expires;

        public Dose(Creep victim, int expires)
        {
            Victim = victim;
            Expires = expires;
        }
    }

    class Lane
    {
        const int Length = 40;
        readonly Pool<Creep> pool = new Pool<Creep>();
        readonly List<Creep> creeps = new List<Creep>();
        readonly List<Dose> doses = new List<Dose>();
        int now;

        public int Gold { get; private set; }
        public int Leaks { get; private set; }

        public void Tick()
        {
            now++;
            while (creeps.Count < 4) creeps.Add(pool.Rent());
            creeps.ForEach(c => c.Progress++);

            if (now % 11 == 0)
            {
                doses.Add(new Dose(creeps[0], now + 16)); // stored
            }

            doses.RemoveAll(d => d.Expires <= now);
            foreach (Dose dose in doses)
            {
                dose.Victim.Health -= 3; // used
            }

            foreach (Creep creep in creeps.FindAll(c => c.Health <= 0 || c.Progress >= Length))
            {
                if (creep.Health <= 0) Gold += 5;
                else Leaks++;
                creeps.Remove(creep);
                // fix: doses.RemoveAll(d => d.Victim == creep);
                pool.Release(creep); // died
            }
        }
    }

    static class Program
    {
        static void Main()
        {
            var lane = new Lane();
            for (int i = 0; i < 200; i++) lane.Tick();
            Console.WriteLine($"RESULT gold={lane.Gold} leaks={lane.Leaks}");
        }
    }
}
