//! A recording from a trace file, and as one.

use rustc_hash::FxHashMap;
use tickscope_format::event::Event;
use tickscope_format::jsonl::{Consumer, Reader, excerpt, write_event, write_notices};
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};

use super::{NEVER, Recording, Step};

/// Reads a whole trace that is already in memory, and refuses a broken line.
pub fn read(bytes: &[u8]) -> Result<Recording, Error> {
    let mut reader = Reader::new(Recording::default(), false);
    reader.feed(bytes)?;
    reader.finish()
}

impl Consumer for Recording {
    fn event(&mut self, event: &Event<'_>, at: Option<&str>, line: u32) -> Result<(), Error> {
        if matches!(event, Event::Header(_)) && !self.lives().is_empty() {
            self.later_headers.push(line);
        }
        self.push_unsettled(event, at, line)
    }

    fn settle(&mut self) {
        Recording::settle(self);
    }

    fn end(&mut self, notices: Vec<Message>) {
        let count = self.later_headers.len();
        let headers = self
            .later_headers
            .first()
            .map(|&line| message!("notice-later-headers", count = count, line = line));
        self.notices = notices.into_iter().chain(headers).chain(misspelt_rule(self)).collect();
    }
}

impl Recording {
    /// Appends the event at `step` to `out`, as one line of a trace. The last is followed by the notices that
    /// the copy must carry.
    pub fn write_line(&self, step: Step, out: &mut String) {
        write_event(&self.event(step), self.at(step), out);
        out.push('\n');
        if step == self.last_step() {
            write_notices(self.reader_notices(), out);
        }
    }

    /// The whole recording as a trace.
    pub fn to_jsonl(&self) -> String {
        let mut out = String::new();
        (0..self.len() as Step).for_each(|step| self.write_line(step, &mut out));
        out
    }
}

/// Rules that check nothing, because the events spell the name of their container or space another way.
fn misspelt_rule(recording: &Recording) -> Option<Message> {
    let containers = recording.containers().ids().map(|id| &recording.containers()[id]);
    let spaces = recording.spaces().ids().map(|id| &recording.spaces()[id]);
    let (declared, used) =
        misspelt(containers.map(|of| (of.name.as_str(), of.entries.started_by(NEVER) > 0)).collect())
            .or_else(|| misspelt(spaces.map(|of| (of.name.as_str(), !of.slots.is_empty())).collect()))?;
    Some(message!("notice-misspelt-rule", declared = code(excerpt(declared)), used = code(excerpt(used))))
}

/// Of names that are each in use or not: one that is not, and one that is and has the same letters.
fn misspelt(names: Vec<(&str, bool)>) -> Option<(&str, &str)> {
    let letters =
        |name: &str| name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let with = |used| names.iter().filter(move |name| name.1 == used).map(|name| (letters(name.0), name.0));
    let unused: FxHashMap<_, _> = with(false).collect();
    with(true).find_map(|(letters, used)| Some((*unused.get(&letters)?, used)))
}
