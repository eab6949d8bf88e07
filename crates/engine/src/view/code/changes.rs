//! What a line did: as a note beside it, and as the sentence about a step.

use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_format::step::{CodeStep, Shape, StepKind};

use super::spelling::{RESULT, brief, clipped, path_now};
use crate::recording::{Content, LineRun, Moment, Origin, Place, Recording, Step, WriteId};

const MOST_CHANGES: usize = 3;
const LONGEST_OUTPUT: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub line: u32,
    pub changes: Vec<Message>,
}

enum Change {
    Set { path: String, value: String, before: Option<String> },
    Removed(String),
    Shortened(String),
    Defined(String),
    Called(String),
    Resumed(String),
    Returned { function: String, value: Option<String>, will_go_on: bool },
    Printed(String),
    Tested(bool),
    Thrown(String),
}

/// For each line of `file`, what it did when it last ran. That of an earlier call is dropped when a new one begins.
pub fn notes(recording: &Recording, file: &str, lines: impl Fn(u32) -> bool, cursor: Step) -> Vec<Note> {
    let execution = recording.execution();
    let function = |frame| execution.memory.objects[frame].kind;
    let is_outdated = |run: &LineRun| {
        let frame = execution.activations[run.activation].frame;
        let running = execution.stack(cursor).find(|call| function(call.frame) == function(frame));
        running.is_some_and(|call| call.frame != frame)
    };
    let note = |runs: &Vec<usize>| {
        let place = recording
            .place(execution.lines[runs[0]].step)
            .filter(|own| own.file == file && lines(own.line))?;
        let reached = runs.partition_point(|&run| execution.lines[run].step <= cursor);
        let run = outermost(recording, &execution.lines[*runs[..reached].last()?], cursor);
        let effects = run
            .effects
            .iter()
            .map(|&effect| &execution.moments[effect])
            .filter(|moment| moment.step <= cursor);
        let is_own = |change: &Change| {
            !matches!(
                change,
                Change::Defined(_)
                    | Change::Called(_)
                    | Change::Resumed(_)
                    | Change::Returned { value: None, .. }
            )
        };
        let changes = effects.flat_map(|moment| changes_at(recording, moment)).filter(is_own);
        let changes: Vec<_> = changes.take(MOST_CHANGES).map(Change::note).collect();
        (!changes.is_empty() && !is_outdated(run)).then_some(Note { line: place.line, changes })
    };
    execution.runs.values().filter_map(note).collect()
}

/// A comprehension or a lambda runs within a line, and once it has ended, the note is that line's own.
fn outermost<'a>(recording: &'a Recording, run: &'a LineRun, cursor: Step) -> &'a LineRun {
    let execution = recording.execution();
    let outer = |inner: &&'a LineRun| {
        let call = &execution.activations[inner.activation];
        let line = call
            .called_at
            .filter(|&line| call.ended < cursor && recording.at(line) == recording.at(inner.step))?;
        Some(&execution.lines[execution.lines_by(line) - 1])
    };
    std::iter::successors(Some(run), outer).last().unwrap_or(run)
}

/// The line whose changes are the latest.
pub fn just_ran(recording: &Recording, cursor: Step) -> Option<Place<'_>> {
    let execution = recording.execution();
    let line = execution.moments_by(cursor).iter().rev().take(2).find_map(|moment| moment.cause)?;
    recording.place(execution.lines[line].step)
}

/// What has happened since the stop before `cursor`.
pub fn narration(recording: &Recording, cursor: Step) -> Message {
    let moments = recording.execution().latest_moments(cursor);
    let mut said: Vec<_> =
        moments.iter().flat_map(|moment| changes_at(recording, moment)).take(1000).collect();
    let more = said.len().saturating_sub(MOST_CHANGES);
    said.truncate(MOST_CHANGES);
    let rest = (more > 0).then(|| message!("code-more-changes", count = more));
    let sentences = said.into_iter().map(Change::sentence).chain(rest).chain(conclusion(recording, cursor));
    let joined = sentences.reduce(|first, second| message!("code-then", first = first, second = second));
    joined.unwrap_or_else(|| {
        let line = i64::from(recording.place(cursor).map_or(0, |place| place.line));
        message!("code-next", line = line)
    })
}

fn conclusion(recording: &Recording, step: Step) -> Option<Message> {
    let Event::Step(event) = recording.event(step) else { return None };
    Some(match (event.kind, event.text) {
        (StepKind::End, None) => message!("code-ended"),
        (StepKind::End, Some(error)) => message!("code-failed", error = code(error)),
        (StepKind::Limit, Some(limit @ ("lines" | "memory" | "time"))) => {
            message!(format!("code-limit-{limit}"))
        }
        (StepKind::Limit, _) => message!("code-limit-size"),
        (StepKind::Input, _) => message!("code-needs-input"),
        _ => return None,
    })
}

