//! What `tickscope record` knows of each runtime: its recorder, how to start that, and how to read its source.
//!
//! A recorder only reports facts. What is a fault is for the judge to say, so that the rules exist once.

pub mod dotnet;
pub mod godot;
mod hints;
mod options;
pub mod python;
mod runtime;
mod runtimes;
mod survey;

pub use hints::suggest;
pub use options::{Config, Names, Settings};
pub use runtime::{Kind, Runtime};
pub use runtimes::RUNTIMES;
pub use survey::{Survey, Unmatched};
