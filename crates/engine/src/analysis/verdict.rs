//! What a whole trace or run comes to, in one word, and what that rests on.

use serde::{Serialize, Serializer};
use tickscope_format::message;
use tickscope_format::message::Message;

use crate::judge::Judge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is an error finding, a failed expectation or an unexpected refusal.
    Failed,
    /// Every finding is a warning.
    Warnings,
    /// Nothing fails the run, but it has findings that are in a baseline or of an allowed kind.
    Excused,
    NoFaults,
    /// Nothing was found, but no use and no check was there to be judged.
    NothingChecked,
    /// Reading stopped before the end of the trace. It is for the caller that was reading to set this.
    Incomplete,
}

impl Verdict {
    pub(crate) fn of(has_failed: bool, has_findings: bool, judge: &Judge) -> Self {
        let counts = judge.counts;
        // Where only the dead are watched, that one died and was left alone is a result.
        let watched_the_dead = judge.only_dead_uses && counts.despawns > 0;
        if has_failed {
            Self::Failed
        } else if has_findings {
            Self::Warnings
        } else if counts.uses == 0 && counts.checks == 0 && !watched_the_dead {
            Self::NothingChecked
        } else {
            Self::NoFaults
        }
    }

    /// What the exit status and `ok` say.
    pub fn passed(self) -> bool {
        !matches!(self, Self::Failed | Self::Incomplete)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Warnings => "warnings",
            Self::Excused => "excused",
            Self::NoFaults => "no-faults",
            Self::NothingChecked => "nothing-checked",
            Self::Incomplete => "incomplete",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// What could be checked, and what could not.
pub(crate) fn coverage(judge: &Judge, is_scenario: bool) -> Vec<Message> {
    let counts = judge.counts;
    let lives = judge.lives.lives.len() - judge.lives.stays.added;
    if judge.only_dead_uses {
        let watched = message!(
            "coverage-dead",
            lives = lives,
            deaths = counts.despawns,
            references = counts.references
        );
        return [watched]
            .into_iter()
            .chain((counts.despawns == 0).then(|| message!("coverage-no-deaths")))
            .collect();
    }
    let mut said = vec![message!(
        "coverage",
        lives = lives,
        references = counts.references,
        uses = counts.uses,
        checks = counts.checks
    )];
    if counts.skipped_uses > 0 {
        let is_once_each = counts.skipped_items == counts.skipped_uses;
        let id = if is_once_each { "coverage-dropped" } else { "coverage-dropped-uses" };
        said.push(message!(id, count = counts.skipped_uses));
    }
    // A scenario's author chose what happens in it; only a game can have been under-instrumented.
    if !is_scenario {
        said.extend((counts.references == 0).then(|| message!("coverage-no-holds")));
        said.extend((counts.references > 0 && counts.followed == 0).then(|| message!("coverage-no-uses")));
        said.extend((counts.despawns == 0).then(|| message!("coverage-no-despawns")));
    }
    said
}
