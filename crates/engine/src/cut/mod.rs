//! Cuts a small trace out of a large one, in one pass.
//!
//! A cut has two parts. Its `window` is the events that were asked for, as they came. Before those, a `prelude`
//! is rebuilt from a check's notes: only the earlier events that the window refers to, or that its stories tell of.
//! `cast` chooses them.

mod cast;
mod prelude;
mod stream;
mod window;

pub use stream::{Cut, Excerpt, Part};
