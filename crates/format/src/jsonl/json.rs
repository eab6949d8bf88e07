//! Scans one JSON object into a flat list of tokens that point into the text.
//!
//! `serde_json` does not fit here: a number must stay text, games write `NaN`, and the hot path must not
//! allocate. The tests hold this scanner to `serde_json` on everything else.

use std::ops::Range;

use crate::limits;

/// The tokens of the object scanned last. It is kept between events, for its memory.
#[derive(Default)]
pub(super) struct Tape {
    tokens: Vec<Token>,
    /// The strings that had escapes, without them.
    unescaped: String,
}

/// A value, with its key if it is in an object.
#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    key: Span,
    text: Span,
    /// The first token that is not inside this one.
    after: u32,
}

/// Bytes of the text, or from its length on, of `unescaped`.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Null,
    /// A number, `true` or `false`.
    Bare,
    String,
    Array,
    Object,
}

/// Why some text is not JSON, and at which byte.
#[derive(Clone, Copy)]
pub(super) struct Flaw {
    pub at: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    CutOff,
    TooDeep,
    Value,
    Key,
    Colon,
    CommaOrBrace,
    CommaOrBracket,
    Escape,
    Control,
    Trailing,
}

impl Tape {
    /// Scans the object that starts at byte `start`. Gives it, and the byte after it.
    pub fn scan<'a>(&'a mut self, text: &'a str, start: usize) -> Result<(Json<'a>, usize), Flaw> {
        self.tokens.clear();
        self.unescaped.clear();
        let end = Scanner { bytes: text.as_bytes(), text, tape: self }.object(Span::default(), start, 1)?;
        Ok((Json { text, tape: self, index: 0 }, end))
    }

    /// As `scan`, for the string whose opening quote is at `start`.
    pub fn scan_string<'a>(&'a mut self, text: &'a str, start: usize) -> Result<(&'a str, usize), Flaw> {
        self.unescaped.clear();
        let (_, end) = Scanner { bytes: text.as_bytes(), text, tape: self }.string_with_escapes(start + 1)?;
        Ok((&self.unescaped, end))
    }
}

/// A value within a scanned object.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    text: &'a str,
    tape: &'a Tape,
    pub index: u32,
}

impl<'a> Json<'a> {
    #[inline(always)]
    fn token(self) -> &'a Token {
        &self.tape.tokens[self.index as usize]
    }

    /// Another value of the same object, by its `index`.
    #[inline(always)]
    pub fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        self.token().kind
    }

    /// Whether it is `""`.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let text = self.token().text;
        text.start == text.end
    }

    /// A string's content; anything else as it was written.
    #[inline]
    pub fn text(self) -> &'a str {
        let (text, range) = self.locate(self.token().text);
        &text[range]
    }

    #[inline]
    pub fn key(self) -> &'a str {
        let (text, range) = self.locate(self.token().key);
        &text[range]
    }

    /// As `key`, and quicker.
    #[inline(always)]
    pub fn key_bytes(self) -> &'a [u8] {
        let (text, range) = self.locate(self.token().key);
        &text.as_bytes()[range]
    }

    #[inline(always)]
    fn locate(self, span: Span) -> (&'a str, Range<usize>) {
        let start = span.start as usize;
        let end = span.end as usize;
        let length = self.text.len();
        if start < length {
            (self.text, start..end)
        } else {
            (&self.tape.unescaped, start - length..end - length)
        }
    }

    /// The items of an array, or the values of an object.
    #[inline(always)]
    pub fn items(self) -> Items<'a> {
        Items { next: self.at(self.index + 1), end: self.token().after }
    }
}

pub(super) struct Items<'a> {
    next: Json<'a>,
    end: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Json<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Json<'a>> {
        let item = self.next;
        if item.index >= self.end {
            return None;
        }
        self.next.index = item.token().after;
        Some(item)
    }
}

/// Each method takes the byte to start at, and gives the byte after what it read.
struct Scanner<'a> {
    text: &'a str,
    bytes: &'a [u8],
    tape: &'a mut Tape,
}

