//! A report as SARIF 2.1.0, within what GitHub's code scanning takes.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tickscope_format::message;
use tickscope_format::message::Message;
use tickscope_format::text::{fingerprint, printable};

use super::baseline::Entry;
use super::report::{FindingReport, Report, Verdict};
use super::sites::Series;
use super::triage::{Status, Triage};
use crate::judge::FindingKind;
use crate::recording::Place;
use crate::view::source::Sources;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// GitHub shows no more than this, and refuses a file with five times as many.
const MOST_RESULTS: usize = 5_000;
/// A colon too, which in a first segment would read as a scheme.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// One result for each finding that a baseline would have an entry for. `trace` is the trace's relative path.
pub fn sarif(report: &Report<'_>, sources: &Sources<'_>, trace: &str) -> Value {
    let writer = Writer { report, sources, trace };
    let mut alerts = writer.alerts();
    alerts.sort_by_key(|alert| (alert.status != Status::New, !alert.kind.is_error(), alert.first.first));
    let results: Vec<_> = alerts.iter().filter_map(|alert| writer.result(alert)).take(MOST_RESULTS).collect();
    let left_out = (alerts.len() - results.len()) as u64 + report.unsorted();
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Tickscope",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(FindingKind::ALL.map(rule)),
            }},
            "invocations": [{
                "executionSuccessful": report.verdict != Verdict::Incomplete,
                "toolExecutionNotifications": writer.notifications(left_out),
            }],
            "results": results,
            "properties": {"verdict": report.verdict, "events": report.events},
        }],
    })
}

fn rule(kind: FindingKind) -> Value {
    json!({
        "id": kind.name(),
        "shortDescription": {"text": message!(format!("kind-{}", kind.name()))},
        "fullDescription": {"text": message!(format!("about-{}", kind.name()))},
        "help": {"text": message!("sarif-help", kind = kind.name())},
        "defaultConfiguration": {"level": kind.severity()},
        "properties": {"tags": ["correctness"], "problem.severity": kind.severity()},
    })
}

struct Alert<'a> {
    kind: FindingKind,
    status: Status,
    first: &'a Series,
    count: u64,
    fingerprint: String,
}

struct Writer<'a> {
    report: &'a Report<'a>,
    sources: &'a Sources<'a>,
    trace: &'a str,
}

