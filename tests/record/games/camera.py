"""A script with no functions to speak of: a global keeps following a ship that has sunk.

options: --entity Ship --alive afloat --tick tide
finding: use-after-despawn in camera.followed
"""

import sys

FIXED = "fixed" in sys.argv


class Ship:
    def __init__(self, speed):
        self.x, self.speed, self.afloat = 0, speed, True


def tide():
    for ship in fleet:
        ship.x += ship.speed
        if ship.x > 20:
            ship.afloat = False  # died


fleet = {Ship(speed) for speed in (1, 2, 5)}
followed = max(fleet, key=lambda ship: ship.speed)  # stored
path = []
for _ in range(12):
    tide()
    fleet = {ship for ship in fleet if ship.afloat}
    if FIXED and followed not in fleet:
        followed = max(fleet, key=lambda ship: ship.speed)
    path.append(followed.x)  # used
print(path)
