//! What a learner types, compared as a person would compare it.

/// Case, spaces, quotes and the way a number is written do not matter, nor does a gloss after one, as in `2 (down)`.
pub(crate) fn same(one: &str, other: &str) -> bool {
    let plain =
        |text: &str| text.to_lowercase().replace(|c: char| c.is_whitespace() || "'\"".contains(c), "");
    match (number(one), number(other)) {
        (None, None) => plain(one) == plain(other) || is_near(one, other),
        (Some(_), None) | (None, Some(_)) => is_near(one, other),
        (one, other) => one == other,
    }
}

/// Nobody predicts the last digits of `0.1 + 0.2`, or minds the `.0` of `3.0`.
fn is_near(one: &str, other: &str) -> bool {
    let decimal = |text: &str| text.trim().parse::<f64>().ok().filter(|value| value.is_finite());
    decimal(one).zip(decimal(other)).is_some_and(|(one, other)| (one - other).abs() <= 1e-12 * one.abs())
}

pub(crate) fn is_truth(text: &str) -> bool {
    ["true", "false"].iter().any(|truth| same(text, truth))
}

/// A whole number, whose digits may be grouped in threes. So `8,5` is none: to many it is eight and a half.
pub(crate) fn number(text: &str) -> Option<i128> {
    let bare = text.split_once('(').map_or(text, |(bare, _)| bare);
    let ascii: String = bare.trim().chars().map(to_ascii).collect();
    let digits = ascii.strip_prefix(['-', '+']).unwrap_or(&ascii).trim_start();
    let is_separator = |character: char| character == ',' || character.is_whitespace();
    let groups: Vec<_> = digits.split(is_separator).collect();
    let is_grouped = matches!(groups[0].len(), 1..=3) && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped {
        return None;
    }
    ascii.replace(is_separator, "").parse().ok()
}

/// `85` for `85 hp`, `85.` or `hp = 85`. Any other text is left as it is.
pub(crate) fn without_unit(text: &str) -> &str {
    let is_path = |name: &str| name.trim().chars().all(|c| c.is_alphanumeric() || "._-[]".contains(c));
    let value = text.split_once('=').filter(|(name, _)| is_path(name)).map_or(text, |(_, value)| value);
    let bare = value.trim_end_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || c == '.');
    if number(bare).is_some() { bare } else { text }
}

/// A Korean keyboard can give full-width digits, and a word processor a true minus sign.
fn to_ascii(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    }
}
