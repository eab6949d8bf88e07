//! Splits one line into tokens.

use std::ops::Range;

use tickscope_format::event::is_integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Text,
    /// Quoted text that reaches the end of the line.
    Unclosed,
    Operator,
    Comment,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// Without quotes or escapes.
    pub value: String,
    pub bytes: Range<usize>,
}

// Word processors and chat tools replace straight quotes with curly ones.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
const OPERATORS: [char; 7] = ['=', '!', '<', '>', '≠', '≤', '≥'];

fn is_quote(character: char) -> bool {
    character == '"' || CURLY_QUOTES.contains(&character)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}

pub(super) fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start_matches(is_blank);
    while let Some(first) = rest.chars().next() {
        let (kind, value, length) = match first {
            '#' => (Kind::Comment, rest[1..].trim().to_owned(), rest.len()),
            _ if is_quote(first) => quoted(rest, first),
            _ if OPERATORS.contains(&first) => run(rest, Kind::Operator, |c| !OPERATORS.contains(&c)),
            _ => run(rest, Kind::Word, |c| is_blank(c) || is_quote(c) || c == '#' || OPERATORS.contains(&c)),
        };
        let start = line.len() - rest.len();
        tokens.push(Token { kind, value, bytes: start..start + length });
        rest = rest[length..].trim_start_matches(is_blank);
    }
    tokens
}

/// The tokens that mean something: all but a comment.
pub(super) fn code_tokens(line: &str) -> Vec<Token> {
    let mut tokens = tokens(line);
    tokens.pop_if(|token| token.kind == Kind::Comment);
    tokens
}

fn run(rest: &str, kind: Kind, ends: impl Fn(char) -> bool) -> (Kind, String, usize) {
    let text = &rest[..rest.find(ends).unwrap_or(rest.len())];
    let number = text.replace('−', "-");
    if is_integer(&number) { (Kind::Number, number, text.len()) } else { (kind, text.to_owned(), text.len()) }
}

/// Text ends at a quote of the style that opened it, or failing that, of the other style.
fn quoted(rest: &str, open: char) -> (Kind, String, usize) {
    let same_style = |character| is_quote(character) && (character == '"') == (open == '"');
    let body = &rest[open.len_utf8()..];
    match until(body, same_style).or_else(|| until(body, is_quote)) {
        Some((value, length)) => (Kind::Text, value, open.len_utf8() + length),
        None => (Kind::Unclosed, body.to_owned(), rest.len()),
    }
}

fn until(body: &str, closes: impl Fn(char) -> bool) -> Option<(String, usize)> {
    let mut value = String::new();
    let mut characters = body.char_indices().peekable();
    while let Some((index, character)) = characters.next() {
        if closes(character) {
            return Some((value, index + character.len_utf8()));
        }
        let escaped = characters.next_if(|&(_, next)| character == '\\' && (next == '\\' || is_quote(next)));
        value.push(escaped.map_or(character, |(_, next)| next));
    }
    None
}

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        self.kind == Kind::Word && self.value.eq_ignore_ascii_case(word)
    }
}
