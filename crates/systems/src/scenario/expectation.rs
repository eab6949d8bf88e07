//! `expect` lines: what they may say, and whether they hold.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use tickscope_format::event::is_integer;
use tickscope_format::message::{Message, code};
use tickscope_format::{Error, message};

use super::lexer::Kind;
use super::line::Line;
use super::mismatch::unknown_name;
use crate::sink::Text;
use crate::systems::{Command, Path, PathKind, Reading, Refusal, Simulation, System, with_hint};

#[derive(Clone, Debug)]
pub(super) enum Expectation {
    Refused,
    Deterministic,
    Compare(Comparison),
}

#[derive(Clone, Debug)]
pub(super) struct Comparison {
    left: Lookup,
    /// How the left side may compare to the right.
    allowed: &'static [Ordering],
    right: Operand,
}

#[derive(Clone, Debug)]
enum Operand {
    Literal(Reading),
    Path(Lookup),
}

/// A path with its wildcards filled in.
#[derive(Clone, Debug)]
struct Lookup {
    pattern: &'static str,
    kind: PathKind,
    keys: Vec<String>,
}

const PATH: usize = 1;
const OPERATOR: usize = 2;
const VALUE: usize = 3;

impl Expectation {
    pub fn parse(
        line: &Line<'_>,
        command: &Command,
        system: &System,
        names: &BTreeSet<String>,
    ) -> Result<Self, Error> {
        match command.keywords.get(1) {
            Some(&"refused") => return Ok(Self::Refused),
            Some(_) => return Ok(Self::Deterministic),
            None => {}
        }
        let lookup = |index: usize| {
            Lookup::parse(&line.tokens[index].value, system, names).map_err(|said| line.error(index, said))
        };
        let left = lookup(PATH)?;
        let allowed =
            orderings(command.text("operator"), left.kind).map_err(|said| line.error(OPERATOR, said))?;
        let token = &line.tokens[VALUE];
        let right = match literal(&token.value, left.kind, system) {
            Ok(_) | Err(_)
                if token.kind == Kind::Word && token.value.contains('.') && lookup(VALUE).is_ok() =>
            {
                Operand::Path(lookup(VALUE)?)
            }
            Ok(reading) => Operand::Literal(reading),
            Err(said) => Operand::Path(lookup(VALUE).map_err(|_| line.error(VALUE, said))?),
        };
        Ok(Self::Compare(Comparison { left, allowed, right }))
    }
}

impl Comparison {
    /// Whether it holds, and what was found.
    pub fn evaluate(&self, simulation: &dyn Simulation) -> (bool, Text) {
        let read = |lookup: &Lookup| simulation.read(lookup.pattern, &lookup.keys);
        let compare = || -> Result<_, Refusal> {
            let left = read(&self.left)?;
            let right = match &self.right {
                Operand::Literal(reading) => reading.clone(),
                Operand::Path(lookup) => read(lookup)?,
            };
            Ok((left.partial_cmp(&right).is_some_and(|order| self.allowed.contains(&order)), left.into()))
        };
        compare().unwrap_or_else(|reason| (false, reason))
    }
}

fn orderings(operator: &str, kind: PathKind) -> Result<&'static [Ordering], Message> {
    use Ordering::{Equal, Greater, Less};
    let (allowed, ordered): (&[_], _) = match operator {
        "=" | "==" => (&[Equal], false),
        "!=" | "≠" => (&[Less, Greater], false),
        "<" => (&[Less], true),
        "<=" | "≤" => (&[Less, Equal], true),
        ">" => (&[Greater], true),
        ">=" | "≥" => (&[Greater, Equal], true),
        _ => return Err(message!("expect-bad-operator", found = code(operator))),
    };
    if ordered && kind != PathKind::Number { Err(message!("expect-unordered")) } else { Ok(allowed) }
}

fn literal(text: &str, kind: PathKind, system: &System) -> Result<Reading, Message> {
    match kind {
        PathKind::Text => Ok(Reading::text(text)),
        PathKind::Number => {
            let number = text.parse().ok().or_else(|| system.id_in(text).map(i128::from));
            number.map(Reading::Number).ok_or_else(|| message!("expect-not-a-number", found = code(text)))
        }
        PathKind::OneOf(words) => {
            words.iter().find(|word| word.eq_ignore_ascii_case(text)).map(Reading::text).ok_or_else(|| {
                let said = message!("expect-bad-word", found = code(text), values = words.join(", "));
                with_hint(said, text, words.iter().copied())
            })
        }
    }
}

impl Lookup {
    fn parse(text: &str, system: &System, names: &BTreeSet<String>) -> Result<Self, Message> {
        let segments: Vec<_> = text.split('.').collect();
        let is_name = |name: &str| names.contains(name) || system.id_in(name).is_some();
        if let Some(lookup) = system.paths.iter().find_map(|path| Self::fit(path, &segments, is_name)) {
            return Ok(lookup);
        }
        if let Some(lookup) = system.paths.iter().find_map(|path| Self::fit(path, &segments, |_| true)) {
            let unknown = lookup.keys.iter().find(|key| !is_name(key)).map_or(text, String::as_str);
            return Err(unknown_name(unknown, names));
        }
        let patterns: Vec<_> = system.paths.iter().map(|path| path.pattern).collect();
        let filled: Vec<_> = patterns.iter().map(|pattern| pattern.replace("NAME", segments[0])).collect();
        let said = message!("expect-unknown-path", found = code(text), paths = patterns.join(", "));
        Err(with_hint(said, text, filled.iter().map(String::as_str)))
    }

    fn fit(path: &Path, segments: &[&str], is_name: impl Fn(&str) -> bool) -> Option<Self> {
        let mut keys = Vec::new();
        let wanted: Vec<_> = path.pattern.split('.').collect();
        for (&want, &segment) in wanted.iter().zip(segments) {
            match want {
                "NAME" if is_name(segment) => keys.push(segment.to_owned()),
                "N" if is_integer(segment) => keys.push(segment.to_owned()),
                "WORD" => keys.push(segment.to_owned()),
                "NAME" | "N" => return None,
                _ if want.eq_ignore_ascii_case(segment) => {}
                _ => return None,
            }
        }
        (wanted.len() == segments.len()).then_some(Self { pattern: path.pattern, kind: path.kind, keys })
    }
}
