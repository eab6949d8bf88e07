//! A dead monster walks out of a waiting list.
//!
//! Entities are shared objects, so one lasts as long as anything points at it. Death takes a monster off
//! its floor, but an arrival list may still point at it, and hand it to the other floor later.

mod arrivals;
mod commands;
mod drawing;
mod dungeon;
mod facts;
mod floor;
mod monsters;
mod notes;
mod offers;
pub mod picture;
mod player;
mod types;

pub(crate) use commands::SYSTEM;
