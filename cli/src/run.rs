//! `tickscope run`

use std::io::{self, Write};
use std::path::PathBuf;

use tickscope_engine::analysis::report;
use tickscope_engine::analysis::report::Report;
use tickscope_engine::recording::Recording;

use crate::Verdict;
use crate::failure::Failure;
use crate::files::{self, Assignment};
use crate::print::{self, BAD, GOOD, STRONG, counted, safe};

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

pub fn run(options: &Options, out: &mut impl Write) -> Verdict {
    let record_to_output = options.record.as_ref().is_some_and(|path| path == "-");
    if record_to_output && options.json {
        return Err(Failure::new("--json and --record - both want standard output; record to a file"));
    }
    let mut scenario = files::read_scenario(&options.file)?;
    files::apply(&options.set, &mut scenario.settings)?;
    let recording = files::record(&options.file, scenario)?;
    if let Some(path) = options.record.as_ref().filter(|_| !record_to_output) {
        if path.canonicalize().is_ok_and(|path| options.file.canonicalize().is_ok_and(|file| file == path)) {
            return Err(Failure::new(format_args!(
                "--record {} would overwrite the scenario",
                path.display()
            )));
        }
        files::save_trace(&recording, path)?;
    }
    if record_to_output {
        files::write_trace(&recording, out)?;
    } else if options.json {
        print::json(out, &Report::of(&recording))?;
    } else {
        print_run(out, &recording, &files::name_of(&options.file))?;
    }
    Ok(report::passed(&recording))
}

fn print_run(out: &mut impl Write, recording: &Recording, file: &str) -> io::Result<()> {
    let header = recording.header();
    let switches: Vec<_> =
        header.switches.iter().map(|(switch, value)| format!("{switch}={value}")).collect();
    writeln!(out, "{STRONG}{}{STRONG:#}", safe(header.title.unwrap_or(file)))?;
    writeln!(out, "{}: {}\n", header.system.unwrap_or_default(), switches.join(" "))?;
    for line in report::log(recording) {
        writeln!(out, "{}", safe(line))?;
    }
    writeln!(out)?;
    print::scenario_lines(out, recording)?;
    print::findings(out, recording, file)?;
    print_summary(out, recording)
}

fn print_summary(out: &mut impl Write, recording: &Recording) -> io::Result<()> {
    let (style, verdict) = if report::passed(recording) { (GOOD, "PASS") } else { (BAD, "FAIL") };
    let held = report::expectations(recording).filter(|expectation| expectation.ok).count();
    let mut parts =
        vec![format!("{held} of {} held", counted(recording.script().expectations.len(), "expectation"))];
    let refused = report::refusals(recording).filter(|refusal| !refusal.expected).count();
    parts.extend((refused > 0).then(|| counted(refused, "unexpected refusal")));
    parts.push(counted(recording.findings().all.len(), "finding"));
    writeln!(out, "{style}{verdict}{style:#}: {}", parts.join(", "))
}
