//! The `tickscope` command: arguments, files and printing.

mod check;
mod compare;
mod failure;
mod files;
mod guard;
mod lesson;
mod print;
mod run;
mod search;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use failure::Failure;

#[derive(Parser)]
#[command(version, about, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUSES: &str = "\
Exit status:
  0  nothing wrong
  1  a failed expectation, an unexpected refusal, an error finding, a difference, a failing scenario found,
     or a lesson that cannot be played
  2  unusable input";

#[derive(Subcommand)]
enum Command {
    /// Run a scenario, and print its log, expectations and findings
    Run(run::Options),
    /// Print a trace's findings, each with its story and source places
    Check(check::Options),
    /// Run a scenario as written and with switches changed, and print where the two part
    Compare(compare::Options),
    /// Look for a smallest scenario that gives an error finding
    Search(search::Options),
    /// Play a lesson to its end, and print the answers that its runs give
    Lesson(lesson::Options),
    /// Print the script that completes this program's commands and options in a shell
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

/// Whether a command found nothing wrong.
type Verdict = Result<bool, Failure>;

fn main() -> ExitCode {
    guard::cap_memory();
    let command = guard::arguments::<Cli>().command;
    let mut out = BufWriter::new(print::Quiet::new(anstream::AutoStream::auto(std::io::stdout().lock())));
    let verdict = match command {
        Command::Run(options) => run::run(&options, &mut out),
        Command::Check(options) => check::run(&options, &mut out),
        Command::Compare(options) => compare::run(&options, &mut out),
        Command::Lesson(options) => lesson::run(&options, &mut out),
        Command::Search(options) => search::run(&options, &mut out),
        Command::Completions { shell } => print_completions(shell, &mut out),
    };
    match verdict.and_then(|passed| Ok(out.flush().map(|()| passed)?)) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(failure) => {
            // With standard error closed too, the exit status is all that is left to say it.
            writeln!(anstream::stderr(), "{}", failure.render()).ok();
            ExitCode::from(2)
        }
    }
}

fn print_completions(shell: Shell, out: &mut impl Write) -> Verdict {
    // Into memory first, because the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    out.write_all(&script)?;
    Ok(true)
}
