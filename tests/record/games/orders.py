"""A dataclass in a deque waits for a unit that dies first. The units come from a saved game.

options: --entity Unit --dead dead --tick Battle.round
finding: use-after-despawn in Order.unit
"""

import pickle
import sys
from collections import deque
from dataclasses import dataclass

FIXED = "fixed" in sys.argv


class Unit:
    def __init__(self, name):
        self.name, self.hp, self.dead = name, 4, False


@dataclass(frozen=True)
class Order:
    due: int
    unit: Unit


class Battle:
    def __init__(self, units):
        self.units, self.orders, self.now = units, deque(), 0

    def round(self):
        self.now += 1
        while self.orders and self.orders[0].due <= self.now:
            self.heal(self.orders.popleft())
        first = next(iter(self.units.values()))
        first.hp -= 2
        self.orders.append(Order(self.now + 3, first))  # stored
        if first.hp <= 0:
            first.dead = True  # died
            del self.units[first.name]
            if FIXED:
                self.orders = deque(order for order in self.orders if order.unit is not first)

    def heal(self, order):
        order.unit.hp += 1  # used


saved = pickle.dumps({name: Unit(name) for name in "abcdef"})
battle = Battle(pickle.loads(saved))
for _ in range(8):
    battle.round()
print(sorted(battle.units))
