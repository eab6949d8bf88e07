//! Command patterns, and matching a line against them.
//!
//! One pattern gives a command its parser, its error messages and its completions:
//!
//! | Piece | Matches |
//! | --- | --- |
//! | `after` | that word, in any case |
//! | `<key:number>`, `<key:word>`, `<key:text>` | a whole number; any one word; quoted text |
//! | `<key:new>`, `<key:name>` | a name that this line defines; a name defined earlier |
//! | `<key:up\|down>` | one of these words |
//! | `<key:rows>` | last only: the following lines up to `end`, untouched and joined by `\n` |
//! | `[tag <key:word>]` | all of this, or nothing |

use super::lexer::{Kind, Token};
use crate::systems::{Command, SYSTEMS, System, Term};

const COMMON: &[&str] = &[
    "tick [<count:number>]",
    "expect refused",
    "expect deterministic",
    "expect <path:path> <operator:operator> <value:value>",
    "repeat <count:number>",
    "end",
    "set <switch:switch> <value:value>",
    "title <title:text>",
    "seed <seed:number>",
    "system <system:system>",
    "version <version:number>",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Keyword(&'static str),
    Term(&'static str, Shape),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Number,
    Word,
    Text,
    NewName,
    Name,
    OneOf(Vec<&'static str>),
    Rows,
    Path,
    Operator,
    Switch,
    Value,
}

/// Pieces that come together. A required group has one piece.
#[derive(Debug)]
struct Group {
    pieces: Vec<Piece>,
    optional: bool,
}

#[derive(Debug)]
pub(super) struct Pattern {
    groups: Vec<Group>,
    /// Shared by all systems, not one system's own.
    pub common: bool,
}

/// How far a line got.
#[derive(Default)]
pub(super) struct Attempt<'a> {
    /// Each piece that matched, with the next token.
    pub matched: Vec<&'a Piece>,
    /// What could have come next.
    pub expected: Vec<&'a Piece>,
    /// Nothing more is required.
    pub satisfied: bool,
}

pub(super) fn patterns(system: Option<&System>) -> Vec<Pattern> {
    let own = system.map_or(&[][..], |system| system.commands).iter().map(|text| Pattern::new(text, false));
    own.chain(COMMON.iter().map(|text| Pattern::new(text, true))).collect()
}

impl Pattern {
    fn new(text: &'static str, common: bool) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        let mut inside = false;
        for word in text.split(' ') {
            let piece = Piece::new(word.trim_matches(['[', ']']));
            match groups.last_mut() {
                Some(group) if inside => group.pieces.push(piece),
                _ => groups.push(Group { pieces: vec![piece], optional: word.starts_with('[') }),
            }
            inside = (inside || word.starts_with('[')) && !word.ends_with(']');
        }
        Self { groups, common }
    }

    pub fn word(&self) -> &'static str {
        match self.groups[0].pieces[0] {
            Piece::Keyword(word) => word,
            Piece::Term(..) => unreachable!("a pattern starts with a word"),
        }
    }

    /// The key of the rows that follow the line, if it takes any.
    pub fn rows_key(&self) -> Option<&'static str> {
        match self.groups.last()?.pieces[0] {
            Piece::Term(key, Shape::Rows) => Some(key),
            _ => None,
        }
    }

    /// As documentation writes it: `spawn NAME ["LABEL"] hp HP`.
    pub fn usage(&self) -> String {
        let group = |group: &Group| {
            let words = group.pieces.iter().map(Piece::usage).collect::<Vec<_>>().join(" ");
            if group.optional { format!("[{words}]") } else { words }
        };
        self.groups.iter().map(group).collect::<Vec<_>>().join(" ")
    }

    pub fn attempt(&self, tokens: &[Token]) -> Attempt<'_> {
        let mut attempt = Attempt::default();
        for group in &self.groups {
            for (index, piece) in group.pieces.iter().enumerate() {
                if matches!(piece, Piece::Term(_, Shape::Rows)) {
                    break;
                }
                if tokens.get(attempt.matched.len()).is_some_and(|token| piece.accepts(token)) {
                    attempt.matched.push(piece);
                    attempt.expected.clear();
                    continue;
                }
                attempt.expected.push(piece);
                if group.optional && index == 0 {
                    break;
                }
                return attempt;
            }
        }
        attempt.satisfied = true;
        attempt
    }
}

impl Attempt<'_> {
    pub fn is_whole(&self, tokens: &[Token]) -> bool {
        self.satisfied && self.matched.len() == tokens.len()
    }

    pub fn command(&self, tokens: &[Token]) -> Command {
        let mut command = Command::default();
        for (piece, token) in self.matched.iter().zip(tokens) {
            match piece {
                Piece::Keyword(word) => command.keywords.push(word),
                Piece::Term(key, Shape::Number) => {
                    command.terms.push((key, Term::Number(token.value.parse().unwrap_or_default())))
                }
                Piece::Term(key, Shape::OneOf(_)) => {
                    command.terms.push((key, Term::Text(token.value.to_ascii_lowercase())))
                }
                Piece::Term(key, _) => command.terms.push((key, Term::Text(token.value.clone()))),
            }
        }
        command
    }
}

impl Piece {
    fn new(text: &'static str) -> Self {
        let Some((key, shape)) = text.trim_matches(['<', '>']).split_once(':') else {
            return Self::Keyword(text);
        };
        let shape = match shape {
            "number" => Shape::Number,
            "word" => Shape::Word,
            "text" => Shape::Text,
            "new" => Shape::NewName,
            "name" => Shape::Name,
            "rows" => Shape::Rows,
            "path" => Shape::Path,
            "operator" => Shape::Operator,
            "switch" => Shape::Switch,
            "value" => Shape::Value,
            "system" => Shape::OneOf(SYSTEMS.iter().map(|system| system.name).collect()),
            words => Shape::OneOf(words.split('|').collect()),
        };
        Self::Term(key, shape)
    }

    fn accepts(&self, token: &Token) -> bool {
        let shape = match self {
            Self::Keyword(word) => return token.is_word(word),
            Self::Term(_, shape) => shape,
        };
        match shape {
            Shape::Number => token.kind == Kind::Number && token.value.parse::<i64>().is_ok(),
            Shape::Word => matches!(token.kind, Kind::Word | Kind::Number),
            Shape::Text => token.kind == Kind::Text,
            Shape::NewName | Shape::Name | Shape::Path | Shape::Switch => token.kind == Kind::Word,
            Shape::OneOf(words) => {
                words.iter().any(|word| token.kind != Kind::Text && token.value.eq_ignore_ascii_case(word))
            }
            Shape::Operator => token.kind == Kind::Operator,
            Shape::Value => matches!(token.kind, Kind::Word | Kind::Number | Kind::Text),
            Shape::Rows => false,
        }
    }

    /// The fixed words that would do here.
    pub fn words(&self) -> &[&'static str] {
        match self {
            Self::Keyword(word) => std::slice::from_ref(word),
            Self::Term(_, Shape::OneOf(words)) => words,
            Self::Term(..) => &[],
        }
    }

    fn usage(&self) -> String {
        match self {
            Self::Keyword(_) | Self::Term(_, Shape::OneOf(_)) => self.words().join("|"),
            Self::Term(key, Shape::Text) => format!("\"{}\"", key.to_uppercase()),
            Self::Term(_, Shape::Rows) => "… end".to_owned(),
            Self::Term(key, _) => key.to_uppercase(),
        }
    }
}
