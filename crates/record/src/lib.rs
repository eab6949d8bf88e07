//! What `tickscope record` knows of each runtime: its recorder, how to start that, and how to read its source.
//!
//! A recorder only reports facts. What is a fault is for the judge to say, so that the rules exist once.

mod hints;
mod options;
mod python;
mod runtime;
mod runtimes;
mod survey;

pub use hints::suggest;
pub use options::{Config, Names, Settings};
pub use runtime::{Runtime, Variable};
pub use runtimes::RUNTIMES;
pub use survey::{Survey, Unmatched};
