//! `tickscope run`

use std::io::{self, Write};
use std::path::PathBuf;

use tickscope_engine::analysis::report::{Report, expectations, refusals};
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::source::Sources;

use crate::failure::{Failure, Outcome};
use crate::print::{self, STRONG, counted, safe};
use crate::scenario::{self, Assignment};
use crate::{input, report, save};

#[derive(clap::Args)]
pub struct Options {
    /// The .tick file, or - for standard input
    file: PathBuf,
    /// Override a switch; may be repeated
    #[arg(long, value_name = "SWITCH=VALUE", value_parser = Assignment::parse)]
    set: Vec<Assignment>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Also save the run as a trace; with -, print only the trace
    #[arg(long, value_name = "OUT.jsonl")]
    record: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let record_to_output = options.record.as_ref().is_some_and(|path| path == "-");
    if record_to_output && options.json {
        return Err(Failure::new("--json and --record - both want standard output; record to a file"));
    }
    let target = options.record.as_deref().filter(|_| !record_to_output);
    target.map(|target| save::check_target("--record", target, &options.file)).transpose()?;
    let mut scenario = scenario::read(&options.file)?;
    scenario::apply(&options.set, &mut scenario.settings)?;
    let recording = scenario::record(&options.file, scenario)?;
    target.map(|target| save::to_file(target, |file| write_trace(&recording, file))).transpose()?;
    let report = Report::of(&recording);
    if record_to_output {
        write_trace(&recording, out)?;
    } else if options.json {
        print::json(out, &report)?;
    } else {
        print_run(out, &recording, &report, &input::name_of(&options.file))?;
    }
    Ok(report.verdict.passed())
}

fn write_trace(recording: &Recording, out: &mut dyn Write) -> io::Result<()> {
    let mut line = String::new();
    (0..recording.len() as Step).try_for_each(|step| {
        line.clear();
        recording.write_line(step, &mut line);
        out.write_all(line.as_bytes())
    })
}

fn print_run(out: &mut impl Write, recording: &Recording, report: &Report<'_>, file: &str) -> io::Result<()> {
    let header = recording.header();
    let switches: Vec<_> =
        header.switches.iter().map(|(switch, value)| format!("{switch}={value}")).collect();
    writeln!(out, "{STRONG}{}{STRONG:#}", safe(header.title.unwrap_or(file)))?;
    writeln!(out, "{}: {}\n", header.system.unwrap_or_default(), switches.join(" "))?;
    for line in report.log() {
        writeln!(out, "{}", safe(line))?;
    }
    writeln!(out)?;
    report::print_body(out, report, file, &Sources::none())?;
    report::print_verdict(out, report, &summary(recording))
}

fn summary(recording: &Recording) -> String {
    let held = expectations(recording).filter(|expectation| expectation.ok).count();
    let mut parts =
        vec![format!("{held} of {} held", counted(expectations(recording).count(), "expectation"))];
    let refused = refusals(recording).filter(|refusal| !refusal.expected).count();
    parts.extend((refused > 0).then(|| counted(refused, "unexpected refusal")));
    parts.push(counted(recording.findings().all.len(), "finding"));
    parts.join(", ")
}
