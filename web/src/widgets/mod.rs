//! Small controls that know nothing of recordings.

mod dialog;
mod handlers;
mod icon;
mod menu;
mod number_box;
mod splitter;
mod switches;

pub use dialog::Dialog;
pub use handlers::{on_value, set_to};
pub use icon::{Icon, icon, icon_button};
pub use menu::Menu;
pub use number_box::NumberBox;
pub use splitter::Splitter;
pub use switches::Switches;

/// `1,234,567`.
pub fn grouped(number: usize) -> String {
    tickscope_format::numbers::grouped(number as u64)
}

/// A long label would push the rest of its row out of view. It loses its middle, since generated names differ at the end.
pub fn shortened(label: String) -> String {
    const KEPT: usize = 13;
    let letters: Vec<_> = label.chars().collect();
    if letters.len() <= 2 * KEPT + 4 {
        return label;
    }
    letters[..KEPT].iter().chain(&['…']).chain(&letters[letters.len() - KEPT..]).collect()
}
