//! What every runtime needs to get a game ready.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tickscope_record::Survey;

use super::plan::Plan;
use crate::failure::Failure;

/// A game that is ready to be played with its recorder.
pub struct Staged {
    pub command: Command,
    /// What the game declares, if all of it could be read.
    pub survey: Option<Survey>,
}

pub fn command_of(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// `help` says how to get it.
pub fn find_program(plan: &Plan, help: Option<&'static str>) -> Result<PathBuf, Failure> {
    which::which(&plan.command[0])
        .map_err(|_| cannot_start(plan, &"no such program was found").with_help(help))
}

pub fn write_files(folder: &Path, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Failure> {
    for (name, contents) in files {
        let path = folder.join(name);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, contents));
        written.map_err(|error| Failure::new(format_args!("cannot write {}: {error}", path.display())))?;
    }
    Ok(())
}

pub fn cannot_start(plan: &Plan, why: &dyn std::fmt::Display) -> Failure {
    Failure::new(format_args!("cannot start {}: {why}", plan.command[0].display()))
}
