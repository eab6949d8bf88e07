//! The files of the programs that learners read. The build script finds what in them is recording text.

use std::ops::Range;

use tickscope_engine::view::source::Listing;

#[derive(Debug, PartialEq)]
pub struct ProgramFile {
    /// `folder/file.rs`, as an event's place has it.
    pub path: &'static str,
    pub text: &'static str,
    recording: &'static [Range<usize>],
}

impl ProgramFile {
    pub(crate) const fn new(
        path: &'static str,
        text: &'static str,
        recording: &'static [Range<usize>],
    ) -> Self {
        Self { path, text, recording }
    }

    /// The code as it would be with no debugger. Its lines keep their numbers.
    pub fn logic(&self) -> Listing {
        self.with_recording().without_recording()
    }

    pub fn with_recording(&self) -> Listing {
        Listing::with_recording(self.path, self.text, self.recording)
    }
}

include!(concat!(env!("OUT_DIR"), "/program_file.rs"));
pub(crate) use program_file;

/// The `sources` of a system, from paths such as `"arena/world.rs"`.
macro_rules! sources {
    ($($path:tt),* $(,)?) => { &[$($crate::program::program_file!($path)),*] };
}
pub(crate) use sources;

/// The line of logic that the recording call on `line` tells of. Every place of a built-in system is made
/// here, so all that reads a recording agrees on it.
pub(crate) fn logic_line(path: &str, line: u32) -> u32 {
    /// In order of the first line.
    static TOLD: &[(u32, &str, u32)] = include!(concat!(env!("OUT_DIR"), "/places.rs"));
    TOLD.binary_search_by_key(&(line, path), |&(line, path, _)| (line, path)).map_or(line, |at| TOLD[at].2)
}
