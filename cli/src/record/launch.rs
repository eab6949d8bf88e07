//! Runs the game with a recorder around it, and outlives it even if the user interrupts both.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;
use tickscope_format::jsonl;
use tickscope_record::{Settings, Variable};

use super::plan::Plan;
use crate::failure::Failure;
use crate::input;

const POLL: Duration = Duration::from_millis(20);
/// How long a game that may have had the same signal is given to end by itself.
const GRACE_POLLS: u32 = 25;

/// The recorder's files, in a folder that is removed afterwards.
pub struct Ready(TempDir);

pub struct Ending {
    /// How it ended, if that was not well.
    pub game_failure: Option<String>,
    pub has_started: bool,
    pub recorder_failure: Option<String>,
    pub interrupts: Interrupts,
}

pub fn prepare(plan: &Plan) -> Result<Ready, Failure> {
    check_target(&plan.out)?;
    which::which(&plan.command[0]).map_err(|_| cannot_start(plan, &"no such program was found"))?;
    let folders =
        plan.folders.iter().map(|folder| absolute(folder).filter(|_| folder.is_dir()).ok_or(folder));
    let folders: Vec<_> = folders.collect::<Result<_, _>>().map_err(|folder| {
        Failure::new(format_args!("--source needs a folder, and {} is not one", folder.display()))
    })?;
    let (out, root) = absolute(&plan.out)
        .zip(absolute(Path::new(".")))
        .ok_or_else(|| Failure::new("the working folder and the trace need paths that are UTF-8"))?;
    let settings = Settings {
        names: &plan.names,
        title: &plan.title(),
        out: &out,
        root: &root,
        folders: &folders,
        embeds_source: plan.embeds_source,
    };
    let unpacked = unpack(plan, &settings);
    unpacked.map(Ready).map_err(|error| {
        Failure::new(format_args!("cannot write the recorder to a temporary folder: {error}"))
    })
}

impl Ready {
    pub fn run(self, plan: &Plan) -> Result<Ending, Failure> {
        let folder = self.0.path();
        let mut command = Command::new(&plan.command[0]);
        command.args(&plan.command[1..]);
        for &(name, variable) in plan.runtime.variables {
            command.env(name, value_of(name, variable, folder).map_err(|error| cannot_start(plan, &error))?);
        }
        let unwritable = |error| Failure::new(format_args!("cannot write {}: {error}", plan.out.display()));
        plan.out.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        // The recorder empties it, so that an earlier trace outlasts a game that does not start.
        let is_new = !plan.out.exists();
        fs::OpenOptions::new().append(true).create(true).open(&plan.out).map_err(unwritable)?;
        let interrupts = Interrupts::catch().map_err(|error| cannot_start(plan, &error))?;
        let status = command.spawn().and_then(|game| interrupts.wait_for(game));
        let has_started = folder.join(Settings::CLAIMED).exists();
        if is_new && !has_started {
            fs::remove_file(&plan.out).ok();
        }
        Ok(Ending {
            game_failure: failure_of(status.map_err(|error| cannot_start(plan, &error))?),
            has_started,
            recorder_failure: fs::read_to_string(folder.join(Settings::FAILED)).ok(),
            interrupts,
        })
    }
}

pub fn has_terminal() -> bool {
    io::stdin().is_terminal() || io::stderr().is_terminal()
}

/// Only a trace or an empty file is replaced.
fn check_target(path: &Path) -> Result<(), Failure> {
    let is_file = path != "-" && (path.is_file() || !path.exists());
    let start = if path.is_file() { input::read_start(path)? } else { Vec::new() };
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if is_file
        && (start.is_empty() || first_line.starts_with(b"{") && jsonl::looks_like_trace("", first_line))
    {
        return Ok(());
    }
    let said =
        if is_file { "would overwrite what is no trace" } else { "needs a file, to read the findings from" };
    let failure = Failure::new(format_args!("--out {} {said}", path.display()));
    Err(failure.with_help(Some("give the trace a name of its own, such as run.jsonl")))
}

fn absolute(path: &Path) -> Option<String> {
    std::path::absolute(path).ok()?.into_os_string().into_string().ok()
}

fn unpack(plan: &Plan, settings: &Settings<'_>) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("tickscope-").tempdir()?;
    for (name, text) in plan.runtime.files {
        let path = folder.path().join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    fs::write(folder.path().join(Settings::FILE_NAME), settings.to_json())?;
    Ok(folder)
}

fn value_of(name: &str, variable: Variable, folder: &Path) -> Result<OsString, env::JoinPathsError> {
    match variable {
        Variable::SettingsFile => Ok(folder.join(Settings::FILE_NAME).into()),
        Variable::FolderFirst => {
            let earlier = env::var_os(name).filter(|paths| !paths.is_empty());
            env::join_paths([folder.to_owned()].into_iter().chain(earlier.iter().flat_map(env::split_paths)))
        }
    }
}

fn cannot_start(plan: &Plan, why: &dyn std::fmt::Display) -> Failure {
    Failure::new(format_args!("cannot start {}: {why}", plan.command[0].display()))
}

fn failure_of(status: ExitStatus) -> Option<String> {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(SIGINT) {
        return Some("was interrupted".to_owned());
    }
    (!status.success()).then(|| format!("failed ({status})"))
}

pub struct Interrupts {
    /// The latest signal that has not been acted on, or 0.
    signal: Arc<AtomicUsize>,
    /// While this is set, a signal ends the command as usual.
    is_fatal: Arc<AtomicBool>,
}

impl Interrupts {
    fn catch() -> io::Result<Self> {
        let caught = Self { signal: Arc::default(), is_fatal: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, caught.is_fatal.clone())?;
            signal_hook::flag::register_usize(signal, caught.signal.clone(), signal as usize)?;
        }
        Ok(caught)
    }

    /// Until the next one.
    pub fn wait(&self) {
        self.is_fatal.store(false, Ordering::SeqCst);
        self.signal.store(0, Ordering::SeqCst);
        while self.signal.load(Ordering::SeqCst) == 0 {
            thread::sleep(POLL);
        }
    }

    fn wait_for(&self, mut game: Child) -> io::Result<ExitStatus> {
        let mut polls_since_signal = 0;
        loop {
            if let Some(status) = game.try_wait()? {
                self.is_fatal.store(true, Ordering::SeqCst);
                return Ok(status);
            }
            polls_since_signal += u32::from(self.signal.load(Ordering::SeqCst) != 0);
            if polls_since_signal == GRACE_POLLS {
                polls_since_signal = 0;
                pass_on(self.signal.swap(0, Ordering::SeqCst) as i32, &game);
            }
            thread::sleep(POLL);
        }
    }
}

/// A terminal sends Ctrl+C to the game too, and a second would cut short whatever it does on the first.
#[cfg(unix)]
fn pass_on(signal: i32, game: &Child) {
    use rustix::process::{Pid, Signal, kill_process};
    if signal != SIGINT || !has_terminal() {
        kill_process(Pid::from_child(game), if signal == SIGINT { Signal::INT } else { Signal::TERM }).ok();
    }
}

#[cfg(not(unix))]
fn pass_on(_: i32, _: &Child) {}
