//! Events, the trace file, limits, messages and errors: what every other layer speaks in.

pub mod context;
mod error;
pub mod event;
pub mod id;
pub mod jsonl;
pub mod limits;
pub mod message;
pub mod numbers;
pub mod step;
pub mod text;
pub mod wording;

pub use error::Error;
use message::Catalogue;

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue =
    Catalogue { files: &[locale_file!("limits"), locale_file!("trace")], builds_on: &[] };
