//! Source code for the screen: coloured, with a built-in system's recording text told apart from its logic.
//!
//! One small lexer serves Rust, C# and Python alike. A game's files arrive at run time, so colouring at
//! build time would not do, and a full grammar set would outweigh the rest of the page.

use std::ops::{Range, RangeInclusive};

use crate::recording::{Place, Recording, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Plain,
    Keyword,
    Type,
    Function,
    Literal,
    Comment,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub class: Class,
    /// It is there to record, not to compute.
    pub recording: bool,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceLine {
    /// From 1.
    pub number: u32,
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub lines: Vec<SourceLine>,
}

const KEYWORDS: &str = "and as async await break case catch class const continue def elif else enum except false False \
    finally fn for foreach from if impl import in internal is lambda let loop match mod mut namespace new None not null \
    or override pass private protected pub public raise readonly return sealed self Self static struct super switch \
    this throw trait true True try use using var void where while with yield";

struct Token {
    class: Class,
    bytes: Range<usize>,
    recording: bool,
}

impl SourceLine {
    /// It is neither blank nor only a comment.
    pub fn has_code(&self) -> bool {
        self.spans.iter().any(|span| span.class != Class::Comment && !span.text.trim().is_empty())
    }
}

impl Listing {
    /// With `built_in`, the conventions of `docs/architecture.md` mark the recording text.
    pub fn new(file: &str, text: &str, built_in: bool) -> Self {
        let hash_comments = [".py", ".gd", ".rb"].iter().any(|ending| file.ends_with(ending));
        let mut tokens = lex(text, hash_comments, file.ends_with(".rs"));
        if built_in {
            mark_recording(text, &mut tokens);
        }
        let mut lines = vec![SourceLine { number: 1, spans: Vec::new() }];
        for Token { class, bytes, recording } in tokens {
            for (index, piece) in text[bytes].split('\n').enumerate() {
                if index > 0 {
                    lines.push(SourceLine { number: lines.len() as u32 + 1, spans: Vec::new() });
                }
                let last = lines.len() - 1;
                match lines[last].spans.last_mut() {
                    Some(span) if (span.class, span.recording) == (class, recording) => {
                        span.text.push_str(piece)
                    }
                    _ => lines[last].spans.push(Span { class, recording, text: piece.to_owned() }),
                }
            }
        }
        Self { lines }
    }

    /// The same code with its recording text left out.
    pub fn without_recording(&self) -> Self {
        let strip = |line: &SourceLine| {
            let spans: Vec<_> = line.spans.iter().filter(|span| !span.recording).cloned().collect();
            let emptied =
                spans.len() < line.spans.len() && spans.iter().all(|span| span.text.trim().is_empty());
            (!emptied).then_some(SourceLine { number: line.number, spans })
        };
        Self { lines: self.lines.iter().filter_map(strip).collect() }
    }

    /// The row that stands for a line. A note tells of the line above it, so a hidden one marks that line.
    pub fn row_of(&self, line: u32) -> Option<usize> {
        self.lines.partition_point(|shown| shown.number <= line).checked_sub(1)
    }

    /// The lines of the file that a row stands for.
    pub fn lines_of(&self, row: usize) -> RangeInclusive<u32> {
        let number = self.lines[row].number;
        number..=self.lines.get(row + 1).map_or(number, |next| next.number - 1)
    }
}

fn lex(text: &str, hash_comments: bool, rust: bool) -> Vec<Token> {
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
        tokens.push(Token { class, bytes: start..start + length, recording: false });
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

const STATEMENTS: &[&str] = &["self.trace.note(", "trace.note(", "let call =", "let _call ="];
const WRAPPERS: &[&str] = &["self.trace.branch(", "trace.branch(", "call.returns("];

/// Marks whole recording statements, and all of a wrapper but its first argument.
fn mark_recording(text: &str, tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        let rest = &text[tokens[index].bytes.start..];
        if tokens[index].recording || matches!(tokens[index].class, Class::Comment | Class::Literal) {
            continue;
        }
        let mark = |range: Range<usize>, tokens: &mut [Token]| {
            tokens[range].iter_mut().for_each(|token| token.recording = true)
        };
        if STATEMENTS.iter().any(|start| rest.starts_with(start)) {
            let end = outer_mark(text, tokens, index, &[";"]);
            mark(index..(end + 1).min(tokens.len()), tokens);
        } else if let Some(wrapper) = WRAPPERS.iter().find(|start| rest.starts_with(**start)) {
            let inside =
                tokens.partition_point(|token| token.bytes.start < tokens[index].bytes.start + wrapper.len());
            let (first_end, close) =
                (outer_mark(text, tokens, inside, &[","]), outer_mark(text, tokens, inside, &[]));
            mark(index..inside, tokens);
            mark(first_end..(close + 1).min(tokens.len()), tokens);
        }
    }
}

/// The first token from `from` on that is one of `marks` outside any bracket, or that closes a bracket
/// opened earlier.
fn outer_mark(text: &str, tokens: &[Token], from: usize, marks: &[&str]) -> usize {
    let mut depth = 0;
    let ends = |token: &Token| {
        let token = &text[token.bytes.clone()];
        depth += i32::from(matches!(token, "(" | "[" | "{")) - i32::from(matches!(token, ")" | "]" | "}"));
        depth < 0 || depth == 0 && marks.contains(&token)
    };
    tokens[from..].iter().position(ends).map_or(tokens.len(), |offset| from + offset)
}

/// The place of the event at `cursor`, or failing that, of the nearest event that has one.
pub fn place_near(recording: &Recording, cursor: Step) -> Option<Place<'_>> {
    const REACH: usize = 64;
    let (before, after) = ((0..=cursor).rev().take(REACH), (cursor..recording.len() as Step).take(REACH));
    before.chain(after).find_map(|step| recording.place(step))
}

/// Which of `paths` is the recorded `file`: the first of those that share the most trailing parts with it.
/// The two seldom agree in full, since a game records paths on the machine that built it.
pub fn best_match<'a>(file: &str, paths: impl Iterator<Item = &'a str>) -> Option<usize> {
    let shared = |path: &str| {
        let pairs = file.rsplit(['/', '\\']).zip(path.rsplit(['/', '\\']));
        pairs.take_while(|(recorded, given)| recorded.eq_ignore_ascii_case(given)).count()
    };
    let scored = paths.map(shared).enumerate().filter(|&(_, parts)| parts > 0);
    scored.min_by_key(|&(_, parts)| std::cmp::Reverse(parts)).map(|(index, _)| index)
}
