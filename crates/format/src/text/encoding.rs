//! From a file's bytes to UTF-8. This is the one place that knows of UTF-16 and byte order marks.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, message};

/// Decodes a whole text file, UTF-8 or UTF-16, and makes every line end `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let mut text = String::with_capacity(room_for(bytes));
    let mut decoder = encoding_of(bytes).new_decoder_with_bom_removal();
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let text = normalise(&text);
    if result == DecoderResult::InputEmpty {
        return Ok(text);
    }
    let column = text.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Err(Error::at(text.matches('\n').count() as u32 + 1, column as u32, 1, message!("text-undecodable")))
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
    Utf16(encoding_rs::Decoder),
}

impl Decoder {
    pub fn new() -> Self {
        Self::Unknown(Vec::new())
    }

    pub fn feed<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        match self {
            Self::Utf8 => bytes.into(),
            Self::Utf16(decoder) => {
                let mut text = String::with_capacity(room_for(bytes));
                let _ = decoder.decode_to_string(bytes, &mut text, false);
                text.into_bytes().into()
            }
            Self::Unknown(start) => {
                start.extend_from_slice(bytes);
                if matches!(start[..], [] | [_] | [0xEF, 0xBB]) {
                    return Cow::default();
                }
                let start = std::mem::take(start);
                let mark = Encoding::for_bom(&start).map_or(0, |(_, length)| length);
                *self = match encoding_of(&start) {
                    encoding if encoding == UTF_8 => Self::Utf8,
                    encoding => Self::Utf16(encoding.new_decoder_without_bom_handling()),
                };
                self.feed(&start[mark..]).into_owned().into()
            }
        }
    }
}

/// Without a mark, UTF-16 shows by the zero half of its first ASCII character.
fn encoding_of(start: &[u8]) -> &'static Encoding {
    match start {
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        _ => Encoding::for_bom(start).map_or(UTF_8, |(encoding, _)| encoding),
    }
}

/// Two bytes become three at most, and a character may be left over from the chunk before.
fn room_for(bytes: &[u8]) -> usize {
    2 * bytes.len() + 16
}
