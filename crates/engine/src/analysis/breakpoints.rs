//! Running to an event, and finding a life.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use super::describe::short_name;
use crate::recording::{LifeId, Place, Recording, RowId, SlotId, Step};
use crate::slices::{Meter, at_once};

#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// Events made on these lines. `file` is as recorded, or the last parts of that path.
    Source {
        file: String,
        lines: RangeInclusive<u32>,
    },
    /// A call, by full or short name.
    Function(String),
    /// A write that changes a field, of one life or of any.
    Field {
        life: Option<LifeId>,
        name: String,
    },
    /// Any event of the life, or of a reference to it.
    Life(LifeId),
    Slot(SlotId),
    Finding,
}

/// The nearest step after `cursor`, or before it, at which any of the breakpoints is hit.
pub fn next_stop(
    recording: &Recording,
    breakpoints: &[Breakpoint],
    cursor: Step,
    forward: bool,
) -> Option<Step> {
    at_once(next_stop_in_slices(recording, breakpoints, cursor, forward, &Meter::default()))
}

pub async fn next_stop_in_slices(
    recording: &Recording,
    breakpoints: &[Breakpoint],
    cursor: Step,
    forward: bool,
    meter: &Meter,
) -> Option<Step> {
    let tests: Vec<_> = breakpoints.iter().map(|breakpoint| breakpoint.test(recording)).collect();
    let room = if forward { recording.last_step().saturating_sub(cursor) } else { cursor };
    for distance in 1..=room {
        let step = if forward { cursor + distance } else { cursor - distance };
        if tests.iter().any(|test| test(step)) {
            return Some(step);
        }
        meter.item_of(distance as usize, room as usize).await;
    }
    None
}

/// Stops to offer: the next finding, then each field, function and source line whose name has `filter` in it.
pub fn suggestions(recording: &Recording, filter: &str, most: usize) -> Vec<Breakpoint> {
    let filter = filter.trim().to_lowercase();
    let fits = |name: &str| name.to_lowercase().contains(&filter);
    let fields = BTreeSet::from_iter(
        recording.spaces().ids().flat_map(|space| recording.field_names(space, Step::MAX)),
    );
    let fields = fields
        .into_iter()
        .filter(|name| fits(name))
        .map(|name| Breakpoint::Field { life: None, name: name.to_owned() });
    let functions =
        recording.functions().filter(|name| fits(name)).map(|name| Breakpoint::Function(name.to_owned()));
    // Where there are functions to choose from, lines would bury them unless they are asked for.
    let wants_lines = !filter.is_empty() || recording.frames().is_empty();
    let places = recording.places().filter(|place| wants_lines && fits(&place.short()));
    let lines = places
        .map(|place| Breakpoint::Source { file: place.file.to_owned(), lines: place.line..=place.line });
    fits("finding")
        .then_some(Breakpoint::Finding)
        .into_iter()
        .chain(fields)
        .chain(functions)
        .chain(lines)
        .take(most)
        .collect()
}

impl Breakpoint {
    pub fn title(&self, recording: &Recording) -> Message {
        match self {
            Self::Source { file, lines } => {
                message!("stop-line", place = code(Place { file, line: *lines.start() }.short()))
            }
            Self::Function(name) => message!("stop-function", function = code(name)),
            Self::Field { life: None, name } => message!("stop-field", field = code(name)),
            Self::Field { life: Some(life), name } => {
                message!("stop-field-of", field = code(name), life = recording.life_name(*life))
            }
            Self::Life(life) => message!("stop-life", life = recording.life_name(*life)),
            Self::Slot(slot) => message!("stop-slot", slot = recording.slot_label(*slot)),
            Self::Finding => message!("stop-finding"),
        }
    }

    /// The same breakpoint in a new run of the scenario, if that has what it names.
    pub fn carried_over(&self, to: &Recording) -> Option<Self> {
        Some(match self {
            Self::Life(life) => Self::Life(to.lives().id(life.index())?),
            Self::Slot(slot) => Self::Slot(to.slots().id(slot.index())?),
            Self::Field { life: Some(life), name } => {
                Self::Field { life: Some(to.lives().id(life.index())?), name: name.clone() }
            }
            _ => self.clone(),
        })
    }

    /// Each test looks at an event's fixed-size row first, and decodes the event only if that passes.
    fn test<'a>(&'a self, recording: &'a Recording) -> Box<dyn Fn(Step) -> bool + 'a> {
        let lives = move |step| {
            let about = recording.about(step);
            [about.life, about.hold.and_then(|hold| recording.holds()[hold].life)].into_iter().flatten()
        };
        match self {
            Self::Source { file, lines } => Box::new(
                recording
                    .place_test(move |place| lines.contains(&place.line) && path_ends_with(place.file, file)),
            ),
            Self::Function(name) => Box::new(move |step| {
                let entered =
                    recording.about(step).frame.filter(|&frame| recording.frames()[frame].call == step);
                entered
                    .map(|frame| recording.function(frame))
                    .is_some_and(|function| function == name || short_name(function) == name)
            }),
            Self::Field { life, name } => Box::new(move |step| {
                let reached =
                    recording.about(step).life.filter(|&reached| life.is_none_or(|life| life == reached));
                reached.is_some_and(|reached| changes(recording, reached, name, step))
            }),
            Self::Life(life) => Box::new(move |step| {
                step == recording.lives()[*life].ended || lives(step).any(|other| other == *life)
            }),
            Self::Slot(slot) => Box::new(move |step| {
                let ends_here = || {
                    step.checked_sub(1)
                        .and_then(|before| recording.occupant(*slot, before))
                        .is_some_and(|life| recording.has_ended(life, step))
                };
                lives(step).any(|life| recording.lives()[life].slot == *slot) || ends_here()
            }),
            Self::Finding => Box::new(move |step| !recording.findings().at(step).is_empty()),
        }
    }
}

fn changes(recording: &Recording, life: LifeId, field: &str, step: Step) -> bool {
    let Some(value) = recording.written(step, field) else { return false };
    let before = step.checked_sub(1).and_then(|before| recording.field(life, field, before));
    before != Some(value) && !matches!(recording.event(step), Event::Despawn(_))
}

/// Whether `tail` is the last whole parts of `path`, with either kind of slash.
pub fn path_ends_with(path: &str, tail: &str) -> bool {
    let mut parts = path.rsplit(['/', '\\']);
    tail.rsplit(['/', '\\']).all(|part| parts.next() == Some(part))
}
