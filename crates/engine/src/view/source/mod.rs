//! Source code for the screen, and which file a recorded place means.

mod editor;
mod fit;
mod lexer;
mod listing;
mod paths;
mod places;
mod sources;

use std::collections::BTreeSet;

pub use editor::{EDITORS, Editor};
pub use fit::{Footprint, Misfit};
pub use lexer::Class;
pub use listing::{Listing, SourceLine, Span};
pub use paths::{Match, best_match, is_rooted, path_ends_with, path_parts};
pub(crate) use places::Places;
pub use sources::{SourceFile, Sources};

use crate::recording::{Place, Recording, Step};

/// The place of the event at `cursor`, or failing that, of the nearest event that has one.
pub fn place_near(recording: &Recording, cursor: Step) -> Option<Place<'_>> {
    const REACH: usize = 64;
    let before = (0..=cursor).rev().take(REACH);
    let after = (cursor..recording.len() as Step).take(REACH);
    before.chain(after).find_map(|step| recording.place(step))
}

/// The lines of `file` at which any event was made, rising.
pub fn recorded_lines(recording: &Recording, file: &str) -> Vec<u32> {
    let places = recording.places().filter(|place| place.file == file && place.line > 0);
    let mut lines: Vec<_> = places.map(|place| place.line).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// Each file in which any event was made, or that the trace carries, in order of their paths.
pub fn recorded_files(recording: &Recording) -> BTreeSet<&str> {
    let framed = recording.program().places().map(|at| Place::parse(at).file);
    recording
        .places()
        .map(|place| place.file)
        .chain(framed)
        .chain(recording.program().source_paths())
        .collect()
}
