//! Running to an event.

use std::collections::BTreeSet;

use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use super::describe::short_name;
use super::executions::Executions;
use crate::recording::{LifeId, Place, Recording, RowId, SlotId, Step};
use crate::slices::{Meter, at_once};
use crate::view::source::{path_ends_with, recorded_lines};

#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// Each execution of a line. `file` is as recorded, or the last parts of that path.
    Source {
        file: String,
        line: u32,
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

/// The stops that fit what a person typed.
pub struct Suggestions {
    pub stops: Vec<Breakpoint>,
    /// That nothing fits, or that more does than is listed.
    pub remark: Option<Message>,
}

/// Stops to offer: the next finding, then each field, function and source line whose name has `typed` in it.
pub fn suggestions(recording: &Recording, typed: &str, most: usize) -> Suggestions {
    let typed = typed.trim();
    let mut stops = named_stops(recording, &typed.to_lowercase());
    // Where there are functions to choose from, lines would bury them unless they are asked for.
    if !typed.is_empty() || recording.frames().is_empty() {
        stops.extend(line_stops(recording, typed));
    }
    if stops.is_empty() {
        return instead_of(recording, typed);
    }
    let remark = (stops.len() > most).then(|| message!("stop-more", count = stops.len() - most));
    stops.truncate(most);
    Suggestions { stops, remark }
}

fn named_stops(recording: &Recording, filter: &str) -> Vec<Breakpoint> {
    let fits = |name: &&str| name.to_lowercase().contains(filter);
    let fields = recording.spaces().ids().flat_map(|space| recording.field_names(space, Step::MAX));
    let fields = BTreeSet::from_iter(fields.filter(fits));
    let mut stops = Vec::from_iter(fits(&"finding").then_some(Breakpoint::Finding));
    stops.extend(fields.into_iter().map(|name| Breakpoint::Field { life: None, name: name.to_owned() }));
    stops.extend(recording.functions().filter(fits).map(|name| Breakpoint::Function(name.to_owned())));
    stops
}

/// A place may be typed in part, or pasted with its folders and a column.
fn line_stops(recording: &Recording, typed: &str) -> impl Iterator<Item = Breakpoint> {
    let filter = typed.to_lowercase();
    let pasted = Place::parse(typed);
    let fits = |place: &Place<'_>| {
        place.short().to_lowercase().contains(&filter)
            || is_same_file(place.file, pasted.file) && [0, place.line].contains(&pasted.line)
    };
    let places = BTreeSet::from_iter(recording.places().filter(fits).map(|place| (place.file, place.line)));
    places.into_iter().map(|(file, line)| Breakpoint::Source { file: file.to_owned(), line })
}

/// For a line that made no event, the nearest lines of its file that did.
fn instead_of(recording: &Recording, typed: &str) -> Suggestions {
    let wanted = Place::parse(typed);
    let Some(Place { file, .. }) = recording.places().find(|place| is_same_file(place.file, wanted.file))
    else {
        return Suggestions {
            stops: Vec::new(),
            remark: Some(message!("stop-no-match", typed = code(typed))),
        };
    };
    let lines = recorded_lines(recording, file);
    let nearest =
        [lines.iter().rfind(|&&line| line < wanted.line), lines.iter().find(|&&line| line > wanted.line)];
    let stops = nearest.into_iter().flatten().map(|&line| Breakpoint::Source { file: file.to_owned(), line });
    Suggestions {
        stops: stops.collect(),
        remark: Some(message!("stop-no-event", place = code(wanted.short()))),
    }
}

fn is_same_file(recorded: &str, typed: &str) -> bool {
    let recorded = recorded.to_lowercase();
    let typed = typed.to_lowercase();
    path_ends_with(&recorded, &typed) || path_ends_with(&typed, &recorded)
}

impl Breakpoint {
    pub fn title(&self, recording: &Recording) -> Message {
        match self {
            Self::Source { file, line } => {
                message!("stop-line", place = code(Place { file, line: *line }.short()))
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
            Self::Source { file, line } => {
                let is_there = recording
                    .place_test(move |place| place.line == *line && path_ends_with(place.file, file));
                let executions = Executions::of(recording);
                Box::new(move |step| is_there(step) && executions.begins_at(step))
            }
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

impl Breakpoint {
    /// After the file was edited: on the nearest line that has the same text, or if that was changed, where it was.
    pub fn on_same_statement(&self, old: &Recording, new: &Recording) -> Option<Self> {
        let Self::Source { file, line } = self else { return None };
        let statement =
            old.program().source(file).and_then(|text| text.lines().nth((*line as usize).checked_sub(1)?));
        let lines = new.program().source(file).into_iter().flat_map(|text| text.lines().zip(1u32..));
        let same =
            lines.filter(|(text, _)| Some(text.trim()) == statement.map(str::trim)).map(|(_, number)| number);
        Some(Self::Source {
            file: file.clone(),
            line: same.min_by_key(|number| number.abs_diff(*line)).unwrap_or(*line),
        })
    }
}
