//! The switches, as the code reads them.

use crate::systems::Settings;

#[derive(Clone, Copy)]
pub(super) struct Config {
    pub clear_buffer: bool,
    pub deaths: Container,
    pub drain_queue: bool,
    pub death_position: Carry,
    pub hit_source: Carry,
    pub bridge: Timing,
    pub complete_writers: bool,
    pub knockback: Knockback,
}

/// Where a death event is kept.
#[derive(Clone, Copy)]
pub(super) enum Container {
    Queue,
    Buffer,
}

/// How an event carries a position.
#[derive(Clone, Copy)]
pub(super) enum Carry {
    Value,
    Reference,
}

/// When the engine calls the bridge.
#[derive(Clone, Copy)]
pub(super) enum Timing {
    LateUpdate,
    Update,
}

/// Which hits of a frame push their victim.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knockback {
    Strongest,
    Each,
}

impl Config {
    pub fn new(settings: &Settings) -> Self {
        let is = |switch, value| settings.get(switch) == value;
        let carry = |switch| if is(switch, "value") { Carry::Value } else { Carry::Reference };
        Self {
            clear_buffer: is("clear-buffer", "on"),
            deaths: if is("deaths", "queue") { Container::Queue } else { Container::Buffer },
            drain_queue: is("drain-queue", "on"),
            death_position: carry("death-position"),
            hit_source: carry("hit-source"),
            bridge: if is("bridge", "late-update") { Timing::LateUpdate } else { Timing::Update },
            complete_writers: is("complete-writers", "on"),
            knockback: if is("knockback", "strongest") { Knockback::Strongest } else { Knockback::Each },
        }
    }
}
