//! Builds the project that `dotnet run` would.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tickscope_record::dotnet::Run;

use crate::failure::Failure;
use crate::print;
use crate::record::staging::command_of;

/// Gives its assembly. `host` is `dotnet`, and whatever starts that.
pub fn build(host: &[OsString], run: &Run, folder: &Path) -> Result<PathBuf, Failure> {
    let project = run.project.as_deref().map_or(Path::new("."), Path::new);
    let home = if project.is_file() { project.parent().unwrap_or(project) } else { project };
    if run.wants_profile && home.join("Properties/launchSettings.json").exists() {
        print::remark(
            "note: Launch profiles are not applied. Give their arguments and variables in the command.",
        );
    }
    let mut build = command_of(host);
    build.arg("build").args(&run.project).args([
        "--disable-build-servers",
        "-target:Build",
        "-getProperty:TargetPath",
    ]);
    // A project that has been built is brought up to date where it is. Any other is left with nothing new in it.
    if !home.join("obj").exists() && !run.build.iter().any(|word| word == "--artifacts-path") {
        build.arg("--artifacts-path").arg(folder.join("build"));
    }
    let output = build.args(&run.build).stdin(Stdio::null()).output();
    let output = output.map_err(|error| Failure::new(format_args!("cannot start dotnet: {error}")))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        printed
            .lines()
            .chain(errors.lines())
            .filter(|line| !line.ends_with(".dll"))
            .for_each(|line| print::remark(print::safe(line)));
        return Err(Failure::new("the game did not build, so nothing was recorded")
            .with_help(Some("mend the errors above, until `dotnet build` passes")));
    }
    let assembly =
        printed.lines().last().map(|line| PathBuf::from(line.trim())).filter(|path| path.is_file());
    let help = "name one project with --project, and if it has several frameworks, one with --framework";
    assembly.ok_or_else(|| Failure::new("the build gave no one assembly to run").with_help(Some(help)))
}
