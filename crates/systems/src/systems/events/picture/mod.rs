//! The frame loop: its phases in order, the field, and the containers of events.
//!
//! A crowd can have 10,000 members, so every part holds a bounded number of things and reads no more.

mod camera;
mod field;
mod phases;
mod shelves;
mod text;

pub use camera::{Camera, Label};
pub use field::{Effect, Field, Figure, Point, Push, Tether};
pub use phases::{Phase, PhaseCall, phases};
pub use shelves::{Caption, Shelf, Token, shelves};
pub use text::shortened;
