//! The events of a recording, as `docs/trace-format.md` describes them.
//!
//! Events borrow their text, from a line of a trace or from the store. The serde derives are the compact
//! in-memory encoding, which is never saved; the file format is in `jsonl`.

use serde::{Deserialize, Serialize};

use crate::step::CodeStep;

/// The newest trace format that this build reads. It is written only for a trace that has an addition.
pub const TRACE_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub enum Event<'a> {
    Header(Header<'a>),
    Declare(Declare<'a>),
    Tick(Option<i64>),
    Spawn(Spawn<'a>),
    Despawn(Despawn<'a>),
    Hold(Hold<'a>),
    /// A stored reference is read back, ahead of its use.
    Take {
        name: &'a str,
    },
    Use(Use<'a>),
    Release(Release<'a>),
    Check(Check<'a>),
    Call {
        function: &'a str,
        args: Vec<Value<'a>>,
    },
    Return {
        function: Option<&'a str>,
        result: Option<Value<'a>>,
    },
    /// A value is made in the middle of a call.
    Value(Value<'a>),
    State(State<'a>),
    List(List<'a>),
    Branch(Branch<'a>),
    Command {
        line: u32,
        text: &'a str,
    },
    Refused {
        line: u32,
        reason: &'a str,
        expected: bool,
    },
    Expect {
        line: u32,
        text: &'a str,
        ok: bool,
        actual: &'a str,
    },
    Log {
        text: &'a str,
    },
    /// Rollback, to just after the latest standing tick with this number.
    Rewind {
        to: i64,
    },
    /// The line at the event's place has run, and changed these variables.
    Line {
        set: Vec<Field<'a>>,
    },
    Step(CodeStep<'a>),
}

/// A slot with an optional generation. Both stay text, so that no id passes through a float.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Id<'a> {
    pub slot: &'a str,
    pub generation: Option<&'a str>,
}

/// A name and its value as text.
pub type Field<'a> = (&'a str, &'a str);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Header<'a> {
    pub title: Option<&'a str>,
    pub system: Option<&'a str>,
    pub switches: Vec<Field<'a>>,
    pub scenario: Option<&'a str>,
    /// Of the system's source, to tell whether the `at` lines still fit the code on screen.
    pub source_hash: Option<&'a str>,
    /// Uses of the living are not recorded, so nothing may conclude that there was none.
    pub only_dead_uses: bool,
    /// The folder that relative source places start from, on the machine that recorded.
    pub root: Option<&'a str>,
    /// The entity options that a line trace was recorded with, so that its program can be run again.
    pub options: Option<&'a str>,
}

/// Rules for a container or a space. What is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Declare<'a> {
    pub container: Option<&'a str>,
    pub once: Option<bool>,
    pub deliver: Option<bool>,
    pub max_age: Option<u64>,
    pub on_time: Option<bool>,
    pub unique: Option<bool>,
    pub every_tick: Option<bool>,
    /// The container's if there is one, or else the space's.
    pub max_dead: Option<u64>,
    pub space: Option<&'a str>,
    pub pooled: Option<bool>,
    pub capacity: Option<u32>,
    pub prefix: Option<&'a str>,
    /// A `state` path to show beside the slots.
    pub watch: Option<&'a str>,
    pub hold_live: Option<bool>,
    /// Its uses are every touch that a recorder saw, so those of careful code are to be excused.
    pub touches: Option<bool>,
    pub packing: Option<Packing>,
    /// Rules that this version does not know, and so cannot check.
    pub unknown: Vec<Field<'a>>,
}

/// How an integer id holds a slot, in its low bits, and a generation above that. Together they fit in 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packing {
    pub slot_bits: u32,
    pub gen_bits: u32,
}

impl Packing {
    /// The slot and the generation in `id`, if it is an integer of 64 bits.
    pub fn unpack(self, id: &str) -> Option<(u64, Option<u64>)> {
        let bits = id.parse::<u64>().or_else(|_| id.parse().map(i64::cast_unsigned)).ok()?;
        let low = |bits: u64, count| bits & !u64::MAX.unbounded_shl(count);
        let generation = (self.gen_bits > 0).then(|| low(bits.unbounded_shr(self.slot_bits), self.gen_bits));
        Some((low(bits, self.slot_bits), generation))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Spawn<'a> {
    pub space: Option<&'a str>,
    pub id: Id<'a>,
    pub label: Option<&'a str>,
    pub set: Vec<Field<'a>>,
    /// The slot's occupant ends here, and that is no collision.
    pub replaces: bool,
    /// The latest life that fits the id goes on.
    pub resumes: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Despawn<'a> {
    pub space: Option<&'a str>,
    pub id: Option<Id<'a>>,
    pub via: Option<&'a str>,
    pub all: bool,
    pub set: Vec<Field<'a>>,
    pub outcome: Outcome,
    /// Only a request. The life goes on until its plain despawn.
    pub pending: bool,
    /// What was thrown.
    pub detail: Option<&'a str>,
    pub end: End,
    /// The code had read whether its target was dead.
    pub checked: bool,
}

/// How a life ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    #[default]
    Death,
    /// Nothing referred to it any more.
    Collected,
    /// It went with its level or its scene.
    Unloaded,
}

impl Despawn<'_> {
    /// Whether it ends what it reaches.
    pub fn ends(&self) -> bool {
        self.outcome == Outcome::Ok && !self.pending
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Hold<'a> {
    pub space: Option<&'a str>,
    pub name: &'a str,
    pub id: Option<Id<'a>>,
    pub from: Option<&'a str>,
    pub container: Option<&'a str>,
    pub owner: Option<Id<'a>>,
    pub due: Option<i64>,
    pub label: Option<&'a str>,
    pub follows: Follows,
    /// What is stored. Its `name` is the field that it is stored in.
    pub value: Option<Value<'a>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Follows {
    /// It is meant for one life, and is looked up by its slot.
    #[default]
    Life,
    /// It is meant for whoever has the slot.
    Slot,
    /// It points at the object itself, whoever has its number now.
    Object,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Use<'a> {
    pub space: Option<&'a str>,
    pub name: Option<&'a str>,
    pub id: Option<Id<'a>>,
    pub outcome: Outcome,
    pub get: Vec<&'a str>,
    pub set: Vec<Field<'a>>,
    /// What was thrown.
    pub detail: Option<&'a str>,
    /// The code had read whether its target was dead.
    pub checked: bool,
    /// What it read went into a test, and nowhere else.
    pub tested: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    #[default]
    Ok,
    /// Checked and dropped, which is correct code.
    Skipped,
    /// It threw.
    Failed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Release<'a> {
    pub space: Option<&'a str>,
    pub name: Option<&'a str>,
    pub container: Option<&'a str>,
    pub owner: Option<Id<'a>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Check<'a> {
    pub space: Option<&'a str>,
    pub name: &'a str,
    pub ok: bool,
    pub detail: Option<&'a str>,
    pub ids: Vec<Id<'a>>,
}

/// An argument, a result or a stored value. Flow follows `identity`, never equal text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Value<'a> {
    pub name: Option<&'a str>,
    pub identity: Option<u64>,
    pub kind: Option<&'a str>,
    pub text: &'a str,
    /// The identities it was made from; read where an identity first appears.
    pub from: Vec<u64>,
}

/// A read or a write of state that is no entity's field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct State<'a> {
    pub owner: Option<&'a str>,
    pub path: &'a str,
    pub write: bool,
    pub value: &'a str,
}

impl<'a> State<'a> {
    const SWITCHES: &'static str = "$switches";

    /// The read that marks the line on which a built-in system's switch takes effect.
    pub fn of_switch(name: &'a str, value: &'a str) -> Self {
        Self { owner: Some(Self::SWITCHES), path: name, write: false, value }
    }

    pub fn is_switch(&self) -> bool {
        !self.write && self.owner == Some(Self::SWITCHES)
    }
}

/// A change to a named list, which is ordered by `rank` and then by time of insertion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct List<'a> {
    pub name: &'a str,
    pub item: &'a str,
    pub remove: bool,
    pub rank: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Branch<'a> {
    pub test: &'a str,
    /// What the test saw, such as `1 ≠ 2`.
    pub values: &'a str,
    pub taken: &'a str,
    pub not_taken: Vec<&'a str>,
    /// The life that the test was about.
    pub space: Option<&'a str>,
    pub id: Option<Id<'a>>,
}

pub fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Event<'a> {
    /// The entity fields that this event writes.
    pub fn writes(&self) -> &[Field<'a>] {
        match self {
            Self::Spawn(Spawn { set, .. }) | Self::Despawn(Despawn { set, outcome: Outcome::Ok, .. }) => set,
            Self::Use(Use { set, outcome: Outcome::Ok, .. }) => set,
            _ => &[],
        }
    }

    /// Whether it uses anything that version 1 lacks.
    #[inline]
    pub fn has_addition(&self) -> bool {
        match self {
            Self::Spawn(spawn) => spawn.replaces || spawn.resumes,
            Self::Despawn(despawn) => {
                !despawn.ends() || despawn.detail.is_some() || despawn.checked || despawn.end != End::Death
            }
            Self::Hold(hold) => hold.follows == Follows::Object,
            Self::Use(used) => used.detail.is_some() || used.checked || used.tested,
            Self::Declare(rules) => {
                let flags = [rules.on_time, rules.unique, rules.every_tick, rules.hold_live, rules.touches];
                flags != [None; 5] || rules.max_dead.is_some() || rules.packing.is_some()
            }
            Self::Header(header) => header.only_dead_uses || header.root.is_some(),
            Self::Rewind { .. } | Self::Line { .. } | Self::Step(_) => true,
            _ => false,
        }
    }

    /// The values that this event mentions.
    pub fn values(&self) -> &[Value<'a>] {
        match self {
            Self::Call { args, .. } => args,
            Self::Return { result: value, .. } | Self::Hold(Hold { value, .. }) => value.as_slice(),
            Self::Value(value) => std::slice::from_ref(value),
            _ => &[],
        }
    }
}