impl<'a> Writer<'a> {
    fn alerts(&self) -> Vec<Alert<'a>> {
        let sites = self.report.lists.sites();
        let mut alerts = BTreeMap::new();
        for series in &sites.series {
            let site = sites.site(series.site);
            let status = self.report.triage.as_ref().map_or(Status::New, |triage| triage.of(series.site));
            let alert =
                Alert { kind: site.kind, status, first: series, count: 0, fingerprint: String::new() };
            alerts.entry(Entry::of(site, self.sources)).or_insert(alert).count += series.count;
        }
        // Those that are alike but for their lines are numbered from the top of the file.
        let mut seen: BTreeMap<String, u32> = BTreeMap::new();
        for (entry, alert) in &mut alerts {
            let texts = entry.traits().into_iter().chain([entry.file.as_str(), &entry.code]);
            let hash = fingerprint(texts.flat_map(|text| [text, "\n"]));
            let ordinal = seen.entry(hash.clone()).or_default();
            *ordinal += 1;
            alert.fingerprint = format!("{hash}:{ordinal}");
        }
        alerts.into_values().collect()
    }

    fn result(&self, alert: &Alert<'_>) -> Option<Value> {
        let finding = self.report.lists.finding(alert.first.first)?;
        let triage = self.report.triage.as_ref();
        let is_error = alert.kind.is_error() || triage.is_some_and(|triage| triage.denies_warnings);
        let mut result = json!({
            "ruleId": alert.kind.name(),
            "ruleIndex": FindingKind::ALL.iter().position(|&kind| kind == alert.kind),
            "level": if is_error { "error" } else { "warning" },
            "message": text(&finding.message),
            "locations": [{"physicalLocation": self.primary(&finding)}],
            "partialFingerprints": {"primaryLocationLineHash": alert.fingerprint},
            "occurrenceCount": alert.count,
            "properties": {"finding": finding.number, "tick": finding.tick},
        });
        if !finding.story.is_empty() {
            result["codeFlows"] = json!([{"threadFlows": [{"locations": self.story(&finding)}]}]);
        }
        if alert.first.depth > 0 {
            result["stacks"] = json!([{"frames": self.frames(alert.first)}]);
        }
        if let Some(triage) = triage {
            add_status(&mut result, alert.status, triage);
        }
        Some(result)
    }

    /// A finding at a `tick` has no place, but the `hold` in its story may, and a pull request can show that.
    fn primary(&self, finding: &FindingReport) -> Value {
        let places = [&finding.at].into_iter().chain(finding.story.iter().rev().map(|clause| &clause.at));
        let in_source = places.flatten().find_map(|at| self.in_source(at));
        in_source.unwrap_or_else(|| location(self.trace, finding.line))
    }

    fn in_source(&self, at: &str) -> Option<Value> {
        let place = Place::parse(at);
        let path = self.sources.path(place.file);
        (place.line > 0 && !path.is_empty()).then(|| location(&path, place.line))
    }

    fn story(&self, finding: &FindingReport) -> Vec<Value> {
        let steps = finding.story.iter().map(|clause| {
            let in_source = clause.at.as_deref().and_then(|at| self.in_source(at));
            let physical = in_source.unwrap_or_else(|| location(self.trace, clause.line));
            json!({"location": {"physicalLocation": physical, "message": text(&clause.message)}})
        });
        steps.collect()
    }

    fn frames(&self, series: &Series) -> Vec<Value> {
        let frames = self.report.lists.sites().stack(series).into_iter().map(|caller| {
            let mut location = json!({"logicalLocations": [{"name": caller.function, "kind": "function"}]});
            if let Some(physical) = caller.at.and_then(|at| self.in_source(at)) {
                location["physicalLocation"] = physical;
            }
            json!({"location": location})
        });
        frames.collect()
    }

    /// All that the text would say beside the findings, so that an empty list of results claims no more.
    fn notifications(&self, left_out: u64) -> Vec<Value> {
        let report = self.report;
        let failures = (report.failures > 0).then(|| message!("sarif-failures", count = report.failures));
        let warnings = (report.notices.iter().cloned())
            .chain(self.sources.misfits())
            .chain((left_out > 0).then(|| message!("sarif-left-out", count = left_out)));
        let notes = report.triage.iter().flat_map(Triage::notes).chain(report.coverage.iter().cloned());
        let at_level = |level| move |said: Message| json!({"level": level, "message": text(&said)});
        let errors = failures.into_iter().map(at_level("error"));
        errors.chain(warnings.map(at_level("warning"))).chain(notes.map(at_level("note"))).collect()
    }
}

/// The standard wants each of these on every result of a run, or on none.
fn add_status(result: &mut Value, status: Status, triage: &Triage) {
    let reason = match status {
        Status::New => None,
        Status::Known => Some(message!("sarif-known")),
        Status::Allowed => Some(message!("sarif-allowed")),
    };
    let suppression = |reason| json!({"kind": "external", "status": "accepted", "justification": reason});
    result["suppressions"] = reason.into_iter().map(suppression).collect();
    if triage.has_baseline {
        result["baselineState"] = json!(if status == Status::Known { "unchanged" } else { "new" });
    }
}

/// All of one line.
fn location(path: &str, line: u32) -> Value {
    let line = line.max(1);
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(path, ESCAPED).to_string()},
        "region": {"startLine": line, "startColumn": 1, "endLine": line},
    })
}

/// In SARIF's plain text, brackets make a link and braces a placeholder. A label must do neither.
fn text(said: &Message) -> Value {
    let mut escaped = String::new();
    for character in printable(&said.to_string()).chars() {
        match character {
            '[' | ']' | '\\' => escaped.push('\\'),
            '{' | '}' => escaped.push(character),
            _ => {}
        }
        escaped.push(character);
    }
    json!({"text": escaped})
}
