//! The room that small text takes.

/// At most `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A generous guess, in pixels.
pub(super) fn text_width(text: &str) -> f64 {
    text.chars().map(|character| if character < '\u{1100}' { 6.6 } else { 12.0 }).sum()
}
