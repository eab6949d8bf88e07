//! The verdict on a whole trace or run, in the shape that the command line and the JS API give.

use std::cell::OnceCell;

use serde::{Serialize, Serializer};
use tickscope_format::event::Event;
use tickscope_format::message::Message;

use super::baseline::{Baseline, Entry};
use super::excused::ExcusedPlace;
use super::sites::Sites;
pub use super::story::FindingReport;
use super::triage::{Policy, Status, Triage};
pub use super::verdict::Verdict;
use super::{findings, story};
use crate::recording::{FindingKind, Recording};
use crate::view::source::Sources;

/// From a [`Recording`] or a streaming check. Its lists are made item by item, so a million findings are never
/// all in memory.
pub struct Report<'a> {
    pub title: Option<String>,
    pub verdict: Verdict,
    pub events: u64,
    pub errors: u64,
    pub warnings: u64,
    /// Failed expectations and unexpected refusals.
    pub failures: u64,
    pub notices: Vec<Message>,
    pub coverage: Vec<Message>,
    pub excused: &'a [ExcusedPlace],
    /// Once a policy has been [applied](Self::apply).
    pub triage: Option<Triage>,
    pub(crate) lists: Box<dyn Lists + 'a>,
}

/// Repeats of one kind of finding at one source place.
pub struct Group {
    pub first: FindingReport,
    pub count: u64,
    pub last_tick: i64,
    pub last_line: u32,
}

pub(crate) type List<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

pub(crate) trait Lists {
    fn findings(&self) -> List<'_, FindingReport>;
    /// The one with this number, if it was kept.
    fn finding(&self, number: u32) -> Option<FindingReport>;
    fn groups(&self) -> List<'_, Group>;
    fn sites(&self) -> &Sites;
    fn script(&self) -> List<'_, Event<'_>>;
    fn log(&self) -> List<'_, &str>;
}

impl<'a> Report<'a> {
    pub fn of(recording: &'a Recording) -> Self {
        let all = &recording.findings().all;
        let errors = all.iter().filter(|finding| finding.kind.is_error()).count();
        Self {
            title: recording.header().title.map(str::to_owned),
            verdict: verdict(recording),
            events: recording.len() as u64,
            errors: errors as u64,
            warnings: (all.len() - errors) as u64,
            failures: recording.script().failures.len() as u64,
            notices: findings::notices(recording),
            coverage: findings::coverage(recording),
            excused: recording.excused(),
            triage: None,
            lists: Box::new(Recorded { recording, sites: OnceCell::new() }),
        }
    }

    /// Lets `policy` decide the verdict, and which findings are among the causes.
    pub fn apply(&mut self, policy: &Policy, sources: &Sources<'_>) {
        let triage = Triage::new(self.lists.sites(), policy, sources);
        self.verdict = triage.verdict(self.verdict, self.failures);
        self.triage = Some(triage);
    }

    /// One that has every finding, but for those of the `allowed` kinds.
    pub fn baseline(&self, allowed: &[FindingKind], sources: &Sources<'_>) -> Baseline {
        let sites = self.lists.sites().all().filter(|site| !allowed.contains(&site.kind));
        Baseline::new(sites.map(|site| Entry::of(site, sources)).collect())
    }

    /// How many findings there was no room to sort, so that they are under no cause.
    pub fn unsorted(&self) -> u64 {
        self.lists.sites().unsorted.values().sum()
    }

    fn triaged(&self, triage: &Triage) -> impl Iterator<Item = Triaged> {
        self.findings().map(move |finding| {
            let site = self.lists.sites().site_of(finding.number);
            let status = site.map_or(triage.of_kind(finding.kind), |site| triage.of(site));
            Triaged { finding, status }
        })
    }

    pub fn findings(&self) -> impl Iterator<Item = FindingReport> {
        self.lists.findings()
    }

    /// In order of first occurrence.
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        self.lists.groups()
    }

    /// The `expect` and `refused` events, in order.
    pub fn script(&self) -> impl Iterator<Item = Event<'_>> {
        self.lists.script()
    }

    pub fn log(&self) -> impl Iterator<Item = &str> {
        self.lists.log()
    }
}

#[derive(Serialize)]
struct Triaged {
    #[serde(flatten)]
    finding: FindingReport,
    status: Status,
}

struct Recorded<'a> {
    recording: &'a Recording,
    sites: OnceCell<Sites>,
}

