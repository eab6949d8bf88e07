//! A recording's findings, in order and in groups.

use rustc_hash::FxHashMap;

use crate::judge::{Finding, FindingKind};
use crate::table::{Step, Symbol};

#[derive(Clone, Default)]
pub struct Findings {
    /// In order of their steps.
    pub all: Vec<Finding>,
    /// Repeats of one kind at one source place, as indexes into `all`, in order of first occurrence.
    pub groups: Vec<Vec<u32>>,
    group_ids: FxHashMap<(FindingKind, Option<Symbol>, String), usize>,
}

impl Findings {
    /// The indexes of the findings that happened at `step`.
    pub fn at(&self, step: Step) -> std::ops::Range<usize> {
        let before = self.all.partition_point(|finding| finding.step < step);
        before..before + self.all[before..].partition_point(|finding| finding.step == step)
    }

    /// `rule` keeps apart findings that share a place but break different checks or containers.
    pub(super) fn add(&mut self, finding: Finding, place: Option<Symbol>, rule: &str) {
        let group =
            *self.group_ids.entry((finding.kind, place, rule.to_owned())).or_insert(self.groups.len());
        if group == self.groups.len() {
            self.groups.push(Vec::new());
        }
        self.groups[group].push(self.all.len() as u32);
        self.all.push(finding);
    }
}
