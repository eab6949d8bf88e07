//! Which tick each step is in.

use super::table::Step;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    /// The step at which it began.
    pub step: Step,
    /// The program's own number for it, which may jump or go back.
    pub number: i64,
    /// Ticks gone by. It stands still when the number goes back.
    pub(super) age: u64,
    /// Where it starts on a time axis. Unlike the age, it always rises.
    pub position: f64,
}

pub struct Clock {
    ticks: Vec<Tick>,
    rewinds: u32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { ticks: vec![Tick::default()], rewinds: 0 }
    }
}

impl Clock {
    pub(super) fn advance(&mut self, step: Step, number: Option<i64>) {
        let last = self.now();
        let number = number.unwrap_or(last.number.saturating_add(1));
        if number == last.number {
            return;
        }
        let passed = if number > last.number { number.abs_diff(last.number) } else { 0 };
        self.rewinds += u32::from(passed == 0);
        // A jump of billions would leave the axis no precision for the steps within a tick.
        let position = last.position + passed.clamp(1, 1 << 20) as f64;
        self.ticks.push(Tick { step, number, age: last.age.saturating_add(passed), position });
    }

    pub(super) fn now(&self) -> Tick {
        self.ticks[self.ticks.len() - 1]
    }

    pub fn ticks(&self) -> &[Tick] {
        &self.ticks
    }

    /// How often the number went back.
    pub fn rewinds(&self) -> u32 {
        self.rewinds
    }

    pub fn index_at(&self, step: Step) -> usize {
        self.ticks.partition_point(|tick| tick.step <= step) - 1
    }

    pub fn at(&self, step: Step) -> Tick {
        self.ticks[self.index_at(step)]
    }
}
