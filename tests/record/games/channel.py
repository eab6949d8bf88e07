"""A spell checks its target before it waits, and not after. It finds that target through a `get` of its own.

options: --entity Imp --born Pool.get --dies Pool.put --dead gone --tick turn
finding: use-after-despawn in channel.imp
"""

import sys

FIXED = "fixed" in sys.argv


class Imp:
    pass


class Pool:
    def get(self):
        imp = Imp()
        imp.x, imp.hp, imp.gone = 4, 2, False
        return imp

    def put(self, name):
        imp = imps.pop(name)
        imp.gone = True
        return imp


def channel():
    imp = imps.get("small")  # stored
    if imp.gone:
        return
    for _ in range(3):
        yield
    if FIXED and imp.gone:
        print("fizzled at", imp.x)
    else:
        print((imp.x > 0) - (imp.x < 0))  # used


def turn(number):
    next(spell, None)
    if number == 1:
        imps["small"].hp = 0
        pool.put("small")  # died


pool = Pool()
imps = {"small": pool.get()}
spell = channel()
for number in range(5):
    turn(number)
