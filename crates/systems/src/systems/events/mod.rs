//! Which container an event belongs in.
//!
//! An event goes in a buffer on its receiver if the receiver outlives it, and in a queue that the world
//! owns if not. `game` runs the frame; `writers`, `damage`, `deaths` and `bridge` are its phases.

mod bridge;
mod commands;
mod config;
mod damage;
mod deaths;
mod facts;
mod game;
mod moves;
mod notes;
pub mod picture;
mod roster;
mod types;
mod world;
mod writers;

pub(crate) use commands::SYSTEM;
