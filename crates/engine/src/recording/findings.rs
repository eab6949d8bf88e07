//! The findings found while a recording is built. `analysis` puts them into words.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::table::{HoldId, LifeId, Step, Symbol};

/// In order of precedence: an event gives the first kind that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FindingKind {
    WrongSpace,
    WrongOccupant,
    UseAfterDespawn,
    DoubleDespawn,
    IdCollision,
    UsedTwice,
    LostEntry,
    NotDrained,
    FailedCheck,
    InheritedState,
}

impl FindingKind {
    pub const ALL: [Self; 10] = [
        Self::WrongSpace,
        Self::WrongOccupant,
        Self::UseAfterDespawn,
        Self::DoubleDespawn,
        Self::IdCollision,
        Self::UsedTwice,
        Self::LostEntry,
        Self::NotDrained,
        Self::FailedCheck,
        Self::InheritedState,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::WrongSpace => "wrong-space",
            Self::WrongOccupant => "wrong-occupant",
            Self::UseAfterDespawn => "use-after-despawn",
            Self::DoubleDespawn => "double-despawn",
            Self::IdCollision => "id-collision",
            Self::UsedTwice => "used-twice",
            Self::LostEntry => "lost-entry",
            Self::NotDrained => "not-drained",
            Self::FailedCheck => "failed-check",
            Self::InheritedState => "inherited-state",
        }
    }

    pub fn is_error(self) -> bool {
        self != Self::InheritedState
    }

    pub fn severity(self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

impl Serialize for FindingKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: Step,
    pub hold: Option<HoldId>,
    /// The life that was reached; for a collision, the one that was displaced.
    pub life: Option<LifeId>,
}

#[derive(Default)]
pub struct Findings {
    /// In order of their steps.
    pub all: Vec<Finding>,
    /// Repeats of one kind at one source place, as indexes into `all`, in order of first occurrence.
    pub groups: Vec<Vec<u32>>,
    group_ids: FxHashMap<(FindingKind, Option<Symbol>, String), usize>,
}

impl Findings {
    /// The indexes of the findings that happened at `step`.
    pub fn at(&self, step: Step) -> std::ops::Range<usize> {
        let before = self.all.partition_point(|finding| finding.step < step);
        before..before + self.all[before..].partition_point(|finding| finding.step == step)
    }

    /// `rule` keeps apart findings that share a place but break different checks or containers.
    pub(super) fn add(&mut self, finding: Finding, place: Option<Symbol>, rule: &str) {
        let group =
            *self.group_ids.entry((finding.kind, place, rule.to_owned())).or_insert(self.groups.len());
        if group == self.groups.len() {
            self.groups.push(Vec::new());
        }
        self.groups[group].push(self.all.len() as u32);
        self.all.push(finding);
    }
}
