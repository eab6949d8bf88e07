//! The optional parts of each event. An event is written when dropped, which is at the end of its statement.

use std::fmt::{Debug, Display};

use crate::Space;
use crate::line::Draft;

/// A `spawn` event, written when dropped.
#[derive(Debug)]
pub struct Spawn(pub(crate) Draft);

impl Spawn {
    /// What to call this life.
    pub fn label(self, label: impl Display) -> Self {
        Self(self.0.with(|line| line.text("label", label)))
    }

    /// The slot's occupant ends here, on purpose.
    pub fn replaces(self) -> Self {
        Self(self.0.with(|line| line.addition("replaces", true)))
    }

    /// The last life with this id goes on, as after a reload.
    pub fn resumes(self) -> Self {
        Self(self.0.with(|line| line.addition("resumes", true)))
    }

    /// A field that it starts with.
    pub fn set(self, field: &str, value: impl Debug) -> Self {
        Self(self.0.with(|line| line.set(field, value)))
    }
}

/// A `despawn` event, written when dropped.
#[derive(Debug)]
pub struct Despawn(pub(crate) Draft);

impl Despawn {
    /// A field that was reset for the next life.
    pub fn set(self, field: &str, value: impl Debug) -> Self {
        Self(self.0.with(|line| line.set(field, value)))
    }

    /// It is only a request. Record a plain despawn when it is carried out.
    pub fn pending(self) -> Self {
        Self(self.0.with(|line| line.addition("pending", true)))
    }

    /// The game checked, and did nothing.
    pub fn skipped(self) -> Self {
        Self(self.0.with(|line| line.outcome("skipped")))
    }

    /// It gave an error, and ended no life. Flushes, since a crash may come next.
    pub fn failed(self) -> Self {
        Self(self.0.with(|line| line.outcome("failed")))
    }

    /// See [`Use::reached`].
    pub fn reached(self, id: impl Debug) -> Self {
        Self(self.0.with(|line| line.id("id", id)))
    }

    /// See [`Use::space`].
    pub fn space(self, space: &Space) -> Self {
        Self(self.0.with(|line| line.space(space)))
    }
}

/// A `use` event, written when dropped.
#[derive(Debug)]
pub struct Use(pub(crate) Draft);

impl Use {
    /// A field that was read.
    #[inline]
    pub fn get(self, field: &str) -> Self {
        Self(self.0.with(|line| line.get(field)))
    }

    /// A field that was written.
    pub fn set(self, field: &str, value: impl Debug) -> Self {
        Self(self.0.with(|line| line.set(field, value)))
    }

    /// What the lookup found, if it can arrive elsewhere than at the slot's occupant.
    pub fn reached(self, id: impl Debug) -> Self {
        Self(self.0.with(|line| line.id("id", id)))
    }

    /// Where the lookup was made, if that may not be the reference's own space.
    pub fn space(self, space: &Space) -> Self {
        Self(self.0.with(|line| line.space(space)))
    }
}

/// A `check` event, written when dropped.
#[derive(Debug)]
pub struct Check(pub(crate) Draft);

impl Check {
    /// What was found.
    pub fn detail(self, detail: impl Display) -> Self {
        Self(self.0.with(|line| line.text("detail", detail)))
    }

    /// The entities concerned.
    pub fn ids(self, ids: impl IntoIterator<Item = impl Debug>) -> Self {
        Self(self.0.with(|line| ids.into_iter().for_each(|id| line.another_id(id))))
    }
}
