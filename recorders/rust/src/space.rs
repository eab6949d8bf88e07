//! The two things that a game names: families of ids, and places where references wait.

use std::fmt::Debug;

use crate::line::{Draft, quote};
use crate::reference::Aim;
use crate::{Check, Despawn, Hold, Spawn, Use};

/// A family of ids, such as one pool or one world. Keep it in a `static`.
///
/// An id is its `Debug` text, or a string's own, in which `3v1` is slot 3, generation 1.
#[derive(Debug)]
pub struct Space {
    pub(crate) name: &'static str,
    pooled: bool,
}

impl Space {
    /// Names a space.
    pub const fn new(name: &'static str) -> Self {
        Self { name, pooled: false }
    }

    /// Its objects keep their fields from life to life.
    #[must_use]
    pub const fn pooled(self) -> Self {
        Self { pooled: true, ..self }
    }

    /// A life began.
    #[track_caller]
    pub fn spawned(&self, id: impl Debug) -> Spawn {
        Spawn(self.about("spawn", id))
    }

    /// A life ended.
    #[track_caller]
    pub fn despawned(&self, id: impl Debug) -> Despawn {
        Despawn(self.about("despawn", id))
    }

    /// Every life in the space ended, as on a scene reload.
    #[track_caller]
    pub fn despawned_all(&self) {
        self.draft("despawn").with(|line| line.json("all", true));
    }

    /// An entity was reached by a bare id.
    #[track_caller]
    pub fn used(&self, id: impl Debug) -> Use {
        Use(self.about("use", id))
    }

    /// A bare id was checked and dropped.
    #[track_caller]
    pub fn skipped(&self, id: impl Debug) {
        self.about("use", id).with(|line| line.outcome("skipped"));
    }

    /// Following a bare id gave an error. Flushes, since a crash may come next.
    #[track_caller]
    pub fn failed(&self, id: impl Debug) -> Use {
        Use(self.about("use", id).with(|line| line.outcome("failed")))
    }

    /// Wraps an id that is about to be stored.
    #[track_caller]
    pub fn hold<T: Debug>(&'static self, id: T) -> Hold<T> {
        Hold::new(id, self, Aim::Life, None)
    }

    /// Wraps a queue entry that points at no entity.
    #[track_caller]
    pub fn hold_data<T: Debug>(&'static self, data: T) -> Hold<T> {
        Hold::new(data, self, Aim::Nothing, None)
    }

    /// One of the game's own invariants was tested. Flushes if it does not hold.
    #[track_caller]
    pub fn check(&self, name: &str, ok: bool) -> Check {
        Check(self.draft("check").with(|line| {
            line.text("name", name);
            line.json("ok", ok);
            line.flush = !ok;
        }))
    }

    pub(crate) fn rules(&self) -> Option<String> {
        self.pooled.then(|| format!(r#"{{"ev":"declare","space":{},"pooled":true}}"#, quote(self.name)))
    }

    #[inline]
    #[track_caller]
    fn draft(&self, kind: &'static str) -> Draft {
        Draft::new(kind).with(|line| line.space(self))
    }

    #[inline]
    #[track_caller]
    fn about(&self, kind: &'static str, id: impl Debug) -> Draft {
        self.draft(kind).with(|line| line.id("id", id))
    }
}

/// A place where references wait, such as a queue, a list of timers or a field.
#[derive(Debug)]
pub struct Container {
    pub(crate) name: &'static str,
    once: bool,
    deliver: bool,
    max_age: Option<u32>,
}

impl Container {
    /// Names a container that has no rules.
    pub const fn new(name: &'static str) -> Self {
        Self { name, once: false, deliver: false, max_age: None }
    }

    /// Each entry is used on one tick only.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// Each entry is used before it is released.
    #[must_use]
    pub const fn deliver(self) -> Self {
        Self { deliver: true, ..self }
    }

    /// No entry stays for more than this many ticks.
    #[must_use]
    pub const fn max_age(self, ticks: u32) -> Self {
        Self { max_age: Some(ticks), ..self }
    }

    /// Every entry was released.
    #[track_caller]
    pub fn cleared(&self) {
        Draft::new("release").with(|line| line.container(self));
    }

    /// Every entry of one owner was released.
    #[track_caller]
    pub fn cleared_for(&self, space: &Space, owner: impl Debug) {
        space.draft("release").with(|line| {
            line.container(self);
            line.id("owner", owner);
        });
    }

    pub(crate) fn rules(&self) -> Option<String> {
        let once = if self.once { r#","once":true"# } else { "" };
        let deliver = if self.deliver { r#","deliver":true"# } else { "" };
        let max_age = self.max_age.map(|ticks| format!(r#","max_age":{ticks}"#)).unwrap_or_default();
        let rules = [once, deliver, &max_age].concat();
        (!rules.is_empty()).then(|| format!(r#"{{"ev":"declare","in":{}{rules}}}"#, quote(self.name)))
    }
}
