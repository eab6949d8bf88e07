//! What a direction key does.

use super::dungeon::Dungeon;
use super::notes::{self, has_actor, has_blocker, is_off_map, is_unwalkable};
use super::types::{Arrival, Direction, Entity, Tile};

impl Dungeon {
    /// Attacks whoever is there, or else moves.
    pub fn press(&mut self, way: Direction) {
        let _call = self.trace.call("Dungeon::press", |a| a.with("way", way.name));
        let tile = self.player.tile().step(way);
        let actor = self.floor().actor_at(tile);
        match self.trace.branch(actor.as_deref(), has_actor) {
            Some(monster) => self.attack(monster),
            None => self.try_move(tile),
        }
    }

    fn try_move(&mut self, to: Tile) {
        let _call = self.trace.call("Dungeon::try_move", |a| a.with("to", to));
        let floor = self.floor();
        if self.trace.branch(!floor.contains(to), |off| is_off_map(to, off)) {
            self.message = "The way is blocked.";
            self.trace.note(|r| notes::blocked(r, self, to));
            return;
        }
        if self.trace.branch(!floor.is_walkable(to), is_unwalkable) {
            self.message = "The way is blocked.";
            self.trace.note(|r| notes::blocked(r, self, to));
            return;
        }
        if self.trace.branch(floor.blocker_at(to), has_blocker).is_some() {
            self.message = "The way is blocked.";
            self.trace.note(|r| notes::blocked(r, self, to));
            return;
        }
        self.player.tile.set(to);
        self.trace.note(|r| notes::moved(r, self, &self.player));
    }

    fn attack(&mut self, monster: &Entity) {
        let _call = self.trace.call("Dungeon::attack", |a| a.with("monster", monster));
        monster.lose_one_hp();
        self.trace.note(|r| notes::hit(r, self, &self.player, monster));
        if monster.hp.get() == 0 {
            self.kill(monster);
        }
    }

    /// Takes the monster off its floor.
    fn kill(&mut self, monster: &Entity) {
        let _call = self.trace.call("Dungeon::kill", |a| a.with("monster", monster));
        monster.dead.set(true);
        self.trace.note(|r| notes::marked_dead(r, monster));
        self.floor_mut().remove(monster);
        self.trace.note(|r| notes::died(r, self, monster));
        if self.arrival == Arrival::Purge {
            self.purge(monster);
        }
    }
}
