//! The built-in lessons: the course, the cases that end it, and the lessons on the built-in systems.

use tickscope_format::text::fingerprint;

use crate::runs::Runs;

/// The name of the lesson whose seed picks one of the cases.
pub const CASES: &str = "case";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library {
    files: Vec<(Shelf, String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    Course,
    Cases,
    Systems,
}

impl Library {
    /// Each file comes with its path within `lessons/`.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut files: Vec<_> = files.into_iter().collect();
        files.sort();
        let shelved = |(path, text): (String, String)| {
            let (shelf, name) = match path.trim_end_matches(".lesson").rsplit_once('/') {
                Some(("cases", name)) => (Shelf::Cases, name),
                Some((_, name)) => (Shelf::Systems, name),
                None => (Shelf::Course, path.trim_end_matches(".lesson")),
            };
            (shelf, name.to_owned(), text)
        };
        Self { files: files.into_iter().map(shelved).collect() }
    }

    /// Each with its name and its text, in order.
    pub fn on(&self, shelf: Shelf) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .iter()
            .filter(move |file| file.0 == shelf)
            .map(|(_, name, text)| (name.as_str(), text.as_str()))
    }

    /// The smallest seed that gives the same case. Links and progress have that one, so cases can be added.
    pub fn case_of(&self, seed: u64) -> u64 {
        seed.checked_rem(self.on(Shelf::Cases).count() as u64).unwrap_or(0)
    }

    pub fn text(&self, name: &str, seed: u64) -> Option<&str> {
        let found = match name {
            CASES => self.on(Shelf::Cases).nth(self.case_of(seed) as usize),
            _ => self.on(Shelf::Course).chain(self.on(Shelf::Systems)).find(|file| file.0 == name),
        };
        found.map(|file| file.1)
    }
}

/// The name of a lesson that is not built in. Recording it again leaves it the same lesson.
pub fn own_name(text: &str) -> String {
    format!("own-{}", fingerprint([Runs::split(text).0]))
}
