//! What a system must supply to be run by scenarios, and what it is given.

use std::cell::RefCell;
use std::fmt;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use tickscope_format::message::code;
use tickscope_format::text::{fingerprint, near_miss};
use tickscope_format::{Error, limits, message};

use crate::program::ProgramFile;
use crate::sink::{Text, Trace};

pub struct System {
    pub name: &'static str,
    pub switches: &'static [Switch],
    /// One pattern for each command; `scenario::grammar` gives their notation.
    pub commands: &'static [&'static str],
    pub paths: &'static [Path],
    /// With `Some("E")`, the words `E0`, `E1`… stand where a name does.
    pub id_prefix: Option<&'static str>,
    /// The code that learners read.
    pub sources: &'static [ProgramFile],
    /// Search goes through every sequence of commands up to this length.
    pub exhaustive_length: usize,
    /// The fewest events that any tick records, by which a run that is too long is refused at once.
    pub events_a_tick: u64,
    pub(crate) start: fn(&Settings, Trace) -> Box<dyn Simulation>,
}

impl System {
    /// Changes whenever the code does, and with it the lines that a saved run points at.
    pub fn source_hash(&self) -> String {
        // Every run asks, and so does every source place that a finding shows.
        thread_local! {
            static KNOWN: RefCell<FxHashMap<&'static str, String>> = RefCell::default();
        }
        let hash = || fingerprint(self.sources.iter().map(|file| file.text));
        KNOWN.with_borrow_mut(|known| known.entry(self.name).or_insert_with(hash).clone())
    }

    pub fn source(&self, path: &str) -> Option<&'static ProgramFile> {
        self.sources.iter().find(|file| file.path == path)
    }

    /// The number in a word such as `E3`.
    pub(crate) fn id_in(&self, word: &str) -> Option<u64> {
        let prefix = self.id_prefix?;
        let digits = word
            .get(..prefix.len())
            .filter(|start| start.eq_ignore_ascii_case(prefix))
            .map(|_| &word[prefix.len()..])?;
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
    }
}

/// A running system.
pub(crate) trait Simulation {
    /// A refused command must change nothing.
    fn execute(&mut self, command: &Command) -> Result<(), Refusal>;

    fn tick(&mut self);

    /// The value of the path with this `pattern`, whose wildcards stood for `keys`. It records nothing.
    fn read(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal>;

    /// About how often it has looked at an entity or an item with no event to show for it. A limit on
    /// events does not bound a scan in a loop, so this has its own.
    fn effort(&self) -> u64 {
        0
    }

    /// Sensible lines to run next, `tick` included. They feed the page's buttons, search and property tests.
    fn next_commands(&self) -> Vec<Move>;
}

/// Why a command or a path could not be served, in words for the person who wrote it.
pub(crate) type Refusal = Text;

/// A possible next command.
pub(crate) struct Move {
    pub text: String,
    /// How often search should try it, relative to the other moves.
    pub weight: u64,
}

impl Move {
    pub fn new(weight: u64, text: impl Into<String>) -> Self {
        Self { text: text.into(), weight }
    }
}

/// Something that `expect` can look at.
pub struct Path {
    /// Words between dots; `NAME` stands for a name, `N` for a number and `WORD` for any word.
    pub pattern: &'static str,
    pub kind: PathKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathKind {
    Number,
    OneOf(&'static [&'static str]),
    Text,
}

impl PathKind {
    pub const FLAG: Self = Self::OneOf(&["true", "false"]);
}

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Reading {
    Number(i128),
    Text(String),
}

impl Reading {
    pub fn number(number: impl TryInto<i128>) -> Self {
        Self::Number(number.try_into().unwrap_or(i128::MAX))
    }

