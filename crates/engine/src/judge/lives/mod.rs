//! Spaces, slots and lives, and the rules by which an id names a life.

mod changes;
mod forget;
mod questions;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tickscope_format::event::{Id, Packing};

use super::declared::SpaceRules;
use super::fields::FieldMarks;
use super::stays::Stays;
use crate::names::Names;
use crate::table::{FieldId, LifeId, SlotId, SpaceId, Step, Symbol, Table};

/// A family of ids, such as a world or the connections.
#[derive(Clone, Default)]
pub struct Space {
    /// Empty for the default space.
    pub name: String,
    pub prefix: String,
    pub capacity: Option<u32>,
    pub(crate) rules: SpaceRules,
    /// In order of first mention.
    pub slots: Vec<SlotId>,
    /// Each field with the step of its first write, in that order.
    pub(crate) fields: Vec<(FieldId, Step)>,
    /// Every life that has not ended is among these, so that a `despawn all` need not visit the rest.
    recent: Vec<LifeId>,
}

impl Space {
    pub(crate) fn declares_slots(&self) -> bool {
        self.capacity.is_some() || !self.prefix.is_empty()
    }
}

#[derive(Clone)]
pub struct Slot {
    pub space: SpaceId,
    pub first_seen: Step,
    /// Its occupants, in order.
    pub lives: SmallVec<[LifeId; 4]>,
    pub(crate) occupant: Option<LifeId>,
    latest_unseen: Option<LifeId>,
    /// How many of `lives` are in `Lives::seen`.
    indexed: u32,
    marks: FieldMarks,
}

/// One stay in a slot. The judge numbers these itself, since a generation is only a label.
#[derive(Clone)]
pub struct Life {
    pub slot: SlotId,
    /// Its spawn, or the first proof that it began before the recording. `NEVER` while only mentioned.
    pub began: Step,
    pub ended: Step,
    pub spawned: bool,
    /// Whether a use of its bare id was checked and dropped.
    pub(super) skipped: bool,
    generation: Option<Symbol>,
    /// On a life's first stay, a bit for each of the space's first fields that it has.
    fields: u32,
}

/// A slot and a generation.
type Address = (SlotId, Option<Symbol>);

#[derive(Clone, Default)]
pub(crate) struct Lives {
    pub spaces: Table<SpaceId, Space>,
    pub slots: Table<SlotId, Slot>,
    pub lives: Table<LifeId, Life>,
    pub stays: Stays,
    /// Whether any slot has had two lives.
    pub has_reuse: bool,
    /// The stays that began on a tick which was undone.
    undone: FxHashSet<LifeId>,
    /// For the fields that a life's own bits have no room for.
    more_fields: FxHashMap<(LifeId, u32), u32>,
    pub field_names: Names<FieldId, SpaceId>,
    /// Each field's place in its space's `fields`.
    pub field_columns: Table<FieldId, u32>,
    space_names: Names<SpaceId>,
    default_space: Option<SpaceId>,
    slot_names: Names<SlotId, SpaceId>,
    generations: Names<Symbol>,
    /// The most recent life with each generation, among those known to have begun. It is filled only for
    /// slots where an id names a life from long ago, which is rare.
    seen: FxHashMap<Address, LifeId>,
    /// Lives that were mentioned but are not known to have begun.
    unseen: FxHashMap<Address, LifeId>,
    /// For the fields that a slot's own marks have no room for.
    more_marks: FxHashMap<(SlotId, u32), FieldMarks>,
    /// For each slot that has any, pairs of a place in its `lives` and how many were forgotten before that place.
    gaps: FxHashMap<SlotId, Vec<(u32, u32)>>,
}

/// A slot and a generation, as text.
type Unpacked = (String, Option<String>);

#[inline(never)]
fn unpack(packing: Packing, id: Id<'_>) -> Option<Unpacked> {
    let (slot, generation) = packing.unpack(id.slot).filter(|_| id.generation.is_none())?;
    Some((slot.to_string(), generation.map(|generation| generation.to_string())))
}

fn as_id((slot, generation): &Unpacked) -> Id<'_> {
    Id { slot, generation: generation.as_deref() }
}
