//! The report on a run or a trace, for a terminal.

use std::io::{self, Write};

use tickscope_engine::analysis::report::{Group, Report, Verdict};
use tickscope_format::event::Event;
use tickscope_format::jsonl::tells_of_loss;
use tickscope_format::message::{LifeName, Message};

use crate::print::{BAD, FAINT, GOOD, STRONG, WARNING, counted, safe};

/// All that comes before the verdict's line.
pub fn print_body(out: &mut impl Write, report: &Report<'_>, file: &str) -> io::Result<()> {
    print_script(out, report)?;
    print_notices(out, report)?;
    let mut groups = 0;
    for group in report.groups() {
        print_group(out, &group, &safe(file))?;
        groups += 1;
    }
    match groups {
        0 => print_coverage(out, report),
        1 => Ok(()),
        // A pager shows the start of long output, and a terminal shows its end.
        _ => print_notices(out, report),
    }
}

/// The last line. It is green only if something was checked, and all of the trace was read.
pub fn print_verdict(out: &mut impl Write, report: &Report<'_>, summary: &str) -> io::Result<()> {
    let caveat = caveat(report);
    let (style, word) = match report.verdict {
        Verdict::Failed => (BAD, "FAIL"),
        Verdict::Incomplete => (BAD, "STOPPED"),
        Verdict::NothingChecked if !has_expectations(report) => (WARNING, "NOTHING CHECKED"),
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
        _ if caveat(report).is_some() => (WARNING, "No faults in what could be checked."),
        _ => (GOOD, "No faults."),
    };
    // The sentence that counts what was checked would contradict "Nothing checked".
    let fits = |said: &&Message| report.verdict != Verdict::NothingChecked || said.id != "coverage";
    let coverage: String =
        report.coverage.iter().filter(fits).map(|said| format!(" {}", safe(said))).collect();
    writeln!(out, "{style}{heading}{style:#}{coverage}")
}

/// As a compiler would print it.
fn print_group(out: &mut impl Write, group: &Group, file: &str) -> io::Result<()> {
    let first = &group.first;
    let style = if first.kind.is_error() { BAD } else { WARNING };
    let kind = first.kind.name();
    writeln!(out, "{style}{}[{kind}]{style:#}: {STRONG}{}{STRONG:#}", first.severity, safe(&first.message))?;
    let place = |at: &Option<String>, line| match at {
        Some(at) => format!("{} ({file}:{line})", safe(at)),
        None => format!("{file}:{line}"),
    };
    writeln!(out, "  --> {}", place(&first.at, first.line))?;
    for (number, clause) in (1..).zip(&first.story) {
        writeln!(out, "  {number}. {}", safe(&clause.message))?;
        writeln!(out, "       {FAINT}at {}{FAINT:#}", place(&clause.at, clause.line))?;
    }
    let mut lives: Vec<_> = first.lives.iter().collect();
    lives.sort_by_key(|life| life.number);
    let lives: Vec<_> = lives.into_iter().filter_map(identity).collect();
    if !lives.is_empty() {
        writeln!(out, "  = {}", safe(lives.join("; ")))?;
    }
    write!(out, "  = finding {}", first.number)?;
    if group.count > 1 {
        let times = counted(group.count, "time");
        write!(out, "; {times} in all; the last at T{} ({file}:{})", group.last_tick, group.last_line)?;
    }
    writeln!(out, "\n")
}

/// The id and generation of a life whose name does not give them.
fn identity(life: &LifeName) -> Option<String> {
    let name = life.plain();
    let id = life.full_id();
    let space = if life.space.is_empty() { String::new() } else { format!(" in {}", life.space) };
    let is_given = name.ends_with(&format!("id {id}")) || name.ends_with(&format!("({id})"));
    (!is_given).then(|| format!("{name} is id {id}{space}"))
}
