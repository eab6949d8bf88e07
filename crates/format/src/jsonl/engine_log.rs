//! Follows the lines of a log that are no events. An engine's report there becomes a failed `use`, and a call stack
//! gives its place to the report or the event above it, which has to wait for that.

use serde_json::json;

use super::reports::{self, Below};

#[derive(Default)]
pub(super) struct EngineLog {
    /// Only Unity prints a stack below an event, so no other log's events have to wait.
    pub is_unitys: bool,
    pub waiting: Option<Waiting>,
    /// The line and the place of the latest Rust panic, whose message is on the next line.
    panic: Option<(u32, Option<String>)>,
}

/// An event that has no place yet.
pub(super) struct Waiting {
    pub json: String,
    pub line: u32,
    pub place: Option<String>,
}

pub(super) enum Meaning {
    /// A new event, which ends the wait of the one before.
    Report(Waiting),
    EndsTheWait,
    Nothing,
}

impl EngineLog {
    pub fn read(&mut self, text: &str, line: u32) -> Meaning {
        const LONGEST_DETAIL: usize = 400;
        let text = reports::uncoloured(text);
        let text = text.trim();
        self.is_unitys = self.is_unitys || reports::is_unitys(text);
        let panic = std::mem::replace(&mut self.panic, reports::panic(text).map(|place| (line, place)));
        if let Some(report) = reports::report(text) {
            let (line, place) = panic.filter(|(above, _)| above + 1 == line).unwrap_or((line, None));
            let detail = &report.detail[..report.detail.floor_char_boundary(LONGEST_DETAIL)];
            let json = json!({"ev": "use", "outcome": "failed", "detail": detail}).to_string();
            return Meaning::Report(Waiting { json, line, place: report.place.or(place) });
        }
        let Some(waiting) = &mut self.waiting else { return Meaning::Nothing };
        match reports::below(text) {
            Below::More => return Meaning::Nothing,
            Below::Own(place) => waiting.place = waiting.place.take().or(Some(place)),
            Below::Unrelated => {}
        }
        Meaning::EndsTheWait
    }
}
