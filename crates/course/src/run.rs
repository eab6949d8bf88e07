//! Running a lesson's scenarios.

use tickscope_engine::recording::Recording;
use tickscope_format::{Error, limits};
use tickscope_systems::scenario::{Run, Runner, Scenario};

/// Runs a scenario at once, within the limit that keeps a lesson quick.
pub fn run(text: &str) -> Result<Run, Error> {
    finish(Runner::new(Scenario::parse(text)?))
}

pub(crate) fn finish(mut runner: Runner) -> Result<Run, Error> {
    limits::LESSON_EVENTS.check(runner.events_to_come(), 0)?;
    let ended = runner.advance(limits::LESSON_EVENTS.most as u32)?;
    limits::LESSON_EVENTS.check(runner.events() as u64, 0)?;
    if ended { Ok(runner.finish()) } else { Err(limits::LESSON_EVENTS.error(0)) }
}

/// No error finding, no failed expectation and no unexpected refusal.
pub(crate) fn is_sound(recording: &Recording) -> bool {
    recording.script().failures.is_empty()
        && !recording.findings().all.iter().any(|finding| finding.kind.is_error())
}
