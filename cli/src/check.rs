//! `tickscope check`

use std::io::{self, Write};

use tickscope_engine::analysis::report::{Report, Verdict};
use tickscope_engine::check::{Check, Detail};

use crate::failure::Outcome;
use crate::print::{self, STRONG, counted, safe};
use crate::report;
use crate::stream::{Progress, TraceFile};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    trace: TraceFile,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

/// From here on, a trace is slow to open in the page.
const MANY_EVENTS: u64 = 1_000_000;

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let trace = &options.trace;
    let detail = if options.json { Detail::All } else { Detail::Groups };
    let (check, stop) = trace.read(Check::new(detail), progress)?;
    if let Some(error) = stop.as_ref().filter(|error| !error.is_limit() || check.events() == 0) {
        return Err(trace.refusal(error.clone()));
    }
    let mut report = check.report();
    if stop.is_some() {
        report.verdict = Verdict::Incomplete;
    }
    if options.json {
        print::json(out, &report)?;
    } else {
        print_check(out, &report, &trace.name())?;
    }
    stop.map_or(Ok(report.verdict.passed()), |error| Err(trace.refusal(error)))
}

fn progress(check: &Check) -> Progress {
    Progress::Reading(format!(
        "{}, {}",
        counted(check.events(), "event"),
        counted(check.findings(), "finding")
    ))
}

fn print_check(out: &mut impl Write, report: &Report<'_>, file: &str) -> io::Result<()> {
    if let Some(title) = report.title.as_ref().filter(|title| !title.is_empty()) {
        writeln!(out, "{STRONG}{}{STRONG:#}\n", safe(title))?;
    }
    report::print_body(out, report, file)?;
    if report.events >= MANY_EVENTS && report.errors + report.warnings > 0 {
        writeln!(
            out,
            "{STRONG}help{STRONG:#}: `tickscope cut FILE --finding N` writes a small trace for the page"
        )?;
    }
    let mut parts = vec![counted(report.errors, "error"), counted(report.warnings, "warning")];
    parts.extend((report.failures > 0).then(|| counted(report.failures, "failed scenario line")));
    report::print_verdict(
        out,
        report,
        &format!("{} in {}", parts.join(", "), counted(report.events, "event")),
    )
}
