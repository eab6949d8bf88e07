//! The colours of lives.

use std::cell::RefCell;
use std::rc::Weak;

use tickscope_engine::recording::{LifeId, Recording};
use tickscope_engine::view::palette::Palette;
use tickscope_session::Shared;

thread_local! {
    /// One for each recording on screen.
    static PALETTES: RefCell<Vec<(Weak<Recording>, Palette)>> = RefCell::default();
}

pub fn life_class(recording: &Shared<Recording>, life: LifeId) -> String {
    PALETTES.with_borrow_mut(|palettes| {
        palettes.retain(|(of, _)| of.strong_count() > 0);
        let key = recording.downgrade();
        let index = palettes.iter().position(|(of, _)| of.ptr_eq(&key)).unwrap_or_else(|| {
            palettes.push((key, Palette::of(recording)));
            palettes.len() - 1
        });
        format!("life-{}", palettes[index].1.colour(life))
    })
}
