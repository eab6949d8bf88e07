//! What each panel shows at a cursor. Every query is bounded by what fits on screen, not by the recording.

pub mod arrangement;
pub mod code;
pub mod containers;
pub mod findings;
pub mod log;
pub mod motion;
pub mod palette;
pub mod script;
pub mod selection;
pub mod slots;
pub mod source;
pub mod timeline;
