//! Takes the events of a trace of any length, and gives its report.

use tickscope_format::context::{Context, Definition};
use tickscope_format::event::Event;
use tickscope_format::jsonl::Consumer;
use tickscope_format::message::Message;
use tickscope_format::step::StepKind;
use tickscope_format::{Error, limits, message};

use super::callers::Callers;
use super::index::{Index, Wanted};
use super::ledger::{Detail, Ledger, Numbered};
use super::notebook::Notebook;
use super::notes::{Note, Notes};
use crate::analysis::excused::Excused;
use crate::analysis::report::{Group, List, Lists, Report};
use crate::analysis::sites::{Sighting, Sites};
use crate::analysis::story::{self, FindingReport};
use crate::analysis::verdict::{Verdict, coverage};
use crate::judge::{Finding, FindingKind, Subject};
use crate::recording::Place;
use crate::table::{NEVER, Step};
use crate::view::source::{Places, SourceFile, Sources, path_parts};

/// Judges a trace as it streams by. Give it to a `Reader`, then ask for its [`Check::report`].
pub struct Check {
    pub(crate) notebook: Notebook,
    pub(crate) ledger: Ledger,
    pub(crate) title: Option<String>,
    pub(crate) root: Option<String>,
    /// What the reader had to say about the file.
    pub(crate) notices: Vec<Message>,
    sites: Sites,
    excused: Excused,
    callers: Callers,
    places: Places,
    detail: Detail,
    budget: Budget,
    is_scenario: bool,
    /// The `expect`, `refused` and `log` events.
    output: Notes,
    failures: u64,
    /// Of a line trace.
    lines: u64,
    is_cut_short: bool,
    /// The step at which it next sees whether it must make room.
    next_look: Step,
    /// Its size just after it last forgot.
    least_bytes: usize,
    /// The steps at which it has looked since its horizon, with their lines.
    milestones: Vec<(Step, u32)>,
    has_forgotten_output: bool,
}

/// When a check starts to forget: once it is past both of these.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// It counts as past this also if its events could not fit in a recording's memory.
    pub events: u64,
    pub bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { events: limits::EVENTS.most, bytes: 400 << 20 }
    }
}

impl Check {
    pub fn new(detail: Detail) -> Self {
        Self::within(Budget::default(), detail)
    }

    pub fn within(budget: Budget, detail: Detail) -> Self {
        Self {
            notebook: Notebook::default(),
            ledger: Ledger::new(detail),
            title: None,
            root: None,
            notices: Vec::new(),
            sites: Sites::default(),
            excused: Excused::default(),
            callers: Callers::default(),
            places: Places::default(),
            detail,
            budget,
            is_scenario: false,
            output: Notes::default(),
            failures: 0,
            lines: 0,
            is_cut_short: false,
            next_look: 0,
            least_bytes: 0,
            milestones: Vec::new(),
            has_forgotten_output: false,
        }
    }

    /// How many events it has judged.
    pub fn events(&self) -> u64 {
        self.notebook.judge.step.into()
    }

    /// How many findings it has made.
    /// How many lines a line trace has, and whether its recorder stopped at a limit.
    pub fn lines(&self) -> (u64, bool) {
        (self.lines, self.is_cut_short)
    }

    pub fn findings(&self) -> u64 {
        self.ledger.count()
    }

