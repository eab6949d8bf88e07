//! Colours a scenario, broken or not, a line at a time.

use super::grammar::{self, Pattern, Piece, Shape};
use super::lexer::{self, Kind};
use super::{edit, parser};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// The first word of a line.
    Command,
    Keyword,
    Number,
    Text,
    Comment,
}

pub struct Highlighter {
    patterns: Vec<Pattern>,
    /// The indexes of lines that are rows of a drawing, rising.
    rows: Vec<usize>,
}

impl Highlighter {
    pub fn new(text: &str) -> Self {
        let patterns = grammar::patterns(edit::system_of(text));
        let openers: Vec<_> =
            patterns.iter().filter(|pattern| pattern.rows_key().is_some()).map(Pattern::word).collect();
        let mut rows = Vec::new();
        let mut inside = false;
        for (index, line) in text.lines().enumerate().take_while(|_| !openers.is_empty()) {
            if inside && !parser::ends_rows(line) {
                rows.push(index);
            } else {
                let first = line.split_whitespace().next().unwrap_or_default();
                inside = openers.iter().any(|word| word.eq_ignore_ascii_case(first));
            }
        }
        Self { patterns, rows }
    }

    /// The pieces of line `index`, which together are the whole line.
    pub fn line<'a>(&self, index: usize, line: &'a str) -> Vec<(Style, &'a str)> {
        if self.rows.binary_search(&index).is_ok() {
            return vec![(Style::Text, line)];
        }
        let tokens = lexer::tokens(line);
        let attempts = self.patterns.iter().map(|pattern| pattern.attempt(&tokens).matched);
        let matched = attempts.rev().max_by_key(Vec::len).unwrap_or_default();
        let mut pieces = Vec::new();
        let mut done = 0;
        for (position, token) in tokens.iter().enumerate() {
            let style = match (token.kind, matched.get(position)) {
                (Kind::Comment, _) => Style::Comment,
                (Kind::Text | Kind::Unclosed, _) => Style::Text,
                (Kind::Number, _) => Style::Number,
                (_, Some(_)) if position == 0 => Style::Command,
                (_, Some(Piece::Keyword(_) | Piece::Term(_, Shape::Operator))) => Style::Keyword,
                _ => Style::Plain,
            };
            pieces.extend([
                (Style::Plain, &line[done..token.bytes.start]),
                (style, &line[token.bytes.clone()]),
            ]);
            done = token.bytes.end;
        }
        pieces.push((Style::Plain, &line[done..]));
        pieces.retain(|(_, text)| !text.is_empty());
        pieces
    }
}
