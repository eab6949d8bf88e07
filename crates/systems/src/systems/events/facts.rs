//! What the notes record for the picture to read.

use std::fmt;
use std::str::FromStr;

use super::types::{Entity, Point};
use crate::sink::{Fixed, fixed};

pub const IN_FLIGHT: Fixed = fixed("events-in-flight", "in flight");
pub const HIT_SOURCES: Fixed = fixed("events-hit-sources", "hit sources");
pub const HIT_BUFFER: Fixed = fixed("events-hit-buffer", "hit buffer");
pub const DEATH_QUEUE: Fixed = fixed("events-death-queue", "death queue");
pub const DEATH_BUFFER: Fixed = fixed("events-death-buffer", "death buffer");
pub const UNWRITTEN: Fixed = fixed("events-unwritten", "unwritten batches");
pub const COMMAND_BUFFER: Fixed = fixed("events-command-buffer", "command buffer");

pub const COUNTER: Fixed = fixed("events-counter", "death counter");
pub const KNOCKBACK: Fixed = fixed("events-knockback", "knockback");
pub const EFFECT: Fixed = fixed("events-effect", "effect");

// Fields.
pub const ROLE: &str = "role";
pub const HP: &str = "hp";
pub const POSITION: &str = "position";
pub const DEAD: &str = "dead";
/// The value of [`ROLE`] for the player.
pub const PLAYER: &str = "player";

/// Behind the label of an entry that is about one entity: an attacker, or one that died.
pub struct Who(pub String);

/// Behind the label of a hit.
pub struct Amount(pub u64);

/// Behind an item of [`UNWRITTEN`].
pub struct BatchNumber(pub usize);

/// Behind a value of [`KNOCKBACK`].
#[derive(Clone, Copy)]
pub struct Pushed {
    pub source: Point,
    pub from: Point,
    pub to: Point,
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "E{}", self.0)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (x, y) = text.trim_matches(['(', ')']).split_once(", ").ok_or(())?;
        Ok(Self { x: x.parse().map_err(drop)?, y: y.parse().map_err(drop)? })
    }
}
