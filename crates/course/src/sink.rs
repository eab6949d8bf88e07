//! Runs a scenario with a sink attached or with none, to show that only the listener's side differs.

use std::cell::RefCell;
use std::rc::Rc;

use tickscope_engine::recording::Recording;
use tickscope_engine::view::source::{Listing, SourceLine};
use tickscope_format::Error;
use tickscope_format::event::Event;
use tickscope_systems::Trace;
use tickscope_systems::scenario::{Runner, Scenario};

use crate::stage::finish;

const FILE: &str = "sink/mod.rs";
const CODE: &str = tickscope_systems::SINK_SOURCE;

pub struct Trial {
    /// How often the callback was called.
    pub calls: usize,
    /// The log lines among what it was given.
    pub lines: Vec<String>,
    /// The scenario's own lines and their results, which the runner records whatever the system does.
    pub(crate) script: Recording,
}

pub fn trial(text: &str, attached: bool) -> Result<Trial, Error> {
    let heard = Rc::new(RefCell::new((0, Vec::new())));
    let listener = heard.clone();
    let callback = move |record: &tickscope_systems::Record<'_>| {
        let (calls, lines) = &mut *listener.borrow_mut();
        *calls += 1;
        lines.extend(record.log_line().map(str::to_owned));
    };
    let trace = if attached { Trace::to(callback) } else { Trace::off() };
    let script = finish(Runner::recording_to(Scenario::parse(text)?, trace))?.recording;
    let (calls, lines) = heard.take();
    Ok(Trial { calls, lines, script })
}

impl Trial {
    /// The path of each `expect` that compares one, and the value that the system had for it.
    pub fn readings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.script.script().expectations.iter().filter_map(|&step| match self.script.event(step) {
            Event::Expect { text, actual, .. } => match text.split_whitespace().collect::<Vec<_>>()[..] {
                [_, path, _, _, ..] => Some((path, actual)),
                _ => None,
            },
            _ => None,
        })
    }
}

/// The real lines of the sink's field, of the two ways to make a trace, and of `note`.
pub fn code() -> Vec<Vec<SourceLine>> {
    let (listing, lines) = (Listing::new(FILE, CODE, false), CODE.lines().collect::<Vec<_>>());
    let item = |opening: &str| {
        let first = lines.iter().position(|line| line.contains(opening))?;
        let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
        let length = lines[first..].iter().position(|line| line.strip_prefix(indent) == Some("}"))?;
        Some(listing.lines[first..=first + length].to_vec())
    };
    ["pub struct Trace", "pub fn off(", "pub fn to(", "fn note("].into_iter().filter_map(item).collect()
}

/// Whether this line of [`code`] runs: the one that makes such a trace, the test, and with a sink, the call.
pub fn runs(line: &SourceLine, attached: bool) -> bool {
    let text: String = line.spans.iter().map(|span| span.text.as_str()).collect();
    let own: &[&str] = if attached { &["Self { sink: Some", "with_emitter("] } else { &["Self::default()"] };
    own.iter().chain(&["if let Some(sink)"]).any(|start| text.trim_start().starts_with(start))
}
