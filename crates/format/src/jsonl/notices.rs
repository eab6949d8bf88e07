//! What was odd about a file without stopping its reading.
//!
//! A saved trace is clean, so it would seem whole. It therefore ends with a `notice` line for each loss.

use std::ops::RangeInclusive;

use super::fields::{Fields, Member, integer};
use crate::id::HiddenGenerations;
use crate::message;
use crate::message::{Arg, Message, Part, code};
use crate::text::{PrintableJson, excerpt};

/// Each kind of loss: its `name` in a `notice` line, and its message.
const LOSSES: [(&str, &str); 5] = [
    ("stopped", "notice-stopped"),
    ("skipped", "notice-skipped-lines"),
    ("cut-off", "notice-cut-off"),
    ("unknown", "notice-unknown-events"),
    ("not-utf8", "notice-not-utf8"),
];
/// The same for what a recorder says of its own work.
const GAPS: [(&str, &str); 5] = [
    ("recorder-failed", "notice-recorder-failed"),
    ("not-recorded", "notice-not-recorded"),
    ("never-matched", "notice-never-matched"),
    ("no-entity", "notice-no-entity"),
    ("no-lines", "notice-no-lines"),
];
const INHERITED: &str = "notice-inherited";
const MOST_INHERITED: usize = 32;

#[derive(Default)]
pub(super) struct Notices {
    pub stopped: Tally,
    pub skipped: Tally,
    pub cut_off: Tally,
    pub not_utf8: Tally,
    unknown: Tally,
    unknown_kinds: Vec<String>,
    other_lines: u32,
    /// The last line that has had an event, or is among `other_lines`.
    pub counted_to: u32,
    inherited: Vec<Message>,
    pub generations: HiddenGenerations,
}

/// How often something happened, and on which line first.
#[derive(Default)]
pub(super) struct Tally {
    count: u64,
    line: u32,
}

impl Tally {
    pub fn add(&mut self, count: usize, line: u32) {
        self.line = if self.count == 0 { line } else { self.line };
        self.count += count as u64;
    }

    fn notice(&self, id: &'static str, kinds: &str) -> Option<Message> {
        (self.count > 0).then(|| message!(id, count = self.count, line = self.line, kinds = code(kinds)))
    }
}

impl Notices {
    pub fn other_lines(&mut self, lines: RangeInclusive<u32>) {
        self.other_lines += lines.end().saturating_sub(self.counted_to.max(lines.start() - 1));
        self.counted_to = *lines.end();
    }

    /// Takes an object whose `ev` is no event: a `notice`, or else one that is unknown.
    pub fn other_event(&mut self, kind: &str, fields: &Fields<'_>, line: u32) {
        const NAMED: usize = 5;
        if kind == "notice"
            && self.inherited.len() < MOST_INHERITED
            && let Some(notice) = saved_notice(fields)
        {
            let notice =
                if is_from_a_recorder(&notice) { notice } else { message!(INHERITED, notice = notice) };
            return self.inherited.push(notice);
        }
        self.unknown.add(1, line);
        if self.unknown_kinds.len() < NAMED && !self.unknown_kinds.contains(&excerpt(kind)) {
            self.unknown_kinds.push(excerpt(kind));
        }
    }

    /// Losses come first.
    pub fn messages(&self) -> Vec<Message> {
        let tallies = [&self.stopped, &self.skipped, &self.cut_off, &self.unknown, &self.not_utf8];
        let kinds = ["", "", "", &self.unknown_kinds.join(", "), ""];
        let losses = (0..LOSSES.len()).filter_map(|loss| tallies[loss].notice(LOSSES[loss].1, kinds[loss]));
        let others = (self.other_lines > 0).then(|| message!("notice-other-lines", count = self.other_lines));
        let hidden = self.generations.first.as_ref();
        let hidden = hidden
            .map(|(id, line)| message!("notice-hidden-generation", id = code(excerpt(id)), line = *line));
        losses.chain(self.inherited.iter().cloned()).chain(hidden).chain(others).collect()
    }
}

fn saved_notice(fields: &Fields<'_>) -> Option<Message> {
    let (_, id) = LOSSES.iter().chain(&GAPS).find(|(name, _)| fields.text(Member::Name) == Some(name))?;
    let count = fields.get(Member::N).and_then(integer)?;
    let line = fields.get(Member::Line).and_then(integer)?;
    Tally { count, line }.notice(id, fields.text(Member::Text).unwrap_or_default())
}

/// Whether this notice says that events of the file, or of the one it was saved from, are missing or altered.
pub fn tells_of_loss(notice: &Message) -> bool {
    SavedNotice::of(notice).is_some()
}

/// Whether this notice says that part of the program was not recorded.
pub fn is_from_a_recorder(notice: &Message) -> bool {
    GAPS.iter().any(|(_, id)| notice.id == *id)
}

/// Appends a line for each notice that a copy of the trace must carry.
pub fn write_notices(notices: &[Message], out: &mut String) {
    for notice in notices.iter().filter_map(SavedNotice::of).take(MOST_INHERITED) {
        out.push_str(&PrintableJson::to_string(&notice));
        out.push('\n');
    }
}

#[derive(serde::Serialize)]
#[serde(tag = "ev", rename = "notice")]
struct SavedNotice<'a> {
    name: &'a str,
    n: u64,
    line: u64,
    #[serde(skip_serializing_if = "str::is_empty")]
    text: &'a str,
}

impl<'a> SavedNotice<'a> {
    fn of(notice: &'a Message) -> Option<Self> {
        match &notice.args[..] {
            [(_, Arg::Nested(original))] if notice.id == INHERITED => Self::of(original),
            [(_, Arg::Count(n)), (_, Arg::Count(line)), (_, Arg::Part(Part::Code(text)))] => {
                let (name, _) = LOSSES.iter().chain(&GAPS).find(|(_, id)| notice.id == *id)?;
                Some(Self { name, n: *n, line: *line, text })
            }
            _ => None,
        }
    }
}
