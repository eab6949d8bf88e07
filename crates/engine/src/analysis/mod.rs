//! Questions about a recording. None of them knows which system made it.

pub mod align;
pub mod baseline;
mod breaches;
pub mod breakpoints;
pub mod causes;
mod clause;
pub mod compare;
mod describe;
pub mod excused;
mod executions;
pub mod fate;
pub mod find;
pub mod findings;
pub mod flow;
mod headline;
mod naming;
pub mod report;
pub mod sarif;
pub(crate) mod sites;
pub(crate) mod story;
pub mod triage;
mod values;
pub(crate) mod verdict;
pub mod why;

pub use clause::Clause;
pub use describe::{Tone, narrate, short_name, tone};
