//! Spaces, slots and lives, and the rules by which an id names a life.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tickscope_format::event::{Id, Packing};

use super::declared::SpaceRules;
use super::fields::{FieldMarks, Writer};
use super::journal::Journal;
use super::stays::Stays;
use super::undo::Undo;
use crate::names::Names;
use crate::table::{
    FieldId, IdSet, LifeId, NEVER, RowId, SlotId, SpaceId, Step, Symbol, Table, push_current,
    reserve_sparingly,
};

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

/// Questions.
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
    pub(super) fn occupant_in(&self, space: SpaceId, life: LifeId) -> Option<LifeId> {
        let slot = self.lives[life].slot;
        if self.slots[slot].space == space {
            return self.slots[slot].occupant;
        }
        self.slots[self.find_slot(space, self.slot_name(slot))?].occupant
    }

    /// The slot's occupant, or failing that its most recent life.
    pub(super) fn last_in_slot_of(&self, life: LifeId) -> LifeId {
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
    pub(super) fn fits(&self, life: LifeId, space: SpaceId, id: Id<'_>) -> bool {
        let unpacked = self.spaces[space].rules.packing.and_then(|packing| unpack(packing, id));
        let id = unpacked.as_ref().map_or(id, as_id);
        self.find_slot(space, id.slot) == Some(self.lives[life].slot)
            && id.generation.zip(self.generation(life)).is_none_or(|(given, own)| given == own)
    }

    /// If `life` began on an undone tick, the one that `address` would name had that never happened, if any.
    #[cold]
    fn standing(&self, life: LifeId, (slot, generation): Address) -> LifeId {
        const LOOK_BACK: usize = 64;
        if !self.is_undone(life) {
            return life;
        }
        let fits = |other: &LifeId| generation.zip(self.lives[*other].generation).is_none_or(|(a, b)| a == b);
        let earlier = self.slots[slot].lives.iter().rev().take(LOOK_BACK).copied();
        earlier.filter(fits).find(|&other| !self.is_undone(other)).unwrap_or(life)
    }

    /// Whether what `occupant` would read in the field was left by another life.
    pub(super) fn inherits(&self, occupant: LifeId, field: &str) -> bool {
        let slot = self.lives[occupant].slot;
        let Some(field) = self.find_field(slot, field) else { return false };
        let column = self.field_columns[field];
        let marks = match column / FieldMarks::WIDTH {
            0 => Some(&self.slots[slot].marks),
            word => self.more_marks.get(&(slot, word)),
        };
        marks.is_some_and(|marks| marks.is_inherited(column, self.stays.first(occupant)))
    }

    pub(super) fn bytes(&self) -> usize {
        let tables = self.slots.bytes() + self.lives.bytes() + 6 * self.lives.kept();
        let names = self.slot_names.bytes() + self.generations.bytes();
        tables
            + names
            + 16 * (self.seen.capacity() + self.unseen.capacity())
            + 24 * (self.more_marks.capacity() + self.more_fields.capacity())
            + self.stays.bytes()
    }
}

/// Changes.
impl Lives {
    #[inline]
    pub(super) fn space(&mut self, name: &str) -> SpaceId {
        if let Some(id) = self.default_space.filter(|_| name.is_empty()) {
            return id;
        }
        let id = self.space_names.add(name);
        if id.index() == self.spaces.len() {
            self.spaces.push(Space { name: name.to_owned(), ..Space::default() });
            self.default_space = self.default_space.or(name.is_empty().then_some(id));
        }
        id
    }

