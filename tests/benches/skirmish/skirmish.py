"""Two armies of 250 at 60 ticks a second, for timing `tickscope record`. It has no bug.

Usage: skirmish.py TICKS [pool] [draw]. It prints the CPU seconds that each tenth of the run took.
"""

from __future__ import annotations

import heapq
import math
import os
import random
import sys
import time

COUNT, SIZE, CELL, STEP = 500, 800, 50, 1 / 60


class Soldier:
    def enlist(self, serial: int, chance: random.Random) -> None:
        self.serial, self.side = serial, serial % 2
        self.x, self.y = chance.uniform(0, SIZE), chance.uniform(0, SIZE)
        self.vx = self.vy = self.reload = 0.0
        self.hp, self.dead = 30, False
        self.target: Soldier | None = None
        self.target_serial = -1

    def distance(self, other: Soldier) -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def update(self, field: Field) -> None:
        target = self.target
        if target is None or target.dead or target.serial != self.target_serial:
            target = self.target = field.nearest_foe(self)
            self.target_serial = target.serial if target else -1
        if target is None:
            self.vx, self.vy = (SIZE / 2 - self.x) * 0.05, (SIZE / 2 - self.y) * 0.05
        else:
            gap = self.distance(target) or 1
            self.vx, self.vy = (target.x - self.x) / gap * 20, (target.y - self.y) / gap * 20
            self.reload -= STEP
            if gap < 30 and self.reload <= 0:
                self.reload = 1.5
                field.shoot(target)
        self.x = min(SIZE - 1, max(0, self.x + self.vx * STEP))
        self.y = min(SIZE - 1, max(0, self.y + self.vy * STEP))


class Barracks:
    def __init__(self, is_pool: bool) -> None:
        self.is_pool = is_pool
        self.free: list[Soldier] = []

    def take(self) -> Soldier:
        return self.free.pop() if self.free else Soldier()

    def give(self, soldier: Soldier) -> None:
        soldier.dead = True
        soldier.target = None
        if self.is_pool:
            self.free.append(soldier)


class Field:
    def __init__(self, is_pool: bool) -> None:
        self.chance = random.Random(1)
        self.barracks = Barracks(is_pool)
        self.soldiers: list[Soldier] = []
        self.cells: dict[tuple[int, int], list[Soldier]] = {}
        self.shots: list[tuple[int, int, Soldier, int]] = []
        self.now = self.serials = self.fired = 0

    def nearest_foe(self, soldier: Soldier) -> Soldier | None:
        near = self.cells.get((int(soldier.x // CELL), int(soldier.y // CELL)), [])
        return min((other for other in near if other.side != soldier.side), key=soldier.distance, default=None)

    def shoot(self, target: Soldier) -> None:
        self.fired += 1
        heapq.heappush(self.shots, (self.now + 20, self.fired, target, target.serial))

    def update(self) -> None:
        self.now += 1
        while len(self.soldiers) < COUNT:
            self.serials += 1
            recruit = self.barracks.take()
            recruit.enlist(self.serials, self.chance)
            self.soldiers.append(recruit)
        self.cells = {}
        for soldier in self.soldiers:
            self.cells.setdefault((int(soldier.x // CELL), int(soldier.y // CELL)), []).append(soldier)
        for soldier in self.soldiers:
            soldier.update(self)
        while self.shots and self.shots[0][0] <= self.now:
            _, _, target, serial = heapq.heappop(self.shots)
            if not target.dead and target.serial == serial:
                target.hp -= 7
        for soldier in [soldier for soldier in self.soldiers if soldier.hp <= 0]:
            self.soldiers.remove(soldier)
            self.barracks.give(soldier)


def main() -> None:
    field = Field("pool" in sys.argv)
    if "draw" in sys.argv:
        os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
        import pygame

        screen = pygame.display.set_mode((SIZE, SIZE))
        picture = pygame.Surface((16, 16), pygame.SRCALPHA)
        pygame.draw.circle(picture, "red", (8, 8), 8)
    times = []
    for _ in range(10):
        start = time.process_time()
        for _ in range(int(sys.argv[1]) // 10):
            field.update()
            if "draw" in sys.argv:
                screen.fill("black")
                for soldier in field.soldiers:
                    screen.blit(picture, (soldier.x, soldier.y))
                pygame.display.flip()
        times.append(time.process_time() - start)
    print(field.serials - COUNT, *times)


main()
