//! Whether a file that a person gave can be the one that a trace was recorded from.

use std::collections::BTreeSet;

use super::listing::Listing;
use crate::recording::Recording;

/// Why a file is not the recorded one, or not that version of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misfit {
    /// An event was made on `line`, and the file has only `length` lines.
    TooShort { line: u32, length: usize },
    /// An event was made on this line, which in the file is blank or a comment.
    NoCode { line: u32 },
}

impl Misfit {
    /// `recorded` has the lines of the file at which events were made, rising. One line that does not fit puts
    /// all the others in doubt.
    pub fn find(listing: &Listing, recorded: &[u32]) -> Option<Self> {
        let length = listing.lines.len();
        if let Some(&line) = recorded.last().filter(|&&line| line as usize > length) {
            return Some(Self::TooShort { line, length });
        }
        let has_code = |number| listing.line(number).is_some_and(|line| line.has_code());
        recorded.iter().find(|&&line| !has_code(line)).map(|&line| Self::NoCode { line })
    }
}

/// The places of a trace, by which another run of the same program can be told from another program.
#[derive(Debug, PartialEq)]
pub struct Footprint(BTreeSet<(String, u32)>);

impl Footprint {
    pub fn of(recording: &Recording) -> Self {
        Self(recording.places().map(|place| (place.file.to_owned(), place.line)).collect())
    }

    /// Whether at least half the places of the smaller are in the larger. A few may be so by chance.
    pub fn resembles(&self, other: &Self) -> bool {
        2 * self.0.intersection(&other.0).count() >= self.0.len().min(other.0.len())
    }
}