    pub fn text(text: impl fmt::Display) -> Self {
        Self::Text(text.to_string())
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// A line that matched one of the system's patterns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Command {
    /// The pattern's fixed words that were present, in order.
    pub keywords: Vec<&'static str>,
    pub terms: Vec<(&'static str, Term)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(i64),
    Text(String),
}

impl Command {
    pub fn word(&self) -> &'static str {
        self.keywords[0]
    }

    pub fn maybe_text(&self, name: &str) -> Option<&str> {
        self.terms.iter().find_map(|(key, term)| match term {
            Term::Text(text) if *key == name => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn maybe_number(&self, name: &str) -> Option<i64> {
        self.terms.iter().find_map(|(key, term)| match term {
            Term::Number(number) if *key == name => Some(*number),
            _ => None,
        })
    }

    /// A term that the pattern requires.
    pub fn text(&self, name: &str) -> &str {
        self.maybe_text(name).expect("the pattern requires this term")
    }

    pub fn number(&self, name: &str) -> i64 {
        self.maybe_number(name).expect("the pattern requires this term")
    }

    /// A required number, with a negative one read as 0.
    pub fn count(&self, name: &str) -> u64 {
        self.number(name).try_into().unwrap_or(0)
    }
}

pub struct Switch {
    pub name: &'static str,
    /// The default comes first, and is correct.
    pub values: &'static [&'static str],
    pub bugs: &'static [&'static str],
    /// For a switch that takes any number in a range; `values` then only suggests some.
    pub range: Option<RangeInclusive<u64>>,
}

impl Switch {
    pub(crate) const fn choice(
        name: &'static str,
        values: &'static [&'static str],
        bugs: &'static [&'static str],
    ) -> Self {
        Self { name, values, bugs, range: None }
    }

    /// The value in its usual spelling.
    fn accept(&self, value: &str) -> Result<String, message::Message> {
        let Some(range) = &self.range else {
            let known = self.values.iter().find(|known| known.eq_ignore_ascii_case(value));
            return known.map(|known| (*known).to_owned()).ok_or_else(|| {
                let said = message!(
                    "switch-bad-value",
                    switch = code(self.name),
                    found = code(value),
                    values = self.values.join(", ")
                );
                with_hint(said, value, self.values.iter().copied())
            });
        };
        let too_large = |number| number > *range.end() && *range.end() == limits::SLOTS.most;
        match value.parse::<u128>().map(|number| u64::try_from(number).unwrap_or(u64::MAX)) {
            Ok(number) if range.contains(&number) => Ok(number.to_string()),
            Ok(number) if too_large(number) => Err(limits::SLOTS.error(0).message().clone()),
            _ => Err(message!(
                "switch-bad-number",
                switch = code(self.name),
                least = *range.start(),
                most = *range.end()
            )),
        }
    }
}

/// Adds "did you mean" to `said`, when `word` is a near miss of a candidate.
pub fn with_hint<'a>(
    said: message::Message,
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> message::Message {
    match near_miss(word, candidates) {
        Some(meant) => message!("did-you-mean", said = said, meant = code(meant)),
        None => said,
    }
}

/// A system with a value for each of its switches, and a seed.
#[derive(Clone)]
pub struct Settings {
    pub system: &'static System,
    pub seed: u64,
    values: Vec<String>,
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        (self.system.name, self.seed, &self.values) == (other.system.name, other.seed, &other.values)
    }
}

impl Settings {
    pub fn new(system: &'static System) -> Self {
        Self {
            system,
            seed: 0,
            values: system.switches.iter().map(|switch| switch.values[0].to_owned()).collect(),
        }
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let switches = self.system.switches;
        let Some(index) = switches.iter().position(|switch| switch.name.eq_ignore_ascii_case(name)) else {
            let names: Vec<_> = switches.iter().map(|switch| switch.name).collect();
            let said = message!(
                "switch-unknown",
                system = code(self.system.name),
                found = code(name),
                switches = names.join(", ")
            );
            return Err(Error::unplaced(with_hint(said, name, names)));
        };
        self.values[index] = switches[index].accept(value).map_err(Error::unplaced)?;
        Ok(())
    }

    pub fn get(&self, name: &str) -> &str {
        self.iter().find(|(switch, _)| switch.name == name).expect("the system has this switch").1
    }

    pub(crate) fn number(&self, name: &str) -> u64 {
        self.get(name).parse().expect("the switch takes numbers")
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Switch, &str)> {
        self.system.switches.iter().zip(self.values.iter().map(String::as_str))
    }

    /// The switches that are at a bug value.
    pub fn bugs(&self) -> impl Iterator<Item = (&'static Switch, &str)> {
        self.iter().filter(|(switch, value)| switch.bugs.contains(value))
    }

    /// The switches that are not at their defaults.
    pub fn changed(&self) -> impl Iterator<Item = (&'static Switch, &str)> {
        self.iter().filter(|(switch, value)| switch.values[0] != *value)
    }
}
