//! What could be typed at the caret.

use std::ops::Range;

use super::edit;
use super::grammar::{self, Pattern, Piece, Shape};
use super::lexer::{self, Kind, Token};
use crate::systems::{PathKind, System};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completions {
    /// The bytes of the word being typed, which a completion replaces.
    pub replace: Range<usize>,
    pub options: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub text: String,
    /// For a command, how the whole line goes.
    pub usage: Option<String>,
}

const MOST: usize = 40;

/// Completions for the caret at byte `caret` of `text`.
pub fn complete(text: &str, caret: usize) -> Completions {
    let Some(before) = text.get(..caret) else { return Completions::default() };
    let line_start = before.rfind('\n').map_or(0, |index| index + 1);
    let mut tokens = lexer::tokens(&before[line_start..]);
    let typing = tokens.pop_if(|token| line_start + token.bytes.end == caret);
    if typing.as_ref().is_some_and(|token| token.kind != Kind::Word) {
        return Completions::default();
    }
    let typed = typing.as_ref().map_or(String::new(), |token| token.value.to_lowercase());
    let system = edit::system_of(text);
    let patterns = grammar::patterns(system);
    let context = Context { system, names: names_in(&before[..line_start], &patterns), tokens: &tokens };

    let mut options: Vec<Completion> = Vec::new();
    for pattern in &patterns {
        let attempt = pattern.attempt(&tokens);
        let expected = attempt.expected.iter().filter(|_| attempt.matched.len() == tokens.len());
        for text in expected.flat_map(|piece| context.words_for(piece)) {
            let fits = text.to_lowercase().starts_with(&typed) && options.len() < MOST;
            if fits && options.iter().all(|option| option.text != text) {
                options.push(Completion { text, usage: tokens.is_empty().then(|| pattern.usage()) });
            }
        }
    }
    // A word that is already whole needs no list in the way of the Enter key.
    if options.iter().any(|option| option.text.to_lowercase() == typed) {
        options.clear();
    }
    Completions { replace: typing.map_or(caret, |token| line_start + token.bytes.start)..caret, options }
}

struct Context<'a> {
    system: Option<&'static System>,
    names: Vec<String>,
    /// The whole tokens before the caret.
    tokens: &'a [Token],
}

impl Context<'_> {
    fn words_for(&self, piece: &Piece) -> Vec<String> {
        let owned = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect();
        match (piece, self.system) {
            (Piece::Term(_, Shape::Name), _) => self.names.clone(),
            (Piece::Term(_, Shape::Operator), _) => owned(&["=", "!=", "<", "<=", ">", ">="]),
            (Piece::Term(_, Shape::Switch), Some(system)) => {
                system.switches.iter().map(|switch| switch.name.to_owned()).collect()
            }
            (Piece::Term(_, Shape::Path), Some(system)) => {
                system.paths.iter().flat_map(|path| self.fill(path.pattern)).collect()
            }
            (Piece::Term(_, Shape::Value), Some(system)) => owned(self.values(system)),
            _ => owned(piece.words()),
        }
    }

    fn fill(&self, pattern: &str) -> Vec<String> {
        let numbered =
            pattern.split('.').map(|part| if part == "N" { "1" } else { part }).collect::<Vec<_>>().join(".");
        if pattern.contains("NAME") {
            self.names.iter().map(|name| numbered.replace("NAME", name)).collect()
        } else {
            vec![numbered]
        }
    }

    /// The values of the switch or the path that the line names.
    fn values(&self, system: &'static System) -> &'static [&'static str] {
        let subject = &self.tokens[1];
        if self.tokens[0].is_word("set") {
            return system
                .switches
                .iter()
                .find(|switch| subject.is_word(switch.name))
                .map_or(&[], |switch| switch.values);
        }
        let path = system
            .paths
            .iter()
            .find(|path| path.pattern.rsplit('.').next() == subject.value.rsplit('.').next());
        match path.map(|path| path.kind) {
            Some(PathKind::OneOf(words)) => words,
            _ => &[],
        }
    }
}

/// The names that `text` defines, the latest first.
fn names_in(text: &str, patterns: &[Pattern]) -> Vec<String> {
    // Far enough back for any scenario that is typed by hand.
    const LINES: usize = 2000;
    let mut names = Vec::new();
    for line in text.lines().rev().take(LINES) {
        let tokens = lexer::code_tokens(line);
        for pattern in patterns.iter().filter(|pattern| !pattern.common) {
            for (piece, token) in pattern.attempt(&tokens).matched.iter().zip(&tokens) {
                if matches!(piece, Piece::Term(_, Shape::NewName)) && !names.contains(&token.value) {
                    names.push(token.value.clone());
                }
            }
        }
    }
    names
}
