//! Which frames and objects are drawn at a cursor, and their rows. `layout` gives them their places.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use tickscope_format::event::Event;
use tickscope_format::step::{Shape, StepKind};

use super::cards::{Card, CardKind, Diagram, Row, RowKind};
use super::layout::lay_out;
use super::spelling::{brief, clipped, life, short_title, title};
use crate::recording::{Content, Memory, Moment, ObjectId, Origin, Recording, Step, WriteId};

/// Of a collection, until more are asked for.
const FIRST_ROWS: usize = 8;
const MORE_ROWS: usize = 40;
const MOST_CHANGED_ROWS: usize = 4;
const MOST_OBJECTS: usize = 40;
const OUTER_FRAMES: usize = 2;
const INNER_FRAMES: usize = 8;
const DEEPEST_STRUCT: usize = 4;
const LONGEST_NAME: usize = 16;
const LONGEST_VALUE: usize = 20;

struct Drawing<'a> {
    recording: &'a Recording,
    memory: &'a Memory,
    cursor: Step,
    /// Writes after this have just been made.
    since: Step,
    /// The objects that those writes are in.
    changed: BTreeSet<ObjectId>,
    unfolded: &'a BTreeMap<ObjectId, usize>,
    followed: Option<WriteId>,
}

impl Diagram {
    /// `unfolded` says how often more of each object's rows were asked for, and `room` how wide the panel is.
    pub fn at(
        recording: &Recording,
        cursor: Step,
        unfolded: &BTreeMap<ObjectId, usize>,
        followed: Option<WriteId>,
        room: f64,
    ) -> Self {
        let execution = recording.execution();
        if execution.is_empty() {
            return lay_out(calls(recording, cursor), 0, room);
        }
        let since = execution.stop_before(cursor).unwrap_or(0);
        let written = execution.latest_moments(cursor).iter().flat_map(Moment::written);
        let changed = written.map(|write| execution.memory().owner(write)).collect();
        let drawing =
            Drawing { recording, memory: execution.memory(), cursor, since, changed, unfolded, followed };
        let mut cards = drawing.roots();
        let undrawn = drawing.add_objects(&mut cards);
        lay_out(cards, undrawn, room)
    }
}

