//! Everything that the judge knows, and what it says of each event.

use super::clock::Now;
use super::finding::Finding;
use super::lives::Lives;
use super::references::References;
use super::stack::Stack;
use crate::table::{FieldId, HoldId, LifeId, Step};

#[derive(Clone, Default)]
pub(crate) struct Judge {
    pub lives: Lives,
    pub references: References,
    pub stack: Stack,
    pub now: Now,
    pub counts: Counts,
    /// The step of the event that is being judged, and between events how many there have been.
    pub step: Step,
    /// What the latest event changed, in order.
    pub changes: Vec<Change>,
    /// The findings of the latest event.
    pub findings: Vec<Finding>,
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

/// What an event turned out to be about, once its names were looked up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject {
    /// The life it began, ended, reached, was aimed at or was bound to.
    pub life: Option<LifeId>,
    pub hold: Option<HoldId>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Ticked,
    Began(LifeId),
    Ended(LifeId),
    Stored(HoldId),
    /// A `use`, or a `despawn` through it.
    Followed(HoldId),
    Released(HoldId),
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
    /// Lives that ended.
    pub despawns: u32,
    /// Every `use`, and each despawn through a known reference.
    pub uses: u32,
    pub skipped_uses: u32,
    /// The references, and the lives used by a bare id, that those were of.
    pub skipped_items: u32,
    pub checks: u32,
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
        reference
            .life
            .map(|life| if reference.follows_slot { self.lives.last_in_slot_of(life) } else { life })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.lives.bytes() + self.references.bytes() + self.stack.functions.bytes()
    }
}
