//! What the page has open, where its cursor is, and every change to that. It knows no DOM and no storage.

pub mod link;

use tickscope_format::locale_file;
use tickscope_format::message::Catalogue;

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue =
    Catalogue { files: &[locale_file!("links")], builds_on: &[&tickscope_course::CATALOGUE] };
