//! Finds or builds a .NET game's assembly, weaves a copy of it, and gives the command that runs the copy.

pub mod built;
mod loose;
mod mirror;
mod project;
mod tools;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use tickscope_record::dotnet::{self, DOTNET, Run};
use tickscope_record::{Settings, Survey};

use self::built::{data_folder, launched_assembly};
pub use self::loose::compile;
use self::tools::Sdk;
use super::plan::Plan;
use super::staging::{Staged, command_of, find_program, write_files};
use crate::failure::Failure;

const GET_THE_RUNTIME: &str = "install the .NET SDK, version 8 or later, and Mono if the game is for that";

/// A built game, and the command that runs it.
struct Game {
    assembly: PathBuf,
    /// What is copied: the assembly's folder, or a Unity player's.
    root: PathBuf,
    words: Vec<OsString>,
    /// Which of the words is the file in `root` that is run.
    file: usize,
    is_for_mono: bool,
}

pub fn stage(plan: &Plan, folder: &Path) -> Result<Staged, Failure> {
    if dotnet::is_source(&plan.command[0]) {
        let sdk = Sdk::find(None)?;
        let mut game = hosted(&loose::build(plan, &sdk, folder)?, 0)?;
        let survey = weave(&mut game, &sdk, folder)?;
        return Ok(Staged { command: command_of(&game.words), survey });
    }
    if !dotnet::is_assembly(&plan.command[0]) {
        find_program(plan, Some(GET_THE_RUNTIME))?;
    }
    let host = plan
        .command
        .iter()
        .position(|word| DOTNET.has_program(&word.to_string_lossy()) && !dotnet::is_assembly(word));
    let sdk = Sdk::find(host.map(|index| &*plan.command[index]).filter(|&word| !is_mono(word)))?;
    let mut environment = Vec::new();
    let mut game = match host {
        Some(index) if plan.command.get(index + 1).is_some_and(|verb| verb == "run") => {
            let run = Run::parse(&plan.command[index + 2..]);
            let assembly = project::build(&plan.command[..=index], &run, folder)?;
            environment = run.environment;
            hosted(&[&plan.command[..=index], &[assembly.into()], &run.game].concat(), index)?
        }
        Some(index) => hosted(&plan.command, index)?,
        None => standalone(&plan.command, &sdk)?,
    };
    let survey = weave(&mut game, &sdk, folder)?;
    let mut command = command_of(&game.words);
    command.envs(environment.iter().filter_map(|pair| pair.to_str()?.split_once('=')));
    Ok(Staged { command, survey })
}

fn is_mono(host: &OsStr) -> bool {
    Path::new(host).file_name().is_some_and(|name| name.to_string_lossy().starts_with("mono"))
}

/// `host` is the index of `dotnet` or `mono` among the words.
fn hosted(words: &[OsString], host: usize) -> Result<Game, Failure> {
    let help = "record `dotnet run`, `dotnet Game.dll`, `mono Game.exe`, or a built game's own program";
    let file = (host + 1..words.len()).find(|&index| dotnet::is_assembly(&words[index]));
    let file =
        file.ok_or_else(|| Failure::new("the command names no assembly to record").with_help(Some(help)))?;
    let assembly = existing(Path::new(&words[file]))?;
    Ok(Game {
        root: parent(&assembly),
        assembly,
        words: words.to_vec(),
        file,
        is_for_mono: is_mono(&words[host]),
    })
}

fn standalone(words: &[OsString], sdk: &Sdk) -> Result<Game, Failure> {
    let program = existing(&which::which(&words[0]).unwrap_or_else(|_| (&words[0]).into()))?;
    let is_unity = data_folder(&program).is_dir();
    let assembly = if is_unity { Some(unity_assembly(&program)?) } else { launched_assembly(&program) };
    let Some(assembly) = assembly.filter(|own| *own != program) else {
        let is_for_dotnet = program.with_extension("runtimeconfig.json").exists();
        let host = if is_for_dotnet { sdk.dotnet.clone().into() } else { OsString::from("mono") };
        return hosted(&[&[host], words].concat(), 0);
    };
    let words = [&[program.clone().into()], &words[1..]].concat();
    Ok(Game { assembly, root: parent(&program), words, file: 0, is_for_mono: is_unity })
}

fn unity_assembly(player: &Path) -> Result<PathBuf, Failure> {
    let assembly = data_folder(player).join("Managed/Assembly-CSharp.dll");
    let help = "build the player with the Mono scripting backend; IL2CPP leaves no assembly to record";
    let missing =
        || Failure::new(format_args!("this player has no {}", assembly.display())).with_help(Some(help));
    if assembly.exists() { Ok(assembly) } else { Err(missing()) }
}

fn existing(path: &Path) -> Result<PathBuf, Failure> {
    let whole = fs::metadata(path).and_then(|_| std::path::absolute(path));
    whole.map_err(|error| {
        Failure::new(format_args!("cannot read {}: {error}", path.display()))
            .with_help(Some("build the game first"))
    })
}

fn parent(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}

/// Leaves the game's command pointing at the woven copy.
fn weave(game: &mut Game, sdk: &Sdk, folder: &Path) -> Result<Option<Survey>, Failure> {
    let copy = folder.join("game");
    let in_copy = |path: &Path| copy.join(path.strip_prefix(&game.root).unwrap_or(path));
    let woven = parent(&in_copy(&game.assembly));
    let uncopied = |error| Failure::new(format_args!("cannot copy {}: {error}", game.root.display()));
    fs::create_dir_all(&woven).map_err(uncopied)?;
    let printed = sdk.weave(&folder.join(Settings::FILE_NAME), &game.assembly, &woven, game.is_for_mono)?;
    let dependencies = game.assembly.with_extension("deps.json");
    if let Some(listed) = fs::read(&dependencies).ok().and_then(|bytes| dotnet::with_recorder(&bytes)) {
        write_files(&copy, &[(in_copy(&dependencies), listed)])?;
    }
    let run = copy.join(Path::new(&game.words[game.file]).file_name().unwrap_or_default());
    // A launcher looks for its game beside the file that it really is.
    if !run.exists() {
        fs::copy(&game.words[game.file], &run).map_err(uncopied)?;
    }
    mirror::fill(&game.root, &copy).map_err(uncopied)?;
    game.words[game.file] = run.into();
    Ok(dotnet::survey(&printed))
}
