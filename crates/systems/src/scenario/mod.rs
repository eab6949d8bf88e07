//! The scenario language: parsing, running, and what an editor needs. See `docs/scenarios.md`.

mod complete;
mod cost;
pub mod edit;
mod expectation;
mod grammar;
mod highlight;
mod lexer;
mod line;
mod mismatch;
mod parser;
mod runner;
mod saved;
mod syntax;

pub use complete::{Completion, Completions, complete};
pub use highlight::{Highlighter, Style};
pub(crate) use parser::Parser;
pub use runner::{Run, Runner};
pub use saved::restore_glossary;
pub use syntax::{SCENARIO_VERSION, Scenario};
