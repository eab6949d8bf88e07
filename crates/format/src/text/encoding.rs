//! From a file's bytes to UTF-8. This is the one place that knows of UTF-16 and byte order marks.
//!
//! The standard library does the decoding: `encoding_rs` would bring its tables of every other encoding to the page.

use std::borrow::Cow;

use crate::{Error, message};

/// Decodes a whole text file, UTF-8 or UTF-16, and makes every line end `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    const NOT_UTF8: &[u8] = b"\xFF";
    let mut decoder = Decoder::new(NOT_UTF8);
    let bytes = [&decoder.feed(bytes), decoder.rest()].concat();
    let Some(start) = bytes.utf8_chunks().next() else { return Ok(String::new()) };
    let text = normalise(start.valid());
    if start.invalid().is_empty() {
        return Ok(text);
    }
    let column = text.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Err(Error::at(text.matches('\n').count() as u32 + 1, column as u32, 1, message!("text-undecodable")))
}

/// Drops a byte order mark and makes every line end `\n`.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Turns UTF-16 into UTF-8 a chunk at a time, and lets anything else through unchecked.
pub(crate) struct Decoder {
    encoding: Option<Encoding>,
    /// The first bytes, until they tell the encoding; then the part of a character that a chunk ended in.
    pending: Vec<u8>,
    /// What is given for half a surrogate pair.
    stand_in: &'static [u8],
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Decoder {
    pub fn new(stand_in: &'static [u8]) -> Self {
        Self { encoding: None, pending: Vec::new(), stand_in }
    }

    pub fn feed<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        if let Some(Encoding::Utf8) = self.encoding {
            return bytes.into();
        }
        self.pending.extend_from_slice(bytes);
        self.encoding = self.encoding.or_else(|| self.detect());
        match self.encoding {
            None => Cow::default(),
            Some(Encoding::Utf8) => std::mem::take(&mut self.pending).into(),
            Some(Encoding::Utf16(unit)) => self.take_utf16(unit).into(),
        }
    }

    /// What is left when the file has ended.
    pub fn rest(&self) -> &[u8] {
        if self.encoding.is_none() || self.pending.is_empty() { &self.pending } else { self.stand_in }
    }

    /// Drops the mark. Without one, UTF-16 shows by the zero half of its first ASCII character.
    fn detect(&mut self) -> Option<Encoding> {
        let (encoding, mark) = match self.pending[..] {
            [] | [_] | [0xEF, 0xBB] => return None,
            [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
            [0xFF, 0xFE, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            [1..=0x7F, 0, ..] => (Encoding::Utf16(u16::from_le_bytes), 0),
            [0, 1..=0x7F, ..] => (Encoding::Utf16(u16::from_be_bytes), 0),
            _ => (Encoding::Utf8, 0),
        };
        self.pending.drain(..mark);
        Some(encoding)
    }

    fn take_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> Vec<u8> {
        let pairs = match self.pending.as_chunks().0 {
            [whole @ .., last] if (0xD800..0xDC00).contains(&unit(*last)) => whole,
            pairs => pairs,
        };
        let mut text = Vec::with_capacity(pairs.len());
        for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
            match decoded {
                Ok(character) => text.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                Err(_) => text.extend(self.stand_in),
            }
        }
        self.pending.drain(..2 * pairs.len());
        text
    }
}
