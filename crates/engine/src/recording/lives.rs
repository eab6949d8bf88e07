//! Spaces, slots and lives, and the rules by which an id names a life.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tickscope_format::event::{Field, Id};

use super::names::Names;
use super::table::{LaneId, LifeId, NEVER, RowId, SlotId, SpaceId, Step, Symbol, Table};

/// A family of ids, such as a world or the connections.
#[derive(Default)]
pub struct Space {
    /// Empty for the default space.
    pub name: String,
    pub prefix: String,
    pub capacity: Option<u32>,
    pub pooled: bool,
    /// In order of first mention.
    pub slots: Vec<SlotId>,
    /// Each field with the step of its first write, in that order.
    pub(super) fields: Vec<(Symbol, Step)>,
    /// Met since the last `despawn all`, so that the next one need not visit the rest.
    recent: Vec<LifeId>,
}

pub struct Slot {
    pub space: SpaceId,
    pub first_seen: Step,
    /// Its occupants, in order.
    pub lives: Vec<LifeId>,
    pub lane: Option<LaneId>,
    /// Whether any life but its latest was ever written to.
    pub(super) has_stray_writes: bool,
    occupant: Option<LifeId>,
    latest: Option<LifeId>,
    latest_unseen: Option<LifeId>,
}

/// One stay in a slot. The recording numbers these itself, since a generation is only a label.
pub struct Life {
    pub slot: SlotId,
    /// Its spawn, or the first proof that it began before the recording. `NEVER` while only mentioned.
    pub began: Step,
    pub ended: Step,
    pub spawned: bool,
    generation: Option<Symbol>,
}

type Key = (SlotId, Option<Symbol>);
type Writes = FxHashMap<(SlotId, Symbol), SmallVec<[Step; 2]>>;

const SHARDS: usize = 16;

/// One map of all writes could double by more than the memory kept in reserve. The shares are unequal (1, 3, 5
/// and so on, in 256), so that the shards do not all double at once either.
fn shard(slot: SlotId, field: Symbol) -> usize {
    (((slot.index() + field.index()) % (SHARDS * SHARDS)) as u8).isqrt().into()
}

#[derive(Default)]
pub(super) struct Lives {
    pub spaces: Table<SpaceId, Space>,
    pub slots: Table<SlotId, Slot>,
    pub lives: Table<LifeId, Life>,
    space_names: Names<SpaceId>,
    /// By space.
    slot_names: Names<SlotId>,
    /// By space.
    pub field_names: Names<Symbol>,
    generations: Names<Symbol>,
    /// The most recent life with each generation, among those known to have begun.
    seen: FxHashMap<Key, LifeId>,
    /// Lives on their way into `seen`.
    begun: Vec<(Key, LifeId)>,
    /// Lives that were mentioned but are not known to have begun.
    unseen: FxHashMap<Key, LifeId>,
    /// Writes are kept by slot, not by life, because a pooled object keeps its fields.
    writes: [Writes; SHARDS],
    unsettled: Vec<(SlotId, Symbol, Step)>,
}

impl Lives {
    pub fn space(&mut self, name: &str) -> SpaceId {
        let id = self.space_names.add(name);
        if id.index() == self.spaces.len() {
            self.spaces.push(Space { name: name.to_owned(), ..Space::default() });
        }
        id
    }

    pub fn find_space(&self, name: &str) -> Option<SpaceId> {
        self.space_names.find(name)
    }

    pub fn find_slot(&self, space: SpaceId, name: &str) -> Option<SlotId> {
        self.slot_names.find_in(space.index(), name)
    }

    pub fn slot_name(&self, slot: SlotId) -> &str {
        self.slot_names.text(slot)
    }

    pub fn generation(&self, life: LifeId) -> Option<&str> {
        Some(self.generations.text(self.lives[life].generation?))
    }

    /// Who is now in `space` in the slot that has the same name as `life`'s.
    pub fn occupant_in(&self, space: SpaceId, life: LifeId) -> Option<LifeId> {
        let slot = self.lives[life].slot;
        if self.slots[slot].space == space {
            return self.slots[slot].occupant;
        }
        self.slots[self.find_slot(space, self.slot_name(slot))?].occupant
    }

    /// The slot's occupant, or failing that its most recent life.
    pub fn last_in_slot_of(&self, life: LifeId) -> LifeId {
        let slot = &self.slots[self.lives[life].slot];
        slot.occupant.or(slot.latest).unwrap_or(life)
    }

