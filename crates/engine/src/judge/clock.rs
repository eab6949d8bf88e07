//! The present tick.

use crate::table::Step;

#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// The step at which the tick began.
    pub step: Step,
    /// The program's own number for it, which may jump or go back.
    pub number: i64,
    /// Ticks gone by. It stands still when the number goes back.
    pub age: u64,
    /// How often the number went back.
    pub rewinds: u32,
}

impl Now {
    /// The number that a `tick` event moves to.
    pub fn next_number(&self, given: Option<i64>) -> i64 {
        given.unwrap_or(self.number.saturating_add(1))
    }

    /// Whether a new tick begins, which it does not if the number stays.
    pub(super) fn advance(&mut self, step: Step, number: Option<i64>) -> bool {
        let number = self.next_number(number);
        if number == self.number {
            return false;
        }
        if number > self.number {
            self.age = self.age.saturating_add(number.abs_diff(self.number));
        } else {
            self.rewinds += 1;
        }
        self.step = step;
        self.number = number;
        true
    }
}
