//! Owns the map, and builds a piece of it each tick.

use super::config::Config;
use super::map::{Direction, Map, RoomId};
use super::notes;
use super::survey::Survey;
use crate::Trace;
use crate::random::Random;

pub(super) struct Dungeon {
    pub map: Map,
    pub rooms_wanted: usize,
    /// From the first room to where the walk is now.
    pub path: Vec<RoomId>,
    /// The scenario may choose the walk's next step.
    pub steer: Option<Direction>,
    /// How far the second pass has got.
    pub sides_done: usize,
    /// How many indices were out of range.
    pub skipped: usize,
    pub survey: Survey,
    pub now: u64,
    pub random: Random,
    pub config: Config,
    pub trace: Trace,
}

impl Dungeon {
    /// Asks for a map. The ticks that follow build it.
    pub fn generate(&mut self, rooms: usize) {
        let _call = self.trace.call("Dungeon::generate", |a| a.with("rooms", rooms));
        self.rooms_wanted = rooms;
        self.trace.note(|r| r.write("rooms_wanted", rooms));
    }

    /// First all the rooms, then all their sides.
    pub fn tick(&mut self) {
        self.now += 1;
        self.trace.note(|r| r.tick(self.now));
        if self.rooms_left() > 0 {
            self.place_room();
        } else if self.sides_left() > 0 {
            self.visit_side();
        }
    }

    pub fn rooms_left(&self) -> usize {
        self.rooms_wanted - self.map.rooms.len()
    }

    pub fn sides_left(&self) -> usize {
        4 * self.rooms_wanted - self.sides_done
    }

    /// An empty grid at tick 0.
    pub fn new(config: Config, seed: u64, trace: Trace) -> Self {
        trace.note(notes::declare);
        Self {
            map: Map::default(),
            rooms_wanted: 0,
            path: Vec::new(),
            steer: None,
            sides_done: 0,
            skipped: 0,
            survey: Survey::default(),
            now: 0,
            random: Random::new(seed),
            config,
            trace,
        }
    }
}
