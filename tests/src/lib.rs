//! Helpers that the tests share.

pub mod fuzz;
pub mod imports;
pub mod learner;
pub mod page;

use std::path::{Path, PathBuf};

use tickscope_engine::analysis::report;
use tickscope_engine::recording::Recording;
use tickscope_systems::scenario::Scenario;
use tickscope_systems::systems::{SYSTEMS, Settings, System};

/// The root of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Every file under `folder` with this extension, sorted by path.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut folders = vec![root().join(folder)];
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display())) {
            let path = entry.expect("a readable folder").path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|own| own == extension) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The text of `scenarios/NAME.tick`.
pub fn gallery(name: &str) -> String {
    read(format!("scenarios/{name}.tick"))
}

/// Runs a scenario with some switches overridden.
pub fn run_with(text: &str, switches: &[(&str, &str)]) -> Recording {
    let mut scenario = Scenario::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    for (switch, value) in switches {
        scenario.settings.set(switch, value).expect("a valid switch");
    }
    scenario.run().unwrap_or_else(|error| panic!("{error}\n{text}")).recording
}

pub fn run(text: &str) -> Recording {
    run_with(text, &[])
}

/// Runs a scenario with each bug that it turns on back at its default.
pub fn run_mended(text: &str) -> Recording {
    let settings = Scenario::parse(text).expect("a valid scenario").settings;
    run_with(text, &settings.bugs().map(|(switch, _)| (switch.name, switch.values[0])).collect::<Vec<_>>())
}

/// The kinds of finding, in order.
pub fn kinds(recording: &Recording) -> Vec<&'static str> {
    recording.findings().all.iter().map(|fault| fault.kind.name()).collect()
}

/// Fails with the whole report unless the run passed.
#[track_caller]
pub fn assert_passes(recording: &Recording) {
    let failed = report::expectations(recording).filter(|expectation| !expectation.ok);
    let failed =
        failed.map(|failed| format!("line {}: {}, found {}", failed.line, failed.text, failed.actual));
    let refused = report::refusals(recording).filter(|refusal| !refusal.expected);
    let refused = refused.map(|refusal| format!("line {}: {}", refusal.line, refusal.reason));
    let found = report::all_findings(recording)
        .take(5)
        .map(|finding| format!("line {}: {}", finding.line, finding.message));
    let wrong: Vec<_> = failed.chain(refused).chain(found).collect();
    assert!(wrong.is_empty(), "{}\n{}", wrong.join("\n"), recording.header().scenario.unwrap_or_default());
}

/// Every bug value, as its system, its switch and the value.
pub fn bugs() -> Vec<(&'static System, &'static str, &'static str)> {
    let of = |system: &'static System| {
        system
            .switches
            .iter()
            .flat_map(move |switch| switch.bugs.iter().map(move |bug| (system, switch.name, *bug)))
    };
    SYSTEMS.iter().copied().flat_map(of).collect()
}

pub fn settings(system: &'static System, switches: &[(&str, &str)], seed: u64) -> Settings {
    let mut settings = Settings::new(system);
    settings.seed = seed;
    switches.iter().for_each(|(switch, value)| settings.set(switch, value).expect("a valid switch"));
    settings
}

/// The text as UTF-16, with a byte order mark only if it starts with one.
pub fn utf16(text: &str, big_endian: bool) -> Vec<u8> {
    text.encode_utf16().flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
}
