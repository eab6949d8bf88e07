//! Tells a name that a run happens not to use from one that the system does not have.

use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::search::random_scenario;
use tickscope_systems::systems::System;

use crate::moment::Kind;
use crate::run::run;

/// How many random scenarios are tried with each switch's each value.
const ROUNDS: u64 = 2;

/// Whether the system is seen to record such an event: in `scenario` with one switch moved, which is tried
/// at most `tries` times, or else in random scenarios. To read the code would not do, as some of its
/// functions run unrecorded, and log lines are put together from parts.
pub(crate) fn can_happen(kind: Kind, name: &str, scenario: &str, tries: usize) -> bool {
    let Ok(Scenario { settings, .. }) = Scenario::parse(scenario) else { return false };
    let switches = settings.system.switches;
    let values =
        || switches.iter().flat_map(|switch| switch.values.iter().map(|value| (switch.name, *value)));
    let varied = values().take(tries).map(|(switch, value)| edit::set_switch(scenario, switch, value));
    let random = (0..ROUNDS).flat_map(|_| values()).zip(0..).filter_map(|((switch, value), seed)| {
        let mut settings = settings.clone();
        settings.set(switch, value).ok()?;
        Some(random_scenario(&settings, seed))
    });
    varied
        .chain(random)
        .any(|text| run(&text).is_ok_and(|run| kind.steps(&run.recording, name, 0).next().is_some()))
}

/// Whether the system's code defines this type or function, or both parts of `Type::function`.
pub(crate) fn is_defined(system: &System, name: &str) -> bool {
    let defines = |code: &str, part: &str| {
        let words: Vec<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        words.windows(2).any(|pair| matches!(pair[0], "fn" | "struct" | "enum" | "impl") && pair[1] == part)
    };
    system.sources.iter().any(|file| name.split("::").all(|part| defines(file.text, part)))
}
