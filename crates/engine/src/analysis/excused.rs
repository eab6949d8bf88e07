//! The touches of the dead that the judge excused, counted by place and reason.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tickscope_format::message;
use tickscope_format::message::Message;

pub use crate::judge::Excuse;
use crate::table::Step;

/// No program has so many places. A trace that does has put something else in its `at`.
const MOST_PLACES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExcusedPlace {
    pub at: Option<String>,
    pub excuse: Excuse,
    pub count: u64,
    /// Of the first.
    pub step: Step,
}

#[derive(Clone, Default)]
pub struct Excused {
    /// In order of first occurrence.
    pub places: Vec<ExcusedPlace>,
    indexes: FxHashMap<(Option<String>, Excuse), usize>,
}

impl Excused {
    /// Past the most places, the rest are counted as having none.
    pub(crate) fn add(&mut self, excuse: Excuse, at: Option<&str>, step: Step) {
        let mut key = (at.map(str::to_owned), excuse);
        if self.places.len() >= MOST_PLACES && !self.indexes.contains_key(&key) {
            key.0 = None;
        }
        let index = *self.indexes.entry(key).or_insert_with_key(|(at, _)| {
            self.places.push(ExcusedPlace { at: at.clone(), excuse, count: 0, step });
            self.places.len() - 1
        });
        self.places[index].count += 1;
    }
}

/// The reason, as the end of a sentence.
pub fn reason(excuse: Excuse) -> Message {
    message!(match excuse {
        Excuse::Pool => "excuse-pool",
        Excuse::Tested => "excuse-tested",
        Excuse::Checked => "excuse-checked",
        Excuse::SameTick => "excuse-same-tick",
    })
}
