//! `tickscope cut`. Only the trace goes to standard output, so that it can be saved as it is.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use tickscope_engine::cut::{Cut, Part};

use crate::failure::{Failure, Outcome};
use crate::print::{self, counted, safe};
use crate::save;
use crate::stream::{Progress, TraceFile};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("part").required(true))]
pub struct Options {
    #[command(flatten)]
    trace: TraceFile,
    /// Keep the story of the finding that `tickscope check` gives this number
    #[arg(long, group = "part", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    finding: Option<u32>,
    /// Keep ticks A to B, both included, and what they refer to
    #[arg(long, group = "part", value_name = "A..B", value_parser = parse_ticks, allow_hyphen_values = true)]
    ticks: Option<RangeInclusive<i64>>,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "OUT.jsonl")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let trace = &options.trace;
    let target = options.output.as_deref().filter(|&path| path != "-");
    target.map(|target| save::check_target("--output", target, &trace.file)).transpose()?;
    let part = options.finding.map(Part::Finding).or(options.ticks.clone().map(Part::Ticks));
    let progress = |cut: &Cut| {
        if cut.is_done() { Progress::Done } else { Progress::Reading(counted(cut.events(), "event")) }
    };
    let (cut, stop) = trace.read(Cut::new(part.expect("the group is required")), progress)?;
    if let Some(error) = stop {
        return Err(trace.refusal(error));
    }
    let excerpt = cut.excerpt().map_err(|why| Failure::new(format_args!("{}: {why}", trace.name())))?;
    match target {
        Some(path) => save::to_file(path, |file| file.write_all(excerpt.trace.as_bytes()))?,
        None => out.write_all(excerpt.trace.as_bytes())?,
    }
    out.flush()?;
    for notice in &excerpt.notices {
        print::remark(format_args!("note: {}", safe(notice)));
    }
    print::remark(format_args!("Wrote {}.", counted(excerpt.events, "event")));
    Ok(true)
}

/// A tick may have the `T` that it is printed with, and one tick alone stands for itself.
fn parse_ticks(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let tick = |text: &str| {
        let digits = text.trim().trim_start_matches(['T', 't']);
        digits.parse::<i64>().map_err(|_| "expected two ticks, as in 100..120")
    };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let ticks = tick(first)?..=tick(last.trim_start_matches('='))?;
    if ticks.is_empty() { Err("the first tick comes after the last") } else { Ok(ticks) }
}
