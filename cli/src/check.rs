//! `tickscope check`

use std::io::{self, Write};
use std::path::PathBuf;

use tickscope_engine::analysis::report::{Report, Verdict};
use tickscope_engine::analysis::sarif::sarif;
use tickscope_engine::analysis::triage::{Policy, Triage};
use tickscope_engine::check::{Check, Detail};
use tickscope_engine::view::source::Sources;

use crate::failure::{Failure, Outcome};
use crate::print::{self, STRONG, counted, safe};
use crate::source::Folders;
use crate::stream::{Progress, TraceFile};
use crate::{policy, report};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    trace: TraceFile,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Print SARIF 2.1.0 instead of text, to show the findings on a pull request
    #[arg(long, conflicts_with = "json")]
    sarif: bool,
    /// Also look for source files anywhere below this folder; may be repeated
    #[arg(long, value_name = "DIR")]
    source: Vec<PathBuf>,
    /// List the touches of the dead that were excused, in a trace from `tickscope record`
    #[arg(long)]
    excused: bool,
    #[command(flatten)]
    policy: policy::PolicyOptions,
}

/// From here on, a trace is slow to open in the page.
const MANY_EVENTS: u64 = 1_000_000;

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let trace = &options.trace;
    let policy = options.policy.read()?;
    let folders = Folders::new(&options.source, &trace.file)?;
    let detail = if options.json { Detail::All } else { Detail::Groups };
    let (check, stop) = trace.read(Check::new(detail), progress)?;
    // A baseline of part of a trace would drop the entries of the rest.
    let can_report_part = check.events() > 0 && options.policy.write_baseline.is_none();
    if let Some(error) = stop.as_ref().filter(|error| !error.is_limit() || !can_report_part) {
        return Err(trace.refusal(error.clone()));
    }
    let sources = check.sources(|file| folders.find(file));
    let mut report = check.report();
    if stop.is_some() {
        report.verdict = Verdict::Incomplete;
    }
    if let Some(policy) = policy {
        apply(policy, options, &mut report, &sources)?;
    }
    if options.json {
        print::json(out, &report)?;
    } else if options.sarif {
        print::json(out, &sarif(&report, &sources, &trace_path(trace, &folders)))?;
        // The output goes to a file, and a build's log should still say why the step failed.
        report::print_verdict(&mut anstream::stderr(), &report, &summary(&report)).ok();
    } else {
        print_check(out, &report, &trace.name(), &sources, options.excused)?;
    }
    stop.map_or(Ok(report.verdict.passed()), |error| Err(trace.refusal(error)))
}

fn apply(
    mut policy: Policy,
    options: &Options,
    report: &mut Report<'_>,
    sources: &Sources<'_>,
) -> Result<(), Failure> {
    if let Some(path) = &options.policy.write_baseline {
        let baseline = report.baseline(&policy.allowed, sources);
        policy::write_baseline(path, &baseline)?;
        let findings = counted(baseline.entries().len(), "distinct finding");
        print::remark(format_args!("Wrote {findings} to {}.", safe(path.display())));
        policy.baseline = Some(baseline);
    }
    report.apply(&policy, sources);
    Ok(())
}

/// From the working folder; for a trace outside that, its name alone.
fn trace_path(trace: &TraceFile, folders: &Folders) -> String {
    let name = trace.file.file_name().filter(|&name| name != "-");
    let name = name.map_or("stdin".into(), |name| name.to_string_lossy());
    folders.below_working(&trace.file).unwrap_or_else(|| name.into_owned())
}

pub fn progress(check: &Check) -> Progress {
    Progress::Reading(format!(
        "{}, {}",
        counted(check.events(), "event"),
        counted(check.findings(), "finding")
    ))
}

pub fn print_check(
    out: &mut impl Write,
    report: &Report<'_>,
    file: &str,
    sources: &Sources<'_>,
    shows_excused: bool,
) -> io::Result<()> {
    if let Some(title) = report.title.as_ref().filter(|title| !title.is_empty()) {
        writeln!(out, "{STRONG}{}{STRONG:#}\n", safe(title))?;
    }
    report::print_body(out, report, file, sources)?;
    report::print_excused(out, report, shows_excused.then_some(sources))?;
    if report.events >= MANY_EVENTS && report.errors + report.warnings > 0 {
        writeln!(
            out,
            "{STRONG}help{STRONG:#}: `tickscope cut FILE --finding N` writes a small trace for the page"
        )?;
    }
    report::print_verdict(out, report, &summary(report))
}

fn summary(report: &Report<'_>) -> String {
    let mut parts = match &report.triage {
        None => vec![counted(report.errors, "error"), counted(report.warnings, "warning")],
        Some(triage) => triaged_counts(triage),
    };
    parts.extend((report.failures > 0).then(|| counted(report.failures, "failed scenario line")));
    format!("{} in {}", parts.join(", "), counted(report.events, "event"))
}

fn triaged_counts(triage: &Triage) -> Vec<String> {
    let adjective = match (triage.has_baseline, triage.allowed) {
        (true, _) => "new ",
        (false, 0) => "",
        (false, _) => "other ",
    };
    let denied = if triage.denies_warnings && triage.new_warnings > 0 { " (denied)" } else { "" };
    let mut parts = Vec::new();
    parts.extend(triage.has_baseline.then(|| counted(triage.known, "known finding")));
    parts.extend((triage.allowed > 0).then(|| counted(triage.allowed, "allowed finding")));
    parts.push(counted(triage.new_errors, &format!("{adjective}error")));
    parts.push(counted(triage.new_warnings, &format!("{adjective}warning")) + denied);
    parts
}
