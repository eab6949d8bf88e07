//! Owns the entities, which stand on one line.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::notes;
use crate::Trace;

/// How far a player sees.
const SIGHT: u64 = 10;

/// Never reused.
pub type EntityId = u64;
pub type View = BTreeMap<EntityId, Entity>;
/// `None` stands for an entity that is gone.
pub type Changes = Vec<(EntityId, Option<Entity>)>;

#[derive(Clone, PartialEq)]
pub struct Entity {
    pub name: Rc<str>,
    pub hp: u64,
    pub x: i64,
}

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

/// What turns the view `old` into `new`.
pub fn diff(old: &View, new: &View) -> Changes {
    let mut changes = Changes::new();
    for (id, entity) in new {
        if old.get(id) != Some(entity) {
            changes.push((*id, Some(entity.clone())));
        }
    }
    for id in old.keys() {
        if !new.contains_key(id) {
            changes.push((*id, None));
        }
    }
    changes
}
