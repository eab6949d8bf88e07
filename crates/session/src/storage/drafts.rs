//! The texts that a person wrote. One leaves only when it is deleted, or when an edit of it takes its place.

use serde::{Deserialize, Serialize};

use super::replica::Stored;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drafts {
    /// What was last in an editor.
    text: Option<String>,
    /// Whether the person wrote some of it.
    edited: bool,
    /// The other drafts, newest first.
    earlier: Vec<String>,
}

impl Drafts {
    /// What was last in an editor, be it a draft or an example.
    pub fn last_text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Newest first.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.text.iter().filter(|_| self.edited).chain(&self.earlier).map(String::as_str)
    }

    pub fn has(&self, text: &str) -> bool {
        self.all().any(|draft| draft == text)
    }

    /// Whether the person wrote some of `text`, if it is kept here at all.
    pub fn is_edited(&self, text: &str) -> Option<bool> {
        (self.has(text) || self.last_text() == Some(text)).then(|| self.has(text))
    }

    /// Notes that `text` is in the editor, in place of the draft that it `replaces`. If two tabs edit one draft,
    /// the second finds it replaced already, and so both edits are kept.
    pub fn keep(&mut self, text: &str, edited: bool, replaces: Option<&str>) {
        let edited = edited || self.has(text);
        let others = self.all().filter(|draft| *draft != text && Some(*draft) != replaces);
        let earlier = others.filter(|draft| !draft.trim().is_empty()).map(str::to_owned).collect();
        *self = Self { text: Some(text.to_owned()), edited, earlier };
    }

    pub fn delete(&mut self, text: &str) {
        self.text.take_if(|last| last == text);
        self.earlier.retain(|draft| draft != text);
    }

    /// Puts a deleted draft back.
    pub fn restore(&mut self, text: &str) {
        if !self.has(text) {
            self.earlier.insert(0, text.to_owned());
        }
    }
}

impl Stored for Drafts {
    const KEY: &str = "tickscope.drafts";

    fn merge(&mut self, mut own: Self) {
        let missing: Vec<_> = self.all().filter(|draft| !own.has(draft)).map(str::to_owned).collect();
        own.earlier.extend(missing);
        *self = own;
    }
}

/// A stored value that has drafts of one kind.
pub trait Shelf: Stored + 'static {
    fn drafts(&mut self) -> &mut Drafts;
}

impl Shelf for Drafts {
    fn drafts(&mut self) -> &mut Drafts {
        self
    }
}
