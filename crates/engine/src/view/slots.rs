//! The table of slots and generations.

use std::borrow::Cow;

use serde::Serialize;
use tickscope_format::event::Event;
use tickscope_format::message::LifeName;

use super::arrangement::Column;
use crate::analysis::fate::doomed_since;
use crate::recording::{HoldId, LifeId, NEVER, Recording, Slot, SlotId, SpaceId, Step, up_to};

/// Pending items are counted this far for each row.
pub const MOST_COUNTED: usize = 999;
const EARLIER_LIVES: usize = 3;
const MOST_FIELDS: usize = 24;

/// One space's slots at a cursor. Rows are made on demand.
pub struct SlotTable<'a> {
    recording: &'a Recording,
    space: SpaceId,
    cursor: Step,
    /// Steps from here to the cursor count as "just now".
    fresh_from: Step,
    /// With a declared capacity, slots are numbered from 0 and all are listed; otherwise, those in `seen`.
    numbered: Option<usize>,
    seen: &'a [SlotId],
    pub fields: Vec<&'a str>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SlotRow {
    #[serde(skip)]
    pub id: Option<SlotId>,
    pub slot: String,
    /// Of its latest life, alive or not.
    pub generation: Option<String>,
    pub occupant: Option<LifeName>,
    /// Whose fields the row shows: the occupant, or a life that has ended but is still referred to or written.
    #[serde(skip)]
    pub shown: Option<LifeId>,
    /// In the order of the table's fields.
    #[serde(skip)]
    pub cells: Vec<Cell>,
    pub pending: usize,
    /// How many of the pending items are for a life that has ended.
    pub stale: usize,
    #[serde(skip)]
    pub first_pending: Option<HoldId>,
    /// The latest few lives that have ended, newest first.
    pub earlier: Vec<Stay>,
    pub earlier_count: usize,
    /// The occupant has just come or gone.
    #[serde(skip)]
    pub changed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub value: Option<String>,
    pub changed: bool,
    /// What it was before it just changed.
    pub before: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stay {
    pub life: LifeName,
    pub from: i64,
    pub to: i64,
}

/// The spaces that have something to show at `cursor`.
pub fn spaces(recording: &Recording, cursor: Step) -> Vec<SpaceId> {
    let shown = |&space: &SpaceId| {
        recording.spaces()[space].capacity.is_some() || !recording.slots_seen(space, cursor).is_empty()
    };
    recording.spaces().ids().filter(shown).collect()
}

/// The space's capacity, if its slots are numbers below that.
fn numbered(recording: &Recording, space: SpaceId) -> Option<usize> {
    let space = &recording.spaces()[space];
    let capacity = space.capacity? as usize;
    let fits =
        |&slot: &SlotId| recording.slot_name(slot).parse::<usize>().is_ok_and(|number| number < capacity);
    (space.slots.len() <= capacity
        && [space.slots.first(), space.slots.last()].into_iter().flatten().all(fits))
    .then_some(capacity)
}

impl<'a> SlotTable<'a> {
    pub fn new(recording: &'a Recording, space: SpaceId, cursor: Step) -> Self {
        // A change stays marked until the next line or tick; in a trace with no lines, for one event.
        let line_start = up_to(&recording.script().starts, cursor).last().copied().unwrap_or(cursor);
        let fresh_from = line_start.max(recording.clock().at(cursor).step);
        let fields = recording.field_names(space, cursor).take(MOST_FIELDS).collect();
        let (numbered, seen) = (numbered(recording, space), recording.slots_seen(space, cursor));
        Self { recording, space, cursor, fresh_from, numbered, seen, fields }
    }

