//! The findings of a check: all counted, and as many kept as were asked for and fit.

use crate::analysis::story::FindingReport;
use crate::judge::{Finding, FindingKind};
use crate::names::Names;
use crate::table::{RowId, Symbol, Table};

/// How many stories are kept from before a forgetting. There is room for more of those that start a group.
const MOST_TOLD: usize = 15_000;
const MOST_GROUPS_TOLD: usize = 20_000;

/// What a check is to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The first finding of each group and of each cause within it, and no log.
    Groups,
    All,
}

#[derive(Clone, Copy)]
pub(crate) struct Numbered {
    pub finding: Finding,
    /// From 1.
    pub number: u32,
}

/// One group's findings.
pub(super) struct Repeats {
    /// The number of the first.
    pub first: u32,
    pub count: u64,
    pub last_tick: i64,
    pub last_line: u32,
}

pub(crate) struct Ledger {
    /// Before this number, only the first of each group is kept.
    pub keeps_all_from: u32,
    /// Those that are kept, and are yet to be put into words.
    pub untold: Vec<Numbered>,
    /// Those that had to be put into words early, as their evidence was to be forgotten.
    pub(super) told: Vec<FindingReport>,
    pub(super) errors: u64,
    pub(super) warnings: u64,
    pub(super) groups: Table<Symbol, Repeats>,
    /// The source place and the rule end to end, within the kind and the length of the place.
    group_names: Names<Symbol, (FindingKind, Option<u32>)>,
    most_groups: usize,
    scratch: String,
}

impl Ledger {
    pub(super) fn new(detail: Detail) -> Self {
        Self {
            keeps_all_from: if detail == Detail::All { 1 } else { u32::MAX },
            untold: Vec::new(),
            told: Vec::new(),
            errors: 0,
            warnings: 0,
            groups: Table::default(),
            group_names: Names::default(),
            most_groups: usize::MAX,
            scratch: String::new(),
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.errors + self.warnings
    }

    /// Counts a finding, and says whether it is kept.
    pub(super) fn add(
        &mut self,
        finding: Finding,
        at: Option<&str>,
        rule: &str,
        tick: i64,
        line: u32,
    ) -> bool {
        *if finding.kind.is_error() { &mut self.errors } else { &mut self.warnings } += 1;
        let number = self.latest();
        let mut is_kept = number >= self.keeps_all_from;
        if let Some(group) = self.group(finding.kind, at, rule) {
            if group.index() == self.groups.len() {
                self.groups.push(Repeats { first: number, count: 0, last_tick: tick, last_line: line });
                is_kept = true;
            }
            let repeats = &mut self.groups[group];
            repeats.count += 1;
            repeats.last_tick = tick;
            repeats.last_line = line;
        }
        if is_kept {
            self.untold.push(Numbered { finding, number });
        }
        is_kept
    }

    /// `None` if it would be a new group, and there is no room for one.
    fn group(&mut self, kind: FindingKind, at: Option<&str>, rule: &str) -> Option<Symbol> {
        self.scratch.clear();
        self.scratch.extend([at.unwrap_or_default(), rule]);
        let scope = (kind, at.map(|at| at.len() as u32));
        if self.groups.len() < self.most_groups {
            Some(self.group_names.add_in(scope, &self.scratch))
        } else {
            self.group_names.find_in(scope, &self.scratch)
        }
    }

    /// Keeps the latest finding, which `add` did not.
    pub(super) fn keep(&mut self, finding: Finding) {
        self.untold.push(Numbered { finding, number: self.latest() });
    }

    /// The number of the latest finding.
    pub(super) fn latest(&self) -> u32 {
        u32::try_from(self.count()).unwrap_or(u32::MAX)
    }

    /// Empties `untold`, and gives those of them that `told` has room for.
    pub(super) fn take_untold(&mut self, starts_a_series: impl Fn(u32) -> bool) -> Vec<Numbered> {
        self.most_groups = MOST_GROUPS_TOLD;
        let mut taken = Vec::new();
        for numbered in std::mem::take(&mut self.untold) {
            let count = self.told.len() + taken.len();
            let is_a_first = || self.starts_a_group(numbered.number) || starts_a_series(numbered.number);
            if count < MOST_TOLD || (count < MOST_GROUPS_TOLD && is_a_first()) {
                taken.push(numbered);
            }
        }
        taken
    }

    /// The place of a finding among those that are kept, `told` and then `untold`.
    pub(super) fn find(&self, number: u32) -> Option<usize> {
        let untold = || self.untold.binary_search_by_key(&number, |numbered| numbered.number);
        let told = self.told.binary_search_by_key(&number, |report| report.number);
        told.or_else(|_| untold().map(|place| self.told.len() + place)).ok()
    }

    fn starts_a_group(&self, number: u32) -> bool {
        let group = self.groups.id(self.groups.partition_point(|repeats| repeats.first < number));
        group.is_some_and(|group| self.groups[group].first == number)
    }

    pub(super) fn bytes(&self) -> usize {
        const STORY_BYTES: usize = 6_000;
        let findings = size_of_val(&self.untold[..]) + STORY_BYTES * self.told.len();
        findings + self.groups.bytes() + self.group_names.bytes()
    }
}
