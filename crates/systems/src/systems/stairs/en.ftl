stairs-title = Stairs
stairs-summary = A dead monster walks out of a waiting list.

stairs-switch-arrival = What keeps a dead monster from arriving: a check as it leaves the list, a purge when it dies, or nothing.

stairs-command-floor = Draw a floor as rows of text, up to end
stairs-command-monster = Put a monster on a tile
stairs-command-go = Press a direction key: attack or move
stairs-command-stairs = Take the stair that the player stands on
