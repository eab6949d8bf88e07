//! The report on a run or a trace, for a terminal.

use std::io::{self, Write};

use tickscope_engine::analysis::excused;
use tickscope_engine::analysis::report::{Report, Verdict};
use tickscope_engine::recording::Place;
use tickscope_engine::view::source::Sources;
use tickscope_format::event::Event;
use tickscope_format::jsonl::{is_from_a_recorder, tells_of_loss};
use tickscope_format::message::Message;

use crate::cause::CausePrinter;
use crate::print::{BAD, GOOD, STRONG, WARNING, counted, safe};

/// All that comes before the verdict's line.
pub fn print_body(
    out: &mut impl Write,
    report: &Report<'_>,
    file: &str,
    sources: &Sources<'_>,
) -> io::Result<()> {
    print_script(out, report)?;
    print_notices(out, report)?;
    let printer = CausePrinter { file: &safe(file), sources };
    let mut causes = 0;
    for cause in report.causes() {
        printer.print(out, &cause)?;
        causes += 1;
    }
    match causes {
        0 => print_coverage(out, report)?,
        1 => {}
        // A pager shows the start of long output, and a terminal shows its end.
        _ => print_notices(out, report)?,
    }
    if report.unsorted() > 0 {
        let findings = counted(report.unsorted(), "finding");
        writeln!(
            out,
            "{WARNING}note{WARNING:#}: There are too many places to tell apart, so this leaves out {findings}."
        )?;
    }
    let mut notes = sources.misfits().chain(report.triage.iter().flat_map(|triage| triage.notes()));
    notes.try_for_each(|note| writeln!(out, "{STRONG}note{STRONG:#}: {}", safe(note)))
}

/// Each place if there are `sources` to show it with, or else only how many there are.
pub fn print_excused(
    out: &mut impl Write,
    report: &Report<'_>,
    sources: Option<&Sources<'_>>,
) -> io::Result<()> {
    if report.excused.is_empty() {
        return Ok(());
    }
    let places = counted(report.excused.len(), "place");
    let Some(sources) = sources else {
        return writeln!(
            out,
            "{STRONG}note{STRONG:#}: Touches of the dead were excused at {places}. --excused lists them."
        );
    };
    writeln!(out, "{STRONG}Touches of the dead were excused at {places}:{STRONG:#}")?;
    for place in report.excused {
        let at = place.at.as_deref().unwrap_or("no place");
        writeln!(out, "  {}, {}: {}", safe(at), counted(place.count, "time"), excused::reason(place.excuse))?;
        if let Some(code) = sources.line(Place::parse(at)) {
            writeln!(out, "      {}", safe(code.replace('\t', " ")))?;
        }
    }
    writeln!(out)
}

/// The last line. It is green only if something was checked, nothing was excused, and all of the trace was read.
pub fn print_verdict(out: &mut impl Write, report: &Report<'_>, summary: &str) -> io::Result<()> {
    let caveat = caveat(report);
    let (style, word) = match report.verdict {
        Verdict::Failed => (BAD, "FAIL"),
        Verdict::Incomplete => (BAD, "STOPPED"),
        Verdict::NothingChecked if !has_expectations(report) => (WARNING, "NOTHING CHECKED"),
        Verdict::Excused => (WARNING, "PASS"),
        _ if caveat.is_some() => (WARNING, "PASS"),
        _ => (GOOD, "PASS"),
    };
    writeln!(out, "{style}{word}{style:#}: {summary}{}", caveat.unwrap_or_default())
}

fn has_expectations(report: &Report<'_>) -> bool {
    report.script().next().is_some()
}

/// Why a finding may have been missed.
fn caveat(report: &Report<'_>) -> Option<&'static str> {
    if report.notices.iter().any(is_from_a_recorder) {
        return Some(", but not all of the game was recorded");
    }
    if report.notices.iter().any(tells_of_loss) {
        return Some(", but not all of the trace was read as written");
    }
    let has_forgotten = report.notices.iter().any(|notice| notice.id == "notice-forgotten");
    has_forgotten.then_some(", with old lives and references forgotten along the way")
}

/// Expectations and unexpected refusals, in the order they ran.
fn print_script(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let mut lines = report.script().filter_map(script_line).peekable();
    if lines.peek().is_none() {
        return Ok(());
    }
    lines.try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out)
}

fn script_line(event: Event<'_>) -> Option<String> {
    Some(match event {
        Event::Expect { line, text, ok: true, .. } => {
            format!("{GOOD}ok{GOOD:#}      line {line}: {}", safe(text))
        }
        Event::Expect { line, text, actual, .. } => {
            format!("{BAD}FAILED{BAD:#}  line {line}: {}, found {}", safe(text), safe(actual))
        }
        Event::Refused { line, reason, expected: false } => {
            format!("{BAD}REFUSED{BAD:#} line {line}: {}", safe(reason))
        }
        _ => return None,
    })
}

fn print_notices(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    report.notices.iter().try_for_each(|notice| {
        let style = if tells_of_loss(notice) { WARNING } else { STRONG };
        writeln!(out, "{style}note{style:#}: {}", safe(notice))
    })
}

/// What was checked, in place of findings.
fn print_coverage(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let (style, heading) = match report.verdict {
        Verdict::NothingChecked if has_expectations(report) => {
            (STRONG, "Nothing checked but the expectations.")
        }
        Verdict::NothingChecked => (WARNING, "Nothing checked."),
        Verdict::Failed => (BAD, "The run failed."),
        Verdict::Excused => (WARNING, "No findings but those that are excused."),
        _ if caveat(report).is_some() => (WARNING, "No faults in what could be checked."),
        _ => (GOOD, "No faults."),
    };
    // The sentence that counts what was checked would contradict "Nothing checked".
    let fits = |said: &&Message| report.verdict != Verdict::NothingChecked || said.id != "coverage";
    let coverage: String =
        report.coverage.iter().filter(fits).map(|said| format!(" {}", safe(said))).collect();
    writeln!(out, "{style}{heading}{style:#}{coverage}")
}
