//! How many references stand for each life of a lane that has too many to count them one by one.

use rustc_hash::FxHashMap;

use crate::table::{LifeId, NEVER, Step, up_to};

#[derive(Clone, Default)]
pub(super) struct Crowd(FxHashMap<LifeId, Tally>);

/// Both rising.
#[derive(Clone, Default)]
struct Tally {
    starts: Vec<Step>,
    ends: Vec<Step>,
}

impl Crowd {
    /// A lane with more at once gets a crowd.
    pub const LEAST: usize = 256;

    /// From the lane's past, in order of start.
    pub fn of(stays: impl Iterator<Item = (LifeId, Step, Step)>) -> Self {
        let mut crowd = Self::default();
        for (life, start, end) in stays {
            crowd.enter(life, start);
            if end != NEVER {
                crowd.leave(life, end);
            }
        }
        crowd.0.values_mut().for_each(|tally| tally.ends.sort_unstable());
        crowd
    }

    pub fn enter(&mut self, life: LifeId, step: Step) {
        self.0.entry(life).or_default().starts.push(step);
    }

    pub fn leave(&mut self, life: LifeId, step: Step) {
        self.0.entry(life).or_default().ends.push(step);
    }

    pub fn count_at(&self, life: LifeId, cursor: Step) -> usize {
        self.0
            .get(&life)
            .map_or(0, |tally| up_to(&tally.starts, cursor).len() - up_to(&tally.ends, cursor).len())
    }
}
