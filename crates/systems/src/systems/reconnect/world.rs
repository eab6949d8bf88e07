//! Owns the entities, which stand on one line.

use super::notes;
use super::view::{Entity, EntityId, View};
use crate::Trace;

/// How far a player sees.
const SIGHT: u64 = 10;

pub struct World {
    pub entities: View,
    pub next_id: EntityId,
    /// Some client may need an update.
    pub changed: bool,
    trace: Trace,
}

impl World {
    pub fn new(trace: Trace) -> Self {
        trace.note(|r| notes::declare(r, SIGHT));
        let entities = View::new();
        Self { entities, next_id: 0, changed: false, trace }
    }

    pub fn spawn(&mut self, entity: Entity) {
        let _call = self.trace.call("World::spawn", |a| a.with("name", &*entity.name));
        let id = self.next_id;
        self.next_id += 1;
        self.entities.insert(id, entity);
        self.trace.note(|r| notes::spawned(r, id, &self.entities[&id]));
        self.changed = true;
    }

    pub fn despawn(&mut self, id: EntityId) {
        let _call = self.trace.call("World::despawn", |a| notes::entity_arg(a, id));
        if self.entities.remove(&id).is_some() {
            self.trace.note(|r| r.despawn(notes::entity(id), None));
            self.changed = true;
        }
    }

    /// HP stops at 0.
    pub fn hit(&mut self, id: EntityId, amount: u64) {
        let _call = self.trace.call("World::hit", |a| notes::entity_arg(a, id).with("amount", amount));
        if let Some(entity) = self.entities.get_mut(&id) {
            entity.hp = entity.hp.saturating_sub(amount);
            self.trace.note(|r| r.used(None, Some(notes::entity(id)), &[("hp", &entity.hp)]));
            self.changed = true;
        }
    }

    pub fn walk(&mut self, id: EntityId, step: i64) {
        let _call = self.trace.call("World::walk", |a| notes::entity_arg(a, id).with("step", step));
        if let Some(entity) = self.entities.get_mut(&id) {
            entity.x += step;
            self.trace.note(|r| r.used(None, Some(notes::entity(id)), &[("x", &entity.x)]));
            self.changed = true;
        }
    }

    /// An entity, and all that are near it.
    pub fn view(&self, id: EntityId) -> View {
        let Some(own) = self.entities.get(&id) else {
            return View::new();
        };
        let mut view = self.entities.clone();
        view.retain(|_, e| e.x.abs_diff(own.x) <= SIGHT);
        view
    }
}
