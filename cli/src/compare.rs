//! `tickscope compare`

use std::io::{self, Write};
use std::path::PathBuf;

use tickscope_engine::analysis::compare::{Comparison, Runs};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::report::Verdict;
use tickscope_engine::analysis::{flow, narrate, report};
use tickscope_engine::recording::Step;

use crate::failure::Outcome;
use crate::print::{BAD, FAINT, GOOD, STRONG, WARNING, counted, safe};
use crate::scenario::{self, Assignment};

#[derive(clap::Args)]
pub struct Options {
    /// The .tick file, or - for standard input
    file: PathBuf,
    /// A switch to change for the second run; may be repeated
    #[arg(long, required = true, value_name = "SWITCH=VALUE", value_parser = Assignment::parse)]
    set: Vec<Assignment>,
}

const SIDES: [&str; 2] = ["A", "B"];
const MOST_CELLS: usize = 12;

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let written = scenario::read(&options.file)?;
    let mut changed = written.clone();
    scenario::apply(&options.set, &mut changed.settings)?;
    let runs = [&scenario::record(&options.file, written)?, &scenario::record(&options.file, changed)?];
    let comparison = Comparison::new(runs);
    print_sides(out, runs, &options.set)?;
    match comparison.first_path {
        Some(steps) => print_paths(out, runs, steps)?,
        None => writeln!(out, "\nThe code takes the same path in both runs.")?,
    }
    match comparison.first_state {
        Some(steps) => {
            print_heading(out, "The visible state first differs after", runs, steps)?;
            print_cells(out, runs, &comparison, steps)?;
            print_flows(out, runs, &comparison, steps)?;
            let ends = runs.map(|run| run.last_step());
            writeln!(out, "\n{STRONG}At the end{STRONG:#}")?;
            print_cells(out, runs, &comparison, ends)?;
        }
        None => writeln!(out, "\nThe visible state is the same after every command and tick.")?,
    }
    Ok(!comparison.differs())
}

fn print_sides(out: &mut impl Write, runs: Runs<'_>, set: &[Assignment]) -> io::Result<()> {
    for (side, run) in SIDES.into_iter().zip(runs) {
        let header = run.header();
        let named = header
            .switches
            .iter()
            .filter(|(switch, _)| set.iter().any(|given| given.switch.eq_ignore_ascii_case(switch)));
        let switches: Vec<_> = named.map(|(switch, value)| format!("{switch}={value}")).collect();
        let (style, verdict) = match report::verdict(run) {
            Verdict::NothingChecked if report::expectations(run).next().is_none() => {
                (WARNING, "checks nothing")
            }
            verdict if verdict.passed() => (GOOD, "passes"),
            _ => (BAD, "fails"),
        };
        writeln!(
            out,
            "{STRONG}{side}{STRONG:#}: {} {style}{verdict}{style:#}, with {}",
            switches.join(" "),
            counted(run.findings().all.len(), "finding")
        )?;
    }
    Ok(())
}

fn print_heading(out: &mut impl Write, what: &str, runs: Runs<'_>, steps: [Step; 2]) -> io::Result<()> {
    writeln!(
        out,
        "\n{STRONG}{what} line {}, T{}{STRONG:#}",
        runs[0].input_line(steps[0]),
        runs[0].tick_at(steps[0])
    )
}

fn print_paths(out: &mut impl Write, runs: Runs<'_>, steps: [Step; 2]) -> io::Result<()> {
    print_heading(out, "The code first takes another path at", runs, steps)?;
    for side in 0..2 {
        let at = runs[side].at(steps[side]).unwrap_or_default();
        writeln!(out, "  {}: {} {FAINT}{at}{FAINT:#}", SIDES[side], safe(narrate(runs[side], steps[side])))?;
    }
    Ok(())
}

fn print_cells(
    out: &mut impl Write,
    runs: Runs<'_>,
    comparison: &Comparison,
    steps: [Step; 2],
) -> io::Result<()> {
    let cells = comparison.differences(runs, steps, MOST_CELLS + 1);
    for cell in cells.iter().take(MOST_CELLS) {
        let [left, right] = cell.values.clone().map(|value| safe(value.as_deref().unwrap_or("none")));
        writeln!(out, "  {} is {left} in A and {right} in B", safe(&cell.what))?;
    }
    match cells.len() {
        0 => writeln!(out, "  nothing differs"),
        1..=MOST_CELLS => Ok(()),
        _ => writeln!(out, "  and more"),
    }
}

fn print_flows(
    out: &mut impl Write,
    runs: Runs<'_>,
    comparison: &Comparison,
    steps: [Step; 2],
) -> io::Result<()> {
    let subjects: [Option<Subject>; 2] = comparison.subjects(runs, steps);
    for side in 0..2 {
        let Some(subject) = subjects[side] else { continue };
        writeln!(
            out,
            "\n{STRONG}Value flow in {}{STRONG:#}: {}",
            SIDES[side],
            safe(subject.title(runs[side]))
        )?;
        for node in flow::flow(runs[side], subject, steps[side]).nodes {
            writeln!(out, "  T{:<3} {}{}", node.tick, "  ".repeat(node.depth), safe(&node))?;
        }
    }
    Ok(())
}
