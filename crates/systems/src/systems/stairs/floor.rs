//! Owns a map, and who is on it.

use std::rc::Rc;

use super::drawing::Drawing;
use super::notes;
use super::types::{Entity, Tile};
use crate::Trace;

/// An `Rc` is a shared reference, as in C# or
/// Python: the object lasts while any is left.
pub(super) struct Floor {
    pub map: Drawing,
    pub entities: Vec<Rc<Entity>>,
    /// Who waits to come here, fastest first.
    pub arrivals: Vec<Rc<Entity>>,
    trace: Trace,
}

impl Floor {
    pub fn new(map: Drawing, trace: Trace) -> Self {
        let entities = Vec::new();
        let arrivals = Vec::new();
        Self { map, entities, arrivals, trace }
    }

    /// The actor on a tile.
    pub fn actor_at(&self, tile: Tile) -> Option<Rc<Entity>> {
        let call = self.trace.call("Floor::actor_at", |a| a.with("tile", tile));
        for actor in self.actors() {
            if actor.tile() == tile {
                return call.returns(Some(actor));
            }
        }
        call.returns(None)
    }

    /// The entity that blocks a tile.
    pub fn blocker_at(&self, tile: Tile) -> Option<&Entity> {
        let mut all = self.entities.iter();
        let found = all.find(|e| e.tile() == tile);
        found.map(Rc::as_ref)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.map.mark(tile).is_some()
    }

    pub fn is_walkable(&self, tile: Tile) -> bool {
        let mark = self.map.mark(tile);
        mark.is_some_and(|mark| mark != '#')
    }

    pub fn is_free(&self, tile: Tile) -> bool {
        let empty = self.blocker_at(tile).is_none();
        empty && self.is_walkable(tile)
    }

    pub fn actors(&self) -> Vec<Rc<Entity>> {
        let call = self.trace.call("Floor::actors", |a| a);
        let mut actors = self.entities.clone();
        actors.retain(|entity| !entity.is_dead());
        self.trace.note(|r| notes::left_out(r, self));
        call.returns(actors)
    }

    pub fn remove(&mut self, entity: &Entity) {
        self.entities.retain(|e| e.id != entity.id);
    }

    /// Takes the fastest off the arrival list.
    pub fn next_arrival(&mut self) -> Option<Rc<Entity>> {
        if self.arrivals.is_empty() {
            return None;
        }
        Some(self.arrivals.remove(0))
    }
}
