"""A drone's list of prey keeps a killed sprite. The player is killed and put back, which is no fault.

options:
finding: use-after-despawn in Drone.prey
"""

import os
import sys

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame

FIXED = "fixed" in sys.argv


class Thing(pygame.sprite.Sprite):
    def __init__(self, x, *groups):
        super().__init__(*groups)
        self.rect = pygame.Rect(x, 0, 8, 8)


class Drone(Thing):
    def __init__(self, rocks, *groups):
        super().__init__(0, *groups)
        self.prey = sorted(rocks, key=lambda rock: rock.rect.x)  # stored

    def update(self):
        if FIXED:
            self.prey = [rock for rock in self.prey if rock.alive()]
        if self.prey:
            self.rect.x += min(3, self.prey[0].rect.x - self.rect.x)  # used


pygame.display.init()
pygame.display.set_mode((64, 64))
things, rocks = pygame.sprite.Group(), pygame.sprite.Group()
for x in (20, 40, 60):
    Thing(x, things, rocks)
drone, player = Drone(rocks, things), Thing(5, things)
for frame in range(30):
    things.update()
    pygame.sprite.spritecollide(drone, rocks, dokill=True)  # died
    if frame == 4:
        player.kill()
    if frame == 9:
        player.rect.x = 0
        things.add(player)
    pygame.display.flip()
print(len(rocks))
