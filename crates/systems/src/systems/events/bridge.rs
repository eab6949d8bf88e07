//! Phase 5: from outside the simulation, deaths are shown.

use super::config::Config;
use super::notes::{self, position_found};
use super::types::{DeathEvent, Point};
use super::world::World;
use crate::Trace;

pub(super) struct Bridge {
    /// The death counter on the player's screen.
    pub deaths: u64,
    pub last_effect: Option<Effect>,
    config: Config,
    trace: Trace,
}

/// A puff of smoke where something died.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub position: Point,
    pub frame: u64,
}

impl Bridge {
    pub fn update(&mut self, world: &mut World) {
        let _call = self.trace.call("Bridge::update", |a| a);
        self.trace.switch_if(!self.config.drain_queue, "drain-queue", "off");
        if !self.config.drain_queue {
            // Nothing else ever empties the queue.
            return;
        }
        for event in world.drain_deaths() {
            self.trace.note(|r| r.take(&event.name()));
            self.start_effect(&event, world);
        }
    }

    fn start_effect(&mut self, event: &DeathEvent, world: &World) {
        let _call = self.trace.call("Bridge::start_effect", |a| a.with("event", event));
        self.set_counter(self.deaths.saturating_add(1));
        let found = self.trace.branch(world.locate(event.position), |found| position_found(event, found));
        // A failed lookup leaves the default position.
        let position = found.unwrap_or(Point::ORIGIN);
        let frame = world.now;
        self.last_effect = Some(Effect { position, frame });
        self.trace.note(|r| notes::effect_started(r, world, event, position));
    }

    pub fn set_counter(&mut self, deaths: u64) {
        self.deaths = deaths;
        self.trace.note(|r| notes::counted(r, deaths));
    }

    pub fn new(config: Config, trace: Trace) -> Self {
        trace.note(notes::declare_counter);
        let last_effect = None;
        Self { deaths: 0, last_effect, config, trace }
    }
}
