//! `tickscope record`. The game keeps standard output, so all that this says goes to standard error.

mod dotnet;
mod godot;
mod interrupts;
mod launch;
mod plan;
mod python;
mod saves;
mod staging;
mod survey;

use std::io::{BufWriter, Write};

use tickscope_engine::analysis::report::Report;
use tickscope_engine::check::{Check, Detail};
use tickscope_engine::cut::{Cut, Part};
use tickscope_format::message::{Arg, Message, Part as Piece};
use tickscope_record::Survey;

use self::interrupts::Interrupts;
use self::launch::Ending;
use self::plan::Plan;
use self::saves::Saves;
use self::staging::{Staged, cannot_start};
use crate::failure::{Failure, Outcome};
use crate::open::Server;
use crate::print::{self, BAD, STRONG, safe};
use crate::source::Folders;
use crate::stream::{Progress, TraceFile};
use crate::{check, open, save};

pub use self::dotnet::compile;
pub use self::plan::Options;

pub fn run(options: &Options) -> Outcome {
    let plan = Plan::new(options)?;
    if let Some(folder) = &options.prepare {
        return survey::check(&plan, launch::stage(&plan, folder)?.survey.as_ref()).map(|()| true);
    }
    let interrupts = Interrupts::catch().map_err(|error| cannot_start(&plan, &error))?;
    if plan.watches {
        return watch(&plan, &interrupts);
    }
    let mut server = None;
    let outcome = record(&plan, &interrupts, &mut server, &|| false);
    let Some(server) = server else { return outcome };
    if let Err(failure) = &outcome {
        print::remark(failure.render());
    }
    // The page needs its server for a reload. But a script that has no terminal cannot press a key.
    if interrupts::has_terminal() {
        print::remark(format_args!("The page is still at {}. Press Ctrl+C to stop.", server.address));
        interrupts.wait(|| false);
    } else {
        std::thread::sleep(open::TIME_TO_CATCH_UP);
    }
    outcome.map_err(|_| Failure::new("the recording is not whole"))
}

/// A mistake in the program ends only its own run.
fn watch(plan: &Plan, interrupts: &Interrupts) -> Outcome {
    // A program that does not compile has a trace too, which shows the mistake.
    let server = &mut plan.opens.then(|| open::serve(&plan.out)).transpose()?;
    for number in 1.. {
        let saves = Saves::from_now(plan);
        match record(plan, interrupts, server, &|| saves.has_any()) {
            Ok(_) => sign(plan, number),
            Err(failure) => print::remark(failure.render()),
        }
        if !interrupts.has_come() && !saves.has_any() {
            print::remark("Save a source file to record again, or press Ctrl+C to stop.");
            interrupts.wait(|| saves.has_any());
        }
        if interrupts.has_come() {
            break;
        }
    }
    Ok(true)
}

/// The page tells a new run by the end of the file, which two runs may otherwise share.
fn sign(plan: &Plan, number: u32) {
    let trace = std::fs::OpenOptions::new().append(true).open(&plan.out);
    trace.and_then(|mut file| writeln!(file, "\n{{\"ev\":\"log\",\"text\":\"End of run {number}\"}}")).ok();
}

fn record(
    plan: &Plan,
    interrupts: &Interrupts,
    server: &mut Option<Server>,
    is_outdated: &dyn Fn() -> bool,
) -> Outcome {
    let folder = tempfile::Builder::new().prefix("tickscope-").tempdir();
    let folder =
        folder.map_err(|error| Failure::new(format_args!("cannot make a temporary folder: {error}")))?;
    let Staged { command, survey } = launch::stage(plan, folder.path())?;
    survey::check(plan, survey.as_ref())?;
    if plan.opens && server.is_none() {
        *server = Some(open::serve(&plan.out)?);
    }
    let ending = launch::run(plan, command, folder.path(), interrupts, is_outdated)?;
    drop(folder);
    if is_outdated() { Ok(true) } else { report(plan, &ending, survey.as_ref()) }
}

