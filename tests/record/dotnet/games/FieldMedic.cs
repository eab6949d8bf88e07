// The medic awaits a long treatment and then heals the patient, who bled to death in the meantime.
// options: --entity Trooper --dies Trooper.Kill --dead Dead --tick Front.Update
// finding: use-after-despawn in patient
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace FieldMedic
{
    class Clock
    {
        readonly List<(int Due, TaskCompletionSource<bool> Signal)> sleepers = new List<(int, TaskCompletionSource<bool>)>();

        public int Frame { get; private set; }

        public Task Delay(int frames)
        {
            var signal = new TaskCompletionSource<bool>();
            sleepers.Add((Frame + frames, signal));
            return signal.Task;
        }

        public void Advance()
        {
            Frame++;
            var due = sleepers.FindAll(s => s.Due <= Frame);
            sleepers.RemoveAll(s => s.Due <= Frame);
            foreach (var sleeper in due) sleeper.Signal.SetResult(true);
        }
    }

    class Trooper
    {
        public int Health { get; private set; } = 50;
        public int Bleeding { get; private set; }
        public bool Dead { get; private set; }

        public void Wound(int severity) => Bleeding += severity;

        public void Bleed() => Health -= Bleeding;

        public void Kill() => Dead = true;

        public void Bandage()
        {
            Bleeding = 0;
            Health = Math.Min(50, Health + 25);
        }
    }

    class Front
    {
        readonly Clock clock = new Clock();
        readonly List<Trooper> platoon = Enumerable.Range(0, 8).Select(_ => new Trooper()).ToList();
        Task treatment = Task.CompletedTask;
        int medkits = 12;
        int treated;

        async Task TreatWorstAsync()
        {
            var patient = platoon.OrderByDescending(t => t.Bleeding).First(); // stored
            await clock.Delay(4 + 2 * patient.Bleeding);
            // fix: if (patient.Dead) return;
            patient.Bandage(); // used
            medkits--;
            treated++;
        }

        void Update()
        {
            clock.Advance();
            if (clock.Frame % 17 == 0 && platoon.Count > 0)
            {
                int shell = clock.Frame / 17;
                platoon[shell * 3 % platoon.Count].Wound(1 + shell % 5);
            }

            foreach (var trooper in platoon)
            {
                trooper.Bleed();
                if (trooper.Health <= 0) trooper.Kill(); // died
            }

            platoon.RemoveAll(t => t.Dead);
            if (treatment.IsCompleted && medkits > 0 && platoon.Any(t => t.Bleeding > 0))
            {
                treatment = TreatWorstAsync();
            }
        }

        static void Main()
        {
            var front = new Front();
            while (front.clock.Frame < 180) front.Update();
            Console.WriteLine($"RESULT treated={front.treated} medkits={front.medkits} alive={front.platoon.Count}");
        }
    }
}
