// A customer who runs out of patience and leaves is still in the queue, and is later served and charged.
// options: --entity Customer --alive Present --tick Stand.Advance
// finding: use-after-despawn in waiting
using System;
using System.Collections.Generic;

namespace NoodleStand
{
    enum Dish
    {
        Udon = 6,
        Soba = 8,
        Ramen = 11,
    }

    class Customer
    {
        readonly Dish order;
        int patience;

        public Customer(Dish order, int patience)
        {
            this.order = order;
            this.patience = patience;
        }

        public bool Present { get; private set; } = true;
        public bool Eating { get; private set; }

        public int Serve()
        {
            Eating = true;
            int tip = patience / 4;
            patience = 5;
            return (int)order + tip;
        }

        public void Linger()
        {
            if (--patience > 0) return;
            Present = false; // died
        }
    }

    class Stand
    {
        const int CookTime = 6;
        static readonly Dish[] Menu = { Dish.Udon, Dish.Ramen, Dish.Soba };

        readonly List<Customer> crowd = new List<Customer>();
        readonly Queue<Customer> waiting = new Queue<Customer>();
        int arrivals;
        int bowls;
        int takings;

        void Advance(int minute)
        {
            if (minute % 4 == 1) Welcome();
            if (minute % CookTime == 0) ServeNext();

            foreach (Customer customer in crowd)
            {
                customer.Linger();
            }

            crowd.RemoveAll(c => !c.Present);
        }

        void Welcome()
        {
            arrivals++;
            var customer = new Customer(Menu[arrivals % Menu.Length], 12 + arrivals * 7 % 11);
            crowd.Add(customer);
            waiting.Enqueue(customer); // stored
        }

        void ServeNext()
        {
            // fix: while (waiting.Count > 0 && !waiting.Peek().Present) waiting.Dequeue();
            if (waiting.Count == 0) return;

            Customer next = waiting.Dequeue();
            takings += next.Serve(); // used
            bowls++;
        }

        static void Main()
        {
            var stand = new Stand();
            for (int minute = 1; minute <= 120; minute++) stand.Advance(minute);

            int seated = stand.crowd.FindAll(c => c.Eating).Count;
            Console.WriteLine("RESULT bowls={0} takings={1} seated={2}", stand.bowls, stand.takings, seated);
        }
    }
}
