//! Sorts findings by where in the program they arise, and by the earlier fault that they follow from.
//!
//! It grows with the number of sites and of lives at fault, and not with the number of findings.

use rustc_hash::FxHashMap;

use crate::judge::{Finding, FindingKind, Judge};
use crate::names::Names;
use crate::recording::{Caller, Place, Recording};
use crate::table::{LifeId, RowId, Symbol};

/// How many calls of a stack are kept, from the innermost.
const MOST_CALLS: usize = 16;
/// No series is started past this many, as a report holds them all at once. A check that forgets has less room.
const MOST_SERIES: usize = 100_000;
const MOST_SERIES_AFTER_FORGETTING: usize = 20_000;

/// What the repeats of a finding share, in this run and in another. What is not known is empty.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub kind: FindingKind,
    pub at: &'a str,
    /// The check or the container whose rule is broken.
    pub rule: &'a str,
    /// The container of the reference that was followed, with its numbers masked.
    pub container: &'a str,
    /// The file that stored that reference.
    pub stored_in: &'a str,
    /// The innermost call.
    pub function: &'a str,
}

/// A finding, with what its caller knows of its event.
pub(crate) struct Sighting<'a> {
    pub finding: Finding,
    pub number: u32,
    pub tick: i64,
    pub line: u32,
    pub at: Option<&'a str>,
    pub rule: &'a str,
    /// The place of its reference's `hold`.
    pub stored_at: Option<&'a str>,
}

/// The findings at one site that have one cause.
#[derive(Clone)]
pub(crate) struct Series {
    pub site: Symbol,
    /// The site of their lives' first faults, if that is another.
    pub cause: Option<Symbol>,
    /// The number of the first.
    pub first: u32,
    pub count: u64,
    pub last_tick: i64,
    pub last_line: u32,
    /// How many calls were under way at the first.
    pub depth: usize,
    calls: Box<[(Symbol, Option<Symbol>)]>,
}

/// A site's kind, and the lengths of its texts, which are stored end to end.
type Scope = (FindingKind, [u32; 5]);

#[derive(Clone, Copy)]
struct Fault {
    site: Symbol,
    /// It was only reached in place of another life.
    is_bystander: bool,
    is_error: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Sites {
    /// In order of first occurrence.
    pub series: Vec<Series>,
    /// How many findings of each kind there was no room for.
    pub unsorted: FxHashMap<FindingKind, u64>,
    names: Names<Symbol, Scope>,
    scopes: Vec<Scope>,
    series_ids: FxHashMap<(Symbol, Option<Symbol>), usize>,
    first_faults: FxHashMap<LifeId, Fault>,
    /// The site of each finding that will be listed, by its number, rising.
    listed: Vec<(u32, Symbol)>,
    call_texts: Names<Symbol>,
    call_count: usize,
    has_forgotten: bool,
    scratch: String,
}

impl Sites {
    pub fn of(recording: &Recording) -> Self {
        let judge = recording.evidence().judge();
        let mut sites = Self::default();
        for (number, &finding) in (1..).zip(&recording.findings().all) {
            let step = finding.step;
            let event = recording.event(step);
            let sighting = Sighting {
                finding,
                number,
                tick: recording.tick_at(step),
                line: recording.input_line(step),
                at: recording.at(step),
                rule: judge.rule_of(&finding, &event),
                stored_at: finding.hold.and_then(|hold| recording.at(judge.references.all[hold].step)),
            };
            if let Some((site, _)) = sites.add(judge, &sighting, recording.callers(step)) {
                sites.list(number, site);
            }
        }
        sites
    }

    /// Gives the finding's site and whether it starts a series, if there is room. `stack` has the innermost first.
    pub fn add<'a>(
        &mut self,
        judge: &Judge,
        sighting: &Sighting<'_>,
        stack: impl Iterator<Item = Caller<'a>>,
    ) -> Option<(Symbol, bool)> {
        let mut stack = stack.peekable();
        let function = stack.peek().map_or("", |caller| caller.function);
        let Some(site) = self.site_for(judge, sighting, function) else {
            *self.unsorted.entry(sighting.finding.kind).or_default() += 1;
            return None;
        };
        let cause = Some(self.blame(judge, &sighting.finding, site)).filter(|&cause| cause != site);
        let known = self.series_ids.get(&(site, cause)).copied();
        if known.is_none() && self.is_full() {
            *self.unsorted.entry(sighting.finding.kind).or_default() += 1;
            return None;
        }
        let id = known.unwrap_or_else(|| self.start_series(site, cause, sighting.number, stack));
        let series = &mut self.series[id];
        series.count += 1;
        series.last_tick = sighting.tick;
        series.last_line = sighting.line;
        Some((site, known.is_none()))
    }

    /// Remembers the site of one finding.
    pub fn list(&mut self, number: u32, site: Symbol) {
        self.listed.push((number, site));
    }

    pub fn site_of(&self, number: u32) -> Option<Symbol> {
        let place = self.listed.binary_search_by_key(&number, |&(number, _)| number).ok()?;
        Some(self.listed[place].1)
    }

    pub fn starts_a_series(&self, number: u32) -> bool {
        self.series.binary_search_by_key(&number, |series| series.first).is_ok()
    }

