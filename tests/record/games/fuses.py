"""A lambda in a heap of timers captures a pooled mine, which is laid again before its fuse ends.

options: --entity Mine --born Pool.take --dies Pool.give --dead spent --tick World.step
finding: wrong-occupant in Clock.timers
"""

import heapq
import itertools
import sys

FIXED = "fixed" in sys.argv


class Mine:
    __slots__ = ("charge", "serial", "spent")

    def detonate(self, world):
        world.blasts.append(self.serial)


class Pool:
    def __init__(self):
        self.free = [Mine() for _ in range(4)]
        self.serials = itertools.count()

    def take(self):
        mine = self.free.pop()
        mine.spent, mine.serial, mine.charge = False, next(self.serials), 3
        return mine

    def give(self, mine):
        mine.spent = True
        self.free.append(mine)


class Clock:
    def __init__(self):
        self.now = 0
        self.timers = []
        self.order = itertools.count()

    def after(self, delay, action):
        heapq.heappush(self.timers, (self.now + delay, next(self.order), action))

    def advance(self):
        self.now += 1
        while self.timers and self.timers[0][0] <= self.now:
            _, _, action = heapq.heappop(self.timers)
            action()


class World:
    def __init__(self):
        self.pool, self.clock, self.mines, self.blasts = Pool(), Clock(), [], []

    def lay(self):
        mine = self.pool.take()
        self.mines.append(mine)
        serial = mine.serial

        def fuse():  # stored
            if mine.spent or (FIXED and mine.serial != serial):
                return
            mine.detonate(self)  # used

        self.clock.after(5, fuse)

    def step(self):
        self.clock.advance()
        if len(self.mines) < 2:
            self.lay()
        for mine in list(self.mines):
            mine.charge -= mine.serial % 2
            if mine.charge <= 0 or mine.serial in self.blasts:
                self.mines.remove(mine)
                self.pool.give(mine)  # died


world = World()
for _ in range(40):
    world.step()
print(world.blasts)
