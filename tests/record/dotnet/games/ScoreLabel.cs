// A label keeps its handler so that it can unsubscribe, and never does.
// options: --entity Label --dies Label.Close --tick Match.Update
// finding: use-after-despawn in Scored
using System;

namespace ScoreLabel
{
    class Label
    {
        public string Text = "";
        readonly Action<int> handler;

        public Label()
        {
            handler = score => // stored
                Text = $"{score}"; // used
            Match.Scored += handler;
        }

        public void Close()
        {
            // fix: Match.Scored -= handler;
        }
    }

    static class Match
    {
        public static event Action<int> Scored;

        static void Update(int minute, Label label)
        {
            Scored?.Invoke(minute);
            if (minute == 2) label.Close(); // died
        }

        static void Main()
        {
            var label = new Label();
            for (var minute = 0; minute < 5; minute++) Update(minute, label);
            Console.WriteLine("RESULT over");
        }
    }
}
