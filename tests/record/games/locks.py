"""A fixed array of bats is scanned for the active ones. A dict's value, copied from a stale field, hits a new bat.

options: --entity Bat --born Cave.wake --alive active --tick Cave.update
finding: wrong-occupant in Cave.locks
"""

import sys

FIXED = "fixed" in sys.argv


class Wings:
    def __init__(self, bat):
        self.bat = bat

    def flap(self):
        self.bat.age += 1


class Bat:
    def __init__(self):
        self.active, self.age, self.wings = False, 0, Wings(self)

    def update(self):
        if not self.active:
            return
        self.wings.flap()
        if self.age > 4:
            self.active = False  # died


class Cave:
    def __init__(self):
        self.bats = [Bat() for _ in range(3)]
        self.spotted, self.locks, self.hits = None, {}, []

    def wake(self):
        for bat in self.bats:
            if not bat.active:
                bat.active, bat.age = True, 0
                return bat
        return None

    def locked(self, archer):
        return self.locks.get(archer)

    def update(self, tick):
        self.wake()
        if tick == 2:
            self.spotted = self.bats[0]  # stored
        if tick == 6 and self.spotted:
            self.locks["archer"] = self.spotted
        if tick == 8 and self.locked("archer"):
            self.hits.append(self.locked("archer").age)  # used
        for bat in self.bats:
            bat.update()
        if FIXED and self.spotted and not self.spotted.active:
            self.spotted = None


def main():
    cave = Cave()
    for tick in range(12):
        cave.update(tick)
    print(cave.hits)


main()
