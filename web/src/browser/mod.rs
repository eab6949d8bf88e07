//! Thin wrappers over the browser.

pub mod feed;
pub mod files;
pub mod handle;
pub mod job;
pub mod parts;
pub mod storage;
pub mod viewport;

mod globals;

pub use globals::{document, window};

/// A lesson's seed, short enough to be read out to a class.
pub fn fresh_seed() -> u64 {
    1 + (js_sys::Math::random() * 9999.0) as u64
}
