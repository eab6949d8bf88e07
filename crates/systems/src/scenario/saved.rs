//! Gives a saved run its glossary back, by running the scenario that it carries.
//!
//! A trace file holds only the English. The events stay the file's own, so a link into them keeps its moment, and
//! text that the new run does not make, as in an edited file, stays as it is.

use std::cell::Cell;
use std::rc::Rc;

use tickscope_engine::glossary::Glossary;
use tickscope_engine::recording::Recording;
use tickscope_engine::slices::Meter;

use super::runner::Runner;
use super::syntax::Scenario;
use crate::Trace;
use crate::systems::Settings;

/// Does nothing to a game's trace, or to a run that was saved without its scenario.
pub async fn restore_glossary(recording: &mut Recording, meter: &Meter) {
    if let Some(scenario) = scenario_of(recording) {
        // This build may record more steps than the one that saved the file, but a small file buys no long run.
        let most = 4 * recording.len();
        recording.set_glossary(glossary_of(scenario, most, meter).await);
    }
}

/// With the switches that it ran with, which a command line may have overridden.
fn scenario_of(recording: &Recording) -> Option<Scenario> {
    let header = recording.header();
    let mut scenario = Scenario::parse(header.scenario?).ok()?;
    let mut settings =
        Settings::of(&header).filter(|saved| saved.system.name == scenario.settings.system.name)?;
    settings.seed = scenario.settings.seed;
    scenario.settings = settings;
    Some(scenario)
}

/// Of the first `most` events.
async fn glossary_of(scenario: Scenario, most: usize, meter: &Meter) -> Glossary {
    let made = Rc::new(Cell::new(0));
    let counter = made.clone();
    let trace = Trace::to(move |record| {
        counter.update(|made| made + 1);
        record.wants_more.set(counter.get() < most);
    });
    let mut runner = Runner::recording_to(scenario, trace);
    let mut done = 0;
    while done < most && runner.advance(1) == Ok(false) {
        let before = done;
        done = made.get() + runner.events();
        for _ in before..done {
            meter.item().await;
        }
    }
    runner.glossary.take()
}
