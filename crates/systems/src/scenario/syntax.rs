//! A scenario, as the parser makes it and the runner reads it.

use tickscope_format::{Error, limits};

use super::expectation::Expectation;
use crate::systems::{Command, Settings};

/// The newest scenario format that this build reads.
pub const SCENARIO_VERSION: i64 = 1;

/// A scenario that has been checked and can run.
#[derive(Clone)]
pub struct Scenario {
    pub settings: Settings,
    pub title: Option<String>,
    pub(super) text: String,
    pub(super) statements: Vec<Statement>,
    pub(super) ticks: Ticks,
}

/// The ticks of a whole run.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticks {
    pub total: u64,
    /// The most that one line makes, and that line.
    pub busiest: (u64, u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(super) line: u32,
    /// As written, without indent or comment.
    pub(super) text: String,
    pub(super) action: Action,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Command(Command),
    Tick(u64),
    Repeat(u64),
    End,
    Expect(Expectation),
}

impl Scenario {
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
}
