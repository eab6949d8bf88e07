"""A suspended generator goes on poisoning a rat that has gone back to its pool and come out again.

options: --entity Rat --born spawn --dies bury --tick frame
finding: wrong-occupant in poison.victim
"""

import sys

FIXED = "fixed" in sys.argv
spare, rats, scripts = [], [], []


class Rat:
    born = 0


def spawn():
    rat = spare.pop() if spare else Rat()
    Rat.born += 1
    rat.number, rat.hp = Rat.born, 6
    return rat


def bury(rat):
    rats.remove(rat)
    spare.append(rat)


def poison(victim):
    number = victim.number
    for _ in range(6):
        yield
        if FIXED and victim.number != number:
            return
        victim.hp -= 2  # used


def frame(count):
    while len(rats) < 2:
        rats.append(spawn())
    if count % 7 == 0:
        scripts.append(poison(rats[0]))  # stored
    for script in scripts[:]:
        try:
            next(script)
        except StopIteration:
            scripts.remove(script)
    for rat in [rat for rat in rats if rat.hp <= 0]:
        bury(rat)  # died


for count in range(30):
    frame(count)
print(Rat.born)
