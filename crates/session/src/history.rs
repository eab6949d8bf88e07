//! A document's one undo and redo history, for typing, switches and buttons alike.

use std::ops::Range;

use crate::Text;

/// The oldest changes are forgotten beyond this many.
const MOST: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct History {
    done: Vec<Change>,
    undone: Vec<Change>,
    /// The last change was typed, so more typing may join it.
    is_typing: bool,
}

/// One stretch of a text, replaced by another.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    start: usize,
    removed: Text,
    inserted: Text,
}

impl Change {
    /// The shortest change that turns `before` into `after`.
    pub fn between(before: &str, after: &str) -> Self {
        let start = shared_bytes(before.chars(), after.chars());
        let before = &before[start..];
        let after = &after[start..];
        let end = shared_bytes(before.chars().rev(), after.chars().rev());
        Self {
            start,
            removed: before[..before.len() - end].to_owned().into(),
            inserted: after[..after.len() - end].to_owned().into(),
        }
    }

    /// The bytes that it wrote, in the text after it.
    pub fn written(&self) -> Range<usize> {
        self.start..self.start + self.inserted.len()
    }

    fn reversed(self) -> Self {
        Self { start: self.start, removed: self.inserted, inserted: self.removed }
    }

    fn applied_to(&self, text: &str) -> String {
        [&text[..self.start], &self.inserted, &text[self.start + self.removed.len()..]].concat()
    }

    /// Whether this keystroke carries on from `last`. A new line, a paste or a cut is a change of its own.
    /// An input method rewrites the syllable that it is composing, so one character may replace another.
    fn carries_on(&self, last: &Self) -> bool {
        let is_keystroke = self.removed.chars().count() <= 1 && self.inserted.chars().count() <= 2;
        let end = self.start + self.removed.len();
        let touches = self.start <= last.written().end && end >= last.start;
        let same_way = self.inserted.is_empty() == last.inserted.is_empty();
        is_keystroke && touches && same_way && !self.inserted.contains('\n')
    }
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.done.is_empty() && self.undone.is_empty()
    }

    pub fn add(&mut self, before: &str, after: &str, is_typed: bool) {
        if before == after {
            return;
        }
        let mut change = Change::between(before, after);
        let joins = is_typed && self.is_typing;
        if let Some(last) = self.done.pop_if(|last| joins && change.carries_on(last)) {
            change = Change::between(&last.reversed().applied_to(before), after);
        }
        self.done.drain(..self.done.len().saturating_sub(MOST - 1));
        self.done.push(change);
        self.undone.clear();
        self.is_typing = is_typed;
    }

    /// `text` as it was before the last change.
    pub fn undo(&mut self, text: &str) -> Option<String> {
        self.is_typing = false;
        take_back(&mut self.done, &mut self.undone, text)
    }

    pub fn redo(&mut self, text: &str) -> Option<String> {
        take_back(&mut self.undone, &mut self.done, text)
    }
}

fn take_back(from: &mut Vec<Change>, to: &mut Vec<Change>, text: &str) -> Option<String> {
    let back = from.pop()?.reversed();
    let text = back.applied_to(text);
    to.push(back);
    Some(text)
}
