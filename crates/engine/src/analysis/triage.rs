//! Which findings count against a run, given what its project knows of and allows.

use serde::Serialize;
use tickscope_format::message;
use tickscope_format::message::Message;

use super::baseline::{Baseline, Entry, Pairing, pair};
use super::sites::Sites;
use super::verdict::Verdict;
use crate::judge::FindingKind;
use crate::table::{RowId, Symbol};
use crate::view::source::Sources;

#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub baseline: Option<Baseline>,
    pub allowed: Vec<FindingKind>,
    pub denies_warnings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Nothing excuses it.
    New,
    /// It is in the baseline.
    Known,
    /// Its kind is allowed.
    Allowed,
}

/// What a [`Policy`] makes of a report's findings. Each is in one of the four counts.
#[derive(Debug, Default, Serialize)]
pub struct Triage {
    pub new_errors: u64,
    pub new_warnings: u64,
    pub known: u64,
    pub allowed: u64,
    /// The baseline's entries that stand for no finding of this run.
    pub stale: Vec<Entry>,
    /// How many entries were matched with neither their code nor their line to go by.
    pub guessed: u64,
    #[serde(skip)]
    pub has_baseline: bool,
    #[serde(skip)]
    pub denies_warnings: bool,
    #[serde(skip)]
    allowed_kinds: Vec<FindingKind>,
    /// For each site.
    #[serde(skip)]
    statuses: Vec<Status>,
}

impl Triage {
    pub(super) fn new(sites: &Sites, policy: &Policy, sources: &Sources<'_>) -> Self {
        let mut triage = Self {
            has_baseline: policy.baseline.is_some(),
            denies_warnings: policy.denies_warnings,
            allowed_kinds: policy.allowed.clone(),
            ..Self::default()
        };
        triage.statuses = sites.all().map(|site| triage.of_kind(site.kind)).collect();
        if let Some(baseline) = &policy.baseline {
            triage.recognise(sites, baseline, sources);
        }
        for series in &sites.series {
            triage.count(sites.site(series.site).kind, triage.of(series.site), series.count);
        }
        // A finding whose site is not known cannot be in the baseline.
        for (&kind, &count) in &sites.unsorted {
            triage.count(kind, triage.of_kind(kind), count);
        }
        triage
    }

    /// What a person should know of how the baseline fitted.
    pub fn notes(&self) -> impl Iterator<Item = Message> {
        let stale = self.stale.iter().map(|entry| message!("baseline-stale", entry = entry.to_string()));
        stale.chain((self.guessed > 0).then(|| message!("baseline-guessed", count = self.guessed)))
    }

    /// `plain` is the verdict with no policy, and `failures` the failed scenario lines, which nothing excuses.
    pub(super) fn verdict(&self, plain: Verdict, failures: u64) -> Verdict {
        let denied = if self.denies_warnings { self.new_warnings } else { 0 };
        match plain {
            Verdict::Incomplete => plain,
            _ if failures + self.new_errors + denied > 0 => Verdict::Failed,
            _ if self.known + self.allowed > 0 => Verdict::Excused,
            _ => plain,
        }
    }

    pub(super) fn of(&self, site: Symbol) -> Status {
        self.statuses[site.index()]
    }

    pub(super) fn of_kind(&self, kind: FindingKind) -> Status {
        if self.allowed_kinds.contains(&kind) { Status::Allowed } else { Status::New }
    }

    fn recognise(&mut self, sites: &Sites, baseline: &Baseline, sources: &Sources<'_>) {
        let entries: Vec<_> = sites.all().map(|site| Entry::of(site, sources)).collect();
        let found = Baseline::new(entries.clone());
        let Pairing { is_known, is_used, guesses } = pair(baseline.entries(), found.entries());
        for (status, entry) in self.statuses.iter_mut().zip(&entries) {
            if found.entries().binary_search(entry).is_ok_and(|index| is_known[index]) {
                *status = Status::Known;
            }
        }
        let unused = baseline.entries().iter().zip(is_used).filter(|(_, is_used)| !is_used);
        self.stale = unused.map(|(entry, _)| entry.clone()).collect();
        self.guessed = guesses;
    }

    fn count(&mut self, kind: FindingKind, status: Status, count: u64) {
        *match status {
            Status::Known => &mut self.known,
            Status::Allowed => &mut self.allowed,
            Status::New if kind.is_error() => &mut self.new_errors,
            Status::New => &mut self.new_warnings,
        } += count;
    }
}
