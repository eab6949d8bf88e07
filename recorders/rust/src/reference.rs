//! The wrapper that gives a stored id a name in the trace.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};

use crate::line::{Draft, Line};
use crate::sink::{self, Serial};
use crate::{Container, Despawn, Space, Use};

/// What the game stores in place of a bare id. It compares, hashes and prints as its value.
///
/// A clone is the same reference under the same name; [`Ref::copy`] makes a new one.
#[derive(Clone, Copy)]
pub struct Ref<T> {
    value: T,
    home: &'static Space,
    aim: Aim,
    name: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Nothing,
    Life,
    Slot,
    Object,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name(Serial, u64);

/// A name means something only in the recording that gave it.
fn number_in(line: &Line, name: Option<Name>) -> Option<u64> {
    name.and_then(|Name(recording, number)| (recording == line.recording).then_some(number))
}

impl<T> Ref<T> {
    /// The id or the data that was wrapped. Reading it records nothing.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// Unwraps it, which records nothing.
    pub fn into_value(self) -> T {
        self.value
    }
}

impl<T: Debug> Ref<T> {
    /// Stores it in a second place. The copy means the life that this one means.
    #[track_caller]
    pub fn copy(&self) -> Hold<T>
    where
        T: Clone,
    {
        Hold::new(self.value.clone(), self.home, self.aim, self.name)
    }

    /// It was followed.
    #[track_caller]
    pub fn used(&self) -> Use {
        Use(self.through("use", "ref"))
    }

    /// It was checked and dropped, which is never a fault.
    #[track_caller]
    pub fn skipped(&self) {
        self.through("use", "ref").with(|line| line.outcome("skipped"));
    }

    /// Following it gave an error. Flushes, since a crash may come next.
    #[track_caller]
    pub fn failed(&self) -> Use {
        Use(self.through("use", "ref").with(|line| line.outcome("failed")))
    }

    /// A life was ended through it. Call this in place of [`Space::despawned`].
    #[track_caller]
    pub fn despawned(&self) -> Despawn {
        Despawn(self.through("despawn", "via"))
    }

    /// The game has finished with it. Call this after its last use; dropping it records nothing.
    #[track_caller]
    pub fn released(&self) {
        Draft::new("release").with(|line| {
            if let Some(number) = number_in(line, self.name) {
                line.name("ref", number);
            }
        });
    }

    #[inline]
    #[track_caller]
    fn through(&self, kind: &'static str, key: &'static str) -> Draft {
        Draft::new(kind).with(|line| {
            let number = number_in(line, self.name);
            if let Some(number) = number {
                line.name(key, number);
            }
            line.space(self.home);
            // A reference that is older than the recording counts as its bare id.
            if number.is_none() && self.aim != Aim::Nothing {
                line.id("id", &self.value);
            }
        })
    }
}

/// This is what lets a reference be given wherever an id is due.
impl<T: Debug> Debug for Ref<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(formatter)
    }
}

impl<T: PartialEq> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Ref<T> {}

impl<T: PartialOrd> PartialOrd for Ref<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.value.partial_cmp(&other.value)
    }
}

impl<T: Ord> Ord for Ref<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl<T: Hash> Hash for Ref<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

/// A `hold` event. [`Hold::keep`] writes it and gives the reference.
#[derive(Debug)]
#[must_use = "call `keep` and store the reference that it gives"]
pub struct Hold<T> {
    held: Ref<T>,
    draft: Draft,
}

impl<T: Debug> Hold<T> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(value: T, home: &'static Space, aim: Aim, source: Option<Name>) -> Self {
        let mut held = Ref { value, home, aim, name: None };
        let draft = Draft::new("hold").with(|line| {
            let number = sink::lock().next_reference();
            held.name = Some(Name(line.recording, number));
            line.name("ref", number);
            line.space(home);
            match number_in(line, source) {
                Some(source) => line.name("from", source),
                None if aim != Aim::Nothing => line.id("id", &held.value),
                None => {}
            }
        });
        Self { held, draft }
    }

    /// Where it waits.
    pub fn container(self, container: &Container) -> Self {
        self.with(|line| line.container(container))
    }

    /// What to call it.
    pub fn label(self, label: impl Display) -> Self {
        self.with(|line| line.text("label", label))
    }

    /// The tick at which it is meant to be used.
    pub fn due(self, tick: i64) -> Self {
        self.with(|line| line.json("due", tick))
    }

    /// An id in the same space whose despawn releases it.
    pub fn owner(self, id: impl Debug) -> Self {
        self.with(|line| line.id("owner", id))
    }

    /// It means whoever is in the slot when it is used. This does nothing to plain data.
    pub fn follows_slot(mut self) -> Self {
        if self.held.aim == Aim::Life {
            self.held.aim = Aim::Slot;
        }
        self
    }

    /// It points at the object itself, whoever has its number by then. This does nothing to plain data.
    pub fn follows_object(mut self) -> Self {
        if self.held.aim == Aim::Life {
            self.held.aim = Aim::Object;
        }
        self
    }

    /// Writes the event and gives the reference to store.
    #[must_use]
    pub fn keep(self) -> Ref<T> {
        match self.held.aim {
            Aim::Slot => drop(self.draft.with(|line| line.text("follows", "slot"))),
            Aim::Object => drop(self.draft.with(|line| line.addition("follows", r#""object""#))),
            Aim::Life | Aim::Nothing => {}
        }
        self.held
    }

    #[inline]
    fn with(self, change: impl FnOnce(&mut Line)) -> Self {
        Self { held: self.held, draft: self.draft.with(change) }
    }
}
