//! Stepping into, over and out of calls, by lines.

use crate::recording::{Recording, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineMotion {
    Into,
    Over,
    Out,
}

/// With no such line, it goes to the first or the last stop.
pub fn moved(recording: &Recording, cursor: Step, motion: LineMotion, forward: bool) -> Step {
    let execution = recording.execution();
    let stops = execution.stops();
    let began = |step| execution.stack(step).next().map(|call| (call.began, call.ended));
    let own = began(cursor);
    let fits = |stop: &&Step| {
        let call = began(**stop);
        let is_under_way = call.is_none_or(|(began, ended)| (began..=ended).contains(&cursor));
        match motion {
            LineMotion::Into => true,
            LineMotion::Over => is_under_way,
            LineMotion::Out => is_under_way && call != own,
        }
    };
    let found = if forward {
        stops[stops.partition_point(|&stop| stop <= cursor)..].iter().find(fits).or(stops.last())
    } else {
        stops[..stops.partition_point(|&stop| stop < cursor)].iter().rfind(fits).or(stops.first())
    };
    found.copied().unwrap_or(cursor)
}
