//! What a picture is a function of.

use std::str::FromStr;

use tickscope_engine::recording::{LifeId, Recording, SlotId, Step};
use tickscope_engine::view::selection::Selection;

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

/// A recording at a cursor, and what is selected in it.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub recording: &'a Recording,
    pub cursor: Step,
    pub selection: &'a Selection,
}

impl<'a> Viewpoint<'a> {
    pub fn at(self, cursor: Step) -> Self {
        Self { cursor, ..self }
    }

    pub fn at_end(self) -> Self {
        self.at(self.recording.last_step())
    }

    /// The step at which the cursor's tick began.
    pub(crate) fn tick_start(self) -> Step {
        self.recording.clock().at(self.cursor).step
    }

    pub(crate) fn slots(self, space: &str) -> &'a [SlotId] {
        self.recording.find_space(space).map_or(&[], |space| self.recording.slots_seen(space, self.cursor))
    }

    pub(crate) fn slot(self, space: &str, name: &str) -> Option<SlotId> {
        self.recording.find_slot(self.recording.find_space(space)?, name)
    }

    pub(crate) fn has_ended(self, life: LifeId) -> bool {
        self.recording.has_ended(life, self.cursor)
    }

    pub(crate) fn field<T: FromStr>(self, life: LifeId, name: &str) -> Option<T> {
        self.recording.field(life, name, self.cursor)?.parse().ok()
    }

    pub(crate) fn state<T: FromStr>(self, path: &str) -> Option<T> {
        self.recording.state(path, self.cursor)?.parse().ok()
    }

    /// The value that a recorded sentence was written from.
    pub(crate) fn fact<T: 'static>(self, text: &str) -> Option<&'a T> {
        self.recording.glossary().fact(text)
    }
}
