// The guard on duty is a variable of the main loop, whose tick is a call of a library, and he walks on once dead.
// options: --entity Guard --dead Dead --tick Thread.Sleep
// finding: use-after-despawn in onDuty
using System;
using System.Collections.Generic;
using System.Threading;

namespace NightWatch
{
    class Guard
    {
        public bool Dead;
        public int Steps;
    }

    static class Program
    {
        static void Ambush(List<Guard> guards)
        {
            guards[0].Dead = true; // died
            guards.RemoveAt(0);
        }

        static void Main()
        {
            var guards = new List<Guard> { new Guard(), new Guard() };
            var onDuty = guards[0]; // stored
            for (var hour = 0; hour < 8; hour++)
            {
                // fix: onDuty = guards[0];
                onDuty.Steps++; // used
                if (hour == 3) Ambush(guards);
                Thread.Sleep(0);
            }
            Console.WriteLine($"RESULT {guards[0].Steps}");
        }
    }
}
