//! The values that pass through the arena.

use std::fmt;

/// A slot number and nothing more. It does not say which life in the slot is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u32);

/// One life: a slot, and the generation that the slot had when the handle was captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntityHandle {
    pub(super) id: EntityId,
    pub(super) generation: u64,
}

/// What lives in a slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    pub(super) id: EntityId,
    pub(super) label: String,
    pub(super) hp: u64,
}

/// Why the arena refused a call. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArenaError {
    /// No slot is free.
    Full,
    /// Nobody is in the slot.
    EmptySlot(EntityId),
    /// The arena has no such slot.
    UnknownSlot(EntityId),
    /// The named argument was 0.
    BelowOne(&'static str),
}

impl EntityId {
    pub(super) fn slot(self) -> usize {
        self.0 as usize
    }
}

impl EntityHandle {
    /// The slot.
    pub fn id(self) -> EntityId {
        self.id
    }

    /// Which life of the slot; the first is 1.
    pub fn generation(self) -> u64 {
        self.generation
    }
}

impl Entity {
    /// The slot it lives in.
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// The name it was spawned with.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Hit points. At 0 the entity stays until it is despawned.
    pub fn hp(&self) -> u64 {
        self.hp
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "E{}", self.0)
    }
}
