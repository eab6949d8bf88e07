// A post is written whole through a reference into the array, and keeps its guard into the guard's next life.
// options: --entity Guard --born Barracks.Get --dies Barracks.Return --tick Wall.Update
// finding: wrong-occupant in posts
using System;
using System.Collections.Generic;

namespace WatchPosts
{
    class Guard
    {
        public int Hours;
    }

    struct Post
    {
        public Guard Guard;
    }

    class Barracks
    {
        readonly Stack<Guard> idle = new Stack<Guard>();

        public Guard Get() => idle.Count > 0 ? idle.Pop() : new Guard();

        public void Return(Guard guard) => idle.Push(guard);
    }

    class Wall
    {
        readonly Barracks barracks = new Barracks();
        readonly Post[] posts = new Post[2];
        Guard latest;

        void Update(int hour)
        {
            if (hour == 0 || hour == 4) latest = barracks.Get();
            ref var post = ref posts[1];
            if (hour == 1) post = new Post { Guard = latest }; // stored
            if (hour == 3) barracks.Return(latest); // died
            // fix: if (hour == 3) post = default;
            if (hour == 5 && post.Guard != null) post.Guard.Hours++; // used
        }

        static void Main()
        {
            var wall = new Wall();
            for (var hour = 0; hour < 7; hour++) wall.Update(hour);
            Console.WriteLine($"RESULT {wall.latest.Hours}");
        }
    }
}
