//! Owns the two floors and the clock.

use std::rc::Rc;

use super::drawing::Drawing;
use super::floor::Floor;
use super::notes;
use super::types::{Action, Arrival, Entity};
use crate::Trace;

pub(super) struct Dungeon {
    pub floors: [Floor; 2],
    pub player: Rc<Entity>,
    /// The player's floor: 0 above, 1 below.
    pub depth: usize,
    pub now: u64,
    /// What the player was told this turn.
    pub message: &'static str,
    pub arrival: Arrival,
    pub trace: Trace,
}

impl Dungeon {
    /// Time passes only on the player's floor.
    pub fn turn(&mut self, action: Action) {
        self.now += 1;
        self.trace.note(|r| r.tick(self.now));
        let _call = self.trace.call("Dungeon::turn", |a| a.with("action", action));
        self.message = "";
        match action {
            Action::Go(way) => self.press(way),
            Action::Stairs => self.take_stairs(),
            Action::Wait => {}
        }
        self.monsters_act();
        if !self.floor().arrivals.is_empty() {
            self.admit_arrival();
        }
    }

    /// The floor that the player is on.
    pub fn floor(&self) -> &Floor {
        &self.floors[self.depth]
    }

    pub fn floor_mut(&mut self) -> &mut Floor {
        &mut self.floors[self.depth]
    }

    pub fn other_floor(&mut self) -> &mut Floor {
        &mut self.floors[1 - self.depth]
    }

    /// Two plain floors, at turn 0.
    pub fn new(arrival: Arrival, trace: Trace) -> Self {
        let floors = [0, 1].map(|depth| {
            let map = Drawing::plain(depth);
            Floor::new(map, trace.clone())
        });
        trace.note(|r| r.declare_space("", "E", None));
        let player = Rc::new(Entity::player());
        player.tile.set(floors[0].map.start);
        let depth = 0;
        let now = 0;
        let message = "";
        Self { floors, player, depth, now, message, arrival, trace }
    }

    /// The player starts on the upper floor.
    pub fn lay_floor(&mut self, depth: usize, map: Drawing) {
        let start = map.start;
        self.floors[depth].map = map;
        self.trace.note(|r| notes::laid(r, self, depth));
        if depth == 0 {
            self.player.tile.set(start);
            self.spawn(0, self.player.clone());
        }
    }

    pub fn spawn(&mut self, depth: usize, new: Rc<Entity>) {
        let _call = self.trace.call("Dungeon::spawn", |a| a.with("new", &new.label));
        if depth == self.depth {
            let sees = self.can_see_player(&new);
            new.sees_player.set(sees);
        }
        let floor = &mut self.floors[depth];
        floor.entities.push(new.clone());
        self.trace.note(|r| notes::spawned(r, self, depth, &new));
    }
}
