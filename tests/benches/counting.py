"""Runs four lines for each round that its argument asks for."""

import sys

total = 0
goblins = [{"hp": 100} for _ in range(20)]
for turn in range(int(sys.argv[1])):
    goblin = goblins[turn % 20]
    goblin["hp"] -= turn % 7
    total += goblin["hp"]
