//! Everything that the judge knows, and what it says of each event.

use rustc_hash::FxHashMap;
use tickscope_format::event::{Follows, Outcome};

use super::clock::Now;
use super::declared::{ContainerRules, SpaceRules};
use super::finding::{Excuse, Finding};
use super::journal::Journal;
use super::lives::Lives;
use super::references::References;
use super::stack::Stack;
use super::watch::Watched;
use crate::table::{ContainerId, FieldId, HoldId, LifeId, SpaceId, Step};

#[derive(Clone, Default)]
pub(crate) struct Judge {
    pub lives: Lives,
    pub references: References,
    pub stack: Stack,
    pub now: Now,
    pub counts: Counts,
    pub journal: Journal,
    pub watched: Watched,
    /// The first pending despawn of each stay that had one.
    pub requests: FxHashMap<LifeId, Step>,
    /// Whether the header said that uses of the living are not recorded.
    pub only_dead_uses: bool,
    /// What each standing `declare` replaced.
    pub(super) earlier_rules: Vec<(Step, EarlierRules)>,
    /// Rewinds to a tick that is not standing, or is out of reach.
    pub(super) ignored_rewinds: Tally,
    /// Declarations with a rule that is not known, and the first such rule.
    pub(super) unknown_rules: Tally,
    pub(super) first_unknown_rule: Option<String>,
    /// The step of the event that is being judged, and between events how many there have been.
    pub step: Step,
    /// What the latest event changed, in order.
    pub changes: Vec<Change>,
    /// The findings of the latest event.
    pub findings: Vec<Finding>,
    /// Why the latest event has no finding, if it would have had one.
    pub excuse: Option<Excuse>,
    /// The fields that the latest event wrote, in the order of its `set`.
    pub written: Vec<FieldId>,
    /// Headers that came after a life.
    pub(super) later_headers: Tally,
    /// Holds that took their space from an earlier hold of their name, and the first one's name and space.
    pub(super) inherited_spaces: Tally,
    pub(super) first_inherited_space: Option<(String, String)>,
    /// The step at which it first forgot anything.
    pub(super) forgot_at: Option<Step>,
}

#[derive(Clone, Copy)]
pub(super) enum EarlierRules {
    Container(ContainerId, ContainerRules),
    Space(SpaceId, SpaceRules),
}

/// A `use` or a `despawn`, with its names looked up.
pub(super) struct Access<'a> {
    pub space: SpaceId,
    pub hold: Option<HoldId>,
    /// What it reached; if it did not succeed, what it was aimed at.
    pub life: Option<LifeId>,
    pub outcome: Outcome,
    pub get: &'a [&'a str],
    pub despawns: bool,
    /// A despawn that is only a request.
    pub pending: bool,
    pub checked: bool,
    pub tested: bool,
}

/// What an event turned out to be about, once its names were looked up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject {
    /// The life it began, ended, reached, was aimed at or was bound to.
    pub life: Option<LifeId>,
    pub hold: Option<HoldId>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// By a `tick` or a `rewind`.
    Ticked,
    Began(LifeId),
    Ended(LifeId),
    Stored(HoldId),
    /// A `use`, or a `despawn` through it.
    Followed(HoldId),
    Released(HoldId),
    /// A rewind undid its release.
    Restored(HoldId),
    /// It was released undelivered. One finding stands for all that a container loses at once.
    Lost(HoldId),
}

/// Totals that say what could be checked, and what could not be understood.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Holds that are bound to a life.
    pub references: u32,
    /// Uses and despawns through a known reference.
    pub followed: u32,
    /// Lives that ended, but for those that were collected.
    pub despawns: u32,
    /// Every `use`, and each despawn through a known reference.
    pub uses: u32,
    pub skipped_uses: u32,
    /// The references, and the lives used by a bare id, that those were of.
    pub skipped_items: u32,
    pub checks: u32,
    /// Touches of the dead that were no fault.
    pub excused: u32,
    pub unknown_references: u32,
    pub stray_returns: u32,
}

/// How often something happened, and on which line first.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub count: u32,
    pub line: u32,
}

impl Tally {
    pub fn add(&mut self, line: u32) {
        if self.count == 0 {
            self.line = line;
        }
        self.count += 1;
    }
}

impl Judge {
    /// The life that a reference stands for now.
    pub(super) fn meant_life(&self, hold: HoldId) -> Option<LifeId> {
        let reference = &self.references.all[hold];
        let life = reference.life?;
        let life = if reference.follows == Follows::Slot { self.lives.last_in_slot_of(life) } else { life };
        Some(self.lives.stays.current(life))
    }

    /// The life that following a reference in `space` arrives at now.
    pub(super) fn reach(&self, space: SpaceId, hold: HoldId) -> Option<LifeId> {
        let meant = self.meant_life(hold)?;
        if self.references.all[hold].follows == Follows::Object {
            return Some(meant);
        }
        Some(self.lives.occupant_in(space, meant).unwrap_or(meant))
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let additions = self.watched.bytes() + 16 * self.requests.len();
        self.lives.bytes() + self.references.bytes() + self.stack.functions.bytes() + additions
    }
}
