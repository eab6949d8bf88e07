//! The built-in programs, the sink that they record to, and the scenarios that drive them.

pub mod pictures;
mod program;
pub mod random;
pub mod scenario;
pub mod search;
mod sink;
pub mod systems;
mod viewpoint;

pub use program::ProgramFile;
pub use sink::{Record, Trace};
use tickscope_format::locale_file;
use tickscope_format::message::Catalogue;

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue = Catalogue {
    files: &[locale_file!("scenario"), locale_file!("search")],
    builds_on: &[&systems::CATALOGUE, &tickscope_engine::CATALOGUE],
};

/// The sink's own code, which a lesson shows.
pub const SINK_SOURCE: &str = include_str!("sink/mod.rs");
