//! The judge, the history, and every question about them. It knows no system, lesson or language.

pub mod analysis;
pub mod check;
pub mod cut;
mod evidence;
pub mod glossary;
mod judge;
mod names;
mod program;
pub mod recording;
mod rows;
pub mod slices;
mod spans;
mod switches;
mod table;
pub mod view;

use tickscope_format::locale_file;
use tickscope_format::message::Catalogue;

/// The wording of this crate's messages.
pub static CATALOGUE: Catalogue = Catalogue {
    files: &[
        locale_file!("analysis"),
        locale_file!("breakpoints"),
        locale_file!("code"),
        locale_file!("narration"),
        locale_file!("triage"),
    ],
    builds_on: &[&tickscope_format::CATALOGUE],
};
