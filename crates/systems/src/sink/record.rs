//! What a sink is given.

use std::cell::Cell;

use tickscope_format::event::Event;
use tickscope_format::jsonl;

/// One event, as a sink receives it.
pub struct Record<'a> {
    pub(crate) event: &'a Event<'a>,
    pub(crate) at: Option<&'a str>,
    /// A sink that is past a limit clears this, so that the rest of a long tick is not put into words.
    pub(crate) wants_more: &'a Cell<bool>,
}

impl Record<'_> {
    /// The event as one line of a trace file, without the line end.
    pub fn to_json(&self) -> String {
        let mut line = String::new();
        jsonl::write_event(self.event, &self.at.into(), &mut line);
        line
    }

    /// The text, if the event is a log line.
    pub fn log_line(&self) -> Option<&str> {
        match self.event {
            Event::Log { text } => Some(text),
            _ => None,
        }
    }
}
