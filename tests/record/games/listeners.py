"""A guard's bound method stays subscribed after its death.

options: --entity Guard --dies Guard.die --tick Castle.turn
finding: use-after-despawn in Bus.listeners
"""

import sys
from collections import defaultdict

FIXED = "fixed" in sys.argv


class Bus:
    def __init__(self):
        self.listeners = defaultdict(list)

    def on(self, topic, listener):
        self.listeners[topic].append(listener)

    def send(self, topic, *details):
        for listener in self.listeners[topic]:
            listener(*details)


class Guard:
    def __init__(self, name, bus):
        self.name, self.bus, self.post = name, bus, 0
        bus.on("alarm", self.run_to)  # stored

    def run_to(self, post):
        self.post = post  # used

    def die(self):
        if FIXED:
            self.bus.listeners["alarm"].remove(self.run_to)


class Castle:
    def __init__(self):
        self.bus = Bus()
        self.guards = [Guard(name, self.bus) for name in ("Ada", "Bram", "Cy")]

    def turn(self, number):
        if number == 3:
            self.guards.pop().die()  # died
        if number % 2:
            self.bus.send("alarm", number)


castle = Castle()
for number in range(8):
    castle.turn(number)
print([guard.post for guard in castle.guards])
