//! Files that are built into the page, each as its path and its text.

include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The scenario of the first screen.
const FIRST: &str = "arena/goblin.tick";

pub fn first_scenario() -> &'static str {
    gallery(FIRST).next().expect("the gallery has the first scenario").1
}

/// The gallery's files whose path within it starts with `prefix`, with the rest of that path.
pub fn gallery(prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    GALLERY
        .iter()
        .filter_map(move |(path, text)| Some((path.strip_prefix("scenarios/")?.strip_prefix(prefix)?, *text)))
}
