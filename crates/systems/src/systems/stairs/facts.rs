//! The names that the notes record under, and how the picture reads each field back.

use std::fmt::Display;
use std::str::FromStr;

use super::types::{Position, Tile};
use crate::sink::{Fixed, Text, fixed, say};

pub const BLOCKED_TILE: Fixed = fixed("stairs-blocked-tile", "blocked tile");

// Fields.
pub const AT: &str = "at";
pub const SPEED: &str = "speed";
pub const DEAD: &str = "dead";
pub const SEES_PLAYER: &str = "sees_player";
pub const HOSTILE: &str = "hostile";

pub fn arrival_list(depth: usize) -> Text {
    say!("stairs-arrival-list", "arrival list of floor {floor}", floor = depth + 1)
}

/// The path of a floor's rows.
pub fn floor_path(depth: usize) -> Text {
    say!("stairs-floor", "floor {floor}", floor = depth + 1)
}

pub fn list_item(id: impl Display, label: &str) -> String {
    format!("E{id} {label}")
}

impl FromStr for Tile {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (x, y) = text.split_once(',').ok_or(())?;
        // An edited trace must not overflow what is computed from a tile.
        let small = |text: &str| text.parse::<i16>().map(i32::from).map_err(drop);
        Ok(Self { x: small(x)?, y: small(y)? })
    }
}

impl FromStr for Position {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (floor, tile) = text.strip_prefix('F').and_then(|rest| rest.split_once(' ')).ok_or(())?;
        Ok(Self { floor: floor.parse().map_err(drop)?, tile: tile.parse()? })
    }
}
