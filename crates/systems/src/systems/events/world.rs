//! Owns the entities and every container of events.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::config::{Carry, Config};
use super::notes;
use super::types::{Attack, Batch, Blow, Body, DeathEvent, Entity, Hit, Location, Point};
use crate::Trace;
use crate::random::Random;

pub(super) struct World {
    pub now: u64,
    pub player: Option<Entity>,

    // Components. They vanish with their entity.
    pub bodies: BTreeMap<Entity, Body>,
    pub dead: BTreeSet<Entity>,
    pub hit_buffers: BTreeMap<Entity, Vec<Hit>>,
    pub death_buffers: BTreeMap<Entity, Vec<DeathEvent>>,

    // The world's own. They outlive any entity.
    /// Grouped by the frame in which they land.
    pub in_flight: BTreeMap<u64, Vec<Attack>>,
    pub unwritten: Vec<Batch>,
    pub death_queue: VecDeque<DeathEvent>,
    /// The entities to destroy at playback.
    pub command_buffer: Vec<Entity>,

    pub spawned: u32,
    pub launched: u64,
    pub arrived: u64,
    /// Stands for the luck of the worker threads.
    pub threads: Random,
    pub config: Config,
    pub trace: Trace,
}

impl World {
    /// Each body gets the next unused number.
    pub fn spawn(&mut self, bodies: Vec<Body>) {
        let _call = self.trace.call("World::spawn", |a| a.with("count", bodies.len()));
        for body in bodies {
            let entity = Entity(self.spawned);
            self.spawned += 1;
            self.bodies.insert(entity, body);
            self.trace.note(|r| notes::spawned(r, self, entity));
        }
    }

    /// Sends one hit from each attacker.
    pub fn launch(&mut self, attackers: &[Entity], victim: Entity, blow: Blow, due: u64) {
        let _call = self.trace.call("World::launch", |a| a.with("victim", victim).with("due", due));
        let number = self.launched;
        let mut hits = Vec::new();
        for &attacker in attackers {
            hits.push(self.aim(attacker, victim, blow));
        }
        let attack = Attack { number, victim, hits };
        self.trace.note(|r| notes::launched(r, self, &attack, attackers, due));
        self.in_flight.entry(due).or_default().push(attack);
    }

    /// A hit takes all that it will need, now.
    fn aim(&mut self, attacker: Entity, victim: Entity, blow: Blow) -> Hit {
        let position = self.bodies[&attacker].position;
        let source = match self.config.hit_source {
            Carry::Value => Location::At(position),
            // The attacker may die before the hit lands.
            Carry::Reference => self.trace.switched(Location::Of(attacker), "hit-source", "reference"),
        };
        self.launched += 1;
        let number = self.launched;
        let hit = Hit { number, victim, blow, source };
        self.trace.note(|r| notes::aimed(r, &hit));
        hit
    }

    /// Only a mark: the entity lasts until playback.
    pub fn mark_dead(&mut self, entity: Entity) {
        self.dead.insert(entity);
        self.trace.note(|r| notes::marked_dead(r, entity));
    }

    pub fn move_to(&mut self, entity: Entity, to: Point) {
        let _call = self.trace.call("World::move_to", |a| a.with("entity", entity).with("to", to));
        if let Some(body) = self.bodies.get_mut(&entity) {
            body.position = to;
            self.trace.note(|r| notes::moved(r, entity, to));
        }
    }

    /// `None` for a reference to a destroyed entity.
    pub fn locate(&self, location: Location) -> Option<Point> {
        match location {
            Location::At(position) => Some(position),
            Location::Of(entity) => {
                let body = self.bodies.get(&entity)?;
                Some(body.position)
            }
        }
    }

    pub fn new(config: Config, seed: u64, trace: Trace) -> Self {
        trace.note(notes::declare_rules);
        Self {
            now: 0,
            player: None,
            bodies: BTreeMap::new(),
            dead: BTreeSet::new(),
            hit_buffers: BTreeMap::new(),
            death_buffers: BTreeMap::new(),
            in_flight: BTreeMap::new(),
            unwritten: Vec::new(),
            death_queue: VecDeque::new(),
            command_buffer: Vec::new(),
            spawned: 0,
            launched: 0,
            arrived: 0,
            threads: Random::new(seed),
            config,
            trace,
        }
    }
}
