//! The trace file: JSON Lines in and out.
//!
//! On the way in, bytes pass through `read` (gzip and UTF-16), `split` (lines), `gather` (only for objects that
//! are not each within one short line) and `intake`, which makes events of them with `json`, `fields` and `parse`.
//! `engine_log` and `journal` put what engines write by themselves into the same JSON first.

mod broken;
mod consumer;
mod engine_log;
mod fields;
mod gather;
mod intake;
mod journal;
mod json;
mod notices;
mod packing;
mod parse;
mod private;
mod read;
mod reports;
mod signs;
mod sniff;
mod split;
mod steps;
mod write;

pub use broken::is_skippable;
pub use consumer::Consumer;
pub use notices::{is_from_a_recorder, tells_of_loss, write_notices};
pub use private::without_root;
pub use read::Reader;
pub use sniff::{TooLarge, is_from_an_engine, looks_like_trace, too_large};
pub use write::{write_definition, write_event, write_header};

pub use crate::text::excerpt;