impl Lists for Recorded<'_> {
    fn findings(&self) -> List<'_, FindingReport> {
        Box::new(all_findings(self.recording))
    }

    fn finding(&self, number: u32) -> Option<FindingReport> {
        Some(finding(self.recording, number as usize - 1))
    }

    fn sites(&self) -> &Sites {
        self.sites.get_or_init(|| Sites::of(self.recording))
    }

    fn groups(&self) -> List<'_, Group> {
        let findings = self.recording.findings();
        Box::new(findings.groups.iter().map(|group| {
            let last = findings.all[group[group.len() - 1] as usize].step;
            Group {
                first: finding(self.recording, group[0] as usize),
                count: group.len() as u64,
                last_tick: self.recording.tick_at(last),
                last_line: self.recording.input_line(last),
            }
        }))
    }

    fn script(&self) -> List<'_, Event<'_>> {
        let script = self.recording.script();
        let mut steps = [script.expectations.as_slice(), &script.refusals].concat();
        steps.sort_unstable();
        Box::new(steps.into_iter().map(|step| self.recording.event(step)))
    }

    fn log(&self) -> List<'_, &str> {
        Box::new(log(self.recording))
    }
}

/// Whether there is no failed expectation, unexpected refusal or error finding.
pub fn passed(recording: &Recording) -> bool {
    recording.script().failures.is_empty() && first_error(recording).is_none()
}

pub fn verdict(recording: &Recording) -> Verdict {
    Verdict::of(!passed(recording), !recording.findings().all.is_empty(), recording.evidence().judge())
}

/// The index of the first finding that is an error.
pub fn first_error(recording: &Recording) -> Option<usize> {
    let findings = recording.findings();
    let mut firsts = findings.groups.iter().map(|group| group[0] as usize);
    firsts.find(|&index| findings.all[index].kind.is_error())
}

#[derive(Serialize)]
pub struct Expectation<'a> {
    pub line: u32,
    pub ok: bool,
    pub text: &'a str,
    pub actual: &'a str,
}

#[derive(Serialize)]
pub struct Refusal<'a> {
    pub line: u32,
    pub reason: &'a str,
    pub expected: bool,
}

pub fn finding(recording: &Recording, index: usize) -> FindingReport {
    story::tell(recording, &recording.findings().all[index], index as u32 + 1)
}

pub fn all_findings(recording: &Recording) -> impl Iterator<Item = FindingReport> {
    (0..recording.findings().all.len()).map(|index| finding(recording, index))
}

pub fn expectations(recording: &Recording) -> impl Iterator<Item = Expectation<'_>> {
    recording.script().expectations.iter().filter_map(|&step| expectation(recording.event(step)))
}

pub fn refusals(recording: &Recording) -> impl Iterator<Item = Refusal<'_>> {
    recording.script().refusals.iter().filter_map(|&step| refusal(recording.event(step)))
}

fn expectation(event: Event<'_>) -> Option<Expectation<'_>> {
    let Event::Expect { line, text, ok, actual } = event else { return None };
    Some(Expectation { line, ok, text, actual })
}

fn refusal(event: Event<'_>) -> Option<Refusal<'_>> {
    let Event::Refused { line, reason, expected } = event else { return None };
    Some(Refusal { line, reason, expected })
}

pub fn log(recording: &Recording) -> impl Iterator<Item = &str> {
    recording.logs().iter().filter_map(|&step| recording.log_text(step))
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let optional = usize::from(self.triage.is_some()) + usize::from(!self.excused.is_empty());
        let mut object = serializer.serialize_struct("Report", 11 + optional)?;
        object.serialize_field("ok", &self.verdict.passed())?;
        object.serialize_field("expectations", &Lazy(|| self.script().filter_map(expectation)))?;
        object.serialize_field("refusals", &Lazy(|| self.script().filter_map(refusal)))?;
        object.serialize_field("notices", &self.notices)?;
        if let Some(triage) = &self.triage {
            object.serialize_field("findings", &Lazy(|| self.triaged(triage)))?;
            object.serialize_field("triage", triage)?;
        } else {
            object.serialize_field("findings", &Lazy(|| self.findings()))?;
        }
        object.serialize_field("coverage", &self.coverage)?;
        if !self.excused.is_empty() {
            object.serialize_field("excused", self.excused)?;
        }
        object.serialize_field("log", &Lazy(|| self.log()))?;
        object.serialize_field("verdict", &self.verdict)?;
        object.serialize_field("events", &self.events)?;
        object.serialize_field("errors", &self.errors)?;
        object.serialize_field("warnings", &self.warnings)?;
        object.end()
    }
}

struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
