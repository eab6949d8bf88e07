//! Reading a scenario, changing its switches and running it.

use std::path::Path;

use tickscope_engine::recording::Recording;
use tickscope_systems::scenario::Scenario;
use tickscope_systems::systems::Settings;

use crate::failure::Failure;
use crate::input;

/// A `--set` argument.
#[derive(Clone)]
pub struct Assignment {
    pub switch: String,
    pub value: String,
}

impl Assignment {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (switch, value) = text.split_once('=').ok_or("expected SWITCH=VALUE, as in target=slot")?;
        Ok(Self { switch: switch.trim().to_owned(), value: value.trim().to_owned() })
    }
}

pub fn apply(assignments: &[Assignment], settings: &mut Settings) -> Result<(), Failure> {
    assignments.iter().try_for_each(|Assignment { switch, value }| {
        settings
            .set(switch, value)
            .map_err(|error| Failure::new(format_args!("--set {switch}={value}: {error}")))
    })
}

pub fn read(path: &Path) -> Result<Scenario, Failure> {
    input::read_text(path, Scenario::parse)
}

pub fn record(path: &Path, scenario: Scenario) -> Result<Recording, Failure> {
    let text = scenario.text().to_owned();
    scenario
        .run_in_english()
        .map(|run| run.recording)
        .map_err(|error| Failure::in_file(&input::name_of(path), Some(&text), error))
}
