//! What a game's source declares, to catch a slip in an option before the game is played.

use std::collections::{BTreeSet, HashSet};

use crate::options::Names;

#[derive(Default)]
pub struct Survey {
    pub(crate) types: Vec<Type>,
    pub(crate) words: HashSet<String>,
    /// It uses an engine that the recorder knows.
    pub(crate) uses_engine: bool,
    pub(crate) has_engine_entities: bool,
}

/// A class, or a module with its plain functions.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Type {
    pub name: String,
    pub is_module: bool,
    pub bases: Vec<String>,
    pub functions: Vec<String>,
    pub fields: BTreeSet<String>,
}

/// An option that names nothing in the source.
pub struct Unmatched {
    /// As it was given.
    pub option: String,
    /// What it would have had to name.
    pub wanted: &'static str,
    pub nearest: Option<String>,
}

impl Survey {
    pub fn is_empty(&self) -> bool {
        self.types.is_empty()
    }

    /// Whether the recorder knows its entities, and how they die, with no option.
    pub fn needs_no_options(&self) -> bool {
        self.uses_engine && self.has_engine_entities
    }

    pub fn unmatched(&self, names: &Names) -> Option<Unmatched> {
        let (option, name) = names.all().find(|&(option, name)| !self.has(option, name))?;
        let (wanted, known): (_, Vec<String>) = match option {
            "entity" => ("class", self.classes().map(|class| class.name.clone()).collect()),
            "dead" | "alive" => ("field", self.types.iter().flat_map(Type::members).cloned().collect()),
            _ => ("function", self.types.iter().flat_map(Type::function_names).collect()),
        };
        let nearest = known.into_iter().min_by_key(|other| distance(name, other));
        Some(Unmatched { option: format!("--{option} {name}"), wanted, nearest })
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = &Type> {
        self.types.iter().filter(|own| !own.is_module)
    }

    /// Whether `class` is the one with this name, or is derived from it.
    pub(crate) fn is_a(&self, class: &Type, name: &str) -> bool {
        let mut names = BTreeSet::from([class.name.as_str()]);
        let mut waiting = vec![class];
        while let Some(own) = waiting.pop() {
            for base in own.bases.iter().filter(|base| names.insert(base.as_str())) {
                waiting.extend(self.classes().filter(|other| other.name == *base));
            }
        }
        names.contains(name)
    }

    fn has(&self, option: &str, name: &str) -> bool {
        let mut parts = name.rsplit('.');
        let last = parts.next().unwrap_or_default();
        match option {
            "entity" => {
                self.classes().any(|class| class.name == last || class.bases.iter().any(|base| base == last))
            }
            "dead" | "alive" => self.words.contains(name),
            "dies" if self.uses_engine && last == "kill" => true,
            _ => self.has_function(parts.next(), last),
        }
    }

    fn has_function(&self, owner: Option<&str>, function: &str) -> bool {
        let mut declarers = self.types.iter().filter(|own| own.functions.iter().any(|name| name == function));
        let Some(owner) = owner else { return declarers.next().is_some() };
        let is_inherited =
            |from: &Type| self.classes().any(|heir| heir.name == owner && self.is_a(heir, &from.name));
        declarers.any(|own| self.is_a(own, owner) || is_inherited(own))
    }
}

impl Type {
    pub fn members(&self) -> impl Iterator<Item = &String> {
        self.fields.iter().chain(&self.functions)
    }

    /// As an option names them.
    pub fn function_names(&self) -> impl Iterator<Item = String> {
        let prefix = if self.is_module { String::new() } else { format!("{}.", self.name) };
        self.functions.iter().map(move |function| format!("{prefix}{function}"))
    }
}

/// The last part counts double, so that a method on the wrong class finds the right one.
fn distance(given: &str, known: &str) -> usize {
    let slips = |a: &str, b: &str| strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase());
    let last = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_owned();
    slips(given, known) + slips(&last(given), &last(known))
}
