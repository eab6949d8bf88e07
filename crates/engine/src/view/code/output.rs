//! What the program has printed, and how it ended.

use tickscope_format::event::Event;
use tickscope_format::step::StepKind;

use crate::recording::{Moment, Recording, Step, up_to};

const MOST_BYTES: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Finished,
    /// With the text of the error.
    Failed(String),
    /// With the name of the limit.
    Stopped(String),
    NeedsInput,
}

/// The end of what has been printed by `cursor`, or else of the log, and whether there is more before that.
pub fn output(recording: &Recording, cursor: Step) -> (String, bool) {
    let execution = recording.execution();
    let steps = up_to(if execution.has_every_line() { &execution.outputs } else { recording.logs() }, cursor);
    let mut pieces = Vec::new();
    let mut length = 0;
    for &step in steps.iter().rev() {
        if length > MOST_BYTES {
            break;
        }
        pieces.push(match recording.event(step) {
            Event::Step(event) => event.out.unwrap_or_default().to_owned(),
            _ => format!("{}\n", recording.log_text(step).unwrap_or_default()),
        });
        length += pieces[pieces.len() - 1].len();
    }
    let text: String = pieces.iter().rev().map(String::as_str).collect();
    let start = text.ceil_char_boundary(text.len().saturating_sub(MOST_BYTES));
    (text[start..].to_owned(), start > 0)
}

/// With its step. `None` while the program may still be running.
pub fn ending(recording: &Recording) -> Option<(Step, Ending)> {
    let step = recording.execution().moments.last()?.step;
    let Event::Step(event) = recording.event(step) else { return None };
    let ending = match (event.kind, event.text.map(str::to_owned)) {
        (StepKind::End, None) => Ending::Finished,
        (StepKind::End, Some(error)) => Ending::Failed(error),
        (StepKind::Limit, limit) => Ending::Stopped(limit.unwrap_or_default()),
        (StepKind::Input, _) => Ending::NeedsInput,
        _ => return None,
    };
    Some((step, ending))
}

/// The stop at which the exception that ended the run was first raised, while its frame is still in view.
pub fn raised_at(recording: &Recording) -> Option<Step> {
    let (end, Ending::Failed(error)) = ending(recording)? else { return None };
    let is_same = |moment: &&Moment| {
        moment.kind == StepKind::Throw
            && matches!(recording.event(moment.step), Event::Step(event) if event.text == Some(&error))
    };
    let throws: Vec<_> = recording.execution().moments.iter().rev().filter(is_same).collect();
    let latest = throws.iter().position(|throw| recording.at(throw.step) == recording.at(end)).unwrap_or(0);
    let passed_on = throws[latest..].windows(2).take_while(|pair| has_come_out(recording, pair[1], pair[0]));
    throws.get(latest + passed_on.count()).map(|throw| throw.step)
}

/// Whether `outer` is only the exception of `inner`, come out of its call.
fn has_come_out(recording: &Recording, inner: &Moment, outer: &Moment) -> bool {
    let before = recording.execution().moments_by(outer.step).iter().nth_back(1);
    before.is_some_and(|moment| moment.kind == StepKind::Unwind && moment.activation == inner.activation)
}
