//! Who a scenario's names stand for, and whether the game has room for more.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use tickscope_format::limits;

use super::game::Game;
use super::types::Entity;
use crate::random::Random;

pub(super) struct Events {
    pub game: Game,
    /// A name stands for the entities of one command, whose numbers are consecutive.
    pub names: BTreeMap<String, Range<Entity>>,
    /// Scatters crowds. It is not the threads' luck, so that no switch moves anybody.
    pub scatter: Random,
    pub members_seen: Cell<u64>,
}

impl Events {
    pub fn has_slots(&self, count: u32) -> bool {
        u64::from(self.game.world.spawned + count) <= limits::SLOTS.most
    }

    pub fn can_launch(&self, hits: usize) -> bool {
        self.game.world.launched - self.game.world.arrived + hits as u64 <= limits::SLOTS.most
    }

    pub fn player(&self) -> Option<Entity> {
        self.game.world.player.filter(|player| self.game.world.bodies.contains_key(player))
    }

    /// Those of `range` that have not been destroyed.
    pub fn members(&self, range: Range<Entity>) -> impl Iterator<Item = Entity> {
        let members = self.game.world.bodies.range(range).map(|(&entity, _)| entity);
        members.inspect(|_| self.members_seen.update(|seen| seen + 1))
    }
}
