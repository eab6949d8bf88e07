//! How far the learner has got.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::storage::Stored;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub lessons: BTreeMap<String, Studied>,
}

/// How far one lesson has got.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Studied {
    /// Where it was left.
    pub page: usize,
    pub seed: u64,
    /// How many pages it had, to tell when it has been rewritten.
    pub pages: usize,
    pub done: BTreeSet<usize>,
    /// Questions answered, under any seed.
    pub solved: u32,
}

impl Stored for Progress {
    const KEY: &str = "tickscope.progress";

    fn merge(&mut self, own: Self) {
        self.lessons.extend(own.lessons);
    }
}
