//! Finds where a name is used, by its spelling alone.

use crate::view::source::{Class, Listing};

pub fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The numbers of the lines that have `name` as a whole word, outside comments.
pub fn uses_in(listing: &Listing, name: &str) -> Vec<u32> {
    let has_name = |text: &str| text.split(|letter| !is_name_letter(letter)).any(|word| word == name);
    let lines = listing.lines.iter().filter(|line| {
        line.spans.iter().any(|span| span.class != Class::Comment && !name.is_empty() && has_name(&span.text))
    });
    lines.map(|line| line.number).collect()
}
