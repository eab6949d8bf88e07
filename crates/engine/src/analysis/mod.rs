//! Questions about a recording. None of them knows which system made it.

pub mod align;
pub mod breakpoints;
pub mod compare;
mod describe;
mod executions;
pub mod fate;
pub mod find;
pub mod findings;
pub mod flow;
pub mod report;
mod story;
mod values;
mod verdict;
pub mod why;

pub use describe::{Tone, narrate, short_name, tone};
pub use story::Clause;
