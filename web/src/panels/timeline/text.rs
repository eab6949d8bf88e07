//! Fitting text into a drawing, where the browser will not wrap or shorten it.

const ELLIPSIS: f64 = 12.0;

/// In pixels at the timeline's size, for the widest of the usual system fonts.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(width).sum()
}

fn width(character: char) -> f64 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | '·' | '\'' => 3.9,
        'f' | 'r' | 't' | '-' | '(' | ')' => 4.9,
        'm' | 'w' | 'M' | 'W' | '#' | '\u{1100}'.. => 12.0,
        'A'..='Z' => 8.6,
        _ => 7.6,
    }
}

/// The first of `characters` that fit in `room` together.
fn within(characters: impl Iterator<Item = char>, mut room: f64) -> Vec<char> {
    let fits = |&character: &char| {
        room -= width(character);
        room >= 0.0
    };
    characters.take_while(fits).collect()
}

/// As much of the start of `text` as fits in `room`.
pub fn fitted(text: &str, room: f64) -> String {
    if text_width(text) <= room {
        return text.to_owned();
    }
    match within(text.chars(), room - ELLIPSIS) {
        start if start.len() < 2 => String::new(),
        start => format!("{}…", String::from_iter(start).trim_end()),
    }
}

/// As [`fitted`], keeping the end too, since that is where long ids differ.
pub fn fitted_id(text: &str, room: f64) -> String {
    if text_width(text) <= room {
        return text.to_owned();
    }
    let half = (room - ELLIPSIS) / 2.0;
    let end = within(text.chars().rev(), half);
    within(text.chars(), half).into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
}