    pub fn len(&self) -> usize {
        self.numbered.unwrap_or(self.seen.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn index_of(&self, slot: SlotId) -> Option<usize> {
        match self.numbered {
            _ if self.recording.slots()[slot].space != self.space => None,
            Some(_) => self.recording.slot_name(slot).parse().ok(),
            None => self.seen.binary_search(&slot).ok(),
        }
    }

    /// The slot of a row, once it has been mentioned.
    fn slot(&self, index: usize) -> Option<SlotId> {
        let Some(_) = self.numbered else { return self.seen.get(index).copied() };
        let slot = self.recording.find_slot(self.space, &index.to_string());
        slot.filter(|&slot| self.recording.slots()[slot].first_seen <= self.cursor)
    }

    fn unused_label(&self, index: usize) -> String {
        format!("{}{index}", self.recording.spaces()[self.space].prefix)
    }

    pub(super) fn occupant(&self, index: usize) -> Option<LifeId> {
        self.recording.occupant(self.slot(index)?, self.cursor)
    }

    /// What one cell says, without the cost of its row.
    pub(super) fn text(&self, index: usize, column: &Column) -> Option<Cow<'a, str>> {
        let Self { recording, cursor, .. } = *self;
        let Some(slot) = self.slot(index) else {
            return (*column == Column::Slot).then(|| self.unused_label(index).into());
        };
        let count = |count: usize| (count > 0).then(|| count.to_string().into());
        match column {
            Column::Slot => Some(recording.slot_label(slot).into()),
            Column::Generation => {
                recording.generation(*recording.lives_of(slot, cursor).last()?).map(Cow::from)
            }
            Column::Occupant => Some(recording.label(self.shown(slot)?).into()),
            Column::Field(field) => recording.field(self.shown(slot)?, field, cursor).map(Cow::from),
            Column::Pending => count(recording.lanes()[recording.slots()[slot].lane?].holds.count_at(cursor)),
            Column::Earlier => {
                count(recording.lives_of(slot, cursor).len() - usize::from(self.occupant(index).is_some()))
            }
        }
    }

    pub fn row(&self, index: usize) -> SlotRow {
        match self.slot(index) {
            Some(slot) => self.seen_row(slot),
            None => SlotRow {
                slot: self.unused_label(index),
                generation: Some("0".to_owned()),
                cells: vec![Cell::default(); self.fields.len()],
                ..SlotRow::default()
            },
        }
    }

    fn seen_row(&self, slot: SlotId) -> SlotRow {
        let Self { recording, cursor, .. } = *self;
        let lives = recording.lives_of(slot, cursor);
        let occupant = recording.occupant(slot, cursor);
        let ended = &lives[..lives.len() - usize::from(occupant.is_some())];
        let lane = recording.slots()[slot].lane.map(|lane| &recording.lanes()[lane].holds);
        let shown = self.shown(slot);
        let latest = lives.last().map(|&life| &recording.lives()[life]);
        SlotRow {
            id: Some(slot),
            slot: recording.slot_label(slot),
            generation: lives.last().and_then(|&life| recording.generation(life)).map(str::to_owned),
            occupant: occupant.map(|life| recording.life_name(life)),
            cells: self
                .fields
                .iter()
                .map(|field| shown.map_or_else(Cell::default, |life| self.cell(life, field)))
                .collect(),
            pending: lane.map_or(0, |holds| holds.count_at(cursor)),
            stale: self.stale(slot),
            shown,
            first_pending: lane.and_then(|holds| holds.at(cursor).next()),
            earlier: ended.iter().rev().take(EARLIER_LIVES).map(|&life| self.stay(life)).collect(),
            earlier_count: ended.len(),
            changed: latest.is_some_and(|life| self.is_fresh(life.began) || self.is_fresh(life.ended)),
        }
    }

    fn stale(&self, slot: SlotId) -> usize {
        let Self { recording, cursor, .. } = *self;
        let lane = recording.slots()[slot].lane;
        let pending = lane.into_iter().flat_map(|lane| recording.lanes()[lane].holds.at(cursor));
        pending.take(MOST_COUNTED).filter(|&hold| doomed_since(recording, hold, cursor).is_some()).count()
    }

    fn shown(&self, slot: SlotId) -> Option<LifeId> {
        let life = *self.recording.lives_of(slot, self.cursor).last()?;
        let alive = !self.recording.has_ended(life, self.cursor);
        (alive || self.stale(slot) > 0 || self.written_after_its_end(life)).then_some(life)
    }

    fn written_after_its_end(&self, life: LifeId) -> bool {
        let last_write = |field| self.recording.field_writes(life, field, self.cursor).next_back();
        self.fields
            .iter()
            .any(|field| last_write(field).is_some_and(|step| step > self.recording.lives()[life].ended))
    }

    fn is_fresh(&self, step: Step) -> bool {
        (self.fresh_from..=self.cursor).contains(&step)
    }

    fn cell(&self, life: LifeId, field: &str) -> Cell {
        let mut writes = self.recording.field_writes(life, field, self.cursor).rev();
        let Some(write) = writes.next() else { return Cell::default() };
        let text = |step| self.recording.written(step, field).map(str::to_owned);
        let (value, before) = (text(write), writes.next().and_then(text));
        let changed = self.is_fresh(write)
            && value != before
            && !matches!(self.recording.event(write), Event::Spawn(_));
        Cell { value, changed, before: before.filter(|_| changed) }
    }

    fn stay(&self, life: LifeId) -> Stay {
        let entry = &self.recording.lives()[life];
        let (from, to) =
            (self.recording.tick_at(entry.began), self.recording.tick_at(entry.ended.min(self.cursor)));
        Stay { life: self.recording.life_name(life), from, to }
    }
}

/// Which of the optional columns the table needs. They are judged over the whole run, from a sample of
/// its slots, so that columns do not come and go with the cursor.
impl SlotTable<'_> {
    fn sample(&self) -> impl Iterator<Item = &Slot> {
        const SAMPLE: usize = 256;
        self.recording.spaces()[self.space]
            .slots
            .iter()
            .take(SAMPLE)
            .map(|&slot| &self.recording.slots()[slot])
    }

