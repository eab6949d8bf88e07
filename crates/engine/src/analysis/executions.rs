//! Tells one execution of a source line from the next. A line may make several events each time it runs.

use std::cell::Cell;
use std::mem::discriminant;

use tickscope_format::event::Event;
use tickscope_format::step::{CodeStep, StepKind};

use crate::recording::{Recording, Step};

pub struct Executions<'a> {
    recording: &'a Recording,
    /// The first and last known steps of the latest stay on one line, so that a long one is walked only once.
    stay: Cell<(Step, Step)>,
}

impl<'a> Executions<'a> {
    pub fn of(recording: &'a Recording) -> Self {
        Self { recording, stay: Cell::new((0, 0)) }
    }

    /// Whether the event at `step` is the first of an execution of its line: the program came to it from
    /// another line, or a loop came round and the line does again what it began with.
    pub fn begins_at(&self, step: Step) -> bool {
        let recording = self.recording;
        let event = recording.event(step);
        if recording.execution().has_every_line() {
            return matches!(event, Event::Step(CodeStep { kind: StepKind::Line, .. }));
        }
        if matches!(event, Event::Return { .. }) {
            return self.before_in_call(step).is_none_or(|before| recording.at(before) != recording.at(step));
        }
        let first = self.arrival(step);
        first == step || repeats(&recording.event(first), &event)
    }

    /// The step at which the program came to the line of `step`.
    fn arrival(&self, step: Step) -> Step {
        let (known_first, known_last) = self.stay.get();
        let mut first = step;
        while !(known_first..=known_last).contains(&first) && self.stays_at(first) {
            first -= 1;
        }
        if (known_first..=known_last).contains(&first) {
            first = known_first;
        }
        self.stay.set((first, step));
        first
    }

    fn stays_at(&self, step: Step) -> bool {
        let recording = self.recording;
        step > 0
            && recording.at(step - 1) == recording.at(step)
            && !matches!(recording.event(step), Event::Tick(_))
            && !matches!(recording.event(step - 1), Event::Return { .. })
    }

    /// The event before this one in the same call, passing over the calls that it made.
    fn before_in_call(&self, step: Step) -> Option<Step> {
        let recording = self.recording;
        let mut before = step.checked_sub(1)?;
        while let Some(inner) = recording.about(before).frame.map(|frame| &recording.frames()[frame])
            && inner.end == before
        {
            before = inner.call.checked_sub(1)?;
        }
        Some(before)
    }
}

/// One execution may write many paths, release many entries, reach into many spaces and check many rules.
fn repeats(first: &Event<'_>, event: &Event<'_>) -> bool {
    match (first, event) {
        (Event::State(first), Event::State(state)) => first.path == state.path,
        (Event::Release(first), Event::Release(release)) => first == release,
        (Event::Spawn(first), Event::Spawn(spawn)) => first.space == spawn.space,
        (Event::Use(first), Event::Use(used)) => first.space == used.space,
        (Event::Check(first), Event::Check(check)) => first.name == check.name,
        (Event::Declare(_), _) => false,
        _ => discriminant(first) == discriminant(event),
    }
}
