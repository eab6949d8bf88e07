rooms-title = Rooms
rooms-summary = A map generator doubles doors and puts them on the wrong side.

rooms-switch-directions = Whether borders are positioned by the same table of directions as links, or by one of their own.
rooms-switch-opposite = How the opposite of a direction is worked out: (d + 2) % 4, or d + 2 % 4.
rooms-switch-share-with = Which room is given a new border: the one that faces it, or the one behind.
rooms-switch-store-at = Which of its sides that room keeps the border under: the opposite one, or the same one.
rooms-switch-neighbours = Which rooms are linked: all that touch, or only parent and child.

rooms-command-generate = Ask for a map of this many rooms
rooms-command-place = Take one tick, and choose which way the walk goes
