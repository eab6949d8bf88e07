//! Which steps a rewind has undone. They keep their places, and every query answers as things stood at its cursor.

use super::history::Recording;
use crate::judge::Rewind;
use crate::table::{HoldId, LifeId, Step};

impl Recording {
    /// Every rewind, in order.
    pub fn rewinds(&self) -> &[Rewind] {
        &self.judge.journal.rewinds
    }

    /// The stretches of steps that are undone in the end, in order and without overlap.
    pub fn undone_steps(&self) -> impl Iterator<Item = std::ops::Range<Step>> {
        self.judge.journal.standing.iter().map(|rewind| rewind.tick_step + 1..rewind.step)
    }

    /// Whether a rewind had undone `step` by `cursor`.
    pub fn is_undone(&self, step: Step, cursor: Step) -> bool {
        self.judge.journal.is_undone(step, cursor)
    }

    /// The row that a life has at `cursor`. One that is resumed, or brought back by a rewind, gets a new row.
    pub fn stay(&self, life: LifeId, cursor: Step) -> LifeId {
        self.evidence().stay(life, cursor)
    }

    /// The release that holds at `cursor`, if any. `Reference::released` is only the one that holds in the end.
    pub fn released_by(&self, hold: HoldId, cursor: Step) -> Option<Step> {
        self.judge.references.released_by(hold, cursor)
    }

    /// The uses of a reference that stand at `cursor`, oldest first.
    pub fn standing_uses(&self, hold: HoldId, cursor: Step) -> impl DoubleEndedIterator<Item = Step> {
        let uses = crate::table::up_to(&self.past(hold).uses, cursor);
        uses.iter().copied().filter(move |&step| !self.is_undone(step, cursor))
    }

    /// Puts entries in the order of their holds, which one that a rewind put back is out of.
    pub(super) fn oldest_first(
        &self,
        holds: impl DoubleEndedIterator<Item = HoldId>,
    ) -> impl DoubleEndedIterator<Item = HoldId> {
        let mut unsorted = Some(holds);
        let mut sorted: Vec<_> =
            unsorted.take_if(|_| !self.rewinds().is_empty()).into_iter().flatten().collect();
        sorted.sort_unstable();
        unsorted.into_iter().flatten().chain(sorted)
    }
}