impl Drawing<'_> {
    fn roots(&self) -> Vec<Card> {
        let calls: Vec<_> = self.recording.execution().stack(self.cursor).collect();
        let skipped = INNER_FRAMES..calls.len().saturating_sub(OUTER_FRAMES);
        let statics = self.memory.statics.iter().map(|&object| self.card(object, CardKind::Statics));
        let mut cards: Vec<_> = statics.filter(|card| !card.rows.is_empty()).collect();
        for (index, call) in calls.iter().enumerate().rev() {
            if skipped.contains(&index) {
                let kind = CardKind::Skipped(skipped.len());
                cards.extend((index == skipped.start).then(|| Card { kind, ..Card::default() }));
                continue;
            }
            let step =
                index.checked_sub(1).map_or(Some(self.innermost_line()), |inner| calls[inner].called_at);
            let place = step.and_then(|step| self.recording.place(step));
            cards.push(Card {
                title: clipped(self.memory.text(self.memory.objects[call.frame].kind), 2 * LONGEST_NAME),
                detail: place.map(|place| format!(":{}", place.line)).unwrap_or_default(),
                ..self.card(call.frame, if index == 0 { CardKind::InnermostFrame } else { CardKind::Frame })
            });
        }
        cards
    }

    /// An error that ends the program has the place where it was raised, which may be in a call that is over.
    fn innermost_line(&self) -> Step {
        let execution = self.recording.execution();
        let end = execution.moments_by(self.cursor).last().filter(|moment| moment.kind == StepKind::End);
        end.map_or(self.cursor, |moment| execution.line_of(moment))
    }

    /// The nearest first, and those of the innermost frame before the others. Gives the number that had no room.
    fn add_objects(&self, cards: &mut Vec<Card>) -> usize {
        let most = cards.len() + MOST_OBJECTS + MORE_ROWS * self.unfolded.values().sum::<usize>();
        let wanted = self.followed.and_then(|write| self.memory.target(write));
        let mut seen: Vec<_> = cards.iter().filter_map(|card| card.object).collect();
        let mut waiting: VecDeque<_> = (0..cards.len()).rev().collect();
        let mut undrawn = 0;
        while let Some(index) = waiting.pop_front() {
            let depth = cards[index].depth + 1;
            for object in cards[index].targets().map(|(_, object)| object).collect::<Vec<_>>() {
                if seen.contains(&object) {
                    continue;
                }
                seen.push(object);
                let is_wanted =
                    wanted == Some(object) || (self.changed.contains(&object) && cards.len() < 2 * most);
                if cards.len() < most || is_wanted {
                    waiting.push_back(cards.len());
                    cards.push(Card { depth, ..self.card(object, CardKind::Object) });
                } else {
                    undrawn += 1;
                }
            }
        }
        undrawn
    }

    fn card(&self, object: ObjectId, kind: CardKind) -> Card {
        let life = life(self.recording, object, self.cursor);
        let title = clipped(&title(self.recording, object, self.cursor), 2 * LONGEST_NAME);
        let own_type = self.memory.text(self.memory.objects[object].kind);
        let mut rows = Vec::new();
        self.add_rows(object, 0, &mut rows);
        Card {
            object: Some(object),
            kind,
            detail: if life.is_some() && !title.contains(own_type) {
                clipped(own_type, LONGEST_NAME)
            } else {
                String::new()
            },
            title,
            life,
            has_ended: life.is_some_and(|life| self.recording.has_ended(life, self.cursor)),
            rows,
            ..Card::default()
        }
    }

    fn add_rows(&self, object: ObjectId, depth: usize, rows: &mut Vec<Row>) {
        let shape = self.memory.objects[object].shape;
        let times = self.unfolded.get(&object).copied().unwrap_or(0);
        let is_folded = |&write: &WriteId| {
            times == 0 && matches!(self.memory.writes[write].content, Content::Definition(_))
        };
        let (definitions, writes): (Vec<_>, Vec<_>) =
            self.memory.contents(object, self.cursor).into_iter().partition(is_folded);
        let is_collection = matches!(shape, Shape::List | Shape::Tuple | Shape::Map | Shape::Set);
        let first = if is_collection { FIRST_ROWS } else { MORE_ROWS } + MORE_ROWS * times;
        let is_of_note = |write: WriteId| {
            let leads_to_change =
                self.memory.target(write).is_some_and(|target| self.changed.contains(&target));
            self.is_changed(write) || leads_to_change || self.followed == Some(write)
        };
        let later =
            writes.iter().copied().skip(first).filter(|&write| is_of_note(write)).take(MOST_CHANGED_ROWS);
        let shown: Vec<_> = writes.iter().copied().take(first).chain(later).collect();
        shown.iter().for_each(|&write| self.add_row(write, shape, depth, rows));
        let fold = |kind| Row { kind, depth, owner: Some(object), ..Row::default() };
        rows.extend((shown.len() < writes.len()).then(|| fold(RowKind::Folded(writes.len() - shown.len()))));
        rows.extend((!definitions.is_empty()).then(|| fold(RowKind::Definitions(definitions.len()))));
    }

    fn add_row(&self, write: WriteId, shape: Shape, depth: usize, rows: &mut Vec<Row>) {
        let name = if shape == Shape::Set { "" } else { self.memory.name(write) };
        let target = self.memory.target(write);
        let inner = target
            .filter(|&object| self.memory.objects[object].shape == Shape::Struct && depth < DEEPEST_STRUCT);
        let (kind, text) = match target {
            Some(object) if inner.is_some() => (RowKind::Struct, title(self.recording, object, self.cursor)),
            Some(object) => (RowKind::Reference(object), short_title(self.recording, object, self.cursor)),
            None if self.memory.name(write) == "…" => (RowKind::Unrecorded, self.text(write)),
            None => (RowKind::Value, self.text(write)),
        };
        let is_changed = self.is_changed(write);
        let earlier = self.memory.latest(self.memory.writes[write].cell, self.since).filter(|_| is_changed);
        let before =
            earlier.filter(|&old| self.memory.target(old).or(target).is_none()).map(|old| self.text(old));
        let before = before.filter(|old| *old != text && old.len() + text.len() < LONGEST_VALUE);
        rows.push(Row { kind, write: Some(write), before, is_changed, depth, ..Row::named(name, &text) });
        inner.into_iter().for_each(|object| self.add_rows(object, depth + 1, rows));
    }

    fn text(&self, write: WriteId) -> String {
        match self.memory.writes[write].content {
            Content::Text(text) => self.memory.text(text).to_owned(),
            _ => brief(self.recording, write, self.cursor),
        }
    }

    fn is_changed(&self, write: WriteId) -> bool {
        let own = &self.memory.writes[write];
        own.step > self.since && !matches!(own.origin, Origin::Moved(_)) && !self.memory.is_restated(write)
    }
}

impl Row {
    fn named(name: &str, text: &str) -> Self {
        let row =
            Self { name: clipped(name, LONGEST_NAME), text: clipped(text, LONGEST_VALUE), ..Self::default() };
        Self { whole: (row.name != name || row.text != text).then(|| format!("{name} = {text}")), ..row }
    }
}

/// A recording with no lines has only its calls, and the arguments that it gives them.
fn calls(recording: &Recording, cursor: Step) -> Vec<Card> {
    let events = recording.stack(cursor).map(|frame| recording.event(recording.frames()[frame].call));
    let arguments = events.map(|event| if let Event::Call { args, .. } = event { args } else { Vec::new() });
    let mut arguments = arguments.filter(|_| recording.context(cursor).stack.is_none());
    let card = |(index, caller): (usize, crate::recording::Caller<'_>)| {
        let values = arguments.next().unwrap_or_default();
        Card {
            kind: if index == 0 { CardKind::InnermostFrame } else { CardKind::Frame },
            title: clipped(caller.function, 3 * LONGEST_NAME),
            rows: values
                .iter()
                .take(MORE_ROWS)
                .map(|value| Row::named(value.name.unwrap_or_default(), value.text))
                .collect(),
            ..Card::default()
        }
    };
    let mut cards: Vec<_> = recording.callers(cursor).take(INNER_FRAMES).enumerate().map(card).collect();
    cards.reverse();
    cards
}
