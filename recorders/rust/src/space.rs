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
    hold_live: bool,
    max_dead: Option<u32>,
    bits: Option<(u32, u32)>,
}

impl Space {
    /// Names a space.
    pub const fn new(name: &'static str) -> Self {
        Self { name, pooled: false, hold_live: false, max_dead: None, bits: None }
    }

    /// Its objects keep their fields from life to life.
    #[must_use]
    pub const fn pooled(self) -> Self {
        Self { pooled: true, ..self }
    }

    /// No reference is stored for a life that has ended.
    #[must_use]
    pub const fn hold_live(self) -> Self {
        Self { hold_live: true, ..self }
    }

    /// No reference stays for more than this many ticks after its target has ended.
    #[must_use]
    pub const fn max_dead(self, ticks: u32) -> Self {
        Self { max_dead: Some(ticks), ..self }
    }

    /// An integer id has its slot in so many low bits, and its generation in so many above them.
    #[must_use]
    pub const fn bits(self, slot: u32, generation: u32) -> Self {
        Self { bits: Some((slot, generation)), ..self }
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
        declaration("space", self.name, flag("pooled", self.pooled) + &self.additions())
    }

    /// The rules that version 1 of the format lacks.
    pub(crate) fn additions(&self) -> String {
        let (slot, generation) = self.bits.unzip();
        let limits =
            [number("max_dead", self.max_dead), number("slot_bits", slot), number("gen_bits", generation)];
        flag("hold_live", self.hold_live) + &limits.concat()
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
    on_time: bool,
    unique: bool,
    every_tick: bool,
    max_dead: Option<u32>,
}

impl Container {
    /// Names a container that has no rules.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            once: false,
            deliver: false,
            max_age: None,
            on_time: false,
            unique: false,
            every_tick: false,
            max_dead: None,
        }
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

    /// No entry is followed before it is due.
    #[must_use]
    pub const fn on_time(self) -> Self {
        Self { on_time: true, ..self }
    }

    /// No two entries with one label reach the same life.
    #[must_use]
    pub const fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Each entry is used on every tick.
    #[must_use]
    pub const fn every_tick(self) -> Self {
        Self { every_tick: true, ..self }
    }

    /// No reference stays for more than this many ticks after its target has ended.
    #[must_use]
    pub const fn max_dead(self, ticks: u32) -> Self {
        Self { max_dead: Some(ticks), ..self }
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
        let rules = [flag("once", self.once), flag("deliver", self.deliver), number("max_age", self.max_age)];
        declaration("in", self.name, rules.concat() + &self.additions())
    }

    /// The rules that version 1 of the format lacks.
    pub(crate) fn additions(&self) -> String {
        let flags =
            [flag("on_time", self.on_time), flag("unique", self.unique), flag("every_tick", self.every_tick)];
        flags.concat() + &number("max_dead", self.max_dead)
    }
}

fn declaration(key: &str, name: &str, rules: String) -> Option<String> {
    (!rules.is_empty()).then(|| format!(r#"{{"ev":"declare","{key}":{}{rules}}}"#, quote(name)))
}

fn flag(key: &str, is_on: bool) -> String {
    if is_on { format!(r#","{key}":true"#) } else { String::new() }
}

fn number(key: &str, number: Option<u32>) -> String {
    number.map(|number| format!(r#","{key}":{number}"#)).unwrap_or_default()
}
