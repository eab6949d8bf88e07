//! Users' text on its way out to a terminal or into a message.

use std::borrow::Cow;
use std::io::{self, Write};

/// The start of some input, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 40;
    text.char_indices().nth(MOST).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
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

impl PrintableJson {
    pub(crate) fn to_string(value: &impl serde::Serialize) -> String {
        let mut serializer = serde_json::Serializer::with_formatter(Vec::with_capacity(128), Self);
        value.serialize(&mut serializer).expect("every key is text");
        String::from_utf8(serializer.into_inner()).expect("JSON is UTF-8")
    }
}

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
