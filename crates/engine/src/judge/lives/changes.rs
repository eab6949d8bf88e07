//! How an id finds its life, and how lives begin, are written to and end.

use smallvec::SmallVec;
use tickscope_format::event::Id;

use super::{Address, Life, Lives, Slot, Space, as_id, unpack};
use crate::judge::fields::{FieldMarks, Writer};
use crate::judge::journal::Journal;
use crate::judge::undo::Undo;
use crate::table::{FieldId, LifeId, NEVER, RowId, SlotId, SpaceId, Step, push_current, reserve_sparingly};

impl Lives {
    #[inline]
    pub(in crate::judge) fn space(&mut self, name: &str) -> SpaceId {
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
    pub(in crate::judge) fn named(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> LifeId {
        let address = self.address(space, id, step);
        self.latest_fitting(address)
            .or_else(|| self.unseen_life(address))
            .unwrap_or_else(|| self.add_unseen(address))
    }

    /// The life that a resuming spawn of `id` goes on with.
    pub(in crate::judge) fn resumable(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> Option<LifeId> {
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
    pub(in crate::judge) fn go_on(&mut self, previous: LifeId, takes_slot: bool, step: Step) -> LifeId {
        let Life { slot, generation, spawned, skipped, .. } = self.lives[previous];
        let stay = self.add_life((slot, generation));
        self.lives[stay].spawned = spawned;
        self.lives[stay].skipped = skipped;
        self.stays.add(previous, stay, false, step);
        self.begin(stay, takes_slot, step);
        stay
    }

    /// Makes the life end as `previous` did.
    pub(in crate::judge) fn undo_resumption(&mut self, previous: LifeId, step: Step) {
        self.undone.extend(self.stays.all(previous).rev().take_while(|&stay| stay > previous));
        self.stays.turn_to(previous, step);
    }

    /// A life that had been mentioned before, or that no spawn began, is unseen again. Any other stays ended.
    pub(in crate::judge) fn undo_beginning(&mut self, life: LifeId, was_mentioned: bool, step: Step) {
        self.undone.extend(self.stays.all(life).rev().take_while(|&stay| stay >= life));
        let Life { slot, generation, spawned, .. } = self.lives[life];
        if was_mentioned || !spawned {
            let stay = self.add_unseen((slot, generation));
            self.stays.add(life, stay, true, step);
            *self.fields_mut(self.stays.first(life), 0) = 0;
        }
    }

    /// Leaves the life with only the fields `kept`, and gives the first other that it had.
    pub(in crate::judge) fn keep_fields(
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
    pub(in crate::judge) fn fields_mut(&mut self, first: LifeId, word: u32) -> &mut u32 {
        if word == 0 {
            &mut self.lives[first].fields
        } else {
            self.more_fields.entry((first, word)).or_default()
        }
    }

    #[inline(always)]
    pub(in crate::judge) fn marks_mut(&mut self, slot: SlotId, word: u32) -> &mut FieldMarks {
        if word == 0 { &mut self.slots[slot].marks } else { self.more_marks.entry((slot, word)).or_default() }
    }

    /// Begins a life. Also gives the occupant that was still in its slot, which the caller must end.
    pub(in crate::judge) fn spawn(
        &mut self,
        space: SpaceId,
        id: Id<'_>,
        step: Step,
    ) -> (LifeId, Option<LifeId>) {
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
    pub(in crate::judge) fn prove(&mut self, life: LifeId, step: Step) -> bool {
        let is_unseen = self.lives[life].began == NEVER;
        if is_unseen {
            self.leave_unseen(life);
            self.begin(life, true, step);
        }
        is_unseen
    }

    pub(in crate::judge) fn end(&mut self, life: LifeId, step: Step) {
        let entry = &mut self.lives[life];
        entry.ended = step;
        self.slots[entry.slot].occupant.take_if(|occupant| *occupant == life);
    }

    /// Every life of `space` that has not ended, for a `despawn all`.
    pub(in crate::judge) fn take_unended(&mut self, space: SpaceId) -> Vec<LifeId> {
        let mut lives = std::mem::take(&mut self.spaces[space].recent);
        lives.retain(|&life| !self.has_ended(life));
        lives
    }

    pub(in crate::judge) fn write(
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
}
