//! The frame: five phases, in a fixed order.

use super::bridge::Bridge;
use super::config::{Config, Timing};
use super::notes::bridge_order;
use super::world::World;
use crate::Trace;
use crate::random::Random;

/// The simulation, and the bridge that sits outside it.
pub(super) struct Game {
    pub world: World,
    pub bridge: Bridge,
    timing: Timing,
    /// Stands for the engine's choice of what runs first.
    engine: Random,
    trace: Trace,
}

impl Game {
    pub fn frame(&mut self) {
        self.world.now += 1;
        self.trace.note(|r| r.tick(self.world.now));
        let _call = self.trace.call("Game::frame", |a| a);
        let bridge_first = self.bridge_runs_first();
        if bridge_first {
            self.trace.switch("bridge", "update");
            self.bridge.update(&mut self.world);
        }
        self.world.run_writers();
        self.world.apply_damage();
        self.world.collect_deaths();
        self.world.playback();
        if !bridge_first {
            self.bridge.update(&mut self.world);
        }
    }

    fn bridge_runs_first(&mut self) -> bool {
        match self.timing {
            // Late update comes after the simulation.
            Timing::LateUpdate => false,
            // Update may come before it or after it.
            Timing::Update => self.trace.branch(self.engine.one_in(2), bridge_order),
        }
    }

    pub fn new(config: Config, seed: u64, trace: Trace) -> Self {
        Self {
            world: World::new(config, seed, trace.clone()),
            bridge: Bridge::new(config, trace.clone()),
            timing: config.bridge,
            engine: Random::new(!seed),
            trace,
        }
    }
}
