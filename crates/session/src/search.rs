//! The state of Search, which outlasts a look at its result.

use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::search::{Coverage, Progress};
use tickscope_systems::systems::{SYSTEMS, Settings};

#[derive(Clone, PartialEq)]
pub struct SearchState {
    pub settings: Settings,
    pub is_running: bool,
    /// How far it has got.
    pub report: Option<(Progress, Coverage)>,
}

#[derive(Clone)]
pub enum SearchAction {
    Set(Settings),
    Run(bool),
    Report(Progress, Coverage),
}

impl SearchState {
    /// Starts from the system and the switches of a scenario.
    pub(crate) fn new(text: &str) -> Self {
        let of_system = |_| Settings::new(edit::system_of(text).unwrap_or(SYSTEMS[0]));
        let settings = Scenario::parse(text).map_or_else(of_system, |scenario| scenario.settings);
        Self { settings, is_running: false, report: None }
    }

    pub(crate) fn found(&self) -> Option<&str> {
        match &self.report {
            Some((Progress::Done(Some(found)), _)) => Some(&found.scenario),
            _ => None,
        }
    }

    pub(crate) fn apply(&mut self, action: SearchAction) {
        match action {
            SearchAction::Set(settings) if settings == self.settings => {}
            SearchAction::Set(settings) => *self = Self { settings, is_running: false, report: None },
            SearchAction::Run(is_running) => self.is_running = is_running,
            SearchAction::Report(progress, coverage) if self.is_running => {
                self.is_running = !matches!(progress, Progress::Done(_));
                self.report = Some((progress, coverage));
            }
            SearchAction::Report(..) => {}
        }
    }
}