    /// The life that `id` names: the occupant, else the most recent that fits, else one not seen yet.
    pub(super) fn named(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> LifeId {
        let address = self.address(space, id, step);
        self.latest_fitting(address)
            .or_else(|| self.unseen_life(address))
            .unwrap_or_else(|| self.add_unseen(address))
    }

    /// The life that a resuming spawn of `id` goes on with.
    pub(super) fn resumable(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> Option<LifeId> {
        let address = self.address(space, id, step);
        self.latest_fitting(address).filter(|&life| self.lives[life].began != NEVER && !self.is_undone(life))
    }

    #[inline(always)]
    fn latest_fitting(&mut self, address: Address) -> Option<LifeId> {
        let life = self.seen_life(address)?;
        if self.undone.is_empty() {
            return Some(self.stays.current(life));
        }
        let life = self.stays.current(self.standing(life, address));
        Some(self.unseen_life(address).filter(|_| self.is_undone(life)).unwrap_or(life))
    }

    fn add_unseen(&mut self, address: Address) -> LifeId {
        let life = self.add_life(address);
        self.unseen.insert(address, life);
        self.slots[address.0].latest_unseen = Some(life);
        life
    }

    /// Begins the next stay of a life that has ended.
    pub(super) fn go_on(&mut self, previous: LifeId, takes_slot: bool, step: Step) -> LifeId {
        let Life { slot, generation, spawned, skipped, .. } = self.lives[previous];
        let stay = self.add_life((slot, generation));
        self.lives[stay].spawned = spawned;
        self.lives[stay].skipped = skipped;
        self.stays.add(previous, stay, false, step);
        self.begin(stay, takes_slot, step);
        stay
    }

    /// Makes the life end as `previous` did.
    pub(super) fn undo_resumption(&mut self, previous: LifeId, step: Step) {
        self.undone.extend(self.stays.all(previous).rev().take_while(|&stay| stay > previous));
        self.stays.turn_to(previous, step);
    }

    /// A life that had been mentioned before, or that no spawn began, is unseen again. Any other stays ended.
    pub(super) fn undo_beginning(&mut self, life: LifeId, was_mentioned: bool, step: Step) {
        self.undone.extend(self.stays.all(life).rev().take_while(|&stay| stay >= life));
        let Life { slot, generation, spawned, .. } = self.lives[life];
        if was_mentioned || !spawned {
            let stay = self.add_unseen((slot, generation));
            self.stays.add(life, stay, true, step);
            *self.fields_mut(self.stays.first(life), 0) = 0;
        }
    }

    /// Leaves the life with only the fields `kept`, and gives the first other that it had.
    pub(super) fn keep_fields(
        &mut self,
        life: LifeId,
        kept: &[FieldId],
        journal: &mut Journal,
    ) -> Option<FieldId> {
        let first = self.stays.first(life);
        let space = self.slots[self.lives[life].slot].space;
        let mut lost = None;
        for word in 0..(self.spaces[space].fields.len() as u32).div_ceil(FieldMarks::WIDTH) {
            let columns = kept.iter().map(|&field| self.field_columns[field]);
            let own = columns.filter(|column| column / FieldMarks::WIDTH == word);
            let bits = own.fold(0, |bits, column| bits | 1 << (column % FieldMarks::WIDTH));
            let had = std::mem::replace(self.fields_mut(first, word), bits);
            if had & !bits != 0 {
                journal.add(Undo::Fields(first, word, had));
                lost.get_or_insert(word * FieldMarks::WIDTH + (had & !bits).trailing_zeros());
            }
        }
        Some(self.spaces[space].fields[lost? as usize].0)
    }

    #[inline(always)]
    pub(super) fn fields_mut(&mut self, first: LifeId, word: u32) -> &mut u32 {
        if word == 0 {
            &mut self.lives[first].fields
        } else {
            self.more_fields.entry((first, word)).or_default()
        }
    }

    #[inline(always)]
    pub(super) fn marks_mut(&mut self, slot: SlotId, word: u32) -> &mut FieldMarks {
        if word == 0 { &mut self.slots[slot].marks } else { self.more_marks.entry((slot, word)).or_default() }
    }

    /// Begins a life. Also gives the occupant that was still in its slot, which the caller must end.
    pub(super) fn spawn(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> (LifeId, Option<LifeId>) {
        let address = self.address(space, id, step);
        let life = self.unseen_life(address).unwrap_or_else(|| self.add_life(address));
        let displaced = self.slots[address.0].occupant.take();
        self.leave_unseen(life);
        let entry = &mut self.lives[life];
        entry.spawned = true;
        entry.generation = address.1;
        self.begin(life, true, step);
        (life, displaced)
    }

    /// A successful use or a despawn proves that an unseen life began before the recording. False for any other.
    pub(super) fn prove(&mut self, life: LifeId, step: Step) -> bool {
        let is_unseen = self.lives[life].began == NEVER;
        if is_unseen {
            self.leave_unseen(life);
            self.begin(life, true, step);
        }
        is_unseen
    }

    pub(super) fn end(&mut self, life: LifeId, step: Step) {
        let entry = &mut self.lives[life];
        entry.ended = step;
        self.slots[entry.slot].occupant.take_if(|occupant| *occupant == life);
    }

    /// Every life of `space` that has not ended, for a `despawn all`.
    pub(super) fn take_unended(&mut self, space: SpaceId) -> Vec<LifeId> {
        let mut lives = std::mem::take(&mut self.spaces[space].recent);
        lives.retain(|&life| !self.has_ended(life));
        lives
    }

    pub(super) fn write(
        &mut self,
        life: LifeId,
        name: &str,
        is_despawn: bool,
        step: Step,
        journal: &mut Journal,
    ) -> FieldId {
        let id = self.lives[life].slot;
        let first = self.stays.first(life);
        let slot = &self.slots[id];
        let field = self.field_names.add_in(slot.space, name);
        if field.index() == self.field_columns.len() {
            let fields = &mut self.spaces[slot.space].fields;
            self.field_columns.push(fields.len() as u32);
            fields.push((field, step));
        }
        let writer = match slot.occupant {
            _ if is_despawn => Writer::Despawn,
            Some(occupant) if occupant == life => Writer::Occupant(first),
            _ => Writer::Stray,
        };
        let column = self.field_columns[field];
        let word = column / FieldMarks::WIDTH;
        let is_pooled = self.spaces[slot.space].rules.pooled;
        let marks = self.marks_mut(id, word);
        let earlier = *marks;
        marks.write(column, writer);
        if is_pooled && *marks != earlier {
            journal.add(Undo::Marks(id, word, earlier));
        }
        let bit = 1 << (column % FieldMarks::WIDTH);
        let fields = self.fields_mut(first, word);
        if *fields & bit == 0 && !is_despawn {
            if journal.knows(first) || first != life {
                journal.add(Undo::Fields(first, word, *fields));
            }
            *fields |= bit;
        }
        field
    }

    #[inline(always)]
    fn address(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> Address {
        match self.spaces[space].rules.packing.and_then(|packing| unpack(packing, id)) {
            Some(unpacked) => self.plain_address(space, as_id(&unpacked), step),
            None => self.plain_address(space, id, step),
        }
    }

    fn plain_address(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> Address {
        let slot = self.slot_names.add_in(space, id.slot);
        if slot.index() == self.slots.len() {
            self.slots.push(Slot {
                space,
                first_seen: step,
                lives: SmallVec::new(),
                occupant: None,
                latest_unseen: None,
                indexed: 0,
                marks: FieldMarks::default(),
            });
            self.spaces[space].slots.push(slot);
        }
        (slot, id.generation.map(|generation| self.generations.add(generation)))
    }

    fn seen_life(&mut self, (id, generation): Address) -> Option<LifeId> {
        const LOOK_BACK: usize = 16;
        let slot = &self.slots[id];
        if generation.is_none() {
            return slot.lives.last().copied();
        }
        let fits = |life: &LifeId| self.lives[*life].generation.is_none_or(|own| Some(own) == generation);
        if let Some(occupant) = slot.occupant.filter(fits) {
            return Some(occupant);
        }
        let unindexed = &slot.lives[slot.indexed as usize..];
        match unindexed.iter().rev().take(LOOK_BACK).copied().find(fits) {
            // Lives with no spawn can begin at one step, and the index decides between those.
            Some(life) if self.lives[life].spawned => return Some(life),
            None if unindexed.len() <= LOOK_BACK => {}
            _ => self.index(id),
        }
        let candidates = [generation, None].map(|generation| self.seen.get(&(id, generation)).copied());
        candidates.into_iter().flatten().max_by_key(|&life| self.lives[life].began)
    }

    fn index(&mut self, id: SlotId) {
        let slot = &mut self.slots[id];
        let unindexed = slot.lives[slot.indexed as usize..].iter();
        self.seen.extend(unindexed.map(|&life| ((id, self.lives[life].generation), life)));
        slot.indexed = slot.lives.len() as u32;
    }

    fn unseen_life(&self, (slot, generation): Address) -> Option<LifeId> {
        if self.unseen.is_empty() {
            return None;
        }
        let exact = self.unseen.get(&(slot, generation)).copied();
        exact.or_else(|| match generation {
            Some(_) => self.unseen.get(&(slot, None)).copied(),
            None => self.slots[slot].latest_unseen,
        })
    }

    fn leave_unseen(&mut self, life: LifeId) {
        if !self.unseen.is_empty() {
            let Life { slot, generation, .. } = self.lives[life];
            self.unseen.remove(&(slot, generation));
            self.slots[slot].latest_unseen.take_if(|unseen| *unseen == life);
        }
    }

    fn add_life(&mut self, (slot, generation): Address) -> LifeId {
        let life =
            Life { slot, began: NEVER, ended: NEVER, spawned: false, skipped: false, generation, fields: 0 };
        let life = self.lives.push(life);
        let recent = &mut self.spaces[self.slots[slot].space].recent;
        push_current(recent, life, |&other| self.lives[other].ended == NEVER);
        life
    }

    fn begin(&mut self, life: LifeId, takes_slot: bool, step: Step) {
        let entry = &mut self.lives[life];
        entry.began = step;
        let address = (entry.slot, entry.generation);
        let slot = &mut self.slots[entry.slot];
        if takes_slot && slot.occupant.is_none() {
            if !self.has_reuse
                && let Some(&last) = slot.lives.last()
            {
                self.has_reuse =
                    self.stays.first(last) != self.stays.first(life) && !self.undone.contains(&last);
            }
            slot.occupant = Some(life);
            reserve_sparingly!(slot.lives);
            slot.lives.push(life);
        } else {
            self.index(address.0);
            self.seen.insert(address, life);
        }
    }

    /// Forgets every life but those `kept`, and the slots and generations that only they had.
    pub(super) fn retain(&mut self, kept: &IdSet<LifeId>) {
        let mut slots = IdSet::default();
        let mut generations = IdSet::default();
        self.lives.retain(|id, life| {
            if kept.contains(id) {
                slots.insert(life.slot);
                generations.extend(life.generation);
            }
            kept.contains(id)
        });
        self.slots.retain(|id, slot| {
            let earlier_gaps = self.gaps.remove(&id).unwrap_or_default();
            if slots.contains(id) {
                if !self.spaces[slot.space].rules.pooled {
                    // If the space is pooled later, a finding must not rest on a write that was forgotten.
                    slot.marks = FieldMarks::default();
                }
                let gaps = slot.retain(kept, &earlier_gaps);
                self.gaps.extend((!gaps.is_empty()).then_some((id, gaps)));
            }
            slots.contains(id)
        });
        for id in self.spaces.ids() {
            self.spaces[id].slots.retain(|&slot| slots.contains(slot));
            self.spaces[id].recent.retain(|&life| kept.contains(life));
        }
        self.slot_names.retain(|slot| slots.contains(slot));
        self.generations.retain(|generation| generations.contains(generation));
        self.more_marks
            .retain(|&(slot, _), _| slots.contains(slot) && self.spaces[self.slots[slot].space].rules.pooled);
        self.stays.retain(kept);
        self.undone.retain(|&life| kept.contains(life));
        self.more_fields.retain(|&(life, _), _| kept.contains(life));
        for lives in [&mut self.seen, &mut self.unseen] {
            lives.retain(|_, life| kept.contains(*life));
            lives.shrink_to_fit();
        }
    }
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

impl Slot {
    /// Gives its new gaps, as `Lives::gaps` has them.
    fn retain(&mut self, kept: &IdSet<LifeId>, earlier_gaps: &[(u32, u32)]) -> Vec<(u32, u32)> {
        let mut gaps: Vec<(u32, u32)> = Vec::new();
        let mut lives = SmallVec::new();
        for (place, &life) in (0..).zip(&self.lives).filter(|(_, life)| kept.contains(**life)) {
            let earlier = &earlier_gaps[..earlier_gaps.partition_point(|gap| gap.0 <= place)];
            let forgotten = earlier.last().map_or(0, |gap| gap.1) + place - lives.len() as u32;
            if forgotten > gaps.last().map_or(0, |gap| gap.1) {
                gaps.push((lives.len() as u32, forgotten));
            }
            lives.push(life);
        }
        let indexed = self.lives[..self.indexed as usize].iter();
        self.indexed = indexed.filter(|&&life| kept.contains(life)).count() as u32;
        self.lives = lives;
        self.latest_unseen.take_if(|life| !kept.contains(*life));
        gaps
    }
}
