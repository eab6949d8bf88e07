//! What each system's picture reads from a recording, and where its parts go. The page only draws the result.
//!
//! Nothing here reads a sentence. A field holds a number, an id or coordinates, which its type reads back, and a
//! sentence has its typed fact in the glossary. Both are defined in the system's `facts.rs`, which its notes use too.
//! A saved run may have been edited, so a missing or odd value leaves something out and never panics.

pub use crate::systems::arena::picture as arena;
pub use crate::systems::events::picture as events;
pub use crate::systems::reconnect::picture as reconnect;
pub use crate::systems::rooms::picture as rooms;
pub use crate::systems::stairs::picture as stairs;
pub use crate::viewpoint::{Size, Viewpoint};