fn report(plan: &Plan, ending: &Ending, survey: Option<&Survey>) -> Outcome {
    let what = if plan.has_lines { "program" } else { "game" };
    if let Some(how) = &ending.game_failure {
        print::remark(format_args!("\n{BAD}The {what} {how}.{BAD:#} This is what was recorded until then."));
    }
    if !ending.has_started {
        let said = format!("no {} file of the {what} was run, so nothing was recorded", plan.runtime.name);
        return Err(Failure::new(said).with_help(Some(plan.runtime.if_not_started)));
    }
    let trace = TraceFile::at(&plan.out);
    let mut check = read(&trace)?;
    let first_kept = plan.last.map(|last| check.tick().saturating_sub_unsigned(last.get() - 1));
    let is_whole = first_kept.is_none_or(|first| first <= 1);
    if let Some(first) = first_kept.filter(|_| !is_whole) {
        keep_since(&trace, first, plan)?;
        check = read(&trace)?;
    }
    let report = check.report();
    let has_only_lines = plan.has_lines && plan.names.is_empty() && check.lives() == 0;
    let unmatched =
        unmatched(&report.notices, check.lives() > 0, survey).filter(|_| is_whole && !has_only_lines);
    let passed = if has_only_lines {
        report.notices.iter().for_each(|notice| print::remark(format_args!("note: {}", safe(notice))));
        true
    } else {
        print_findings(&check, report, &trace, plan)?
    };
    if plan.has_lines {
        print_lines(&check, &trace, plan);
    }
    match &ending.recorder_failure {
        Some(reason) => {
            Err(Failure::new(format_args!("the recorder failed, so the trace stops short: {reason}")))
        }
        None => unmatched.map_or(Ok(passed), Err),
    }
}

fn read(trace: &TraceFile) -> Result<Check, Failure> {
    let (check, stop) = trace.read(Check::new(Detail::Groups), check::progress)?;
    stop.map_or(Ok(check), |error| Err(trace.refusal(error)))
}

fn keep_since(trace: &TraceFile, first: i64, plan: &Plan) -> Result<(), Failure> {
    let (cut, stop) = trace.read(Cut::new(Part::Since(first)), |_| Progress::Reading(String::new()))?;
    let kept_whole = |why: &dyn std::fmt::Display| {
        print::remark(format_args!("note: The trace is kept whole. {}", safe(why)))
    };
    match (stop, cut.excerpt()) {
        (Some(error), _) => kept_whole(&error),
        (None, Err(why)) => kept_whole(&why),
        (None, Ok(excerpt)) if excerpt.differs => {
            kept_whole(&"Its last ticks alone would not tell every finding as it does.")
        }
        (None, Ok(excerpt)) => save::to_file(&plan.out, |file| file.write_all(excerpt.trace.as_bytes()))?,
    }
    Ok(())
}

fn print_findings(check: &Check, mut report: Report<'_>, trace: &TraceFile, plan: &Plan) -> Outcome {
    let folders = Folders::new(&plan.folders, &plan.out)?;
    let sources = check.sources(|file| folders.find(file));
    report.title = None;
    let mut out = BufWriter::new(print::Quiet::new(anstream::AutoStream::auto(std::io::stderr().lock())));
    writeln!(out)?;
    check::print_check(&mut out, &report, &trace.name(), &sources, plan.shows_excused)?;
    if !plan.opens && !plan.has_lines && report.errors + report.warnings > 0 {
        writeln!(out, "{STRONG}help{STRONG:#}: `tickscope open {}` steps through it", safe(trace.name()))?;
    }
    out.flush()?;
    Ok(report.verdict.passed())
}

fn print_lines(check: &Check, trace: &TraceFile, plan: &Plan) {
    let (lines, is_cut_short) = check.lines();
    let limit =
        if is_cut_short { ", and stopped at a limit. The rest of the run is not in the trace" } else { "" };
    print::remark(format_args!("\nRecorded {}{limit}.", print::counted(lines, "line")));
    if !plan.opens {
        print::remark(format_args!(
            "{STRONG}help{STRONG:#}: `tickscope open {}` steps through them",
            safe(trace.name())
        ));
    }
}

/// An option that the source has, but that stood for nothing in this run, so that a pass would say too much.
fn unmatched(notices: &[Message], has_lives: bool, survey: Option<&Survey>) -> Option<Failure> {
    let never: Vec<_> = options_in(notices, "notice-never-matched").collect();
    let (said, help) = if !has_lives {
        let help =
            "--entity names the class of the things that can die, and --born the function that hands one out";
        (
            format!(
                "no entity came to life{}",
                never.first().map_or(String::new(), |option| format!(": nothing matched {option}"))
            ),
            help,
        )
    } else if let Some(option) = options_in(notices, "notice-no-entity").next() {
        let help = "name a function that takes or returns the entity, or give --dead alone";
        (format!("{option} was called, but never with an entity"), help)
    } else {
        let option = never.iter().find(|option| option.starts_with("--tick"))?;
        (
            format!("{option} was never called"),
            "--tick names the function that runs once in each frame or turn",
        )
    };
    let suggested = survey
        .and_then(survey::suggestion)
        .map_or(String::new(), |options| format!("; the source suggests {options}"));
    Some(Failure::new(format_args!("{said}{suggested}")).with_help(Some(help)))
}

fn options_in<'a>(notices: &'a [Message], id: &'a str) -> impl Iterator<Item = &'a str> {
    let arguments = notices.iter().filter(move |notice| notice.id == id).flat_map(|notice| &notice.args);
    arguments.filter_map(
        |(_, arg)| if let Arg::Part(Piece::Code(option)) = arg { Some(option.as_str()) } else { None },
    )
}
