//! Entities, as the server or a client sees them.

use std::collections::BTreeMap;
use std::rc::Rc;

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
