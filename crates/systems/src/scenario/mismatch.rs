//! Says what is wrong with a line or a name that the parser does not take.

use std::collections::BTreeSet;

use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};

use super::grammar::{Pattern, Piece, Shape};
use super::lexer::Kind;
use super::line::Line;
use crate::systems::{self, with_hint};

/// Explains a line that no pattern takes, by the patterns that got furthest.
pub(super) fn explain(line: &Line<'_>, patterns: &[Pattern], has_system: bool) -> Error {
    let attempts: Vec<_> = patterns.iter().map(|pattern| (pattern, pattern.attempt(&line.tokens))).collect();
    let reached = attempts.iter().map(|(_, attempt)| attempt.matched.len()).max().unwrap_or(0);
    let best: Vec<_> = attempts.iter().filter(|(_, attempt)| attempt.matched.len() == reached).collect();
    let expected: Vec<&Piece> =
        best.iter().flat_map(|(_, attempt)| attempt.expected.iter().copied()).collect();
    let usage = code(best.last().map(|(pattern, _)| pattern.usage()).unwrap_or_default());
    let Some(token) = line.tokens.get(reached) else {
        return line
            .error(reached, message!("scenario-missing", expected = describe(&expected), usage = usage));
    };
    let found = code(&line.text[token.bytes.clone()]);
    let said = if reached == 0 {
        unknown_command(&token.value, found, has_system)
    } else if token.kind == Kind::Number
        && expected.iter().any(|piece| matches!(piece, Piece::Term(_, Shape::Number)))
    {
        message!("scenario-huge-number", found = found)
    } else if expected.is_empty() {
        message!("scenario-surplus", found = found, usage = usage)
    } else {
        message!("scenario-unexpected", expected = describe(&expected), found = found, usage = usage)
    };
    line.error(
        reached,
        with_hint(said, &token.value, expected.iter().flat_map(|piece| piece.words()).copied()),
    )
}

fn unknown_command(word: &str, found: message::Part, has_system: bool) -> Message {
    let starts =
        |pattern: &&str| pattern.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(word));
    match (has_system, systems::SYSTEMS.iter().find(|system| system.commands.iter().any(starts))) {
        (false, Some(_)) => message!("scenario-no-system"),
        (true, Some(other)) => {
            message!("scenario-foreign-command", found = found, system = code(other.name))
        }
        (_, None) => message!("scenario-unknown-command", found = found),
    }
}

pub(super) fn unknown_name(name: &str, names: &BTreeSet<String>) -> Message {
    let same_but_for_case = names.iter().find(|known| known.eq_ignore_ascii_case(name));
    let said = message!("scenario-unknown-name", found = code(name));
    match same_but_for_case {
        Some(meant) => message!("did-you-mean", said = said, meant = code(meant)),
        None => with_hint(said, name, names.iter().map(String::as_str)),
    }
}

/// "`hp` or quoted text".
fn describe(expected: &[&Piece]) -> Message {
    let mut options: Vec<Message> = Vec::new();
    for piece in expected {
        let words = piece.words().iter().map(|word| message!("expected-word", word = code(*word)));
        let shape = match piece {
            Piece::Term(_, Shape::Number) => Some("expected-number"),
            Piece::Term(_, Shape::Text) => Some("expected-text"),
            Piece::Term(_, Shape::Name | Shape::NewName) => Some("expected-name"),
            Piece::Term(_, Shape::Path) => Some("expected-path"),
            Piece::Term(_, Shape::Operator) => Some("expected-operator"),
            Piece::Term(_, Shape::Switch) => Some("expected-switch"),
            Piece::Term(_, Shape::Word | Shape::Value) => Some("expected-value"),
            Piece::Keyword(_) | Piece::Term(_, Shape::OneOf(_) | Shape::Rows) => None,
        };
        for option in words.chain(shape.map(|id| message!(id))) {
            if !options.contains(&option) {
                options.push(option);
            }
        }
    }
    let either = |first, second| message!("expected-either", first = first, second = second);
    options.into_iter().reduce(either).unwrap_or_else(|| message!("expected-value"))
}
