//! One small lexer that colours Rust, C# and Python alike. A game's files arrive at run time, and a full
//! grammar set would outweigh the rest of the page.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Plain,
    Keyword,
    Type,
    Function,
    Literal,
    Comment,
}

pub(super) struct Token {
    pub class: Class,
    pub bytes: Range<usize>,
}

const KEYWORDS: &str = "and as async await break case catch class const continue def elif else enum except false False \
    finally fn for foreach from if impl import in internal is lambda let loop match mod mut namespace new None not null \
    or override pass private protected pub public raise readonly return sealed self Self static struct super switch \
    this throw trait true True try use using var void where while with yield";

/// Tokens that cover all of `text`. The ending of `file` gives the language.
pub(super) fn lex(file: &str, text: &str) -> Vec<Token> {
    let hash_comments = [".py", ".gd", ".rb"].iter().any(|ending| file.ends_with(ending));
    let rust = file.ends_with(".rs");
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let until =
            |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let word = |rest: &str| rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (class, length) = match first {
            _ if rest.starts_with(if hash_comments { "#" } else { "//" }) => {
                (Class::Comment, rest.find('\n').unwrap_or(rest.len()))
            }
            _ if rest.starts_with("/*") && !hash_comments => (Class::Comment, until("*/", 2)),
            _ if rest.starts_with("\"\"\"") => (Class::Literal, until("\"\"\"", 3)),
            // In Rust a lone apostrophe starts a lifetime.
            '\'' if rust && rest.chars().nth(2) != Some('\'') && !rest.starts_with("'\\") => {
                (Class::Plain, 1)
            }
            '"' | '\'' => (Class::Literal, quoted_length(rest, first)),
            _ if first.is_ascii_digit() => (Class::Literal, word(rest)),
            _ if word(rest) > 0 => (word_class(rest.split_at(word(rest))), word(rest)),
            _ => (Class::Plain, first.len_utf8()),
        };
        tokens.push(Token { class, bytes: start..start + length });
        start += length;
    }
    tokens
}

/// Stops at the end of the line, so that a stray quote spoils one line only.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut escaped = false;
    for (index, character) in rest.char_indices().skip(1) {
        match character {
            '\n' => return index,
            _ if character == quote && !escaped => return index + 1,
            _ => escaped = character == '\\' && !escaped,
        }
    }
    rest.len()
}

fn word_class((word, after): (&str, &str)) -> Class {
    if KEYWORDS.split(' ').any(|keyword| keyword == word) {
        Class::Keyword
    } else if word.starts_with(char::is_uppercase) {
        Class::Type
    } else if after.starts_with('(') {
        Class::Function
    } else {
        Class::Plain
    }
}
