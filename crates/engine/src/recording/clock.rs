//! Which tick each step is in.

use crate::table::{Step, reserve_sparingly};

#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    /// The step at which it began.
    pub step: Step,
    /// The program's own number for it, which may jump or go back.
    pub number: i64,
    /// Where it starts on a time axis. Unlike the number, it always rises.
    pub position: f64,
}

#[derive(Clone)]
pub struct Clock {
    ticks: Vec<Tick>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { ticks: vec![Tick::default()] }
    }
}

impl Clock {
    pub(super) fn advance(&mut self, step: Step, number: i64) {
        let last = self.ticks[self.ticks.len() - 1];
        // A jump of billions would leave the axis no precision for the steps within a tick.
        let passed = number.saturating_sub(last.number).clamp(1, 1 << 20);
        reserve_sparingly!(self.ticks);
        self.ticks.push(Tick { step, number, position: last.position + passed as f64 });
    }

    pub fn ticks(&self) -> &[Tick] {
        &self.ticks
    }

    pub fn index_at(&self, step: Step) -> usize {
        self.ticks.partition_point(|tick| tick.step <= step) - 1
    }

    pub fn at(&self, step: Step) -> Tick {
        self.ticks[self.index_at(step)]
    }
}
