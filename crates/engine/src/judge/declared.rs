//! The rules that a `declare` gives to a container or a space.

use tickscope_format::event::{Declare, Packing};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ContainerRules {
    pub once: bool,
    pub deliver: bool,
    pub on_time: bool,
    pub unique: bool,
    pub every_tick: bool,
    pub max_age: Option<u64>,
    pub max_dead: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct SpaceRules {
    pub pooled: bool,
    pub hold_live: bool,
    pub touches: bool,
    pub max_dead: Option<u64>,
    pub packing: Option<Packing>,
}

impl ContainerRules {
    pub(super) fn after(self, declare: &Declare<'_>) -> Self {
        Self {
            once: declare.once.unwrap_or(self.once),
            deliver: declare.deliver.unwrap_or(self.deliver),
            on_time: declare.on_time.unwrap_or(self.on_time),
            unique: declare.unique.unwrap_or(self.unique),
            every_tick: declare.every_tick.unwrap_or(self.every_tick),
            max_age: declare.max_age.or(self.max_age),
            max_dead: declare.max_dead.or(self.max_dead),
        }
    }

    /// Those for which each entry must be watched.
    pub(super) fn of_watching(self) -> Self {
        Self { unique: self.unique, every_tick: self.every_tick, max_dead: self.max_dead, ..Self::default() }
    }

    pub fn declaration(self) -> Declare<'static> {
        Declare {
            once: self.once.then_some(true),
            deliver: self.deliver.then_some(true),
            on_time: self.on_time.then_some(true),
            unique: self.unique.then_some(true),
            every_tick: self.every_tick.then_some(true),
            max_age: self.max_age,
            max_dead: self.max_dead,
            ..Declare::default()
        }
    }
}

impl SpaceRules {
    pub(super) fn after(self, declare: &Declare<'_>) -> Self {
        Self {
            pooled: declare.pooled.unwrap_or(self.pooled),
            hold_live: declare.hold_live.unwrap_or(self.hold_live),
            touches: declare.touches.unwrap_or(self.touches),
            max_dead: declare.max_dead.filter(|_| declare.container.is_none()).or(self.max_dead),
            packing: declare.packing.or(self.packing),
        }
    }

    pub fn declaration(self) -> Declare<'static> {
        Declare {
            pooled: self.pooled.then_some(true),
            hold_live: self.hold_live.then_some(true),
            touches: self.touches.then_some(true),
            max_dead: self.max_dead,
            packing: self.packing,
            ..Declare::default()
        }
    }
}
