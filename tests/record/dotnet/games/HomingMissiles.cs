// A missile stays locked on a drone that the flak shoots down and the hangar launches again, so it chases the new drone.
// options: --entity Drone --born Hangar.Launch --dies Hangar.Recycle --alive Active --tick Battle.Step
// finding: wrong-occupant in Target
using System;
using System.Collections.Generic;
using System.Linq;

namespace HomingMissiles
{
    class Drone
    {
        public int Serial { get; set; }
        public int Distance { get; set; }
        public int Hull { get; set; }
        public bool Active { get; set; }
    }

    class Hangar
    {
        readonly Stack<Drone> parked = new Stack<Drone>();
        int launched;

        public Drone Launch()
        {
            var drone = parked.Count > 0 ? parked.Pop() : new Drone();
            drone.Serial = ++launched;
            drone.Distance = 60 + launched % 4 * 10;
            drone.Hull = 12;
            drone.Active = true;
            return drone;
        }

        public void Recycle(Drone drone)
        {
            drone.Active = false;
            parked.Push(drone);
        }
    }

    class Missile
    {
        // fix: readonly int lockedSerial;
        int flown;

        public Missile(Drone target)
        {
            Target = target; // stored
            // fix: lockedSerial = target.Serial;
        }

        public Drone Target { get; }
        public bool Spent { get; private set; }

        public void Fly(List<int> hits)
        {
            if (!Target.Active) Spent = true;
            // fix: if (Target.Serial != lockedSerial) Spent = true;
            if (Spent) return;

            flown = Math.Min(flown + 3, Target.Distance); // used
            if (flown < Target.Distance) return;
            Target.Hull -= 20;
            hits.Add(Target.Serial);
            Spent = true;
        }
    }

    class Battle
    {
        const int FlakRange = 35;
        readonly Hangar hangar = new Hangar();
        readonly List<Drone> swarm = new List<Drone>();
        readonly List<Missile> missiles = new List<Missile>();
        readonly List<int> hits = new List<int>();

        void Step(int frame)
        {
            while (swarm.Count < 3) swarm.Add(hangar.Launch());
            foreach (var drone in swarm)
            {
                drone.Distance--;
                if (drone.Distance < FlakRange) drone.Hull -= 4;
            }

            if (frame % 24 == 0) missiles.Add(new Missile(swarm.OrderBy(d => d.Distance).First()));
            foreach (var missile in missiles) missile.Fly(hits);
            missiles.RemoveAll(m => m.Spent);

            for (int i = swarm.Count - 1; i >= 0; i--)
            {
                if (swarm[i].Hull > 0) continue;
                hangar.Recycle(swarm[i]); // died
                swarm.RemoveAt(i);
            }
        }

        static void Main()
        {
            var battle = new Battle();
            for (int frame = 1; frame <= 200; frame++) battle.Step(frame);
            Console.WriteLine("RESULT missile hits=" + string.Join(",", battle.hits));
        }
    }
}
