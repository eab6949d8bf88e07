//! The trace file: JSON Lines in and out.

mod decode;
mod fields;
mod intake;
mod json;
mod parse;
mod read;
mod split;
mod write;

pub use fields::excerpt;
pub use intake::{Consumer, is_skippable};
pub use read::{Reader, looks_like_trace};
pub use write::write_event;
