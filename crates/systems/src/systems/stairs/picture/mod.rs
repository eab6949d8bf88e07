//! Both floors with their arrival lists, and what the monsters know.

mod floors;
mod layout;

pub use floors::{Figure, Floor, MONSTER_FIELDS, Standing, Tile, blocked_tile, can_take_stairs, roster};
pub use layout::{Arrangement, Buttons, Layout, MARGIN, RULER};