    /// Of all the events so far, also after one was refused.
    pub fn report(&self) -> Report<'_> {
        let judge = &self.notebook.judge;
        let Ledger { errors, warnings, .. } = self.ledger;
        let lists = Stories {
            check: self,
            index: Index::new(&self.notebook, &self.ledger.untold, Wanted::default()),
        };
        Report {
            title: self.title.clone(),
            verdict: Verdict::of(errors + self.failures > 0, warnings > 0, judge),
            events: self.events(),
            errors,
            warnings,
            failures: self.failures,
            notices: self
                .notices
                .iter()
                .cloned()
                .chain(self.losses())
                .chain(judge.notices())
                .chain(self.notebook.program.notice())
                .collect(),
            coverage: coverage(judge, self.is_scenario),
            excused: &self.excused.places,
            triage: None,
            lists: Box::new(lists),
        }
    }

    /// The number of the tick that it has come to.
    pub fn tick(&self) -> i64 {
        self.notebook.judge.now.number
    }

    /// How many lives it has met.
    pub fn lives(&self) -> usize {
        self.notebook.judge.lives.lives.len()
    }

    /// The source lines of its places, from the trace's own files, or else those that `find` gives for their
    /// recorded paths.
    pub fn sources<'a>(&'a self, find: impl Fn(&str) -> Option<SourceFile> + 'a) -> Sources<'a> {
        let program = &self.notebook.program;
        let Some(places) = self.places.all() else { return Sources::of_too_many_places() };
        Sources::new(places.chain(program.places()).map(Place::parse), move |file| {
            let found = find(file);
            let Some(text) = program.source(file) else { return found };
            let path = found.map_or_else(|| path_parts(file).join("/"), |found| found.path);
            Some(SourceFile { path, text: text.to_string() })
        })
    }

    /// Judges the next event, and gives what it was about.
    #[inline]
    pub(crate) fn take(
        &mut self,
        event: &Event<'_>,
        context: &Context<'_>,
        line: u32,
    ) -> Result<Subject, Error> {
        limits::STREAMED_EVENTS.check(self.events() + 1, line)?;
        if self.notebook.judge.step == self.next_look {
            self.make_room(line);
        }
        let subject = self.notebook.judge.apply(event, line)?;
        let told = if self.notebook.judge.findings.is_empty() {
            None
        } else {
            self.file_findings(event, context, line)
        };
        if let Some(excuse) = self.notebook.judge.excuse {
            self.excused.add(excuse, context.at, self.notebook.judge.step - 1);
        }
        self.notebook.note(event, context, line, subject, told);
        match event {
            Event::Header(header) if self.events() == 1 => {
                self.title = header.title.map(str::to_owned);
                self.root = header.root.map(str::to_owned);
                self.is_scenario = header.system.is_some();
            }
            Event::Call { .. } => self.callers.enter(&self.notebook.judge, context.at),
            Event::Step(step) => {
                self.lines += u64::from(step.kind == StepKind::Line);
                self.is_cut_short |= step.kind == StepKind::Limit;
            }
            Event::Log { .. } if self.detail == Detail::Groups => {}
            Event::Log { .. } | Event::Expect { .. } | Event::Refused { .. } => {
                self.failures += u64::from(is_failure(event));
                self.output.add(&self.notebook.judge, (event, None, line), subject, true);
            }
            _ => {}
        }
        Ok(subject)
    }

    /// From now on it keeps all that it has.
    pub(crate) fn stop_making_room(&mut self) {
        self.next_look = NEVER;
    }

    /// Gives the kind of the first that is kept.
    fn file_findings(&mut self, event: &Event<'_>, context: &Context<'_>, line: u32) -> Option<FindingKind> {
        let mut told = None;
        for index in 0..self.notebook.judge.findings.len() {
            let finding = self.notebook.judge.findings[index];
            if self.file(finding, event, context, line) {
                self.notebook.note_circumstances(&finding);
                told.get_or_insert(finding.kind);
            }
        }
        told
    }

    /// Says whether the finding is kept.
    fn file(&mut self, finding: Finding, event: &Event<'_>, context: &Context<'_>, line: u32) -> bool {
        let Notebook { judge, notes, program, .. } = &self.notebook;
        let at = context.at;
        let rule = judge.rule_of(&finding, event);
        let tick = judge.now.number;
        let is_kept = self.ledger.add(finding, at, rule, tick, line);
        let number = self.ledger.latest();
        let stored_at = finding.hold.and_then(|hold| match judge.references.all[hold].step {
            // The latest event has no note yet.
            step if step + 1 == judge.step => at,
            step => notes.place(&notes.get(step)?),
        });
        let sighting = Sighting { finding, number, tick, line, at, rule, stored_at };
        let calls = self.callers.stack(judge).filter(|_| context.stack.is_none());
        let stack = program.stack(context.stack).chain(calls);
        let Some((site, is_first)) = self.sites.add(judge, &sighting, stack) else {
            return is_kept;
        };
        if is_first && !is_kept {
            self.ledger.keep(finding);
        }
        if is_first || is_kept {
            self.sites.list(number, site);
        }
        is_first || is_kept
    }

    #[cold]
    fn make_room(&mut self, line: u32) {
        let step = self.notebook.judge.step;
        self.next_look = step + (self.budget.bytes >> 16).clamp(1, 1 << 16) as Step;
        self.milestones.push((step, line));
        // If what is alive fills the budget, forgetting again at once would free nothing.
        if self.has_outgrown_a_recording() && self.bytes() > self.budget.bytes.max(self.least_bytes / 4 * 5) {
            self.forget();
        } else if self.notebook.passing_bytes > self.budget.bytes / 4 {
            self.notebook.drop_needless_notes(&self.ledger.untold);
        }
    }

    fn has_outgrown_a_recording(&self) -> bool {
        let judge = &self.notebook.judge;
        // The least that a recording takes for each of these.
        let rows = [
            (170, judge.lives.slots.len()),
            (36, judge.lives.lives.len()),
            (104, judge.references.all.len()),
        ];
        let indexes: u64 = rows.iter().map(|&(bytes, count)| bytes * count as u64).sum();
        let least = 24 * self.events() + (self.notebook.notes.bytes() + self.output.bytes()) as u64 + indexes;
        self.least_bytes > 0 || self.events() >= self.budget.events || least > limits::MEMORY_BYTES
    }

    fn bytes(&self) -> usize {
        self.notebook.bytes() + self.ledger.bytes() + self.sites.bytes() + self.output.bytes()
    }

    /// Keeps the latest quarter of what it remembers whole.
    fn forget(&mut self) {
        let findings = self.ledger.take_untold(|number| self.sites.starts_a_series(number));
        let index = Index::new(&self.notebook, &findings, Wanted::default());
        self.ledger.told.extend(findings.iter().map(|numbered| tell(&index, numbered)));
        drop(index);
        self.milestones.drain(..self.milestones.len() * 3 / 4);
        let (horizon, _) = self.horizon();
        self.notebook.forget_before(horizon);
        let judge = &self.notebook.judge;
        self.sites.forget(judge, |number| self.ledger.find(number).is_some());
        let is_kept = |note: &Note<'_>| note.step >= horizon || is_failure(&self.output.event(judge, note));
        let kept: Vec<bool> = self.output.iter().map(|note| is_kept(&note)).collect();
        self.has_forgotten_output |= kept.contains(&false);
        let mut kept = kept.into_iter();
        self.output.retain(|_| kept.next() == Some(true));
        self.least_bytes = self.bytes();
    }

    /// The notice that it has forgotten lives or references, if it has.
    pub(crate) fn forgetting(&self) -> Option<Message> {
        self.notebook.judge.has_forgotten().then(|| message!("notice-forgotten", line = self.horizon().1))
    }

    /// The step and the line from which on nothing has been forgotten.
    fn horizon(&self) -> (Step, u32) {
        self.milestones.first().copied().unwrap_or_default()
    }

    /// `runs` has the number of the first of some repeats, and their count.
    fn count_listed(&self, runs: impl Iterator<Item = (u32, u64)>) -> u64 {
        runs.filter(|&(first, _)| self.ledger.find(first).is_some()).map(|(_, count)| count).sum()
    }

    /// The notices of all that it had to let go of.
    fn losses(&self) -> impl Iterator<Item = Message> {
        let listed = match self.detail {
            Detail::All => (self.ledger.told.len() + self.ledger.untold.len()) as u64,
            Detail::Groups => {
                let groups = self.ledger.groups.iter().map(|(_, repeats)| (repeats.first, repeats.count));
                let series = self.sites.series.iter().map(|series| (series.first, series.count));
                // `Report::unsorted` tells of the findings that are in no series.
                let unsorted: u64 = self.sites.unsorted.values().sum();
                self.count_listed(groups).min(self.count_listed(series) + unsorted)
            }
        };
        let unlisted = self.findings() - listed;
        let notices = [
            self.forgetting(),
            (unlisted > 0).then(|| message!("notice-unlisted", count = unlisted)),
            self.has_forgotten_output.then(|| message!("notice-log-forgotten", line = self.horizon().1)),
        ];
        notices.into_iter().flatten()
    }
}

