"""A variable of the main loop outlives a pooled slime, so the boss bar shows the next one.

options: --born Pool.get --dies Pool.put --tick simulate
finding: wrong-occupant in main.boss
"""

import sys

FIXED = "fixed" in sys.argv


class Slime:
    everyone = set()  # noqa: RUF012 - this is the shape under test


class Pool:
    def __init__(self):
        self.idle = []

    def get(self, hp):
        slime = self.idle.pop() if self.idle else Slime()
        slime.hp = hp
        Slime.everyone.add(slime)
        return slime

    def put(self, slime):
        Slime.everyone.discard(slime)
        self.idle.append(slime)


def simulate(pool):
    for slime in sorted(Slime.everyone, key=lambda slime: slime.hp):
        slime.hp -= 1
        if slime.hp == 0:
            pool.put(slime)  # died


def main():
    pool, bar = Pool(), []
    boss = pool.get(3)  # stored
    for frame in range(9):
        simulate(pool)
        if FIXED and boss not in Slime.everyone:
            boss = None
        if frame == 2:
            pool.get(50)
        if boss and frame > 2:
            bar.append(boss.hp)  # used
    print(bar)


main()
