//! Builds one event as JSON. This happens outside the lock, because it runs the game's own formatting.

use std::any::type_name;
use std::fmt::{Arguments, Debug, Display, Write};
use std::panic::{AssertUnwindSafe, Location, catch_unwind};

use crate::sink::{self, Serial};
use crate::{Container, Space, literal};

/// Keeps an event far below the size at which a trace is refused.
const LONGEST_TEXT: usize = 4096;

/// An event that is written when dropped. While recording is off it is empty.
#[derive(Debug)]
pub struct Draft(Option<Box<Line>>);

impl Draft {
    #[inline]
    #[track_caller]
    pub fn new(kind: &'static str) -> Self {
        let at = Location::caller();
        Self(sink::current().map(|recording| Line::new(recording, kind, at)))
    }

    #[inline]
    pub fn with(mut self, change: impl FnOnce(&mut Line)) -> Self {
        if let Some(line) = &mut self.0 {
            change(line);
        }
        self
    }
}

impl Drop for Draft {
    #[inline]
    fn drop(&mut self) {
        if let Some(line) = self.0.take() {
            line.write();
        }
    }
}

#[derive(Debug)]
pub struct Line {
    pub recording: Serial,
    pub flush: bool,
    /// It has something that version 1 of the format lacks.
    has_additions: bool,
    kind: &'static str,
    at: &'static Location<'static>,
    members: Vec<(&'static str, String)>,
    get: Vec<String>,
    set: Vec<String>,
    ids: Vec<String>,
    rules: Vec<String>,
    problem: Option<String>,
}

impl Line {
    #[cold]
    fn new(recording: Serial, kind: &'static str, at: &'static Location<'static>) -> Box<Self> {
        Box::new(Self {
            recording,
            flush: false,
            has_additions: false,
            kind,
            at,
            members: Vec::new(),
            get: Vec::new(),
            set: Vec::new(),
            ids: Vec::new(),
            rules: Vec::new(),
            problem: None,
        })
    }

    /// Gives `key` a value that is JSON already, in place of any it had.
    pub fn json(&mut self, key: &'static str, value: impl ToString) {
        match self.members.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.members.push((key, value.to_string())),
        }
    }

    pub fn addition(&mut self, key: &'static str, value: impl ToString) {
        self.has_additions = true;
        self.json(key, value);
    }

    pub fn text(&mut self, key: &'static str, text: impl Display) {
        self.json(key, show(try_format(format_args!("{text}"))));
    }

    pub fn name(&mut self, key: &'static str, number: u64) {
        self.text(key, format_args!("r{number}"));
    }

    pub fn id(&mut self, key: &'static str, id: impl Debug) {
        let id = self.identify(id);
        self.json(key, id);
    }

    pub fn another_id(&mut self, id: impl Debug) {
        let id = self.identify(id);
        self.ids.push(id);
    }

    pub fn space(&mut self, space: &Space) {
        self.has_additions |= !space.additions().is_empty();
        self.rules.extend(space.rules());
        self.text("space", space.name);
    }

    pub fn container(&mut self, container: &Container) {
        self.has_additions |= !container.additions().is_empty();
        self.rules.extend(container.rules());
        self.text("in", container.name);
    }

    pub fn get(&mut self, field: &str) {
        self.get.push(quote(field));
    }

    pub fn set(&mut self, field: &str, value: impl Debug) {
        self.set.push(format!("{}:{}", quote(field), show(try_debug(value))));
    }

    pub fn outcome(&mut self, outcome: &str) {
        self.has_additions |= self.kind == "despawn";
        self.text("outcome", outcome);
        // A crash may come next.
        self.flush = outcome == "failed";
    }

    fn identify<T: Debug>(&mut self, id: T) -> String {
        try_debug(id).map(|text| quote(&text)).unwrap_or_else(|| {
            self.problem = Some(format!("An id of type {} needs a working Debug.", type_name::<T>()));
            String::new()
        })
    }

    /// False for an event through an entry that is older than the recording and has no id to stand in.
    fn has_subject(&self) -> bool {
        let subjects = ["ref", "via", "id", "all", "in", "name", "text", "to"];
        self.members.iter().any(|(key, _)| subjects.contains(key))
    }

    fn to_json(&self) -> String {
        let mut json = format!(r#"{{"ev":"{}""#, self.kind);
        for (key, value) in &self.members {
            json.extend([",\"", key, "\":", value]);
        }
        let lists = [
            (r#","get":["#, &self.get, "]"),
            (r#","set":{"#, &self.set, "}"),
            (r#","ids":["#, &self.ids, "]"),
        ];
        for (open, items, close) in lists.into_iter().filter(|(_, items, _)| !items.is_empty()) {
            json.extend([open, &items.join(","), close]);
        }
        let at = format!("{}:{}", self.at.file().replace('\\', "/"), self.at.line());
        json + r#","at":"# + &quote(&at) + "}"
    }

    #[cold]
    #[allow(clippy::boxed_local)] // Unboxing here keeps each caller's inlined code small.
    fn write(self: Box<Self>) {
        let json = self.to_json();
        let mut sink = sink::lock();
        if sink::current() != Some(self.recording) || !self.has_subject() {
            return;
        }
        if let Some(problem) = self.problem {
            return sink.abandon(problem);
        }
        if self.has_additions {
            sink.say_version_2();
        }
        self.rules.into_iter().for_each(|rules| sink.declare(rules));
        sink.write(&json, self.flush);
        if self.kind == "rewind" {
            sink.repeat_rules();
        }
    }
}

fn show(text: Option<String>) -> String {
    quote(text.as_deref().unwrap_or("<unprintable>"))
}

/// A string gives its own text, as quotes would hide the generation in `3v1`.
fn try_debug(value: impl Debug) -> Option<String> {
    let text = try_format(format_args!("{value:?}"))?;
    Some(literal::parse(&text).unwrap_or(text))
}

fn try_format(value: Arguments<'_>) -> Option<String> {
    let mut text = String::new();
    catch_unwind(AssertUnwindSafe(|| text.write_fmt(value))).ok()?.ok()?;
    Some(text)
}

pub fn quote(text: &str) -> String {
    let mut json = String::with_capacity(text.len().min(LONGEST_TEXT) + 2);
    let mut chars = text.chars();
    json.push('"');
    for c in chars.by_ref().take(LONGEST_TEXT) {
        match c {
            '"' | '\\' => json.extend(['\\', c]),
            '\0'..='\x1f' => json.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => json.push(c),
        }
    }
    json + if chars.next().is_some() { "…\"" } else { "\"" }
}