    /// The life that `id` names: the occupant, else the most recent that fits, else one not seen yet.
    pub fn named(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> LifeId {
        let key = self.key(space, id, step);
        self.seen_life(key).or_else(|| self.unseen_life(key)).unwrap_or_else(|| {
            let life = self.add_life(key);
            self.unseen.insert(key, life);
            self.slots[key.0].latest_unseen = Some(life);
            life
        })
    }

    /// Begins a life. Also gives the occupant that was still in its slot, which the caller must end.
    pub fn spawn(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> (LifeId, Option<LifeId>) {
        let key = self.key(space, id, step);
        let life = self.unseen_life(key).unwrap_or_else(|| self.add_life(key));
        let displaced = self.slots[key.0].occupant.take();
        self.forget_unseen(life);
        let entry = &mut self.lives[life];
        entry.spawned = true;
        entry.generation = key.1;
        self.begin(life, step);
        (life, displaced)
    }

    /// A successful use or a despawn proves that an unseen life began before the recording.
    pub fn prove(&mut self, life: LifeId, step: Step) {
        if self.lives[life].began == NEVER {
            self.forget_unseen(life);
            self.begin(life, step);
        }
    }

    pub fn end(&mut self, life: LifeId, step: Step) {
        self.lives[life].ended = step;
        self.slots[self.lives[life].slot].occupant.take_if(|occupant| *occupant == life);
    }

    pub fn has_ended(&self, life: LifeId) -> bool {
        self.lives[life].ended != NEVER
    }

    /// Every life of `space` that has not ended, for a `despawn all`.
    pub fn take_unended(&mut self, space: SpaceId) -> Vec<LifeId> {
        let mut lives = std::mem::take(&mut self.spaces[space].recent);
        lives.retain(|&life| !self.has_ended(life));
        lives
    }

    pub fn write(&mut self, life: LifeId, fields: &[Field<'_>], step: Step) {
        let id = self.lives[life].slot;
        let slot = &mut self.slots[id];
        slot.has_stray_writes |= slot.latest != Some(life);
        for (name, _) in fields {
            let known = self.field_names.len();
            let field = self.field_names.add_in(slot.space.index(), name);
            if field.index() == known {
                self.spaces[slot.space].fields.push((field, step));
            }
            self.unsettled.push((id, field, step));
        }
    }

    pub fn settle(&mut self) {
        self.seen.extend(self.begun.drain(..));
        for (slot, field, step) in self.unsettled.drain(..) {
            self.writes[shard(slot, field)].entry((slot, field)).or_default().push(step);
        }
    }

    pub fn writes(&self, slot: SlotId, field: &str) -> &[Step] {
        debug_assert!(self.unsettled.is_empty(), "writes are settled before they are read");
        let field = self.field_names.find_in(self.slots[slot].space.index(), field);
        field
            .and_then(|field| self.writes[shard(slot, field)].get(&(slot, field)))
            .map_or(&[], |writes| writes)
    }

    fn key(&mut self, space: SpaceId, id: Id<'_>, step: Step) -> Key {
        let slot = self.slot_names.add_in(space.index(), id.slot);
        if slot.index() == self.slots.len() {
            self.slots.push(Slot {
                space,
                first_seen: step,
                lives: Vec::new(),
                lane: None,
                has_stray_writes: false,
                occupant: None,
                latest: None,
                latest_unseen: None,
            });
            self.spaces[space].slots.push(slot);
        }
        (slot, id.generation.map(|generation| self.generations.add(generation)))
    }

    fn seen_life(&mut self, (slot, generation): Key) -> Option<LifeId> {
        let Slot { occupant, latest, .. } = self.slots[slot];
        if generation.is_none() {
            return occupant.or(latest);
        }
        let fits = |life: &LifeId| self.lives[*life].generation.is_none_or(|own| Some(own) == generation);
        occupant.filter(fits).or_else(|| {
            self.settle();
            let candidates = [generation, None].map(|generation| self.seen.get(&(slot, generation)).copied());
            candidates.into_iter().flatten().max_by_key(|&life| self.lives[life].began)
        })
    }

    fn unseen_life(&self, (slot, generation): Key) -> Option<LifeId> {
        if self.unseen.is_empty() {
            return None;
        }
        let exact = self.unseen.get(&(slot, generation)).copied();
        exact.or_else(|| match generation {
            Some(_) => self.unseen.get(&(slot, None)).copied(),
            None => self.slots[slot].latest_unseen,
        })
    }

    fn forget_unseen(&mut self, life: LifeId) {
        let Life { slot, generation, .. } = self.lives[life];
        if !self.unseen.is_empty() {
            self.unseen.remove(&(slot, generation));
        }
        self.slots[slot].latest_unseen.take_if(|unseen| *unseen == life);
    }

    fn add_life(&mut self, (slot, generation): Key) -> LifeId {
        let life = self.lives.push(Life { slot, began: NEVER, ended: NEVER, spawned: false, generation });
        self.spaces[self.slots[slot].space].recent.push(life);
        life
    }

    fn begin(&mut self, life: LifeId, step: Step) {
        let entry = &mut self.lives[life];
        entry.began = step;
        self.begun.push(((entry.slot, entry.generation), life));
        let slot = &mut self.slots[entry.slot];
        if slot.occupant.is_none() {
            slot.occupant = Some(life);
            slot.latest = Some(life);
            slot.lives.push(life);
        }
    }
}
