//! Short notes of the events that a story could tell of, packed in order of their steps.

use tickscope_format::event::{Despawn, Event, Hold, Outcome, Spawn, Use};

use super::bytes::{
    Dictionary, put_difference, put_number, put_text, skip_text, take, take_difference, take_number,
};
use crate::judge::{Judge, Subject};
use crate::table::{FieldId, HoldId, LifeId, RowId, Step};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Spawn,
    Despawn,
    Hold,
    Used,
    Skipped,
    Failed,
    /// The event as it came, for the few whose other fields are told.
    Whole,
    /// A tick or a release, of which only the time and place are told.
    Moment,
}

const KINDS: [Kind; 8] = [
    Kind::Spawn,
    Kind::Despawn,
    Kind::Hold,
    Kind::Used,
    Kind::Skipped,
    Kind::Failed,
    Kind::Whole,
    Kind::Moment,
];

#[derive(Clone, Copy)]
pub(super) struct Note<'a> {
    pub kind: Kind,
    pub step: Step,
    pub line: u32,
    pub tick: i64,
    pub subject: Subject,
    /// The source place, still packed; empty for none.
    place: &'a [u8],
    /// The count of writes and each with its value, then a label or the whole event. Empty if there are none.
    body: &'a [u8],
}

impl Note<'_> {
    pub fn has_writes(&self) -> bool {
        self.body.first().is_some_and(|&count| count != 0)
    }

    /// The fields that it wrote.
    pub fn fields(&self) -> impl Iterator<Item = FieldId> {
        let mut body = self.body;
        let count = if body.is_empty() { 0 } else { take_number(&mut body) };
        (0..count).map(move |_| {
            let field = FieldId::from_index(take_number(&mut body) as usize);
            skip_text(&mut body);
            field
        })
    }

    /// The reference that it is a use of.
    pub fn followed(&self) -> Option<HoldId> {
        self.subject.hold.filter(|_| !matches!(self.kind, Kind::Hold | Kind::Moment))
    }
}

#[derive(Default)]
pub(super) struct Notes {
    blocks: Blocks,
    dictionary: Dictionary,
    /// Where a note's place and body are put together.
    scratch: Vec<u8>,
}

impl Notes {
    /// Notes the event that `judge` has just had. With `whole`, none of its fields is left out.
    /// Gives about how many bytes that took.
    pub fn add(
        &mut self,
        judge: &Judge,
        read: (&Event<'_>, Option<&str>, u32),
        subject: Subject,
        whole: bool,
    ) -> usize {
        let (event, place, line) = read;
        let kind = if whole { Kind::Whole } else { kind_of(event) };
        let out = &mut self.scratch;
        out.clear();
        if let Some(place) = place {
            self.dictionary.put(out, place);
        }
        let place_length = out.len();
        put_number(out, judge.written.len() as u64);
        for (field, (_, value)) in judge.written.iter().zip(event.writes()) {
            put_number(out, field.index() as u64);
            put_text(out, value);
        }
        match event {
            _ if whole => {
                *out = postcard::to_extend(event, std::mem::take(out)).expect("an event is plain data")
            }
            Event::Spawn(Spawn { label: Some(label), .. }) => put_text(out, label),
            Event::Hold(hold) => match hold.label.filter(|label| !label.is_empty()) {
                Some(label) => self.dictionary.put(out, label),
                None => put_text(out, hold.name),
            },
            _ => {}
        }
        let (place, body) = out.split_at(place_length);
        let body = if body == [0] { &[] } else { body };
        let subject = Subject { life: subject.life.filter(|_| kind != Kind::Hold), ..subject };
        self.blocks.push(&Note {
            kind,
            step: judge.step - 1,
            line,
            tick: judge.now.number,
            subject,
            place,
            body,
        });
        out.len() + 4
    }

    pub fn get(&self, step: Step) -> Option<Note<'_>> {
        let blocks = &self.blocks;
        let block = match blocks.starts.partition_point(|&start| start <= step).checked_sub(1) {
            Some(number) => blocks.full.get(number).map_or(&blocks.open[..], |block| block),
            None => &[],
        };
        unpack(block).find(|note| note.step == step)
    }

    pub fn iter(&self) -> impl Iterator<Item = Note<'_>> {
        self.blocks.iter().flat_map(unpack)
    }

    pub fn for_each_backwards(&self, mut visit: impl FnMut(&Note<'_>)) {
        let mut notes = Vec::new();
        for block in self.blocks.iter().rev() {
            notes.clear();
            notes.extend(unpack(block));
            notes.iter().rev().for_each(&mut visit);
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Note<'_>) -> bool) {
        let old = std::mem::take(&mut self.blocks);
        for block in old.full.into_iter().chain([old.open.into()]) {
            unpack(&block).filter(&mut keep).for_each(|note| self.blocks.push(&note));
        }
    }

    pub fn bytes(&self) -> usize {
        self.blocks.bytes
    }

    pub fn place<'a>(&'a self, note: &Note<'a>) -> Option<&'a str> {
        (!note.place.is_empty()).then(|| self.dictionary.take(&mut { note.place }))
    }

    /// As much of the event as was noted.
    pub fn event<'a>(&'a self, judge: &'a Judge, note: &Note<'a>) -> Event<'a> {
        let mut body = if note.body.is_empty() { &[0] } else { note.body };
        let mut set = Vec::new();
        for _ in 0..take_number(&mut body) {
            let field = FieldId::from_index(take_number(&mut body) as usize);
            set.push((judge.lives.field_names.text(field), self.dictionary.take(&mut body)));
        }
        let label = || (!body.is_empty()).then(|| self.dictionary.take(&mut { body }));
        let used = |outcome, set| Event::Use(Use { outcome, set, ..Use::default() });
        match note.kind {
            Kind::Spawn => Event::Spawn(Spawn { label: label(), set, ..Spawn::default() }),
            Kind::Despawn => Event::Despawn(Despawn { set, ..Despawn::default() }),
            Kind::Hold => Event::Hold(Hold { label: label(), ..Hold::default() }),
            Kind::Used => used(Outcome::Ok, set),
            Kind::Skipped => used(Outcome::Skipped, set),
            Kind::Failed => used(Outcome::Failed, set),
            Kind::Whole => postcard::from_bytes(body).expect("these bytes were an event"),
            Kind::Moment => Event::Tick(None),
        }
    }
}

