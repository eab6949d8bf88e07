//! The `tickscope` command: arguments, files and printing.

mod cause;
mod check;
mod compare;
mod cut;
mod failure;
mod input;
mod jobs;
mod lesson;
mod marks;
mod open;
mod policy;
mod print;
mod record;
mod report;
mod run;
mod save;
mod scenario;
mod search;
mod source;
mod startup;
mod stream;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use failure::Outcome;

#[derive(Parser)]
#[command(version, about, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUSES: &str = "\
Exit status:
  0  nothing wrong
  1  a failed expectation, an unexpected refusal, an error finding that nothing excuses, a denied warning,
     a difference, a failing scenario found, a lesson that cannot be played, or a hand-in that is damaged or repeated
  2  unusable input, or a limit that stopped the command";

#[derive(Subcommand)]
enum Command {
    /// Run a game as it is, and print each reference that outlived its target
    Record(record::Options),
    /// Run a scenario, and print its log, expectations and findings
    Run(run::Options),
    /// Print a trace's findings, each with its story and source places
    Check(check::Options),
    /// Show a trace in the page, and follow it as it grows
    Open(open::Options),
    /// Write a small trace that stands alone: the story of one finding, or some ticks
    Cut(cut::Options),
    /// Run a scenario as written and with switches changed, and print where the two part
    Compare(compare::Options),
    /// Look for a smallest scenario that gives an error finding
    Search(search::Options),
    /// Play a lesson to its end, and print the answers that its runs give
    Lesson(lesson::Options),
    /// Mark the files that a class has handed in, and print a table by pupil and by question
    Marks(marks::Options),
    /// Print the script that completes this program's commands and options in a shell
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

fn main() -> ExitCode {
    let command = startup::arguments::<Cli>().command;
    // A program that the command starts would inherit the cap.
    if !matches!(
        command,
        Command::Open(_) | Command::Record(_) | Command::Lesson(lesson::Options { record: true, .. })
    ) {
        startup::cap_memory();
    }
    let mut out = BufWriter::new(print::Quiet::new(anstream::AutoStream::auto(std::io::stdout().lock())));
    let outcome = match command {
        Command::Record(options) => record::run(&options),
        Command::Run(options) => run::run(&options, &mut out),
        Command::Check(options) => check::run(&options, &mut out),
        Command::Open(options) => open::run(&options, &mut out),
        Command::Cut(options) => cut::run(&options, &mut out),
        Command::Compare(options) => compare::run(&options, &mut out),
        Command::Lesson(options) => lesson::run(&options, &mut out),
        Command::Marks(options) => marks::run(&options, &mut out),
        Command::Search(options) => search::run(&options, &mut out),
        Command::Completions { shell } => print_completions(shell, &mut out),
    };
    // A check that a limit stops has printed its findings, which go before the reason.
    let flushed = out.flush();
    match outcome.and_then(|passed| Ok(flushed.map(|()| passed)?)) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(failure) => {
            print::remark(failure.render());
            ExitCode::from(2)
        }
    }
}

fn print_completions(shell: Shell, out: &mut impl Write) -> Outcome {
    // Into memory first, because the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    out.write_all(&script)?;
    Ok(true)
}
