//! What is kept over a reload, and the one rule by which it is kept.
//!
//! Other tabs write to the same store, and a store may be full or blocked. So a tab never writes out a copy that it
//! holds: it reads what is stored, merges in what it could not store before, makes its change, and writes that.

mod drafts;
mod keeper;
mod lessons;
mod preferences;
mod programs;
mod replica;
mod versioned;

pub use drafts::{Drafts, Shelf};
pub use keeper::DraftKeeper;
pub use lessons::LessonDrafts;
pub use preferences::Preferences;
pub use programs::Programs;
pub use replica::{Replica, Store, Stored};
pub(crate) use versioned::Versioned;