impl Scanner<'_> {
    #[cold]
    fn flaw(&self, at: usize, cause: Cause) -> Flaw {
        Flaw { at: at.min(self.text.len()), cause: if at < self.text.len() { cause } else { Cause::CutOff } }
    }

    fn object(&mut self, key: Span, start: usize, depth: u64) -> Result<usize, Flaw> {
        self.container::<b'}'>(Kind::Object, key, start, depth)
    }

    fn array(&mut self, key: Span, start: usize, depth: u64) -> Result<usize, Flaw> {
        self.container::<b']'>(Kind::Array, key, start, depth)
    }

    /// The reader's hottest loop. Each step looks for what it expects, and only then for space before that.
    #[inline(always)]
    fn container<const CLOSE: u8>(
        &mut self,
        kind: Kind,
        key: Span,
        start: usize,
        depth: u64,
    ) -> Result<usize, Flaw> {
        if depth > limits::JSON_DEPTH.most {
            return Err(self.flaw(start, Cause::TooDeep));
        }
        let bytes = self.bytes;
        let index = self.tape.tokens.len();
        self.add(kind, key, span(start, start));
        let mut at = after_space(bytes, start + 1);
        // Only an empty one ends here. After a comma, a close is a mistake.
        let mut goes_on = byte(bytes, at) != CLOSE;
        while goes_on {
            let mut key = Span::default();
            if kind == Kind::Object {
                at = self.expect(bytes, at, b'"', Cause::Key)?;
                (key, at) = self.string(bytes, at + 1)?;
                at = self.expect(bytes, at, b':', Cause::Colon)? + 1;
            }
            at = self.value(bytes, key, at, depth)?;
            if byte(bytes, at) != b',' {
                at = after_space(bytes, at);
                goes_on = byte(bytes, at) == b',';
            }
            at += usize::from(goes_on);
        }
        let unclosed = if kind == Kind::Object { Cause::CommaOrBrace } else { Cause::CommaOrBracket };
        let end = self.expect(bytes, at, CLOSE, unclosed)? + 1;
        let after = self.tape.tokens.len() as u32;
        let token = &mut self.tape.tokens[index];
        token.text.end = end as u32;
        token.after = after;
        Ok(end)
    }

    /// Gives the place of `wanted`, which only space may come before.
    #[inline(always)]
    fn expect(&self, bytes: &[u8], at: usize, wanted: u8, cause: Cause) -> Result<usize, Flaw> {
        if byte(bytes, at) == wanted {
            return Ok(at);
        }
        let at = after_space(bytes, at);
        if byte(bytes, at) == wanted { Ok(at) } else { Err(self.flaw(at, cause)) }
    }

    #[inline(always)]
    fn value(&mut self, bytes: &[u8], key: Span, mut at: usize, depth: u64) -> Result<usize, Flaw> {
        while byte(bytes, at) != b'"' {
            match byte(bytes, at) {
                b' ' | b'\t' => at += 1,
                b'{' => return self.object(key, at, depth + 1),
                b'[' => return self.array(key, at, depth + 1),
                _ => return self.bare(key, at),
            }
        }
        let (text, end) = self.string(bytes, at + 1)?;
        self.add(Kind::String, key, text);
        Ok(end)
    }

    #[inline(always)]
    fn add(&mut self, kind: Kind, key: Span, text: Span) {
        let after = self.tape.tokens.len() as u32 + 1;
        self.tape.tokens.push(Token { kind, key, text, after });
    }

    #[inline(always)]
    fn bare(&mut self, key: Span, start: usize) -> Result<usize, Flaw> {
        let bytes = self.bytes;
        let mut end = start;
        while byte(bytes, end).is_ascii_digit() {
            end += 1;
        }
        let is_plain = end > start
            && matches!(byte(bytes, end), b',' | b'}')
            && (bytes[start] != b'0' || end == start + 1);
        let (kind, end) = if is_plain { (Kind::Bare, end) } else { self.word(start)? };
        self.add(kind, key, span(start, end));
        Ok(end)
    }

    /// Any value that has no quotes or brackets.
    #[inline(never)]
    fn word(&self, start: usize) -> Result<(Kind, usize), Flaw> {
        let mut end = start;
        while matches!(byte(self.bytes, end), b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'+' | b'-' | b'.') {
            end += 1;
        }
        match &self.bytes[start..end] {
            b"null" => Ok((Kind::Null, end)),
            // Python, Godot and C write these for floats that JSON has no form for.
            b"true" | b"false" | b"NaN" | b"Infinity" | b"-Infinity" | b"nan" | b"-nan" | b"inf"
            | b"-inf" => Ok((Kind::Bare, end)),
            word if is_number(word) => Ok((Kind::Bare, end)),
            _ => Err(self.flaw(if end == self.text.len() { end } else { start }, Cause::Value)),
        }
    }

    #[inline(always)]
    fn string(&mut self, bytes: &[u8], start: usize) -> Result<(Span, usize), Flaw> {
        let (text, end) = match plain_until(bytes, start) {
            (end, b'"') => (start..end, end + 1),
            _ => self.string_with_escapes(start)?,
        };
        Ok((span(text.start, text.end), end))
    }

    #[inline(never)]
    fn string_with_escapes(&mut self, mut at: usize) -> Result<(Range<usize>, usize), Flaw> {
        let start = self.text.len() + self.tape.unescaped.len();
        loop {
            let (stop, found) = plain_until(self.bytes, at);
            self.tape.unescaped.push_str(&self.text[at..stop]);
            match found {
                b'"' => return Ok((start..self.text.len() + self.tape.unescaped.len(), stop + 1)),
                b'\\' => at = self.escape(stop)?,
                _ => return Err(self.flaw(stop, Cause::Control)),
            }
        }
    }

    fn escape(&mut self, at: usize) -> Result<usize, Flaw> {
        let (character, length) = match byte(self.bytes, at + 1) {
            plain @ (b'"' | b'\\' | b'/') => (char::from(plain), 2),
            b'b' => ('\u{8}', 2),
            b'f' => ('\u{C}', 2),
            b'n' => ('\n', 2),
            b'r' => ('\r', 2),
            b't' => ('\t', 2),
            _ => {
                let units = [self.code_unit(at)?, self.code_unit(at + 6).unwrap_or(0)];
                // Half a surrogate pair is what cutting a C# or JavaScript string can leave.
                let decoded = char::decode_utf16(units).next().and_then(Result::ok);
                let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
                (character, 6 * character.len_utf16())
            }
        };
        self.tape.unescaped.push(character);
        Ok(at + length)
    }

    /// The `\uXXXX` at `at`.
    fn code_unit(&self, at: usize) -> Result<u16, Flaw> {
        let wrong = |place| self.flaw(if place < self.text.len() { at } else { place }, Cause::Escape);
        if (byte(self.bytes, at), byte(self.bytes, at + 1)) != (b'\\', b'u') {
            return Err(wrong(at + 1));
        }
        (at + 2..at + 6).try_fold(0, |unit, place| {
            Ok(unit << 4
                | char::from(byte(self.bytes, place)).to_digit(16).ok_or_else(|| wrong(place))? as u16)
        })
    }
}

