//! The findings that a project knows of, in terms that outlast an edit of the source and another run.

mod entry;
mod file;
mod matching;

pub use entry::Entry;
pub use file::Baseline;
pub(super) use matching::{Pairing, pair};
