//! Owns the entities.

use super::free_list::FreeList;
use super::notes::{self, same_generation};
use super::{ArenaError, Config, Entity, EntityHandle, EntityId};
use crate::Trace;

/// A fixed array of slots, each with a generation that rises at every spawn.
///
/// Capture, resolve and despawn are O(1); under [`Reuse::Lowest`](super::Reuse), spawn and despawn are
/// O(log free slots). Overflow at 2^64 reuses of one slot is left unhandled on purpose.
pub struct EntityRegistry {
    pub(super) slots: Vec<Option<Entity>>,
    pub(super) generations: Vec<u64>,
    free: FreeList,
    generation_mask: u64,
    trace: Trace,
}

impl EntityRegistry {
    /// An empty registry, with every generation at 0.
    pub fn new(config: Config, trace: Trace) -> Self {
        trace.note(|r| r.declare_space("", "E", Some(config.capacity)));
        Self {
            slots: vec![None; config.capacity as usize],
            generations: vec![0; config.capacity as usize],
            free: FreeList::new(config.reuse, config.capacity),
            generation_mask: u64::MAX >> (64 - config.generation_bits),
            trace,
        }
    }

    /// Begins a new life in a free slot.
    #[inline]
    pub fn spawn(&mut self, label: &str, hp: u64) -> Result<EntityId, ArenaError> {
        let call = self.trace.call("EntityRegistry::spawn", move |a| a.with("label", label).with("hp", hp));
        let Some(id) = self.take_free_slot() else {
            return call.returns(Err(ArenaError::Full));
        };
        let slot = id.slot();
        let raised = self.generations[slot].wrapping_add(1);
        self.trace.switch_if(
            raised > self.generation_mask,
            "generation-bits",
            self.generation_mask.count_ones(),
        );
        self.generations[slot] = raised & self.generation_mask;
        self.trace.note(|r| r.write(format_args!("generations[{slot}]"), self.generations[slot]));
        let label = label.to_owned();
        self.slots[slot] = Some(Entity { id, label, hp });
        self.trace.note(|r| notes::spawned(r, self, id));
        call.returns(Ok(id))
    }

    /// A freed slot, or else an unused one.
    #[inline]
    fn take_free_slot(&mut self) -> Option<EntityId> {
        let call = self.trace.call("EntityRegistry::take_free_slot", |a| a);
        if let Some(id) = self.free.take_freed() {
            self.trace.note(move |r| r.remove(notes::FREE_LIST, id));
            return call.returns(Some(id));
        }
        call.returns(self.free.take_unused())
    }

    /// Ends the life in a slot, and frees the slot.
    #[inline]
    pub fn despawn(&mut self, id: EntityId) -> Result<Entity, ArenaError> {
        let _call = self.trace.call("EntityRegistry::despawn", move |a| a.with("id", id));
        self.occupied(id)?;
        let entity = self.slots[id.slot()].take();
        self.trace.note(|r| r.despawn(notes::recorded_id(self, id), None));
        self.free.give_back(id);
        self.trace.note(|r| notes::freed(r, &self.free, id));
        entity.ok_or(ArenaError::EmptySlot(id))
    }

    /// The handle of whoever is in the slot now.
    #[inline]
    pub fn capture(&self, id: EntityId) -> Option<EntityHandle> {
        let call = self.trace.call("EntityRegistry::capture", move |a| a.with("id", id));
        if self.occupied(id).is_err() {
            return call.returns(None);
        }
        let generation = self.generations[id.slot()];
        self.trace.note(move |r| r.read(format_args!("generations[{}]", id.0), generation));
        call.returns(Some(EntityHandle { id, generation }))
    }

    /// The entity, if its life still goes on.
    #[inline]
    pub fn resolve(&self, handle: EntityHandle) -> Option<&Entity> {
        let call = self.trace.call("EntityRegistry::resolve", move |a| a.with("handle", handle));
        let slot = handle.id.slot();
        let current = *self.generations.get(slot)?;
        self.trace.note(move |r| r.read(format_args!("generations[{slot}]"), current));
        if self.trace.branch(handle.generation != current, move |_| same_generation(handle, current)) {
            return call.returns(None);
        }
        call.returns(self.slots[slot].as_ref())
    }

    /// Whoever is in the slot now.
    #[inline]
    pub fn find(&self, id: EntityId) -> Option<&Entity> {
        let call = self.trace.call("EntityRegistry::find", move |a| a.with("id", id));
        let occupant = self.slots.get(id.slot())?.as_ref();
        self.trace.note(|r| notes::looked(r, id, occupant));
        call.returns(occupant)
    }

    /// The occupant, or the reason why there is none.
    #[inline]
    pub(super) fn occupied(&self, id: EntityId) -> Result<&Entity, ArenaError> {
        let slot = self.slots.get(id.slot());
        let slot = slot.ok_or(ArenaError::UnknownSlot(id))?;
        slot.as_ref().ok_or(ArenaError::EmptySlot(id))
    }
}