impl Consumer for Check {
    const MOST_BYTES: u64 = u64::MAX;

    fn event(&mut self, event: &Event<'_>, context: &Context<'_>, line: u32) -> Result<(), Error> {
        if let Some(at) = context.at {
            self.places.add(at);
        }
        self.take(event, context, line).map(drop)
    }

    fn define(&mut self, definition: &Definition<'_>, line: u32) -> Result<(), Error> {
        self.notebook.program.define(definition, line)
    }

    fn room_needed(&self) -> u64 {
        self.bytes() as u64 / 2 + (32 << 20)
    }

    fn end(&mut self, notices: Vec<Message>) {
        self.notices = notices;
    }
}

fn is_failure(event: &Event<'_>) -> bool {
    matches!(event, Event::Expect { ok: false, .. } | Event::Refused { expected: false, .. })
}

fn tell(index: &Index<'_>, numbered: &Numbered) -> FindingReport {
    story::tell(index, &numbered.finding, numbered.number)
}

struct Stories<'a> {
    check: &'a Check,
    index: Index<'a>,
}

impl Stories<'_> {
    /// The finding at this place among those that are kept.
    fn story(&self, place: usize) -> FindingReport {
        let Ledger { told, untold, .. } = &self.check.ledger;
        let Some(early) = told.get(place) else { return tell(&self.index, &untold[place - told.len()]) };
        story::marked_if_undone(&self.index, early.clone())
    }

    fn output(&self) -> impl Iterator<Item = Event<'_>> {
        let Check { output, notebook, .. } = self.check;
        output.iter().map(|note| output.event(&notebook.judge, &note))
    }
}

impl Lists for Stories<'_> {
    fn findings(&self) -> List<'_, FindingReport> {
        let ledger = &self.check.ledger;
        Box::new((0..ledger.told.len() + ledger.untold.len()).map(|place| self.story(place)))
    }

    fn finding(&self, number: u32) -> Option<FindingReport> {
        Some(self.story(self.check.ledger.find(number)?))
    }

    fn sites(&self) -> &Sites {
        &self.check.sites
    }

    fn groups(&self) -> List<'_, Group> {
        let ledger = &self.check.ledger;
        Box::new(ledger.groups.iter().filter_map(|(_, repeats)| {
            let first = self.story(ledger.find(repeats.first)?);
            Some(Group {
                first,
                count: repeats.count,
                last_tick: repeats.last_tick,
                last_line: repeats.last_line,
            })
        }))
    }

    fn script(&self) -> List<'_, Event<'_>> {
        Box::new(self.output().filter(|event| !matches!(event, Event::Log { .. })))
    }

    fn log(&self) -> List<'_, &str> {
        Box::new(
            self.output().filter_map(|event| if let Event::Log { text } = event { Some(text) } else { None }),
        )
    }
}
