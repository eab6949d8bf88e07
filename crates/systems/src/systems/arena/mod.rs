//! A delayed hit lands on the next occupant of a slot.
//!
//! The invariant is that a new life inherits nothing from an earlier one. [`EntityRegistry`] owns the
//! entities and [`CombatWorld`] owns the clock and the pending damage.

mod commands;
mod config;
mod free_list;
mod notes;
#[doc(hidden)]
pub mod picture;
mod registry;
mod types;
mod world;

pub(crate) use commands::SYSTEM;
pub use config::{Config, Reuse, Targeting};
pub use registry::EntityRegistry;
pub use types::{ArenaError, Entity, EntityHandle, EntityId};
pub use world::CombatWorld;
