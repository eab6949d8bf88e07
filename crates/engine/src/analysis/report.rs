//! The verdict on a whole recording, in the shape that `--json` and the JS API give.

use serde::{Serialize, Serializer};
use tickscope_format::event::Event;
use tickscope_format::message::Message;

pub use super::verdict::Verdict;
use super::{Clause, findings};
use crate::recording::{FindingKind, Recording, Step};

/// Whether there is no failed expectation, unexpected refusal or error finding.
pub fn passed(recording: &Recording) -> bool {
    recording.script().failures.is_empty() && first_error(recording).is_none()
}

pub fn verdict(recording: &Recording) -> Verdict {
    Verdict::of(!passed(recording), !recording.findings().all.is_empty(), recording.counts())
}

/// The index of the first fault that is an error.
pub fn first_error(recording: &Recording) -> Option<usize> {
    let faults = recording.findings();
    let firsts = faults.groups.iter().map(|group| group[0] as usize);
    firsts.into_iter().find(|&index| faults.all[index].kind.is_error())
}

#[derive(Serialize)]
pub struct FindingReport<'a> {
    pub kind: FindingKind,
    pub severity: &'static str,
    pub line: u32,
    pub message: Message,
    pub step: Step,
    pub tick: i64,
    pub at: Option<&'a str>,
    pub story: Vec<Clause>,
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

pub fn finding(recording: &Recording, index: usize) -> FindingReport<'_> {
    let fault = recording.findings().all[index];
    FindingReport {
        kind: fault.kind,
        severity: fault.kind.severity(),
        line: recording.input_line(fault.step),
        message: findings::headline(recording, index),
        step: fault.step,
        tick: recording.tick_at(fault.step),
        at: recording.at(fault.step),
        story: findings::story(recording, index),
    }
}

pub fn all_findings(recording: &Recording) -> impl Iterator<Item = FindingReport<'_>> {
    (0..recording.findings().all.len()).map(|index| finding(recording, index))
}

pub fn expectations(recording: &Recording) -> impl Iterator<Item = Expectation<'_>> {
    recording.script().expectations.iter().filter_map(|&step| match recording.event(step) {
        Event::Expect { line, text, ok, actual } => Some(Expectation { line, ok, text, actual }),
        _ => None,
    })
}

pub fn refusals(recording: &Recording) -> impl Iterator<Item = Refusal<'_>> {
    recording.script().refusals.iter().filter_map(|&step| match recording.event(step) {
        Event::Refused { line, reason, expected } => Some(Refusal { line, reason, expected }),
        _ => None,
    })
}

pub fn log(recording: &Recording) -> impl Iterator<Item = &str> {
    recording.logs().iter().filter_map(|&step| recording.log_text(step))
}

/// Serialises as one object. Its lists are made item by item, so a million findings are never all in memory.
pub struct Report<'a>(pub &'a Recording);

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let recording = self.0;
        let mut object = serializer.serialize_struct("Report", 7)?;
        object.serialize_field("ok", &passed(recording))?;
        object.serialize_field("expectations", &Lazy(|| expectations(recording)))?;
        object.serialize_field("refusals", &Lazy(|| refusals(recording)))?;
        object.serialize_field("notices", &findings::notices(recording))?;
        object.serialize_field("findings", &Lazy(|| all_findings(recording)))?;
        object.serialize_field("coverage", &findings::coverage(recording))?;
        object.serialize_field("log", &Lazy(|| log(recording)))?;
        object.end()
    }
}

struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
