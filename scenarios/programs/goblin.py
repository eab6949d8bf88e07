from dataclasses import dataclass
from typing import NamedTuple, Optional


class EntityId(NamedTuple):
    slot: int


@dataclass
class Goblin:
    name: str
    hp: int


@dataclass
class Hit:
    target: EntityId
    amount: int
    due: int


class Registry:
    def __init__(self) -> None:
        self.slots = []
        self.free = []

    def spawn(self, goblin: Goblin) -> EntityId:
        if self.free:
            slot = self.free.pop()
            self.slots[slot] = goblin
        else:
            slot = len(self.slots)
            self.slots.append(goblin)
        return EntityId(slot)

    def despawn(self, id: EntityId) -> Goblin:
        goblin = self.slots[id.slot]
        self.slots[id.slot] = None
        self.free.append(id.slot)
        return goblin

    def get(self, id: EntityId) -> Optional[Goblin]:
        return self.slots[id.slot]


class World:
    def __init__(self) -> None:
        self.registry = Registry()
        self.pending = []
        self.now = 0

    def schedule_damage(
        self,
        target: EntityId,
        amount: int,
        delay: int,
    ) -> None:
        due = self.now + delay
        hit = Hit(target, amount, due)
        self.pending.append(hit)

    def tick(self) -> None:
        self.now += 1
        for hit in list(self.pending):
            if hit.due == self.now:
                self.pending.remove(hit)
                self.land(hit)

    def land(self, hit: Hit) -> None:
        goblin = self.registry.get(hit.target)
        if goblin is not None:
            goblin.hp -= hit.amount


world = World()
a = world.registry.spawn(Goblin("Goblin-A", 100))
world.schedule_damage(a, 35, delay=3)
world.tick()
world.registry.despawn(a)
world.tick()
b = world.registry.spawn(Goblin("Goblin-B", 100))
world.tick()
print(world.registry.slots[b.slot])
