//! Runs a lesson's programs, for their traces or with their hidden tests.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs, io, thread};

use tickscope_course::{Code, Job, Purpose, Runs, Trial};
use wait_timeout::ChildExt;

use crate::failure::Failure;
use crate::record;

const TIME_FOR_TESTS: Duration = Duration::from_secs(10);
/// The first C# run also builds the recorder.
const TIME_FOR_A_TRACE: Duration = Duration::from_secs(300);
const MOST_PRINTED: u64 = 1 << 20;

/// On each core, the next job that is left.
pub fn run_all(jobs: &[Job]) -> Result<Runs, Failure> {
    let waiting = Mutex::new(jobs.iter());
    let runs = Mutex::new(Runs::default());
    let next = || waiting.lock().expect("no job panics").next();
    let work = || std::iter::from_fn(next).try_for_each(|job| run(job, &runs));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no job panics"))
    })?;
    Ok(runs.into_inner().expect("no job panics"))
}

fn run(job: &Job, runs: &Mutex<Runs>) -> Result<(), Failure> {
    let folder = tempfile::Builder::new().prefix("tickscope-").tempdir().map_err(cannot_run)?;
    let folder = folder.path();
    job.files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text)).map_err(cannot_run)?;
    if job.purpose == Purpose::Trace {
        let trace = trace(job, folder)?;
        runs.lock().expect("no job panics").add_trace(job, &trace);
    } else {
        let trial = test(job, folder)?;
        runs.lock().expect("no job panics").add_trial(job, &trial);
    }
    Ok(())
}

fn trace(job: &Job, folder: &Path) -> Result<String, Failure> {
    let mut recorder = Command::new(env::current_exe().map_err(cannot_run)?);
    recorder.args(["record", "--lines", "--"]);
    if job.code == Code::Python {
        recorder.arg(python()?);
    }
    let ended = finish(recorder.arg(job.files[0].0), folder, TIME_FOR_A_TRACE)?;
    fs::read_to_string(folder.join("trace.jsonl")).map_err(|_| {
        let cause = ended
            .errors
            .lines()
            .find_map(|line| line.strip_prefix("error: "))
            .unwrap_or("no trace was written");
        Failure::new(format_args!("the program on line {} cannot be recorded: {cause}", job.line))
    })
}

fn test(job: &Job, folder: &Path) -> Result<Trial, Failure> {
    let mut command = match job.code {
        Code::Python => Command::new(python()?),
        Code::CSharp => match record::compile(job.files.iter().map(|file| file.0), folder)? {
            Ok(command) => command,
            Err(printed) => {
                return Ok(Trial {
                    printed: String::new(),
                    error: printed.lines().next().map(str::to_owned),
                });
            }
        },
    };
    command.args((job.code == Code::Python).then_some(job.files[0].0));
    let Ended { printed, errors, has_failed } = finish(&mut command, folder, TIME_FOR_TESTS)?;
    let error = match job.code {
        Code::Python => errors.lines().last().filter(|_| has_failed),
        Code::CSharp => errors.lines().find_map(|line| line.strip_prefix("Unhandled exception. ")),
    };
    Ok(Trial { printed, error: error.map(str::to_owned) })
}

fn python() -> Result<&'static str, Failure> {
    let found = ["python3", "python"].into_iter().find(|name| which::which(name).is_ok());
    found.ok_or_else(|| Failure::new("Python was not found").with_help(Some("install Python 3.9 or later")))
}

struct Ended {
    printed: String,
    errors: String,
    has_failed: bool,
}

fn finish(command: &mut Command, folder: &Path, most: Duration) -> Result<Ended, Failure> {
    command.current_dir(folder).envs([("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("NO_COLOR", "1")]);
    let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(cannot_run)?;
    let printed = child.stdout.take().map(gather);
    let errors = child.stderr.take().map(gather);
    let status = child.wait_timeout(most).map_err(cannot_run)?;
    if status.is_none() {
        child.kill().and_then(|()| child.wait()).map_err(cannot_run)?;
    }
    let [printed, errors] =
        [printed, errors].map(|own| own.and_then(|own| own.join().ok()).unwrap_or_default());
    Ok(Ended { printed, errors, has_failed: status.is_none_or(|status| !status.success()) })
}

/// A program that prints without end finds its pipe closed.
fn gather(pipe: impl Read + Send + 'static) -> thread::JoinHandle<String> {
    thread::spawn(|| {
        let mut bytes = Vec::new();
        pipe.take(MOST_PRINTED).read_to_end(&mut bytes).ok();
        String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
    })
}

fn cannot_run(error: io::Error) -> Failure {
    Failure::new(format_args!("cannot run a program of the lesson: {error}"))
}
