//! What a rewind needs: the standing ticks, and how to undo what has happened since each.
//!
//! Nothing says beforehand that a trace will rewind, so the recent past is always kept, at one short entry a change.

use std::collections::VecDeque;

use super::clock::Now;
use super::undo::{Changes, Undo};
use crate::table::{LifeId, RowId, Step, reserve_sparingly};

const MOST_TICKS: usize = 1 << 18;
const MOST_CHANGES: usize = 1 << 19;
/// For a trace that has shown that it rewinds.
const MOST_CHANGES_IN_ROLLBACK: usize = 1 << 22;

/// How things stood just after a `tick` event.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub step: Step,
    pub now: Now,
    /// How many lives had been met.
    lives: u32,
    /// How many changes had been made.
    changes: u64,
}

impl Mark {
    pub fn knows(&self, life: LifeId) -> bool {
        life.index() < self.lives as usize
    }
}

/// A rollback. It undid the steps between its two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewind {
    /// The step of the `tick` that it returned to.
    pub tick_step: Step,
    pub step: Step,
    /// That tick's number.
    pub to: i64,
}

#[derive(Clone, Default)]
pub(crate) struct Journal {
    ticks: VecDeque<Mark>,
    /// The clock's age before the first of `ticks`.
    earliest_age: u64,
    changes: Changes,
    /// No rewind can go back past this step.
    pub horizon: Step,
    pub rewinds: Vec<Rewind>,
    /// Those that no later one has undone.
    pub standing: Vec<Rewind>,
}

impl Journal {
    #[inline]
    pub(super) fn add(&mut self, undo: Undo) {
        if !self.ticks.is_empty() {
            let most = if self.rewinds.is_empty() { MOST_CHANGES } else { MOST_CHANGES_IN_ROLLBACK };
            self.changes.push(undo, most);
        }
    }

    pub(super) fn mark(&mut self, step: Step, now: Now, lives: usize) {
        if self.ticks.len() == MOST_TICKS {
            self.earliest_age = self.ticks.pop_front().map_or(0, |mark| mark.now.age);
        }
        reserve_sparingly!(self.ticks);
        let changes = self.changes.count();
        self.ticks.push_back(Mark { step, now, lives: lives as u32, changes });
    }

    /// Whether a rewind could return to a time when the life was known.
    #[inline]
    pub(super) fn knows(&self, life: LifeId) -> bool {
        self.ticks.back().is_some_and(|mark| mark.knows(life))
    }

    /// The clock's age at a standing step. Of one too far back, a later age.
    pub(super) fn age_at(&self, step: Step) -> u64 {
        let latest = self.ticks.partition_point(|mark| mark.step <= step).checked_sub(1);
        latest.map_or(self.earliest_age, |index| self.ticks[index].now.age)
    }

    /// Drops all since the latest tick numbered `to`, and gives that with the changes, oldest first.
    pub(super) fn rewind(&mut self, to: i64, step: Step) -> Option<(Mark, Vec<Undo>)> {
        let is_in_reach = |mark: &&Mark| mark.changes >= self.changes.dropped && mark.step >= self.horizon;
        let later = self.ticks.iter().rev().take_while(is_in_reach).position(|mark| mark.now.number == to)?;
        self.ticks.truncate(self.ticks.len() - later);
        let mark = *self.ticks.back()?;
        let rewind = Rewind { tick_step: mark.step, step, to };
        self.rewinds.push(rewind);
        self.standing.truncate(self.standing.partition_point(|earlier| earlier.step < mark.step));
        self.standing.push(rewind);
        Some((mark, self.changes.split_off(mark.changes)))
    }

    /// The rewind that undid `step`, if one did.
    pub fn undoing(&self, step: Step) -> Option<Rewind> {
        self.standing_over(step)?;
        let later = &self.rewinds[self.rewinds.partition_point(|rewind| rewind.step <= step)..];
        later.iter().find(|rewind| rewind.tick_step < step).copied()
    }

    #[inline]
    pub fn is_undone(&self, step: Step, cursor: Step) -> bool {
        self.standing_over(step).is_some_and(|outermost| {
            outermost.step <= cursor || self.undoing(step).is_some_and(|first| first.step <= cursor)
        })
    }

    #[inline]
    fn standing_over(&self, step: Step) -> Option<&Rewind> {
        let next = self.standing.get(self.standing.partition_point(|rewind| rewind.step <= step));
        next.filter(|rewind| rewind.tick_step < step)
    }

    pub fn rewind_at(&self, step: Step) -> Option<Rewind> {
        Some(self.rewinds[self.rewinds.binary_search_by_key(&step, |rewind| rewind.step).ok()?])
    }
}
