//! `tickscope check`

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tickscope_engine::analysis::report;
use tickscope_engine::analysis::report::Report;
use tickscope_engine::recording::Recording;
use tickscope_format::jsonl::Reader;
use tickscope_format::{Error, jsonl};

use crate::failure::Failure;
use crate::print::{self, BAD, GOOD, STRONG, counted, safe};
use crate::{Verdict, files};

#[derive(clap::Args)]
pub struct Options {
    /// The trace, plain or gzipped, or - for standard input
    file: PathBuf,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Read past broken events, though a lost event can make a false finding
    #[arg(long)]
    skip_broken: bool,
}

const CHUNK: usize = 256 << 10;

pub fn run(options: &Options, out: &mut impl Write) -> Verdict {
    let recording = read_trace(&options.file, options.skip_broken)?;
    if options.json {
        print::json(out, &Report::of(&recording))?;
    } else {
        print_check(out, &recording, &files::name_of(&options.file))?;
    }
    Ok(report::passed(&recording))
}

fn read_trace(path: &Path, skip_broken: bool) -> Result<Recording, Failure> {
    let refused = |error: Error| {
        let help = jsonl::is_skippable(&error).then_some("--skip-broken reads past broken events");
        let is_scenario = path.extension().is_some_and(|extension| extension == "tick");
        let help = help.or(is_scenario.then_some("for a scenario, use `tickscope run`"));
        Failure::in_file(&files::name_of(path), None, error).with_help(help)
    };
    let (mut input, mut reader, mut chunk) = (
        files::open(path)?,
        Reader::new(tickscope_engine::recording::Recording::default(), skip_broken),
        vec![0; CHUNK],
    );
    loop {
        match input.read(&mut chunk) {
            Ok(0) => return reader.finish().map_err(refused),
            Ok(length) => reader.feed(&chunk[..length]).map_err(refused)?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(files::unreadable(path, &error)),
        }
    }
}

fn print_check(out: &mut impl Write, recording: &Recording, file: &str) -> io::Result<()> {
    if let Some(title) = recording.header().title {
        writeln!(out, "{STRONG}{}{STRONG:#}\n", safe(title))?;
    }
    print::scenario_lines(out, recording)?;
    print::findings(out, recording, file)?;
    let faults = &recording.findings().all;
    let errors = faults.iter().filter(|fault| fault.kind.is_error()).count();
    let mut parts = vec![counted(errors, "error"), counted(faults.len() - errors, "warning")];
    let failures = recording.script().failures.len();
    parts.extend((failures > 0).then(|| counted(failures, "failed scenario line")));
    let (style, verdict) = if report::passed(recording) { (GOOD, "PASS") } else { (BAD, "FAIL") };
    writeln!(out, "{style}{verdict}{style:#}: {} in {}", parts.join(", "), counted(recording.len(), "event"))
}
