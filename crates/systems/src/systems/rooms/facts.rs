//! The names that the notes record under, and how the picture reads each field back.

use std::str::FromStr;

use super::map::Direction;
use crate::sink::{Fixed, fixed};

pub const ROOMS: Fixed = fixed("rooms-rooms", "rooms");
pub const BORDERS: Fixed = fixed("rooms-borders", "borders");
pub const ENTRANCE: Fixed = fixed("rooms-entrance", "entrance");

pub const ROOMS_WANTED: &str = "rooms_wanted";
pub const SIDES_DONE: &str = "sides_done";

// Fields.
pub const AT: &str = "at";
pub const NEIGHBOURS: &str = "neighbours";
pub const HELD: &str = "borders";
pub const KIND: &str = "kind";
pub const SPAWNED_FOR: &str = "for";

/// A cell or an edge, `(0,0.5)`, in half cells.
pub struct Halves(pub i32, pub i32);

/// The numbers of a room's four links or borders: `[B0 - - B3]`.
pub struct Numbers(pub [Option<usize>; 4]);

/// A room's number and a direction, as a scenario names them: `R2 left`.
pub struct RoomSide(pub usize, pub usize);

impl FromStr for Halves {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (x, y) = text.trim_matches(['(', ')']).split_once(',').ok_or(())?;
        let doubled = |text: &str| text.parse::<f64>().map(|cells| (2.0 * cells) as i32).map_err(drop);
        Ok(Self(doubled(x)?, doubled(y)?))
    }
}

impl FromStr for Numbers {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut ids = text.trim_matches(['[', ']']).split(' ');
        Ok(Self(std::array::from_fn(|_| number(ids.next()?))))
    }
}

impl FromStr for RoomSide {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (room, direction) = text.split_once(' ').ok_or(())?;
        Ok(Self(number(room).ok_or(())?, Direction::named(direction).ok_or(())?.0))
    }
}

fn number(id: &str) -> Option<usize> {
    id.get(1..)?.parse().ok()
}
