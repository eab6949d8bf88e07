//! Tells a built .NET game by the files beside its program.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use tickscope_record::dotnet;

/// Whether a program is an assembly, the launcher of one, or a Unity player.
pub fn is_built_game(program: &OsStr) -> bool {
    let path = which::which(program).unwrap_or_else(|_| program.into());
    let is_named_for_mono = dotnet::is_assembly(program)
        && fs::read(&path).is_ok_and(|bytes| bytes.windows(4).any(|magic| magic == b"BSJB"));
    launched_assembly(&path).is_some() || data_folder(&path).is_dir() || is_named_for_mono
}

pub fn launched_assembly(program: &Path) -> Option<PathBuf> {
    let name = program.file_name()?.to_str()?.trim_end_matches(".exe").trim_end_matches(".dll");
    let has_settings = program.with_file_name(format!("{name}.runtimeconfig.json")).exists();
    Some(program.with_file_name(format!("{name}.dll"))).filter(|assembly| has_settings && assembly.exists())
}

pub fn data_folder(player: &Path) -> PathBuf {
    player.with_file_name(format!("{}_Data", player.file_stem().unwrap_or_default().display()))
}
