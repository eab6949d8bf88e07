//! What a line did: as a note beside it, and as the sentence about a step.

use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_format::step::{CodeStep, StepKind};

use super::change::{Change, without_full_stop};
use super::edits::edits;
use super::mentions::RECEIVERS;
use super::spelling::{RESULT, brief, clipped};
use crate::recording::{Content, LineRun, Moment, ObjectId, Place, Recording, Step, WriteId};

const MOST_CHANGES: usize = 3;
const LONGEST_OUTPUT: usize = 40;
const LONGEST_ARGUMENTS: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub line: u32,
    pub changes: Vec<Message>,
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
        let changes = effects.flat_map(|moment| changes_at(recording, moment)).filter(Change::is_noted);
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
        (StepKind::End, Some(error)) => {
            let has_started = recording.execution().lines_by(step) > 0;
            let error = code(without_full_stop(error));
            message!(if has_started { "code-failed" } else { "code-never-started" }, error = error)
        }
        (StepKind::Limit, Some(limit @ ("lines" | "memory" | "time" | "stop"))) => {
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
    let (dialogue, printed) = event.as_ref().map(console).unwrap_or_default();
    let control = event.and_then(|event| control(recording, moment, &event));
    dialogue.into_iter().chain(tested).chain(edits(recording, moment)).chain(printed).chain(control)
}

/// The prompts and the answers, which come before whatever is done with those, and what is printed after the last.
fn console(event: &CodeStep<'_>) -> (Vec<Change>, Option<Change>) {
    let shown = |text: String| clipped(text.trim_end(), LONGEST_OUTPUT);
    let printed = |text| Some(shown(text)).filter(|text| !text.is_empty()).map(Change::Printed);
    let mut letters = event.out.unwrap_or_default().chars();
    let mut dialogue = Vec::new();
    let mut position = 0;
    for &[start, end] in &event.typed {
        dialogue.extend(printed(letters.by_ref().take(start.saturating_sub(position) as usize).collect()));
        let answer = letters.by_ref().take(end.saturating_sub(start) as usize).collect();
        dialogue.push(Change::Typed(shown(answer)));
        position = end;
    }
    (dialogue, printed(letters.collect()))
}

/// A call, a return or an exception.
fn control(recording: &Recording, moment: &Moment, event: &CodeStep<'_>) -> Option<Change> {
    let execution = recording.execution();
    let memory = execution.memory();
    let call = &execution.activations[moment.activation?];
    let function = memory.text(memory.objects[call.frame].kind).to_owned();
    let is_body = matches!(recording.event(call.began), Event::Step(first) if first.is_body);
    let with_arguments = || format!("{function}({})", arguments(recording, moment, call.frame));
    match event.kind {
        StepKind::Call if memory.objects[call.frame].step < moment.step => Some(Change::Resumed(function)),
        StepKind::Call if is_body => Some(Change::Began(function)),
        StepKind::Call if memory.generator_of(call.frame).is_some() => Some(Change::Began(with_arguments())),
        StepKind::Call if call.caller.is_some() => Some(Change::Called(with_arguments())),
        StepKind::Return | StepKind::Yield if !is_body => {
            let result = memory.find(call.frame, RESULT, moment.step);
            let result = result.filter(|&write| memory.step_of(write) == moment.step);
            let value = result.map(|write| brief(recording, write, moment.step));
            Some(Change::Returned { function, value, will_go_on: event.kind == StepKind::Yield })
        }
        StepKind::Throw => Some(Change::Thrown(event.text.unwrap_or("?").to_owned())),
        _ => None,
    }
}

fn arguments(recording: &Recording, moment: &Moment, frame: ObjectId) -> String {
    let memory = recording.execution().memory();
    let is_given = |&write: &WriteId| {
        let has_value = memory.writes[write].content != Content::Gone;
        memory.owner(write) == frame && has_value && !RECEIVERS.contains(&memory.name(write))
    };
    let told = |write| format!("{}={}", memory.name(write), brief(recording, write, moment.step));
    let arguments: Vec<_> = moment.written().filter(is_given).map(told).collect();
    clipped(&arguments.join(", "), LONGEST_ARGUMENTS)
}