fn kind_of(event: &Event<'_>) -> Kind {
    match event {
        Event::Spawn(_) => Kind::Spawn,
        Event::Despawn(_) => Kind::Despawn,
        Event::Hold(_) => Kind::Hold,
        Event::Use(Use { outcome: Outcome::Ok, .. }) => Kind::Used,
        Event::Use(Use { outcome: Outcome::Skipped, .. }) => Kind::Skipped,
        Event::Use(Use { outcome: Outcome::Failed, .. }) => Kind::Failed,
        _ => Kind::Moment,
    }
}

/// A note gives its numbers as differences from the one before, so it is read from the start of its block.
#[derive(Default)]
struct Blocks {
    full: Vec<Box<[u8]>>,
    open: Vec<u8>,
    /// The first step of each block, the open one too.
    starts: Vec<Step>,
    count: usize,
    bytes: usize,
    last: Latest,
}

const NOTES_IN_BLOCK: usize = 48;

/// What the next note's differences are from.
#[derive(Clone, Copy, Default)]
struct Latest {
    step: Step,
    /// The line less the step, which seldom changes.
    lead: i64,
    tick: i64,
    life: i64,
    hold: i64,
}

// A note's first byte has its kind in the low three bits, and these above.
const NEW_CLOCK: u8 = 1 << 3;
const HAS_LIFE: u8 = 1 << 4;
const HAS_HOLD: u8 = 1 << 5;
const HAS_PLACE: u8 = 1 << 6;
const HAS_BODY: u8 = 1 << 7;

impl Blocks {
    fn iter(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.full.iter().map(|block| &block[..]).chain([&self.open[..]])
    }

    #[inline]
    fn push(&mut self, note: &Note<'_>) {
        if self.count.is_multiple_of(NOTES_IN_BLOCK) {
            self.start_block(note.step);
        }
        self.count += 1;
        let out = &mut self.open;
        let last = &mut self.last;
        let lead = i64::from(note.line) - i64::from(note.step);
        let new_clock = lead != last.lead || note.tick != last.tick;
        let flag = |is_set: bool, flag: u8| u8::from(is_set) * flag;
        out.push(
            note.kind as u8
                | flag(new_clock, NEW_CLOCK)
                | flag(note.subject.life.is_some(), HAS_LIFE)
                | flag(note.subject.hold.is_some(), HAS_HOLD)
                | flag(!note.place.is_empty(), HAS_PLACE)
                | flag(!note.body.is_empty(), HAS_BODY),
        );
        put_number(out, (note.step - std::mem::replace(&mut last.step, note.step)).into());
        let mut put = |last: &mut i64, now| put_difference(out, std::mem::replace(last, now), now);
        if new_clock {
            put(&mut last.lead, lead);
            put(&mut last.tick, note.tick);
        }
        if let Some(life) = note.subject.life {
            put(&mut last.life, life.index() as i64);
        }
        if let Some(hold) = note.subject.hold {
            put(&mut last.hold, hold.index() as i64);
        }
        out.extend_from_slice(note.place);
        if !note.body.is_empty() {
            put_number(out, note.body.len() as u64);
            out.extend_from_slice(note.body);
        }
    }

    fn start_block(&mut self, step: Step) {
        if self.count > 0 {
            self.bytes += self.open.len() + 40;
            self.full.push(self.open.as_slice().into());
            self.open.clear();
        }
        self.starts.push(step);
        self.last = Latest::default();
    }
}

fn unpack(mut block: &[u8]) -> impl Iterator<Item = Note<'_>> {
    let mut last = Latest::default();
    std::iter::from_fn(move || {
        let first = *block.split_off_first()?;
        let has = |flag| first & flag != 0;
        last.step += take_number(&mut block) as Step;
        let mut next = |last: &mut i64| {
            *last = take_difference(&mut block, *last);
            *last as usize
        };
        if has(NEW_CLOCK) {
            next(&mut last.lead);
            next(&mut last.tick);
        }
        let life = has(HAS_LIFE).then(|| LifeId::from_index(next(&mut last.life)));
        let hold = has(HAS_HOLD).then(|| HoldId::from_index(next(&mut last.hold)));
        let place = if has(HAS_PLACE) { skip_text(&mut block) } else { &[] };
        let length = if has(HAS_BODY) { take_number(&mut block) } else { 0 };
        Some(Note {
            kind: KINDS[usize::from(first) % KINDS.len()],
            step: last.step,
            line: (last.lead + i64::from(last.step)) as u32,
            tick: last.tick,
            subject: Subject { life, hold },
            place,
            body: take(&mut block, length as usize),
        })
    })
}
