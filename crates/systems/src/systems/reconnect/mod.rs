//! Late input from an old connection.
//!
//! The invariant is that a connection and a player's place in the match have separate lives. `Server` owns
//! the sessions and the world, `Network` the packets on their way, and each `Client` its own view.

mod client;
mod commands;
mod config;
mod facts;
mod forks;
mod game;
mod grace;
mod moves;
mod network;
mod notes;
mod packet;
mod paths;
pub mod picture;
mod resume;
mod roster;
mod rules;
mod server;
mod session;
mod view;
mod world;

pub(super) use commands::SYSTEM;