fn changes_at<'a>(recording: &'a Recording, moment: &'a Moment) -> impl Iterator<Item = Change> + 'a {
    let event = if let Event::Step(event) = recording.event(moment.step) { Some(event) } else { None };
    let tested = event.as_ref().and_then(|event| event.test).map(Change::Tested);
    let printed =
        event.as_ref().and_then(|event| event.out).map(|text| clipped(text.trim_end(), LONGEST_OUTPUT));
    let control = event.and_then(|event| control(recording, moment, &event));
    let writes = moment.written().filter_map(move |write| written(recording, moment, write));
    tested
        .into_iter()
        .chain(writes)
        .chain(printed.filter(|text| !text.is_empty()).map(Change::Printed))
        .chain(control)
}

/// A call, a return or an exception.
fn control(recording: &Recording, moment: &Moment, event: &CodeStep<'_>) -> Option<Change> {
    let execution = recording.execution();
    let memory = execution.memory();
    let call = &execution.activations[moment.activation?];
    let function = memory.text(memory.objects[call.frame].kind).to_owned();
    let own = moment.written().filter(|&write| memory.owner(write) == call.frame);
    let mut values = own.filter(|&write| memory.writes[write].content != Content::Gone);
    let value = |write| brief(recording, write, moment.step);
    match event.kind {
        StepKind::Call if memory.objects[call.frame].step < moment.step => Some(Change::Resumed(function)),
        StepKind::Call if call.caller.is_some() => {
            let given = values.filter(|&write| !matches!(memory.name(write), "self" | "this"));
            let arguments: Vec<_> =
                given.map(|write| format!("{}={}", memory.name(write), value(write))).collect();
            Some(Change::Called(format!("{function}({})", clipped(&arguments.join(", "), 80))))
        }
        StepKind::Return | StepKind::Yield => {
            let value = values.find(|&write| memory.name(write) == RESULT).map(value);
            Some(Change::Returned { function, value, will_go_on: event.kind == StepKind::Yield })
        }
        StepKind::Throw => Some(Change::Thrown(event.text.unwrap_or("?").to_owned())),
        _ => None,
    }
}

/// None for what is told as a part of something else: an argument, a result, or a cell of a new object.
fn written(recording: &Recording, moment: &Moment, write: WriteId) -> Option<Change> {
    let memory = recording.execution().memory();
    let own = &memory.writes[write];
    let owner = &memory.objects[memory.owner(write)];
    let is_in_frame = owner.shape == Shape::Frame;
    let is_part = owner.step == moment.step && !matches!(owner.shape, Shape::Frame | Shape::Statics);
    let is_told =
        matches!(memory.name(write), RESULT | "…") || (is_in_frame && moment.kind == StepKind::Call);
    if is_part || is_told || matches!(own.origin, Origin::Moved(_)) {
        return None;
    }
    let path = || path_now(recording, write, moment.step);
    match own.content {
        Content::Definition(_) => Some(Change::Defined(path())),
        Content::Gone if is_in_frame => None,
        Content::Gone => Some(removal(owner.shape, path())),
        _ => {
            let value = brief(recording, write, moment.step);
            let earlier = moment.step.checked_sub(1).and_then(|step| memory.latest(own.cell, step));
            let before = earlier
                .filter(|&old| memory.target(old).is_none())
                .map(|old| brief(recording, old, moment.step));
            Some(Change::Set { path: path(), before: before.filter(|old| *old != value), value })
        }
    }
}

/// A list loses its last cell whichever element is taken, so only the list is named.
fn removal(shape: Shape, path: String) -> Change {
    match path.rfind(['[', '{']).filter(|_| matches!(shape, Shape::List | Shape::Set)) {
        Some(start) => Change::Shortened(path[..start].to_owned()),
        None => Change::Removed(path),
    }
}

impl Change {
    fn note(self) -> Message {
        self.worded("note")
    }

    fn sentence(self) -> Message {
        self.worded("code")
    }

    fn worded(self, form: &str) -> Message {
        let id = |name: &str| format!("{form}-{name}");
        match self {
            Self::Set { path, value, before: None } => {
                message!(id("set"), path = code(path), value = code(value))
            }
            Self::Set { path, value, before: Some(before) } => {
                message!(id("changed"), path = code(path), before = code(before), value = code(value))
            }
            Self::Removed(path) => message!(id("removed"), path = code(path)),
            Self::Shortened(path) => message!(id("shortened"), path = code(path)),
            Self::Defined(name) => message!("code-defined", name = code(name)),
            Self::Resumed(function) => message!("code-resumed", function = code(function)),
            Self::Called(call) => message!("code-called", call = code(call)),
            Self::Returned { function, value: None, will_go_on } => {
                message!(if will_go_on { "code-paused" } else { "code-left" }, function = code(function))
            }
            Self::Returned { function, value: Some(value), will_go_on } => {
                let name = if will_go_on { "yielded" } else { "returned" };
                message!(id(name), function = code(function), value = code(value))
            }
            Self::Printed(text) => message!(id("printed"), text = code(text)),
            Self::Tested(truth) => message!(id(if truth { "true" } else { "false" })),
            Self::Thrown(error) => message!(id("thrown"), error = code(error)),
        }
    }
}
