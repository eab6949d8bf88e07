//! Thin wrappers over the browser.

pub mod files;
pub mod job;
pub mod storage;
pub mod viewport;

pub fn window() -> web_sys::Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> web_sys::Document {
    window().document().expect("the window has a document")
}

/// A lesson's seed, short enough to be read out to a class.
pub fn fresh_seed() -> u64 {
    1 + (js_sys::Math::random() * 9999.0) as u64
}
