//! The scenario language: parsing, running, and what an editor needs. See `docs/scenarios.md`.

mod complete;
mod cost;
pub mod edit;
mod expectation;
mod grammar;
mod highlight;
mod lexer;
mod parser;
mod runner;
mod saved;

pub use complete::{Completion, Completions, complete};
use expectation::Expectation;
pub use highlight::{Highlighter, Style};
pub(crate) use parser::Parser;
pub use runner::{Run, Runner};
pub use saved::restore_glossary;
use tickscope_format::{Error, limits};

use crate::sink::SharedGlossary;
use crate::systems::{Command, Settings};

/// The newest scenario format that this build reads.
pub const SCENARIO_VERSION: i64 = 1;

/// A scenario that has been checked and can run.
#[derive(Clone)]
pub struct Scenario {
    pub settings: Settings,
    pub title: Option<String>,
    text: String,
    statements: Vec<Statement>,
    ticks: Ticks,
}

/// The ticks of a whole run.
#[derive(Clone, Copy, Default)]
struct Ticks {
    total: u64,
    /// The most that one line makes, and that line.
    busiest: (u64, u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    line: u32,
    /// As written, without indent or comment.
    text: String,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Command(Command),
    Tick(u64),
    Repeat(u64),
    End,
    Expect(Expectation),
}

impl Scenario {
    pub fn parse(text: &str) -> Result<Self, Error> {
        parser::parse(text)
    }

    /// The text as written, with `\n` line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Refuses a scenario whose ticks alone would make too many events.
    pub fn check_length(&self) -> Result<(), Error> {
        limits::EVENTS.check(self.least_events(), self.ticks.busiest.1)
    }

    pub(crate) fn least_events(&self) -> u64 {
        self.ticks.total * self.settings.system.events_a_tick
    }

    /// Runs to the end at once. [`Runner`] does the same in slices.
    pub fn run(self) -> Result<Run, Error> {
        Runner::new(self).run()
    }

    /// As [`Self::run`], less the time and memory for a glossary: the run cannot be translated or drawn.
    pub fn run_in_english(self) -> Result<Run, Error> {
        Runner::with_glossary(self, SharedGlossary::default()).run()
    }
}
