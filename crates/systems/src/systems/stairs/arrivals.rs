//! How monsters follow the player between floors.

use std::cmp::Reverse;
use std::rc::Rc;

use super::dungeon::Dungeon;
use super::notes::{self, is_alive, is_chasing, is_listed, is_stair_taken};
use super::types::{Arrival, Entity};

impl Dungeon {
    /// Up or down, whichever this stair leads.
    pub fn take_stairs(&mut self) {
        let _call = self.trace.call("Dungeon::take_stairs", |a| a);
        let stair = self.floor().map.stair;
        for monster in self.floor().actors() {
            if monster.tile().touches(stair) {
                self.enlist(&monster);
            }
        }
        self.depth = 1 - self.depth;
        self.put_on_stair(&self.player.clone());
        self.trace.note(|r| notes::took_stairs(r, self));
    }

    /// It stays on its old floor until it arrives.
    fn enlist(&mut self, monster: &Rc<Entity>) {
        let _call = self.trace.call("Dungeon::enlist", |a| a.with("monster", monster));
        if self.trace.branch(!monster.is_chasing(), |_| is_chasing(monster)) {
            return;
        }
        let other = 1 - self.depth;
        let list = &mut self.floors[other].arrivals;
        if self.trace.branch(list.contains(monster), |listed| is_listed(monster, listed)) {
            return;
        }
        list.push(monster.clone());
        self.trace.note(|r| notes::listed(r, self.now, other, monster));
        list.sort_by_key(|m| Reverse(m.speed));
    }

    /// If the stair is free, the fastest arrives.
    pub fn admit_arrival(&mut self) {
        let _call = self.trace.call("Dungeon::admit_arrival", |a| a);
        let here = self.depth;
        let floor = &mut self.floors[here];
        let blocker = floor.blocker_at(floor.map.stair);
        if self.trace.branch(blocker, is_stair_taken).is_some() {
            return;
        }
        while let Some(monster) = floor.next_arrival() {
            self.trace.note(|r| notes::taken(r, here, &monster));
            let may_come = match self.arrival {
                Arrival::CheckAlive => self.trace.branch(!monster.is_dead(), |_| is_alive(&monster)),
                // Death took the dead off the list.
                Arrival::Purge => true,
                // It was alive when it was listed.
                Arrival::Unchecked => self.trace.switched(true, "arrival", "unchecked"),
            };
            if may_come {
                return self.arrive(&monster);
            }
            // Dropped: the next in line gets its turn.
            self.trace.note(|r| notes::dropped(r, self.now, &monster));
        }
    }

    fn arrive(&mut self, monster: &Rc<Entity>) {
        let _call = self.trace.call("Dungeon::arrive", |a| a.with("monster", monster));
        self.put_on_stair(monster);
        self.trace.note(|r| notes::arrived(r, self, monster));
    }

    /// Brings an entity over to the player's floor.
    fn put_on_stair(&mut self, entity: &Rc<Entity>) {
        self.other_floor().remove(entity);
        let floor = self.floor_mut();
        floor.entities.push(entity.clone());
        entity.tile.set(floor.map.stair);
    }

    /// Takes a monster off the list that it waits on.
    pub fn purge(&mut self, monster: &Entity) {
        let _call = self.trace.call("Dungeon::purge", |a| a.with("monster", monster));
        let list = &mut self.other_floor().arrivals;
        let id = monster.id;
        let place = list.iter().position(|m| m.id == id);
        if let Some(place) = place {
            list.remove(place);
            self.trace.note(|r| notes::purged(r, self, monster));
        }
    }
}
