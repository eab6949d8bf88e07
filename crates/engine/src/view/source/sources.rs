//! The source lines behind a trace's places, from the files that fit it. The caller finds the files.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use tickscope_format::message;
use tickscope_format::message::Message;

use super::fit::Misfit;
use super::listing::Listing;
use super::paths::{is_rooted, path_ends_with, path_parts};
use crate::recording::Place;

/// How much of a line is kept. Minified code has a whole program on one.
const MOST_CHARACTERS: usize = 200;

pub struct SourceFile {
    /// From the project's root, with `/`.
    pub path: String,
    pub text: String,
}

type Finder<'a> = Box<dyn Fn(&str) -> Option<SourceFile> + 'a>;

pub struct Sources<'a> {
    files: BTreeMap<&'a str, Recorded>,
    /// How many folders all the absolute paths start with. Those belong to the machine that built the game.
    root_length: usize,
    find: Finder<'a>,
    has_too_many_places: bool,
}

#[derive(Default)]
struct Recorded {
    /// Those at which events were made, rising.
    lines: Vec<u32>,
    found: OnceCell<Option<Found>>,
}

struct Found {
    path: String,
    /// One for each recorded line.
    texts: Result<Vec<String>, Misfit>,
}

impl<'a> Sources<'a> {
    /// `places` must be all of the trace's. `find` is asked once for each recorded file, when that is first needed.
    pub fn new(
        places: impl Iterator<Item = Place<'a>>,
        find: impl Fn(&str) -> Option<SourceFile> + 'a,
    ) -> Self {
        let mut files: BTreeMap<_, Recorded> = BTreeMap::new();
        for place in places {
            files.entry(place.file).or_default().lines.extend((place.line > 0).then_some(place.line));
        }
        for recorded in files.values_mut() {
            recorded.lines.sort_unstable();
            recorded.lines.dedup();
        }
        let root_length = shared_folders(files.keys().copied().filter(|file| is_rooted(file)));
        Self { files, root_length, find: Box::new(find), has_too_many_places: false }
    }

    /// For a report that shows no source.
    pub fn none() -> Self {
        Self::new(std::iter::empty(), |_| None)
    }

    /// With no list of the places, no file can be seen to fit.
    pub(crate) fn of_too_many_places() -> Self {
        Self { has_too_many_places: true, ..Self::none() }
    }

    /// The code at `place`, without its indentation.
    pub fn line(&self, place: Place<'_>) -> Option<&str> {
        let index = self.files.get(place.file)?.lines.binary_search(&place.line).ok()?;
        Some(&self.found(place.file)?.texts.as_ref().ok()?[index])
    }

    /// A relative path with `/` for a recorded `file`, which is the same on any machine as far as can be.
    pub fn path(&self, file: &str) -> String {
        self.found(file).map_or_else(|| self.portable(file), |found| found.path.clone())
    }

    /// Why no line is given from some of the files that were asked for so far.
    pub fn misfits(&self) -> impl Iterator<Item = Message> {
        let misfits = self.files.values().filter_map(|recorded| {
            let Found { path, texts } = recorded.found.get()?.as_ref()?;
            let (id, line) = match *texts.as_ref().err()? {
                Misfit::TooShort { line, .. } => ("misfit-too-short", line),
                Misfit::NoCode { line } => ("misfit-no-code", line),
            };
            Some(message!(id, file = path.as_str(), line = i64::from(line)))
        });
        misfits.chain(self.has_too_many_places.then(|| message!("misfit-too-many-places")))
    }

    fn portable(&self, file: &str) -> String {
        let parts = path_parts(file);
        let skipped = if is_rooted(file) { self.root_length.min(parts.len().saturating_sub(1)) } else { 0 };
        parts[skipped..].join("/")
    }

    fn found(&self, file: &str) -> Option<&Found> {
        let recorded = self.files.get(file)?;
        let find = || (self.find)(file).filter(|source| !self.is_contested(file, &source.path));
        recorded.found.get_or_init(|| find().map(|source| fit(source, &recorded.lines))).as_ref()
    }

    /// Whether `path` lacks some folders of the recorded `file`, and could as well be another file of the trace:
    /// `src/lib.rs` may be the game's or a library's.
    fn is_contested(&self, file: &str, path: &str) -> bool {
        let own = path_parts(file);
        let found = path_parts(path);
        let shared = own.iter().rev().zip(found.iter().rev()).take_while(|(a, b)| a.eq_ignore_ascii_case(b));
        let tail = own[own.len() - shared.count()..].join("/");
        let is_rival = |other: &&str| path_ends_with(other, &tail) && path_parts(other) != own;
        !path_ends_with(&tail, &self.portable(file)) && self.files.keys().any(is_rival)
    }
}

fn fit(source: SourceFile, lines: &[u32]) -> Found {
    let listing = Listing::new(&source.path, &source.text);
    let text_of =
        |&line: &u32| shortened(listing.line(line).map(|line| line.text()).unwrap_or_default().trim());
    let texts = Misfit::find(&listing, lines).map_or_else(|| Ok(lines.iter().map(text_of).collect()), Err);
    Found { path: source.path, texts }
}

fn shortened(text: &str) -> String {
    let end = text.char_indices().nth(MOST_CHARACTERS);
    end.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn shared_folders<'a>(files: impl Iterator<Item = &'a str>) -> usize {
    let folders = files.map(path_parts).map(|parts| parts[..parts.len().saturating_sub(1)].to_vec());
    let shared = folders.reduce(|mut shared, other| {
        shared.truncate(shared.iter().zip(other).take_while(|&(&own, other)| own == other).count());
        shared
    });
    shared.map_or(0, |shared| shared.len())
}
