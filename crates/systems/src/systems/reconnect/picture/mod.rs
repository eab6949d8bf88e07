//! One player's packets as a sequence diagram, the session's state, and the two views side by side.

mod diagram;
mod moments;
mod player;
mod views;

pub use diagram::{Arrow, Bar, Diagram};
pub use moments::{Happening, Moment};
pub use player::{Player, SessionState, Summary};
pub use views::{Comparison, compare_views};

pub use super::facts::Seen;
