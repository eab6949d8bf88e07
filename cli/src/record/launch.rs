//! Runs the game with a recorder around it.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitStatus};

use tickscope_format::jsonl;
use tickscope_record::{Kind, Settings};

use super::interrupts::Interrupts;
use super::plan::Plan;
use super::staging::{Staged, cannot_start, write_files};
use super::{dotnet, godot, python};
use crate::failure::Failure;
use crate::input;

pub struct Ending {
    /// How it ended, if that was not well.
    pub game_failure: Option<String>,
    pub has_started: bool,
    pub recorder_failure: Option<String>,
}

/// Puts the recorder, its settings and whatever it needs of the game into `folder`.
pub fn stage(plan: &Plan, folder: &Path) -> Result<Staged, Failure> {
    check_target(&plan.out)?;
    write_settings(plan, folder)?;
    write_files(folder, plan.runtime.files)?;
    let mut staged = match plan.runtime.kind {
        Kind::Python => python::stage(plan, folder)?,
        Kind::Godot => godot::stage(plan, folder)?,
        Kind::DotNet => dotnet::stage(plan, folder)?,
    };
    staged.command.env(Settings::VARIABLE, folder.join(Settings::FILE_NAME));
    Ok(staged)
}

fn write_settings(plan: &Plan, folder: &Path) -> Result<(), Failure> {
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
        lines: plan.has_lines,
    };
    write_files(folder, &[(Settings::FILE_NAME, settings.to_json())])
}

pub fn run(
    plan: &Plan,
    mut command: Command,
    folder: &Path,
    interrupts: &Interrupts,
    is_outdated: &dyn Fn() -> bool,
) -> Result<Ending, Failure> {
    let unwritable = |error| Failure::new(format_args!("cannot write {}: {error}", plan.out.display()));
    plan.out.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
    // The recorder empties it, so that an earlier trace outlasts a game that does not start.
    let is_new = !plan.out.exists();
    fs::OpenOptions::new().append(true).create(true).open(&plan.out).map_err(unwritable)?;
    let status = interrupts.run(&mut command, is_outdated);
    let has_started = folder.join(Settings::CLAIMED).exists();
    if is_new && !has_started {
        fs::remove_file(&plan.out).ok();
    }
    Ok(Ending {
        game_failure: failure_of(status.map_err(|error| cannot_start(plan, &error))?, plan.runtime.kind),
        has_started,
        recorder_failure: fs::read_to_string(folder.join(Settings::FAILED)).ok(),
    })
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

fn failure_of(status: ExitStatus, kind: Kind) -> Option<String> {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(signal_hook::consts::SIGINT) {
        return Some("was interrupted".to_owned());
    }
    if matches!(kind, Kind::DotNet) && has_aborted(status) {
        return Some("ended with an unhandled exception".to_owned());
    }
    (!status.success()).then(|| format!("failed ({status})"))
}

/// It is how .NET ends a program at an exception that nothing catches.
#[cfg(unix)]
fn has_aborted(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(signal_hook::consts::SIGABRT)
}

#[cfg(not(unix))]
fn has_aborted(status: ExitStatus) -> bool {
    const MANAGED_EXCEPTION: u32 = 0xE043_4352;
    status.code() == Some(MANAGED_EXCEPTION.cast_signed())
}
