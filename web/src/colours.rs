//! The colours of lives.

use std::cell::RefCell;

use tickscope_engine::recording::{LifeId, Recording, Revision};
use tickscope_engine::view::palette::Palette;

/// More than are ever on screen together.
const MOST_KEPT: usize = 4;

thread_local! {
    /// Those of the latest recordings, the newest first.
    static PALETTES: RefCell<Vec<(Revision, Palette)>> = RefCell::default();
}

pub fn life_class(recording: &Recording, life: LifeId) -> String {
    let revision = recording.revision();
    PALETTES.with_borrow_mut(|palettes| {
        let index = palettes.iter().position(|(of, _)| *of == revision).unwrap_or_else(|| {
            palettes.truncate(MOST_KEPT - 1);
            palettes.insert(0, (revision, Palette::of(recording)));
            0
        });
        format!("life-{}", palettes[index].1.colour(life))
    })
}
