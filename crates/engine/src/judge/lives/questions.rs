//! What is asked about slots and lives.

use tickscope_format::event::Id;

use super::{Address, Life, Lives, Space, as_id, unpack};
use crate::judge::fields::FieldMarks;
use crate::table::{FieldId, LifeId, NEVER, SlotId, SpaceId, Step};

impl Lives {
    pub fn find_space(&self, name: &str) -> Option<SpaceId> {
        self.space_names.find(name)
    }

    pub fn find_slot(&self, space: SpaceId, name: &str) -> Option<SlotId> {
        self.slot_names.find_in(space, name)
    }

    pub fn find_field(&self, slot: SlotId, name: &str) -> Option<FieldId> {
        self.field_names.find_in(self.slots[slot].space, name)
    }

    pub fn slot_name(&self, slot: SlotId) -> &str {
        self.slot_names.text(slot)
    }

    pub fn space_of(&self, slot: SlotId) -> &Space {
        &self.spaces[self.slots[slot].space]
    }

    pub fn slot_label(&self, slot: SlotId) -> String {
        let name = self.slot_name(slot);
        format!("{}{name}{}", self.space_of(slot).prefix, tickscope_format::id::closing(name))
    }

    pub fn generation(&self, life: LifeId) -> Option<&str> {
        Some(self.generations.text(self.lives[life].generation?))
    }

    pub fn has_ended(&self, life: LifeId) -> bool {
        self.lives[life].ended != NEVER
    }

    /// The slot's occupants up to `cursor`, oldest first.
    pub fn occupants(&self, slot: SlotId, cursor: Step) -> &[LifeId] {
        let lives = &self.slots[slot].lives;
        &lives[..lives.partition_point(|&life| self.lives[life].began <= cursor)]
    }

    /// How many occupants the slot had had by `cursor`, forgotten ones too.
    pub fn occupant_count(&self, slot: SlotId, cursor: Step) -> u32 {
        let known = self.occupants(slot, cursor).len() as u32;
        let gaps = self.gaps.get(&slot).map_or(&[][..], Vec::as_slice);
        let earlier = &gaps[..gaps.partition_point(|&(place, _)| place < known)];
        known + earlier.last().map_or(0, |&(_, forgotten)| forgotten)
    }

    /// The life that took the slot after `life`.
    pub fn successor(&self, life: LifeId) -> Option<LifeId> {
        let Life { slot, began, .. } = self.lives[life];
        self.slots[slot].lives.get(self.occupants(slot, began).len()).copied()
    }

    /// Once another life has the slot, a write to this one is a finding, and no longer counts as its field's value.
    pub fn last_own_write(&self, life: LifeId) -> Step {
        self.successor(life).map_or(NEVER, |next| self.lives[next].began)
    }

    /// The occupant of its slot when `life` began, with the one before and the one after.
    pub fn neighbourhood(&self, life: LifeId) -> &[LifeId] {
        let Life { slot, began, .. } = self.lives[life];
        let lives = &self.slots[slot].lives;
        let count = self.occupants(slot, began).len();
        &lives[count.saturating_sub(2)..lives.len().min(count + 1)]
    }

    /// Whether it ever had its slot. A life that is first met while another is there never does.
    pub fn was_occupant(&self, life: LifeId) -> bool {
        let Life { slot, began, .. } = self.lives[life];
        let occupants = self.occupants(slot, began).iter().rev();
        occupants.take_while(|&&other| self.lives[other].began == began).any(|&other| other == life)
    }

    /// Who is now in `space` in the slot that has the same name as `life`'s.
    pub(in crate::judge) fn occupant_in(&self, space: SpaceId, life: LifeId) -> Option<LifeId> {
        let slot = self.lives[life].slot;
        if self.slots[slot].space == space {
            return self.slots[slot].occupant;
        }
        self.slots[self.find_slot(space, self.slot_name(slot))?].occupant
    }

    /// The slot's occupant, or failing that its most recent life.
    pub(in crate::judge) fn last_in_slot_of(&self, life: LifeId) -> LifeId {
        let slot = self.lives[life].slot;
        let Some(&last) = self.slots[slot].lives.last() else { return life };
        if self.undone.is_empty() {
            return last;
        }
        Some(self.standing(last, (slot, None))).filter(|&last| !self.is_undone(last)).unwrap_or(life)
    }

    pub fn is_undone(&self, life: LifeId) -> bool {
        self.undone.contains(&life)
    }

    /// Whether the life's id fits `id`.
    pub(in crate::judge) fn fits(&self, life: LifeId, space: SpaceId, id: Id<'_>) -> bool {
        let unpacked = self.spaces[space].rules.packing.and_then(|packing| unpack(packing, id));
        let id = unpacked.as_ref().map_or(id, as_id);
        self.find_slot(space, id.slot) == Some(self.lives[life].slot)
            && id.generation.zip(self.generation(life)).is_none_or(|(given, own)| given == own)
    }

    /// If `life` began on an undone tick, the one that `address` would name had that never happened, if any.
    #[cold]
    pub(super) fn standing(&self, life: LifeId, (slot, generation): Address) -> LifeId {
        const LOOK_BACK: usize = 64;
        if !self.is_undone(life) {
            return life;
        }
        let fits = |other: &LifeId| generation.zip(self.lives[*other].generation).is_none_or(|(a, b)| a == b);
        let earlier = self.slots[slot].lives.iter().rev().take(LOOK_BACK).copied();
        earlier.filter(fits).find(|&other| !self.is_undone(other)).unwrap_or(life)
    }

    /// Whether what `occupant` would read in the field was left by another life.
    pub(in crate::judge) fn inherits(&self, occupant: LifeId, field: &str) -> bool {
        let slot = self.lives[occupant].slot;
        let Some(field) = self.find_field(slot, field) else { return false };
        let column = self.field_columns[field];
        let marks = match column / FieldMarks::WIDTH {
            0 => Some(&self.slots[slot].marks),
            word => self.more_marks.get(&(slot, word)),
        };
        marks.is_some_and(|marks| marks.is_inherited(column, self.stays.first(occupant)))
    }

    pub(in crate::judge) fn bytes(&self) -> usize {
        let tables = self.slots.bytes() + self.lives.bytes() + 6 * self.lives.kept();
        let names = self.slot_names.bytes() + self.generations.bytes();
        tables
            + names
            + 16 * (self.seen.capacity() + self.unseen.capacity())
            + 24 * (self.more_marks.capacity() + self.more_fields.capacity())
            + self.stays.bytes()
    }
}
