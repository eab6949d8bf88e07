//! Findings by cause: a life's later faults fold under its first.

use rustc_hash::FxHashMap;

use super::report::{Group, Report};
use super::sites::{Series, Sites};
use super::triage::Status;
use crate::judge::FindingKind;
use crate::program::Caller;
use crate::table::Symbol;

/// The first faults of some lives at one place, and what went wrong with those lives afterwards.
pub struct Cause<'a> {
    pub group: Group,
    /// The innermost calls under way at the group's first finding, innermost first.
    pub stack: Vec<Caller<'a>>,
    /// How many calls were outside those.
    pub outer_calls: usize,
    pub later: Vec<Group>,
}

/// What makes findings repeats of each other: their kind, place and rule.
type GroupKey<'a> = (FindingKind, &'a str, &'a str);

/// The series of one group that have one cause.
struct Merged<'a> {
    key: GroupKey<'a>,
    first: &'a Series,
    last: &'a Series,
    count: u64,
}

impl Report<'_> {
    /// Of the findings that are not excused, in order of first occurrence.
    pub fn causes(&self) -> impl Iterator<Item = Cause<'_>> {
        let sites = self.lists.sites();
        let mut merged = self.merge(sites);
        let firsts = merged.remove(&None).unwrap_or_default();
        firsts.into_iter().filter_map(move |first| {
            let later = merged.remove(&Some(first.key)).unwrap_or_default();
            let stack = sites.stack(first.first);
            Some(Cause {
                group: self.group(&first)?,
                outer_calls: first.first.depth - stack.len(),
                stack,
                later: later.iter().filter_map(|later| self.group(later)).collect(),
            })
        })
    }

    /// By the group that they fold under. Nothing folds under a group that is not shown.
    fn merge<'a>(&self, sites: &'a Sites) -> FxHashMap<Option<GroupKey<'a>>, Vec<Merged<'a>>> {
        let is_new = |site: Symbol| self.triage.as_ref().is_none_or(|triage| triage.of(site) == Status::New);
        let key_of = |id| {
            let site = sites.site(id);
            (site.kind, site.at, site.rule)
        };
        let mut merged: FxHashMap<_, Vec<Merged<'a>>> = FxHashMap::default();
        let mut places = FxHashMap::default();
        for series in sites.series.iter().filter(|series| is_new(series.site)) {
            let key = key_of(series.site);
            let parent = series.cause.filter(|&cause| is_new(cause)).map(key_of);
            let parent = parent.filter(|&parent| parent != key && places.contains_key(&(None, parent)));
            let siblings = merged.entry(parent).or_default();
            let place = *places.entry((parent, key)).or_insert(siblings.len());
            if place == siblings.len() {
                siblings.push(Merged { key, first: series, last: series, count: 0 });
            }
            let group = &mut siblings[place];
            group.count += series.count;
            if series.last_line >= group.last.last_line {
                group.last = series;
            }
        }
        merged
    }

    /// `None` if there was no room for its story, which a notice says.
    fn group(&self, merged: &Merged<'_>) -> Option<Group> {
        Some(Group {
            first: self.lists.finding(merged.first.first)?,
            count: merged.count,
            last_tick: merged.last.last_tick,
            last_line: merged.last.last_line,
        })
    }
}