    pub fn has_generations(&self) -> bool {
        let mut firsts = self.sample().filter_map(|slot| slot.lives.first()).peekable();
        firsts.peek().is_none() || firsts.any(|&life| self.recording.generation(life).is_some())
    }

    pub fn has_items(&self) -> bool {
        self.sample()
            .filter_map(|slot| slot.lane)
            .any(|lane| self.recording.lanes()[lane].holds.started_by(NEVER) > 0)
    }

    pub fn has_endings(&self) -> bool {
        self.sample()
            .filter_map(|slot| slot.lives.first())
            .any(|&life| self.recording.lives()[life].ended != NEVER)
    }
}

/// The life that was last touched at or just before `cursor`.
pub fn touched(recording: &Recording, cursor: Step) -> Option<LifeId> {
    const LOOK_BACK: usize = 16;
    (0..=cursor).rev().take(LOOK_BACK).find_map(|step| recording.about(step).life)
}

/// The start of an ordered list.
pub struct ListView {
    pub name: String,
    pub items: Vec<String>,
    pub more: bool,
}

const FREE_LIST: &str = "free list";

/// The lists at `cursor`. In a table of numbered slots, the free list goes on with the slots never used.
pub fn lists(recording: &Recording, table: Option<&SlotTable<'_>>, cursor: Step) -> Vec<ListView> {
    const MOST_ITEMS: usize = 4;
    const MOST_LISTS: usize = 8;
    let unused = table.and_then(|table| Some((table, table.seen.len()..table.numbered?)));
    let mut names: Vec<_> = recording.list_names(cursor).take(MOST_LISTS).collect();
    if unused.is_some() && !names.contains(&FREE_LIST) && recording.spaces().len() == 1 {
        names.insert(0, FREE_LIST);
    }
    let view = |name: &str| {
        let mut items: Vec<_> =
            recording.list(name, cursor, MOST_ITEMS + 1).into_iter().map(str::to_owned).collect();
        if let Some((table, unused)) = unused.clone().filter(|_| name == FREE_LIST) {
            items.extend(unused.take(MOST_ITEMS + 1).map(|index| table.row(index).slot));
        }
        let more = items.len() > MOST_ITEMS;
        items.truncate(MOST_ITEMS);
        ListView { name: name.to_owned(), items, more }
    };
    names.into_iter().map(view).collect()
}
