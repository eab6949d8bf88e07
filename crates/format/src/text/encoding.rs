//! From a file's bytes to UTF-8. This is the one place that knows of UTF-16 and byte order marks.
//!
//! It uses the standard library, since `encoding_rs` would put its tables of legacy encodings in the page.

use std::borrow::Cow;
use std::char::DecodeUtf16Error;

use crate::{Error, message};

/// Makes a code unit of two bytes.
type ByteOrder = fn([u8; 2]) -> u16;

/// Decodes a whole text file, UTF-8 or UTF-16, and makes every line end `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, is_whole) = valid_start(bytes);
    let text = normalise(&text);
    if is_whole {
        return Ok(text);
    }
    let column = text.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Err(Error::at(text.matches('\n').count() as u32 + 1, column as u32, 1, message!("text-undecodable")))
}

/// The text up to the first flaw, and whether there is none.
fn valid_start(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let Some(order) = utf16_order(bytes) else {
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        return (text.into(), text.len() == bytes.len());
    };
    let text: String = characters(bytes, order).map_while(Result::ok).collect();
    let is_whole = 2 * text.encode_utf16().count() == bytes.len();
    (text.into(), is_whole)
}

/// Drops a byte order mark and makes every line end `\n`.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Turns UTF-16 into UTF-8 a chunk at a time. Anything else goes through unchecked, since a log that is not UTF-8
/// can still hold events.
pub(crate) enum Decoder {
    /// With the first bytes, which are too few to tell by.
    Unknown(Vec<u8>),
    Utf8,
    /// With the start of a character that a chunk ended in.
    Utf16(ByteOrder, Vec<u8>),
}

impl Decoder {
    pub fn new() -> Self {
        Self::Unknown(Vec::new())
    }

    pub fn feed<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        match self {
            Self::Utf8 => bytes.into(),
            Self::Utf16(order, left) => {
                left.extend_from_slice(bytes);
                let units = left.as_chunks().0;
                let ends_in_pair = units.last().is_some_and(|&unit| matches!(order(unit), 0xD800..0xDC00));
                let whole = 2 * (units.len() - usize::from(ends_in_pair));
                let characters = characters(&left[..whole], *order);
                let text: String =
                    characters.map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
                left.drain(..whole);
                text.into_bytes().into()
            }
            Self::Unknown(start) => {
                start.extend_from_slice(bytes);
                if matches!(start[..], [] | [_] | [0xEF, 0xBB]) {
                    return Cow::default();
                }
                let start = std::mem::take(start);
                *self = utf16_order(&start).map_or(Self::Utf8, |order| Self::Utf16(order, Vec::new()));
                let text = self.feed(&start);
                text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&text).to_vec().into()
            }
        }
    }
}

fn characters(bytes: &[u8], order: ByteOrder) -> impl Iterator<Item = Result<char, DecodeUtf16Error>> {
    char::decode_utf16(bytes.as_chunks().0.iter().copied().map(order))
}

/// Without a mark, UTF-16 shows by the zero half of its first ASCII character.
fn utf16_order(start: &[u8]) -> Option<ByteOrder> {
    match start {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}
