//! What to record and how, from the command line and `tickscope.toml`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use tickscope_format::text;
use tickscope_record::dotnet::DOTNET;
use tickscope_record::{Config, Kind, Names, RUNTIMES, Runtime};

use super::dotnet::built::is_built_game;
use crate::failure::Failure;
use crate::input;

#[derive(clap::Args)]
#[command(
    after_help = "Options can also stand in tickscope.toml, in the working folder. pygame sprites and Godot nodes need none."
)]
pub struct Options {
    /// Its instances, and its subclasses', are entities; may be repeated, as may the next five
    #[arg(long, value_name = "TYPE")]
    entity: Vec<String>,
    /// A pool's get: a life begins for the entity that it returns, and nowhere else
    #[arg(long, value_name = "Type.function")]
    born: Vec<String>,
    /// When it returns, the life of its first entity argument, or else of self, has ended
    #[arg(long, value_name = "Type.function")]
    dies: Vec<String>,
    /// True of the dead. Code that reads it has checked. Without --dies, a life ends when it turns true
    #[arg(long, value_name = "FIELD")]
    dead: Vec<String>,
    /// As --dead, for a field that is true of the living
    #[arg(long, value_name = "FIELD")]
    alive: Vec<String>,
    /// One call is one tick
    #[arg(long, value_name = "Type.function")]
    tick: Vec<String>,
    /// Also record every line and variable, for the Code view. For small programs in Python or C#
    #[arg(long)]
    lines: bool,
    /// Record again whenever a source file is saved, until Ctrl+C
    #[arg(long)]
    watch: bool,
    /// The trace [default: trace.jsonl]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show the page, and follow the game as it runs
    #[arg(long)]
    open: bool,
    /// Keep only so many ticks, and the stories of earlier findings
    #[arg(long, value_name = "TICKS")]
    last: Option<NonZeroU64>,
    /// List the touches of the dead that were excused
    #[arg(long)]
    excused: bool,
    /// Code in this folder is the game's too; may be repeated
    #[arg(long, value_name = "DIR")]
    source: Vec<PathBuf>,
    /// Leave the text of source files out of the trace
    #[arg(long)]
    no_source: bool,
    /// python, godot or dotnet, if the command does not show which
    #[arg(long, value_name = "NAME")]
    runtime: Option<String>,
    /// Only put the recorder into this folder, for the Godot addon to start
    #[arg(long, value_name = "DIR", hide = true)]
    pub prepare: Option<PathBuf>,
    /// The command that starts the game
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub struct Plan {
    pub command: Vec<OsString>,
    pub runtime: &'static Runtime,
    pub names: Names,
    pub out: PathBuf,
    pub folders: Vec<PathBuf>,
    pub last: Option<NonZeroU64>,
    pub has_lines: bool,
    pub watches: bool,
    pub opens: bool,
    pub embeds_source: bool,
    pub shows_excused: bool,
    /// The game is already running, and starts the recorder itself.
    pub is_for_addon: bool,
}

impl Plan {
    pub fn new(options: &Options) -> Result<Self, Failure> {
        let config = read_config()?;
        let Options { entity, born, dies, dead, alive, tick, .. } = options;
        let [entity, born, dies, dead, alive, tick] = [entity, born, dies, dead, alive, tick].map(Vec::clone);
        let plan = Self {
            command: options.command.clone(),
            runtime: runtime(options.runtime.as_ref().or(config.runtime.as_ref()), &options.command)?,
            names: Names { entity, born, dies, dead, alive, tick }.or(config.names()),
            out: options.out.clone().unwrap_or_else(|| config.out.as_deref().unwrap_or("trace.jsonl").into()),
            folders: options
                .source
                .iter()
                .cloned()
                .chain(config.source().iter().map(PathBuf::from))
                .collect(),
            last: options.last.or(config.last.and_then(NonZeroU64::new)),
            has_lines: options.lines || config.lines,
            watches: options.watch,
            opens: options.open || config.open,
            embeds_source: !options.no_source && !config.no_source,
            shows_excused: options.excused || config.excused,
            is_for_addon: options.prepare.is_some(),
        };
        plan.check_lines().map(|()| plan)
    }

    fn check_lines(&self) -> Result<(), Failure> {
        let said = match self.runtime.kind {
            _ if !self.has_lines => return Ok(()),
            Kind::Godot => "--lines is for Python and C#, and not for GDScript",
            _ if self.last.is_some() => {
                "--lines cannot go with --last, since each line has only what it changed"
            }
            _ => return Ok(()),
        };
        Err(Failure::new(said))
    }

    /// The command, as it might be typed.
    pub fn title(&self) -> String {
        let words = words_of(&self.command);
        let program = words[0].rsplit(['/', '\\']).next().unwrap_or_default();
        [program].into_iter().chain(words[1..].iter().map(AsRef::as_ref)).collect::<Vec<_>>().join(" ")
    }
}

fn words_of(command: &[OsString]) -> Vec<Cow<'_, str>> {
    command.iter().map(|word| word.to_string_lossy()).collect()
}

fn read_config() -> Result<Config, Failure> {
    let name = Config::FILE_NAME;
    if !Path::new(name).exists() {
        return Ok(Config::default());
    }
    let bytes = input::read_start(Path::new(name))?;
    let text = text::decode(&bytes).map_err(|error| Failure::in_file(name, None, error))?;
    Config::parse(&text).map_err(|(line, said)| match line {
        0 => Failure::new(format_args!("{name}: {said}")),
        _ => Failure::new(format_args!("{name}:{line}: {said}")),
    })
}

fn runtime(named: Option<&String>, command: &[OsString]) -> Result<&'static Runtime, Failure> {
    let words = words_of(command);
    let interpreter = interpreter_line(&command[0]).unwrap_or_default();
    let found = match named {
        Some(name) => Runtime::named(name),
        None if is_built_game(&command[0]) => Some(&DOTNET),
        None => Runtime::of_command(words.iter().map(AsRef::as_ref).chain(interpreter.split_whitespace())),
    };
    found.ok_or_else(|| {
        let known = RUNTIMES.map(|runtime| runtime.name).join(", ");
        let asked = named.map_or(&*words[0], String::as_str);
        let help =
            "if it starts one of those, say which with --runtime; other games can use a recorder library";
        Failure::new(format_args!("`{asked}` is none of the runtimes that can be recorded: {known}"))
            .with_help(Some(help))
    })
}

/// The `#!` line of a program that is a script, as those that `pip` installs are.
fn interpreter_line(program: &OsString) -> Option<String> {
    let file = std::fs::File::open(which::which(program).ok()?).ok()?;
    BufReader::new(file.take(512)).lines().next()?.ok().filter(|line| line.starts_with("#!"))
}