#[inline(always)]
fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, end: end as u32 }
}

/// Zero at the end of the text, which no rule accepts.
#[inline(always)]
fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

/// The place of the first byte from `at` on that is no space.
#[inline(always)]
fn after_space(bytes: &[u8], mut at: usize) -> usize {
    while matches!(byte(bytes, at), b' ' | b'\t') {
        at += 1;
    }
    at
}

/// The first quote, backslash or control character from `at` on, and its place. It looks at eight bytes at once.
#[inline(always)]
fn plain_until(bytes: &[u8], mut at: usize) -> (usize, u8) {
    const ONES: u64 = u64::MAX / 0xFF;
    while let Some(&eight) = bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(eight);
        // With bit 1 flipped, a quote is the next byte after the control characters.
        let quote_or_control = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
        let backslash = (word ^ (ONES * u64::from(b'\\'))).wrapping_sub(ONES);
        let stops = (quote_or_control | backslash) & !word & (ONES << 7);
        if stops != 0 {
            let offset = stops.trailing_zeros() as usize / 8;
            return (at + offset, bytes[at..at + 8][offset]);
        }
        at += 8;
    }
    while !matches!(byte(bytes, at), b'"' | b'\\' | ..b' ') {
        at += 1;
    }
    (at, byte(bytes, at))
}

fn is_number(word: &[u8]) -> bool {
    fn after_digits(text: &[u8]) -> Option<&[u8]> {
        let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &text[count..])
    }
    let rest = match word.strip_prefix(b"-").unwrap_or(word) {
        [b'0', rest @ ..] => Some(rest),
        whole => after_digits(whole),
    };
    let rest = rest.and_then(|rest| rest.strip_prefix(b".").map_or(Some(rest), after_digits));
    match rest {
        Some([b'e' | b'E', b'+' | b'-', power @ ..] | [b'e' | b'E', power @ ..]) => after_digits(power),
        rest => rest,
    }
    .is_some_and(<[u8]>::is_empty)
}
