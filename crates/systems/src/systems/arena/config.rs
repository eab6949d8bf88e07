//! The arena's switches.

use tickscope_format::limits;

/// What pending damage stores to find its victim again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Targeting {
    /// The slot and its generation.
    #[default]
    Handle,
    /// The slot alone. This is the bug: the hit lands on whoever is there when it falls due.
    Slot,
    /// The slot alone, and despawn removes the slot's pending damage. Correct, but O(pending).
    Sweep,
}

/// Which freed slot goes first. Freed slots go ahead of unused ones, which go in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reuse {
    /// The one freed last.
    #[default]
    Lifo,
    /// The one freed first.
    Fifo,
    /// The one with the lowest number.
    Lowest,
    /// None: the arena runs out instead.
    Never,
}

/// How to set up an arena. The default is correct, and has 8 slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    pub(super) target: Targeting,
    pub(super) reuse: Reuse,
    pub(super) generation_bits: u32,
    pub(super) capacity: u32,
}

impl Default for Config {
    fn default() -> Self {
        Self { target: Targeting::default(), reuse: Reuse::default(), generation_bits: 64, capacity: 8 }
    }
}

impl Config {
    /// Sets what pending damage stores.
    #[must_use]
    pub fn target(self, target: Targeting) -> Self {
        Self { target, ..self }
    }

    /// Sets the order in which freed slots are taken.
    #[must_use]
    pub fn reuse(self, reuse: Reuse) -> Self {
        Self { reuse, ..self }
    }

    /// Sets the width of the generation counter, clamped to 1 to 64.
    /// A handle that is 2^`bits` lives old matches again.
    #[must_use]
    pub fn generation_bits(self, bits: u32) -> Self {
        Self { generation_bits: bits.clamp(1, 64), ..self }
    }

    /// Sets the number of slots, clamped to one million.
    #[must_use]
    pub fn capacity(self, capacity: u32) -> Self {
        Self { capacity: capacity.min(limits::SLOTS.most as u32), ..self }
    }
}