    pub fn site(&self, id: Symbol) -> Site<'_> {
        let (kind, lengths) = self.scopes[id.index()];
        let mut rest = self.names.text(id);
        let [at, rule, container, stored_in, function] = lengths.map(|length| {
            let (text, after) = rest.split_at(length as usize);
            rest = after;
            text
        });
        Site { kind, at, rule, container, stored_in, function }
    }

    /// In order of first occurrence, which is that of their ids.
    pub fn all(&self) -> impl Iterator<Item = Site<'_>> {
        (0..self.scopes.len()).map(|index| self.site(Symbol::from_index(index)))
    }

    /// The innermost calls at the first finding of `series`.
    pub fn stack(&self, series: &Series) -> Vec<Caller<'_>> {
        let text = |id| self.call_texts.text(id);
        series
            .calls
            .iter()
            .map(|&(function, at)| Caller { function: text(function), at: at.map(text) })
            .collect()
    }

    /// Lets go of the lives that `judge` has forgotten, and of the findings that will not be listed after all.
    pub fn forget(&mut self, judge: &Judge, is_listed: impl Fn(u32) -> bool) {
        self.has_forgotten = true;
        self.first_faults.retain(|&life, _| judge.lives.lives.get(life).is_some());
        self.first_faults.shrink_to_fit();
        self.listed.retain(|&(number, _)| is_listed(number));
        self.listed.shrink_to_fit();
    }

    pub fn bytes(&self) -> usize {
        let rows =
            size_of_val(&self.series[..]) + size_of_val(&self.scopes[..]) + size_of_val(&self.listed[..]);
        let maps = 17 * self.series_ids.capacity() + 13 * self.first_faults.capacity();
        rows + maps + self.names.bytes() + self.call_texts.bytes() + 8 * self.call_count
    }

    fn is_full(&self) -> bool {
        self.series.len() >= if self.has_forgotten { MOST_SERIES_AFTER_FORGETTING } else { MOST_SERIES }
    }

    fn site_for(&mut self, judge: &Judge, sighting: &Sighting<'_>, function: &str) -> Option<Symbol> {
        // Which entry of a container is the one to break its rule is a matter of chance.
        let hold = sighting.finding.hold.filter(|_| sighting.rule.is_empty());
        let references = &judge.references;
        let container = hold.map(|hold| masked(references.container_name(references.all[hold].container)));
        let stored_in = hold.and(sighting.stored_at).map(|at| Place::parse(at).file_name());
        let texts = [
            sighting.at.unwrap_or_default(),
            sighting.rule,
            container.as_deref().unwrap_or_default(),
            stored_in.unwrap_or_default(),
            function,
        ];
        let scope = (sighting.finding.kind, texts.map(|text| text.len() as u32));
        self.scratch.clear();
        self.scratch.extend(texts);
        if self.is_full() {
            return self.names.find_in(scope, &self.scratch);
        }
        let site = self.names.add_in(scope, &self.scratch);
        if site.index() == self.scopes.len() {
            self.scopes.push(scope);
        }
        Some(site)
    }

    /// The site of the first fault of the life that `finding` is about. That is `site`, if this is its first.
    fn blame(&mut self, judge: &Judge, finding: &Finding, site: Symbol) -> Symbol {
        let has_strayed = matches!(finding.kind, FindingKind::WrongOccupant | FindingKind::WrongSpace);
        let meant = finding.hold.filter(|_| has_strayed).and_then(|hold| judge.references.all[hold].life);
        let Some(life) = meant.or(finding.life) else { return site };
        let own = Fault { site, is_bystander: false, is_error: finding.kind.is_error() };
        let first = self.first_faults.entry(life).or_insert(own);
        // That a life was once hit by mistake does not explain a stale reference to it. In a busy slot, all are both.
        // And an error is not folded under a warning, which would take its place and its story.
        if has_strayed && first.is_bystander || own.is_error && !first.is_error {
            *first = own;
        }
        let cause = *first;
        if let Some(reached) = finding.life {
            self.first_faults.entry(reached).or_insert(Fault { is_bystander: true, ..cause });
        }
        cause.site
    }

    fn start_series<'a>(
        &mut self,
        site: Symbol,
        cause: Option<Symbol>,
        first: u32,
        mut stack: impl Iterator<Item = Caller<'a>>,
    ) -> usize {
        let texts = &mut self.call_texts;
        let keep = |caller: Caller<'_>| (texts.add(caller.function), caller.at.map(|at| texts.add(at)));
        let calls: Box<[_]> = stack.by_ref().take(MOST_CALLS).map(keep).collect();
        let depth = calls.len() + stack.count();
        self.call_count += calls.len();
        self.series_ids.insert((site, cause), self.series.len());
        self.series.push(Series { site, cause, first, count: 0, last_tick: 0, last_line: 0, depth, calls });
        self.series.len() - 1
    }
}

/// `inbox#` for `inbox17`: a number in a name is mostly an id, which another run gives otherwise.
pub(super) fn masked(name: &str) -> String {
    let mut masked = String::new();
    for character in name.chars() {
        if !character.is_ascii_digit() {
            masked.push(character);
        } else if !masked.ends_with('#') {
            masked.push('#');
        }
    }
    masked
}
