//! How the scenario's lines stand at a cursor.

use tickscope_format::event::Event;

use crate::recording::{Recording, Step, up_to};

/// The result of an `expect`, or of a command that was refused.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Passed,
    /// With what was found instead, or the reason for the refusal.
    Failed(String),
}

pub fn running_line(recording: &Recording, cursor: Step) -> Option<u32> {
    match recording.event(*up_to(&recording.script().starts, cursor).last()?) {
        Event::Command { line, .. } | Event::Expect { line, .. } => Some(line),
        _ => None,
    }
}

/// A line that has run many times counts as failed from its first failure on.
pub fn mark(recording: &Recording, line: u32, cursor: Step) -> Option<Mark> {
    let runs = recording.script().runs_of(line)?;
    let step = runs
        .first_failure
        .filter(|&step| step <= cursor)
        .or_else(|| up_to(&runs.starts, cursor).last().copied())?;
    match recording.event(step) {
        Event::Expect { .. } if recording.hides_verdicts() => None,
        Event::Expect { ok: true, .. } => Some(Mark::Passed),
        Event::Expect { actual: found, .. } | Event::Refused { reason: found, .. } => {
            Some(Mark::Failed(found.to_owned()))
        }
        _ => None,
    }
}
