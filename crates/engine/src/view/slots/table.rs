//! The rows of one space at a cursor.

use std::borrow::Cow;
use std::ops::Range;

use tickscope_format::event::Event;
use tickscope_format::message::LifeName;

use super::column::Column;
use super::shape::Shape;
use crate::analysis::fate::doomed_since;
use crate::recording::{HoldId, LifeId, Recording, SlotId, SpaceId, Step, up_to};

/// Pending items are counted this far for each row.
pub const MOST_COUNTED: usize = 999;
const EARLIER_LIVES: usize = 3;

/// One space's slots at a cursor. Rows are made on demand.
pub struct SlotTable<'a> {
    pub(crate) recording: &'a Recording,
    pub(crate) cursor: Step,
    pub shape: Shape,
    /// Steps from here to the cursor count as "just now".
    fresh_from: Step,
    seen: &'a [SlotId],
    /// Every field so far, in order of first write.
    pub(crate) all_fields: Vec<&'a str>,
    /// Those that rows have cells for.
    pub fields: Vec<&'a str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotRow {
    pub id: Option<SlotId>,
    pub slot: String,
    /// Of its latest life, alive or not.
    pub generation: Option<String>,
    pub occupant: Option<LifeName>,
    /// Whose fields the row shows: the occupant, or a life that has ended but is still referred to or written.
    pub shown: Option<LifeId>,
    /// In the order of the table's fields.
    pub cells: Vec<Cell>,
    pub pending: usize,
    /// How many of the pending items are for a life that has ended.
    pub stale: usize,
    pub first_pending: Option<HoldId>,
    /// The latest few lives that have ended, newest first.
    pub earlier: Vec<Stay>,
    pub earlier_count: usize,
    /// The occupant has just come or gone.
    pub changed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub value: Option<String>,
    pub changed: bool,
    /// What it was before it just changed.
    pub before: Option<String>,
    /// The despawn that left this value behind, in place of the last that its life had.
    pub reset_at: Option<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stay {
    pub life: LifeName,
    pub from: i64,
    pub to: i64,
}

impl<'a> SlotTable<'a> {
    pub fn new(recording: &'a Recording, space: SpaceId, cursor: Step) -> Self {
        Self::shaped(recording, Shape::of(recording, space), cursor)
    }

    pub fn shaped(recording: &'a Recording, shape: Shape, cursor: Step) -> Self {
        // A change stays marked until the next line or tick; in a trace with no lines, for one event.
        let line_start = up_to(&recording.script().starts, cursor).last().copied().unwrap_or(cursor);
        let fresh_from = line_start.max(recording.clock().at(cursor).step);
        let fields: Vec<_> = recording.field_names(shape.space, cursor).collect();
        let seen = recording.slots_seen(shape.space, cursor);
        Self { recording, cursor, shape, fresh_from, seen, all_fields: fields.clone(), fields }
    }

    /// Keeps cells for at most `most` fields. If the space has more, the `wanted` ones come first, and then any
    /// that the current event changed.
    pub fn narrowed(mut self, most: usize, wanted: &[String]) -> Self {
        if self.fields.len() > most {
            let event = self.recording.event(self.cursor);
            let changes = if matches!(event, Event::Spawn(_)) { &[] } else { event.writes() };
            self.fields.sort_by_key(|&field| {
                let is_wanted = wanted.iter().any(|name| name == field);
                let is_changed = changes.iter().take(most).any(|&(name, _)| name == field);
                (!is_wanted, !is_changed)
            });
            self.fields.truncate(most);
        }
        self
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let Shape { has_generations, has_items, has_endings, .. } = self.shape;
        let before = [(Column::Slot, true), (Column::Generation, has_generations), (Column::Occupant, true)];
        let fields = self.fields.iter().map(|&field| (Column::Field(field.to_owned()), true));
        let after = [(Column::Pending, has_items), (Column::Earlier, has_endings)];
        before
            .into_iter()
            .chain(fields)
            .chain(after)
            .filter_map(|(column, is_needed)| is_needed.then_some(column))
    }

