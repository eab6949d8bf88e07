//! Doors doubled and on the wrong side.
//!
//! The invariant is that each side of a room has one border, which every room that it touches holds.
//! One pass places the rooms and a second gives them borders; the survey only looks at the result.

mod borders;
mod commands;
mod config;
#[expect(clippy::identity_op, reason = "`d + 2 % 4` is the bug on show")]
mod direction;
mod dungeon;
mod facts;
mod map;
mod notes;
pub mod picture;
mod survey;
mod walk;

pub(crate) use commands::SYSTEM;
