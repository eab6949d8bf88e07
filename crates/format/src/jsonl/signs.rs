//! Tells text that was meant as an event from the rest of an engine's log, whether or not it is JSON.

/// How the key `ev` was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Json,
    /// Inside a string, as in Docker's log: `\"ev\":`.
    Escaped,
    /// As a language prints its own objects: `'ev': 'spawn'`, `ev: 'spawn'` or `ev = spawn`.
    Printed,
    /// In another encoding than the start of the file.
    Encoded,
}

/// The first sign of an event, and about where it is.
pub(super) fn find(bytes: &[u8]) -> Option<(usize, Sign)> {
    all(bytes).next().or_else(|| Some((misread_as_utf16(bytes)?, Sign::Encoded)))
}

/// Where `"ev":` occurs, in any case and with any space before the colon.
pub(super) fn event_keys(bytes: &[u8]) -> impl Iterator<Item = usize> {
    all(bytes).filter(|&(_, sign)| sign == Sign::Json).map(|(at, _)| at)
}

pub(super) fn has_event_key(bytes: &[u8]) -> bool {
    event_keys(bytes).next().is_some()
}

fn all(bytes: &[u8]) -> impl Iterator<Item = (usize, Sign)> {
    memchr::memchr2_iter(b'v', b'V', bytes).filter_map(|at| match &bytes[..at] {
        [before @ .., b'e' | b'E'] => Some((before.len(), sign_between(before, &bytes[at + 1..])?)),
        [.., b'"', 0, b'e' | b'E', 0] if bytes[at + 1..].starts_with(b"\0\"") => Some((at, Sign::Encoded)),
        _ => None,
    })
}

/// Judges the letters `ev` by what is on each side.
fn sign_between(before: &[u8], after: &[u8]) -> Option<Sign> {
    let is_key = |after: Option<&[u8]>| after.is_some_and(|after| after.trim_ascii_start().starts_with(b":"));
    if before.ends_with(b"\"") && is_key(after.strip_prefix(b"\"")) {
        return Some(Sign::Json);
    }
    // System.Text.Json escapes a quote by its number.
    let escapes = |quote: &[u8]| {
        before.strip_suffix(quote).is_some_and(|before| before.ends_with(b"\\"))
            && is_key(without_leading(after, b"\\").strip_prefix(quote))
    };
    if escapes(b"\"") || escapes(b"u0022") {
        return Some(Sign::Escaped);
    }
    is_printed(before, after).then_some(Sign::Printed)
}

/// Both a key's place and an event's name are needed, since `ev` is also a word that a log may have.
fn is_printed(before: &[u8], after: &[u8]) -> bool {
    const KINDS: [&str; 10] =
        ["spawn", "despawn", "hold", "use", "release", "tick", "check", "declare", "trace", "call"];
    let opening = before.iter().rev().find(|byte| !b" \t'\":&".contains(byte));
    let is_key = opening.map_or(!before.is_empty(), |byte| b"{[,".contains(byte));
    let separated = without_leading(after, b" '\"");
    let value = without_leading(separated, b":=> '\"&");
    let length = value.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte)).count();
    is_key
        && matches!(separated, [b':' | b'=', ..])
        && KINDS.iter().any(|kind| kind.as_bytes().eq_ignore_ascii_case(&value[..length]))
}

/// What `"ev":` becomes when it is UTF-8, or UTF-16 in the other byte order, in a file that started as UTF-16.
fn misread_as_utf16(bytes: &[u8]) -> Option<usize> {
    const MISREAD: [&str; 5] =
        ["\u{6522}\u{2276}", "\u{7665}\u{3A22}", "\u{2265}\u{7622}", "\u{6576}\u{223A}", "\u{7600}\u{2200}"];
    if bytes.is_ascii() {
        return None;
    }
    bytes.windows(6).position(|six| six[0] >= 0xE2 && MISREAD.iter().any(|key| key.as_bytes() == six))
}

/// Where the first object with a key starts, or else the length. A lone `{` at the end may be the start of one.
pub(super) fn object_start(bytes: &[u8]) -> usize {
    let opens = |&brace: &usize| matches!(bytes[brace + 1..].trim_ascii_start(), [] | [b'"', ..]);
    memchr::memchr_iter(b'{', bytes).find(opens).unwrap_or(bytes.len())
}

/// Whether it is no more than the start of `{"ev":`.
pub(super) fn stops_in_event_key(bytes: &[u8]) -> bool {
    let mut wanted = b"{\"ev\":".iter();
    bytes.iter().filter(|byte| !byte.is_ascii_whitespace()).all(|byte| wanted.next() == Some(byte))
}

pub(super) fn starts_with_object(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

/// Whether there is nothing but what goes around and between the events of an array.
pub(super) fn is_layout(bytes: &[u8]) -> bool {
    without_leading(bytes, b" \t[]},").is_empty()
}

/// Whether the text after an object goes on as if it had not ended, so that a `}` must have come too early.
pub(super) fn continues_object(after: &[u8]) -> bool {
    let after = after.trim_ascii_start();
    let key = without_leading(after, b", ").strip_prefix(b"\"");
    let after_key = key.and_then(|key| key.splitn(2, |&byte| byte == b'"').nth(1));
    after.starts_with(b"}") || after_key.is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

fn without_leading<'a>(bytes: &'a [u8], dropped: &[u8]) -> &'a [u8] {
    &bytes[bytes.iter().take_while(|byte| dropped.contains(byte)).count()..]
}
