//! The references that a rule has to keep an eye on. A trace with no such rule has none.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::table::{ContainerId, HoldId, IdSet, LifeId, SlotId, Step};

/// How many ticks after its target's spawn a skipped reference has to be used in.
pub const GRACE_TICKS: u64 = 30;

/// These may hold more than is current: each is tested against the judge's state before it makes a finding.
#[derive(Clone, Default)]
pub(crate) struct Watched {
    /// Whether anything ever was.
    pub is_in_use: bool,
    /// By the first stay of the life whose spawn or end would start a wait.
    pub(super) targets: BTreeSet<(LifeId, HoldId)>,
    /// By the last clock age at which all is still well.
    pub(super) deadlines: BTreeSet<(u64, HoldId)>,
    /// The entries of `unique` containers, by their target's slot and their label.
    pub(super) labels: BTreeSet<((ContainerId, SlotId, u32), HoldId)>,
    /// The entries of `every_tick` containers that have not yet missed a turn.
    pub(super) takers: BTreeSet<HoldId>,
    /// The latest use of each of those.
    pub turns: FxHashMap<HoldId, Step>,
    /// References that were skipped before their target was seen, each with that skip.
    pub early: BTreeMap<HoldId, Step>,
}

impl Watched {
    pub(super) fn retain(&mut self, kept: &IdSet<HoldId>) {
        self.targets.retain(|&(_, hold)| kept.contains(hold));
        self.deadlines.retain(|&(_, hold)| kept.contains(hold));
        self.turns.retain(|&hold, _| kept.contains(hold));
        self.early.retain(|&hold, _| kept.contains(hold));
    }

    pub(super) fn bytes(&self) -> usize {
        24 * (self.targets.len() + self.deadlines.len() + self.labels.len() + self.takers.len())
            + 16 * (self.turns.len() + self.early.len())
    }
}
