//! Where the cursor goes for each way of stepping.

use tickscope_format::event::Event;

use crate::recording::{HoldId, Recording, Step, up_to};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Start,
    End,
    Back,
    Forward,
    /// Over a whole call, if one is next.
    Over,
    BackOver,
    /// To the end of the running call.
    Out,
    /// To just before the running call.
    BackOut,
    /// To the end of this tick, or if already there, of the next.
    NextTick,
    PreviousTick,
}

pub fn moved(recording: &Recording, cursor: Step, motion: Motion) -> Step {
    let last = recording.last_step();
    let tick = recording.clock().index_at(cursor);
    let ends = |indexes: [usize; 2]| indexes.map(|index| end_of_tick(recording, index));
    let step = match motion {
        Motion::Start => 0,
        Motion::End => last,
        Motion::Back => cursor.saturating_sub(1),
        Motion::Forward => cursor + 1,
        Motion::Over => {
            let call = [cursor, (cursor + 1).min(last)].into_iter().find_map(|step| call_at(recording, step));
            call.map_or(cursor + 1, |(_, end)| end)
        }
        Motion::BackOver => {
            let frame = recording.about(cursor).frame.map(|frame| &recording.frames()[frame]);
            frame.filter(|frame| frame.end == cursor).map_or(cursor, |frame| frame.call).saturating_sub(1)
        }
        Motion::Out => {
            let end =
                recording.stack(cursor).map(|frame| recording.frames()[frame].end).find(|&end| end > cursor);
            end.unwrap_or(cursor)
        }
        Motion::BackOut => recording
            .stack(cursor)
            .next()
            .map_or(cursor, |frame| recording.frames()[frame].call.saturating_sub(1)),
        Motion::NextTick => {
            ends([tick, tick + 1]).into_iter().find(|&end| end > cursor).unwrap_or(cursor + 1)
        }
        Motion::PreviousTick => {
            ends([tick, tick.saturating_sub(1)]).into_iter().find(|&end| end < cursor).unwrap_or(0)
        }
    };
    step.min(last)
}

fn call_at(recording: &Recording, step: Step) -> Option<(Step, Step)> {
    let frame = &recording.frames()[recording.about(step).frame?];
    (frame.call == step).then_some((frame.call, frame.end))
}

/// The last step of a tick, not counting the `tick` command that ends it.
fn end_of_tick(recording: &Recording, index: usize) -> Step {
    let Some(next) = recording.clock().ticks().get(index + 1) else { return recording.last_step() };
    let before = next.step.saturating_sub(1);
    before.saturating_sub(Step::from(matches!(recording.event(before), Event::Command { .. })))
}

/// Where a scenario line has just finished. A line in a `repeat` gives its next round each time.
pub fn after_line(recording: &Recording, line: u32, cursor: Step) -> Option<Step> {
    let starts = &recording.script().runs_of(line)?.starts;
    let ends = |index: usize| starts.get(index).map(|&start| end_of_line(recording, start));
    let begun = up_to(starts, cursor).len();
    ends(begun.wrapping_sub(1)).filter(|&end| end > cursor).or_else(|| ends(begun)).or_else(|| ends(0))
}

fn end_of_line(recording: &Recording, step: Step) -> Step {
    let starts = &recording.script().starts;
    starts.get(up_to(starts, step).len()).map_or(recording.last_step(), |next| next - 1)
}

/// The item that the first fault is about; in a run with no fault, the first item that has a target.
pub(super) fn leading_item(recording: &Recording) -> Option<HoldId> {
    const LOOK_AHEAD: usize = 1000;
    match recording.findings().all.first() {
        Some(finding) => finding.hold,
        None => {
            let mut first_items = recording.holds().ids().take(LOOK_AHEAD);
            first_items.find(|&hold| recording.holds()[hold].life.is_some())
        }
    }
}

/// Where a scenario opens: where its leading item is stored, so that the panels have something to show and
/// the story is still ahead. With no such item, at the end of the tick before its first fault, or of T0.
pub fn opening(recording: &Recording) -> Step {
    let first_finding = recording.findings().all.first().map(|finding| finding.step);
    let tick = first_finding.map_or(0, |step| recording.clock().index_at(step).saturating_sub(1));
    let before_finding =
        end_of_tick(recording, tick).min(first_finding.unwrap_or(Step::MAX).saturating_sub(1));
    leading_item(recording).map_or(before_finding, |hold| recording.holds()[hold].step)
}
