//! Lives that come back.
//!
//! A life that is resumed, or brought back by a rewind, gets a new row, so that each row still has one start and one
//! end. The rows of one life are its stays, and the first stands for all of them wherever a life is a key.

use rustc_hash::FxHashMap;

use crate::table::{IdSet, LifeId, Step};

#[derive(Clone, Default)]
pub(crate) struct Stays {
    later: FxHashMap<LifeId, Later>,
    /// By first stay: which one is the life's own from each step on.
    turns: FxHashMap<LifeId, Vec<(Step, LifeId)>>,
    /// How many rows were ever added for later stays.
    pub added: usize,
}

#[derive(Clone, Copy)]
struct Later {
    first: LifeId,
    origin: LifeId,
}

impl Stays {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.later.is_empty()
    }

    #[inline]
    pub fn first(&self, life: LifeId) -> LifeId {
        if self.is_empty() { life } else { self.later.get(&life).map_or(life, |later| later.first) }
    }

    /// The stay that began with the life's spawn, and so has its name.
    pub fn origin(&self, life: LifeId) -> LifeId {
        self.later.get(&life).map_or(life, |later| later.origin)
    }

    #[inline]
    pub fn current(&self, life: LifeId) -> LifeId {
        if self.is_empty() { life } else { self.at(life, Step::MAX) }
    }

    /// The life's stay once `cursor` has happened.
    pub fn at(&self, life: LifeId, cursor: Step) -> LifeId {
        let first = self.first(life);
        let turns = self.turns.get(&first).map_or(&[][..], Vec::as_slice);
        turns[..turns.partition_point(|&(step, _)| step <= cursor)].last().map_or(first, |&(_, stay)| stay)
    }

    pub fn all(&self, life: LifeId) -> impl DoubleEndedIterator<Item = LifeId> {
        let first = self.first(life);
        std::iter::once(first).chain(self.turns.get(&first).into_iter().flatten().map(|&(_, stay)| stay))
    }

    /// Makes `stay` the one after `previous`. If it `is_new`, it waits for a spawn of its own.
    pub(super) fn add(&mut self, previous: LifeId, stay: LifeId, is_new: bool, step: Step) {
        let origin = if is_new { stay } else { self.origin(previous) };
        self.later.insert(stay, Later { first: self.first(previous), origin });
        self.added += 1;
        self.turn_to(stay, step);
    }

    pub(super) fn turn_to(&mut self, stay: LifeId, step: Step) {
        self.turns.entry(self.first(stay)).or_default().push((step, stay));
    }

    /// Adds the other stays of each life that has one among `kept`.
    pub(super) fn complete(&self, kept: &mut IdSet<LifeId>) {
        for &first in self.turns.keys() {
            if self.all(first).any(|stay| kept.contains(stay)) {
                kept.extend(self.all(first));
            }
        }
    }

    pub(super) fn retain(&mut self, kept: &IdSet<LifeId>) {
        self.later.retain(|&stay, _| kept.contains(stay));
        self.turns.retain(|&first, _| kept.contains(first));
    }

    pub(super) fn bytes(&self) -> usize {
        96 * self.later.len()
    }
}
