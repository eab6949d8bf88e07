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
