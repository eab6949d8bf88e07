//! Text on its way in from a file and out to a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::{Error, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

impl Encoding {
    /// Judges by the first bytes, and says how many of them are a byte order mark.
    /// Without a mark, UTF-16 shows by the zero half of its first ASCII character.
    pub(crate) fn detect(start: &[u8]) -> (Self, usize) {
        match start {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Utf8, 3),
            [0xFF, 0xFE, ..] => (Self::Utf16 { big_endian: false }, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16 { big_endian: true }, 2),
            [1..=0x7F, 0, ..] => (Self::Utf16 { big_endian: false }, 0),
            [0, 1..=0x7F, ..] => (Self::Utf16 { big_endian: true }, 0),
            _ => (Self::Utf8, 0),
        }
    }
}

/// Decodes a whole text file, UTF-8 or UTF-16, and makes every line end `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (encoding, mark) = Encoding::detect(bytes);
    let bytes = &bytes[mark..];
    let text = match encoding {
        Encoding::Utf8 => match bytes.utf8_chunks().next() {
            Some(chunk) if !chunk.invalid().is_empty() => return Err(undecodable_after(chunk.valid())),
            chunk => chunk.map_or("", |chunk| chunk.valid()).to_owned(),
        },
        Encoding::Utf16 { big_endian } => decode_utf16(bytes, big_endian)?,
    };
    Ok(normalise(&text))
}

fn decode_utf16(bytes: &[u8], big_endian: bool) -> Result<String, Error> {
    let (pairs, odd) = bytes.as_chunks();
    let units = pairs
        .iter()
        .map(|&pair| if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) });
    let mut text = String::new();
    for character in char::decode_utf16(units) {
        let character = character.map_err(|_| undecodable_after(&text))?;
        text.push(character);
    }
    if odd.is_empty() { Ok(text) } else { Err(undecodable_after(&text)) }
}

fn undecodable_after(valid: &str) -> Error {
    let valid = normalise(valid);
    let column = valid.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Error::at(valid.matches('\n').count() as u32 + 1, column as u32, 1, message!("text-undecodable"))
}

/// Drops a byte order mark and makes every line end `\n`.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Control characters and direction overrides.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Spells out what is unprintable, so that a label cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let spell = |c: char| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// JSON escapes only the first 32 control characters; this escapes all that `printable` would.
pub struct PrintableJson;

impl serde_json::ser::Formatter for PrintableJson {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        for piece in fragment.split_inclusive(is_unprintable) {
            match piece.chars().next_back().filter(|&last| is_unprintable(last)) {
                Some(last) => {
                    write!(out, "{}\\u{:04x}", &piece[..piece.len() - last.len_utf8()], last as u32)?
                }
                None => out.write_all(piece.as_bytes())?,
            }
        }
        Ok(())
    }
}

/// FNV-1a, in hex. It is stored, and the standard hashers may differ between targets and releases.
pub fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", texts.into_iter().flat_map(str::bytes).fold(0xcbf2_9ce4_8422_2325, mix))
}

/// The candidate that `word` is probably a slip for.
pub fn near_miss<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = if length > 4 { 2 } else { 1 };
    let close = candidates.into_iter().filter(|candidate| candidate.len().max(length) <= LONGEST);
    let scored = close.map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate));
    // A one-letter word is one slip away from every other.
    scored
        .filter(|&(slips, _)| slips <= allowed && slips < length)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, hit)| hit)
}
