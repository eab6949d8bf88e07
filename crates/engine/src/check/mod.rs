//! A streaming check: the judge, and beside it only what the stories of findings could need.
//!
//! It reports just what a `Recording` would, of any trace that a recording could hold. Past that, once memory
//! runs high, it forgets old lives that have ended and old references that were released, and says so.
//!
//! `stream` takes the events. The `notebook` has the judge and a short note of each event that a story could tell
//! of, and the `ledger` has the findings. Stories are told last, from an `index` of the notes that they need.
//! `tidy` drops the notes that no story can need any more.

mod bytes;
mod callers;
mod index;
mod ledger;
mod notebook;
mod notes;
mod stream;
mod tidy;

pub(crate) use index::{Index, Wanted};
pub use ledger::Detail;
pub(crate) use ledger::Numbered;
pub use stream::{Budget, Check};
