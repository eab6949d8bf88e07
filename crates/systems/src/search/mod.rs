//! Looks for the smallest scenario that gives an error finding.
//!
//! Search knows no bug and no stored scenario. It asks the system which commands could come next, and
//! the general rules whether anything has gone wrong. It works in slices, so a page can stop it.

mod coverage;
mod exhaust;
mod shrink;
mod walk;

pub use coverage::Coverage;
use exhaust::Exhaust;
pub use shrink::Found;
use shrink::Shrinker;
use tickscope_engine::analysis::report;
use walk::Walk;
pub use walk::random_scenario;

use crate::random::Random;
use crate::scenario::Scenario;
use crate::systems::Settings;

/// Random scenarios stop once they have recorded this many events between them.
pub const EVENT_BUDGET: u64 = 4_000_000;

pub struct Search {
    settings: Settings,
    random: Random,
    /// Tried before any random scenario, shortest first; `None` once it has been gone through.
    exhaust: Option<Exhaust>,
    shrinker: Option<Shrinker>,
    /// A result that the default switches refuse a line of. It serves if no better one turns up.
    fallback: Option<Found>,
    coverage: Coverage,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Searching,
    /// A failure was found, and now has this many lines.
    Shrinking(usize),
    Done(Option<Found>),
}

impl Search {
    /// `settings.seed` seeds the search; each scenario that it tries has a seed of its own.
    pub fn new(settings: Settings) -> Self {
        let exhaust = Some(Exhaust::new(settings.system.exhaustive_length));
        Self {
            random: Random::new(settings.seed),
            settings,
            exhaust,
            shrinker: None,
            fallback: None,
            coverage: Coverage::default(),
        }
    }

    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Runs one scenario.
    pub fn advance(&mut self) -> Progress {
        if let Some(shrinker) = &mut self.shrinker {
            let Some(found) = shrinker.advance() else { return Progress::Shrinking(shrinker.len()) };
            self.shrinker = None;
            if passes_by_default(&found.scenario) {
                return Progress::Done(Some(found));
            }
            self.fallback.get_or_insert(found);
            // Counted as work, so that a fault which the defaults share still ends the search soon.
            self.coverage.events += EVENT_BUDGET / 16;
            self.exhaust = None;
        }
        if self.coverage.events >= EVENT_BUDGET {
            return Progress::Done(self.fallback.clone());
        }
        let walk = self.next_walk();
        self.shrinker = walk.fault().map(|kind| Shrinker::new(walk.settings().clone(), walk.lines(), kind));
        Progress::Searching
    }

    pub fn finish(&mut self) -> Option<Found> {
        loop {
            if let Progress::Done(found) = self.advance() {
                return found;
            }
        }
    }

    fn next_walk(&mut self) -> Walk {
        let mut settings = self.settings.clone();
        settings.seed = 0;
        if let Some(walk) =
            self.exhaust.as_mut().and_then(|exhaust| exhaust.next(&settings, &mut self.coverage))
        {
            return walk;
        }
        self.exhaust = None;
        settings.seed = self.random.below(1000);
        let walk = Walk::random(settings, &mut self.random, true);
        self.coverage.random_scenarios += 1;
        self.coverage.random_commands += walk.len() as u64;
        self.coverage.longest = self.coverage.longest.max(walk.len());
        self.coverage.events += walk.events() as u64;
        walk
    }
}

/// A regression test must pass once the fault is mended.
fn passes_by_default(text: &str) -> bool {
    let Ok(mut scenario) = Scenario::parse(text) else { return false };
    let seed = scenario.settings.seed;
    scenario.settings = Settings::new(scenario.settings.system);
    scenario.settings.seed = seed;
    scenario.run_in_english().is_ok_and(|run| report::passed(&run.recording))
}
