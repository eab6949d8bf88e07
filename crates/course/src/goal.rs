//! What an edited scenario must do, and whether it does.

use tickscope_engine::recording::{FindingKind, Recording};
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, limits, message};
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::systems::{Settings, Switch};

use crate::run::{is_sound, run};

/// Each keeps the text that the learner began with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    Fail { text: String, kind: FindingKind },
    Fix { text: String, switches: Vec<&'static str> },
}

pub(crate) fn settings_of(text: &str) -> Result<Settings, Message> {
    Scenario::parse(text).map(|scenario| scenario.settings).map_err(|error| broken(&error))
}

fn broken(error: &Error) -> Message {
    message!("wrong-broken", cause = error.message().clone())
}

impl Goal {
    pub fn judge(&self, given: &str) -> Result<(), Message> {
        let (Self::Fail { text, .. } | Self::Fix { text, .. }) = self;
        let before = settings_of(text)?;
        let after = settings_of(given)?;
        let recording = run(given).map_err(|error| broken(&error))?.recording;
        match self {
            Self::Fail { .. } if before != after => Err(message!("wrong-switches-moved")),
            Self::Fail { kind, .. } => judge_failure(&recording, *kind),
            Self::Fix { .. } if !commands(text).eq(commands(given)) => Err(message!("wrong-lines-moved")),
            Self::Fix { switches, .. } => judge_fix(&recording, given, &before, switches),
        }
    }

    /// What `given` has that the scenario did not: lines, or `switch=value` words.
    pub fn changes(&self, given: &str) -> String {
        match self {
            Self::Fail { text, .. } => given.strip_prefix(text).unwrap_or(given).trim().to_owned(),
            Self::Fix { text, .. } => {
                let Ok(before) = settings_of(text) else { return String::new() };
                let Ok(after) = settings_of(given) else { return String::new() };
                let change =
                    |(switch, _): (&Switch, _)| format!("{}={}", switch.name, after.get(switch.name));
                moved(&before, &after).map(change).collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn commands(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| edit::switches_set(line).is_empty())
}

fn judge_failure(recording: &Recording, wanted: FindingKind) -> Result<(), Message> {
    let findings = &recording.findings().all;
    let counts = recording.counts();
    if findings.iter().any(|finding| finding.kind == wanted) {
        return Ok(());
    }
    let about_lives = matches!(wanted, FindingKind::WrongOccupant | FindingKind::UseAfterDespawn);
    let script = recording.script();
    Err(match findings.first() {
        Some(finding) => {
            message!("wrong-other-kind", kind = message!(format!("kind-{}", finding.kind.name())))
        }
        None if script.failures.iter().any(|step| script.refusals.contains(step)) => {
            message!("wrong-refused")
        }
        None if !script.failures.is_empty() => message!("wrong-false-expect"),
        None if about_lives && counts.references == 0 => message!("wrong-nothing-stored"),
        None if about_lives && counts.despawns == 0 => message!("wrong-nothing-ends"),
        None if about_lives && counts.followed == 0 => message!("wrong-nothing-due"),
        None if about_lives && counts.skipped_uses > 0 => message!("wrong-dropped"),
        None => message!("wrong-still-sound"),
    })
}

fn judge_fix(recording: &Recording, given: &str, before: &Settings, causes: &[&str]) -> Result<(), Message> {
    let after = settings_of(given)?;
    if !is_sound(recording) {
        return Err(match recording.findings().all.len() {
            _ if moved(before, &after).next().is_none() => message!("wrong-nothing-moved"),
            0 => message!("wrong-still-expect"),
            count => message!("wrong-still-faulty", count = count),
        });
    }
    if let Some(bits) = narrow_generation(before, &after) {
        return Err(message!("wrong-still-wraps", bits = bits, spawns = 1_u64 << bits));
    }
    // The run must stay sound when every switch that is no cause, or is now at another bug, is put back.
    let cures =
        |switch: &Switch| causes.contains(&switch.name) && !switch.bugs.contains(&after.get(switch.name));
    let mut restored = given.to_owned();
    let mut needed = None;
    for (switch, was) in moved(before, &after).filter(|(switch, _)| !cures(switch)) {
        restored = edit::set_switch(&restored, switch.name, was);
        let holds = run(&restored).is_ok_and(|run| is_sound(&run.recording));
        needed = if holds { None } else { needed.or(Some(switch)) };
    }
    needed.map_or(Ok(()), |switch| Err(message!("wrong-only-hides", switch = code(switch.name))))
}

/// The switches that differ, each with the value that it had.
fn moved<'a>(before: &'a Settings, after: &Settings) -> impl Iterator<Item = (&'static Switch, &'a str)> {
    let is_same_system = before.system.name == after.system.name;
    before.iter().filter(move |(switch, was)| is_same_system && after.get(switch.name) != *was)
}

/// The width that the learner gave the arena's generation, if handles rely on it and a scenario could wrap it.
fn narrow_generation(before: &Settings, after: &Settings) -> Option<u32> {
    let (switch, _) = moved(before, after).find(|(switch, _)| switch.name == "generation-bits")?;
    let bits = after.get(switch.name).parse().ok()?;
    let can_wrap = bits <= limits::SCENARIO_WORK.most.ilog2();
    let has_handles = after.iter().any(|(switch, value)| switch.name == "target" && value == "handle");
    (can_wrap && has_handles).then_some(bits)
}