    /// How many fields [`Self::narrowed`] left out.
    pub fn omitted_fields(&self) -> usize {
        self.all_fields.len() - self.fields.len()
    }

    /// In a table of numbered slots, the rows past those that have been mentioned.
    pub(super) fn unused(&self) -> Option<Range<usize>> {
        Some(self.seen.len()..self.shape.numbered?)
    }

    pub fn len(&self) -> usize {
        self.shape.numbered.unwrap_or(self.seen.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn index_of(&self, slot: SlotId) -> Option<usize> {
        match self.shape.numbered {
            _ if self.recording.slots()[slot].space != self.shape.space => None,
            Some(_) => self.recording.slot_name(slot).parse().ok(),
            None => self.seen.binary_search(&slot).ok(),
        }
    }

    /// The slot of a row, once it has been mentioned.
    pub(crate) fn slot(&self, index: usize) -> Option<SlotId> {
        let Some(_) = self.shape.numbered else { return self.seen.get(index).copied() };
        let slot = self.recording.find_slot(self.shape.space, &index.to_string());
        slot.filter(|&slot| self.recording.slots()[slot].first_seen <= self.cursor)
    }

    fn unused_label(&self, index: usize) -> String {
        format!("{}{index}", self.recording.spaces()[self.shape.space].prefix)
    }

    pub(crate) fn occupant(&self, index: usize) -> Option<LifeId> {
        self.recording.occupant(self.slot(index)?, self.cursor)
    }

    /// What one cell says, without the cost of its row.
    pub(crate) fn text(&self, index: usize, column: &Column) -> Option<Cow<'a, str>> {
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
            Column::Field(field) => {
                recording.written(self.writes(self.shown(slot)?, field).next()?, field).map(Cow::from)
            }
            Column::Pending => count(recording.lanes()[recording.lane_of(slot)?].holds.count_at(cursor)),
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
        let lane = recording.lane_of(slot).map(|lane| &recording.lanes()[lane].holds);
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
        let lane = recording.lane_of(slot);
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
        self.all_fields
            .iter()
            .any(|field| last_write(field).is_some_and(|step| step > self.recording.lives()[life].ended))
    }

    fn is_fresh(&self, step: Step) -> bool {
        (self.fresh_from..=self.cursor).contains(&step)
    }

    /// Newest first. A stale reference finds what the despawn reset, so that counts too.
    fn writes(&self, life: LifeId, field: &str) -> impl Iterator<Item = Step> {
        let Self { recording, cursor, .. } = *self;
        let ended = recording.lives()[life].ended;
        let mut writes = recording.field_writes(life, field, cursor).rev().peekable();
        let is_latest = ended <= cursor && writes.peek().is_none_or(|&write| write < ended);
        let is_reset = is_latest
            && matches!(recording.event(ended), Event::Despawn(_))
            && recording.written(ended, field).is_some();
        is_reset.then_some(ended).into_iter().chain(writes)
    }

    fn cell(&self, life: LifeId, field: &str) -> Cell {
        let mut writes = self.writes(life, field);
        let Some(write) = writes.next() else { return Cell::default() };
        let text = |step| self.recording.written(step, field).map(str::to_owned);
        let value = text(write);
        let before = writes.next().and_then(text);
        let changed = self.is_fresh(write)
            && value != before
            && !matches!(self.recording.event(write), Event::Spawn(_));
        let reset_at = Some(write).filter(|&write| write == self.recording.lives()[life].ended);
        Cell { value, changed, before: before.filter(|_| changed), reset_at }
    }

    fn stay(&self, life: LifeId) -> Stay {
        let entry = &self.recording.lives()[life];
        let from = self.recording.tick_at(entry.began);
        let end = entry.ended.min(self.cursor);
        // A rewind that ends it has the number of an earlier tick.
        let is_undone = matches!(self.recording.event(end), Event::Rewind { .. });
        let to = self.recording.tick_at(end.saturating_sub(is_undone.into()));
        Stay { life: self.recording.life_name(life), from, to }
    }
}
