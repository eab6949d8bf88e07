//! The values that pass through the dungeon.

use std::cell::Cell;
use std::fmt;

/// Counted from the top left corner of a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tile {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Direction {
    pub name: &'static str,
    dx: i32,
    dy: i32,
}

pub(super) const DIRECTIONS: [Direction; 8] = [
    Direction { name: "north", dx: 0, dy: -1 },
    Direction { name: "south", dx: 0, dy: 1 },
    Direction { name: "west", dx: -1, dy: 0 },
    Direction { name: "east", dx: 1, dy: 0 },
    Direction { name: "northwest", dx: -1, dy: -1 },
    Direction { name: "northeast", dx: 1, dy: -1 },
    Direction { name: "southwest", dx: -1, dy: 1 },
    Direction { name: "southeast", dx: 1, dy: 1 },
];

/// What the player does with a turn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Go(Direction),
    Stairs,
    Wait,
}

/// What keeps the dead from arriving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arrival {
    CheckAlive,
    Purge,
    /// Nothing does. This is the bug.
    Unchecked,
}

/// The player or a monster. Floors and lists share it, so what changes is in a `Cell`.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Entity {
    /// Never used again. The player is 0.
    pub id: u64,
    pub label: String,
    pub speed: u32,
    pub hostile: bool,
    pub tile: Cell<Tile>,
    pub hp: Cell<u64>,
    pub action_points: Cell<u32>,
    pub sees_player: Cell<bool>,
    pub dead: Cell<bool>,
}

impl Tile {
    pub fn step(self, direction: Direction) -> Self {
        Self { x: self.x + direction.dx, y: self.y + direction.dy }
    }

    /// In steps, a diagonal one counting as one.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Whether `other` is one of the eight tiles around.
    pub fn touches(self, other: Self) -> bool {
        self.distance(other) == 1
    }

    /// The neighbours that lead towards `goal`, the most direct first.
    pub fn steps_towards(self, goal: Self) -> Vec<Self> {
        let gap = |tile: &Self| (tile.x - goal.x).pow(2) + (tile.y - goal.y).pow(2);
        let mut steps = DIRECTIONS.map(|direction| self.step(direction)).to_vec();
        steps.retain(|step| gap(step) < gap(&self));
        steps.sort_by_key(gap);
        steps
    }

    /// The tiles on a straight line to `other`, without the two ends.
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        let length = self.distance(other);
        let along = move |from: i32, to: i32, step: i32| {
            from + (2 * (to - from) * step + length).div_euclid(2 * length)
        };
        (1..length).map(move |step| Self { x: along(self.x, other.x, step), y: along(self.y, other.y, step) })
    }
}

impl Entity {
    pub fn player() -> Self {
        Self { label: "Player".to_owned(), hp: Cell::new(50), ..Self::default() }
    }

    pub fn is_player(&self) -> bool {
        self.id == 0
    }

    pub fn tile(&self) -> Tile {
        self.tile.get()
    }

    pub fn is_dead(&self) -> bool {
        self.dead.get()
    }

    pub fn is_chasing(&self) -> bool {
        self.hostile && self.sees_player.get()
    }

    /// HP stops at 0.
    pub fn lose_one_hp(&self) {
        self.hp.update(|hp| hp.saturating_sub(1));
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Floor and tile in one field, so that a change of floor is one write: `F2 3,1`.
pub(super) struct Position {
    /// From 1.
    pub floor: usize,
    pub tile: Tile,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "F{} {}", self.floor, self.tile)
    }
}
