//! Rewrites a Godot project's scripts into the recorder's folder, and starts Godot with the recorder as its main loop.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use tickscope_format::text;
use tickscope_record::godot::{self, Command, GODOT, OLDEST, Project, Refusal};
use walkdir::{DirEntry, WalkDir};

use super::plan::Plan;
use super::staging::{Staged, cannot_start, command_of, find_program, write_files};
use crate::failure::Failure;
use crate::print;

const USE_THE_ADDON: &str =
    "to record what the editor or a script of your own starts, use the Tickscope addon";

pub fn stage(plan: &Plan, folder: &Path) -> Result<Staged, Failure> {
    find_program(plan, Some("install Godot 4.5 or later, and put it on PATH or give its whole path"))?;
    let program = plan.command.iter().position(|word| GODOT.has_program(&word.to_string_lossy()));
    let command = Command::new(&plan.command, program.unwrap_or(0)).map_err(refusal)?;
    check_version(plan, &command)?;
    let root = command.project_folder();
    let settings = read_settings(Path::new(&root))?;
    let words = command
        .with_main_loop(folder.join("boot.gd").into(), &settings)
        .or_else(|| plan.is_for_addon.then(|| plan.command.clone()));
    let words = words.ok_or_else(|| {
        Failure::new("the project has no main scene")
            .with_help(Some("name a scene after godot, as in godot level.tscn"))
    })?;
    let mut project = read_project(Path::new(&root));
    write_overlay(plan, &project, folder, true)?;
    for (path, why) in refused_scripts(plan, &command, folder)? {
        project.leave_out(&path, &format!("Godot refused it: {why}"));
    }
    write_overlay(plan, &project, folder, false)?;
    Ok(Staged { command: command_of(&words), survey: Some(project.into_survey()) })
}

fn refusal(refusal: Refusal) -> Failure {
    let said = match refusal {
        Refusal::OtherJob(argument) => {
            format!("with {argument}, Godot does not play a project from its folder")
        }
        Refusal::OwnLoop(argument) => {
            format!("{argument} cannot be recorded, as the recorder needs to be the main loop")
        }
    };
    Failure::new(said).with_help(Some(USE_THE_ADDON))
}

fn check_version(plan: &Plan, command: &Command) -> Result<(), Failure> {
    let output = command_of(command.program()).arg("--version").stdin(Stdio::null()).output();
    let printed = output.map_err(|error| cannot_start(plan, &error))?.stdout;
    let found = match godot::version(&String::from_utf8_lossy(&printed)) {
        Some(version) if version >= OLDEST => return Ok(()),
        Some((major, minor)) => format!("this is Godot {major}.{minor}"),
        None => format!("{} does not say its version", plan.command[0].display()),
    };
    let said = format!("recording needs Godot {}.{} or later, and {found}", OLDEST.0, OLDEST.1);
    Err(Failure::new(said).with_help(Some(
        "run a copy of the project with a newer Godot, or write the trace from the game itself",
    )))
}

fn read_settings(root: &Path) -> Result<String, Failure> {
    let path = root.join("project.godot");
    let help = "run it in the project's folder, or give Godot that with --path";
    let bytes = fs::read(&path).map_err(|error| {
        Failure::new(format_args!("cannot read {}: {error}", path.display())).with_help(Some(help))
    })?;
    let settings = String::from_utf8_lossy(&bytes).into_owned();
    match godot::setting(&settings, "run/main_loop_type").filter(|&own| own != "SceneTree") {
        Some(own) => Err(refusal(Refusal::OwnLoop(format!("the main loop {own}")))),
        None => Ok(settings),
    }
}

fn read_project(root: &Path) -> Project {
    let mut project = Project::default();
    let entries =
        WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_the_games);
    for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
        let path =
            entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
        let read =
            || fs::read(entry.path()).ok().and_then(|bytes| Some(text::decode(&bytes).ok()?.to_string()));
        match path.rsplit('.').next() {
            Some("gd") => match read() {
                Some(source) => project.add_script(&path, &source),
                None => project.leave_out(&format!("res://{path}"), "it could not be read as text"),
            },
            Some("tscn" | "tres") => project.add_scene(&path, &read().unwrap_or_default()),
            Some("csproj") => project.leave_out(&format!("res://{path}"), "C# inside Godot is not followed"),
            _ => {}
        }
    }
    project
}

/// As Godot has it.
fn is_the_games(entry: &DirEntry) -> bool {
    let is_hidden =
        entry.file_name().to_string_lossy().starts_with('.') || entry.path().join(".gdignore").exists();
    entry.depth() == 0 || !(is_hidden || entry.path().ends_with("addons/tickscope"))
}

fn write_overlay(plan: &Plan, project: &Project, folder: &Path, is_check: bool) -> Result<(), Failure> {
    let overlay = project.overlay(&plan.names, &folder.to_string_lossy().replace('\\', "/"), is_check);
    write_files(&folder.join("scripts"), &overlay.scripts)?;
    write_files(folder, &[("plan.json", overlay.plan)])
}

/// By path, the first error that Godot has for each rewritten script.
fn refused_scripts(
    plan: &Plan,
    command: &Command,
    folder: &Path,
) -> Result<BTreeMap<String, String>, Failure> {
    let mut check = command_of(command.program());
    check.arg("--headless").arg("--path").arg(command.project_folder());
    // The game's own logs would be rotated.
    check.arg("--log-file").arg(folder.join("check.log")).arg("--script").arg(folder.join("boot.gd"));
    let output =
        check.args(["--quit"]).stdin(Stdio::null()).output().map_err(|error| cannot_start(plan, &error))?;
    let refused =
        fs::read(folder.join("refused.json")).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    refused.ok_or_else(|| {
        print::remark(print::safe(String::from_utf8_lossy(&output.stderr)));
        Failure::new("Godot could not load the recorder")
            .with_help(Some("it needs the editor's build of Godot, and not an export template"))
    })
}
