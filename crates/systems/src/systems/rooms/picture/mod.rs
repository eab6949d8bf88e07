//! The map as it is built, with doubled, missing, misplaced and blocking borders marked.

mod plan;
mod projection;

pub use plan::{Border, DIRECTIONS, Edge, Flaw, Plan, Point, Room, STEPS, side};
pub use projection::Projection;
