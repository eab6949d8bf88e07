//! Runs a scenario with a sink attached or with none, to show that only the listener's side differs.

use std::cell::RefCell;
use std::rc::Rc;

use tickscope_engine::recording::Recording;
use tickscope_engine::view::source::{Class, Listing, SourceLine};
use tickscope_format::Error;
use tickscope_format::event::Event;
use tickscope_systems::Trace;
use tickscope_systems::scenario::{Runner, Scenario};

use crate::run::finish;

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

/// One item of the sink's real code.
pub struct Excerpt {
    pub lines: Vec<SourceLine>,
    /// The numbers of those that run.
    pub running: Vec<u32>,
}

/// The sink's field, the two ways to make a trace, and `note`, as they run with a sink or without one.
pub fn code(attached: bool) -> Vec<Excerpt> {
    let listing = Listing::new(FILE, CODE);
    // How many blocks deep each item runs. The one block within `note` is entered only if there is a sink.
    let items = [
        ("struct Trace", 0),
        ("fn off(", usize::from(!attached)),
        ("fn to(", usize::from(attached)),
        ("fn note(", 1 + usize::from(attached)),
    ];
    items.into_iter().filter_map(|(name, deepest)| excerpt(&listing, name, deepest)).collect()
}

/// The item whose first line has `name`, with its statements running down to `deepest` blocks deep.
fn excerpt(listing: &Listing, name: &str, deepest: usize) -> Option<Excerpt> {
    let first = listing.lines.iter().position(|line| code_of(line).contains(name))?;
    let mut excerpt = Excerpt { lines: Vec::new(), running: Vec::new() };
    let mut depth = 0;
    for line in &listing.lines[first..] {
        let code = code_of(line);
        if (1..=deepest).contains(&depth) && code.contains(char::is_alphanumeric) {
            excerpt.running.push(line.number);
        }
        excerpt.lines.push(line.clone());
        depth = (depth + code.matches('{').count()).saturating_sub(code.matches('}').count());
        if depth == 0 && code.contains('}') {
            break;
        }
    }
    Some(excerpt)
}

/// The line without its comments and literals.
fn code_of(line: &SourceLine) -> String {
    let spans = line.spans.iter().filter(|span| !matches!(span.class, Class::Comment | Class::Literal));
    spans.map(|span| span.text.as_str()).collect()
}
