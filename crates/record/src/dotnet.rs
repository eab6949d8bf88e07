//! .NET and Mono. The weaver in `dotnet/` puts calls of the recorder into a copy of the game's assemblies.

use std::ffi::{OsStr, OsString};

use serde_json::{Value, json};

use crate::runtime::{Kind, Runtime};
use crate::survey::Survey;

/// The first whose compiler has C# 12.
pub const OLDEST_SDK: u32 = 8;
pub const RECORDER: &str = "TickscopeRecorder";

macro_rules! sources {
    ($($folder:literal: [$($class:literal)*])*) => {
        &[$($((concat!($folder, "/", $class, ".cs"), include_str!(concat!("../dotnet/", $folder, "/", $class, ".cs"))),)*)*]
    };
}

pub static DOTNET: Runtime = Runtime {
    name: ".NET",
    kind: Kind::DotNet,
    aliases: &["dotnet", "mono", "unity", "csharp"],
    files: &[],
    if_not_started: "the runtime's own messages above may say why",
    is_own: |word| {
        matches!(word.trim_end_matches(".exe"), "dotnet" | "mono" | "mono-sgen")
            || word.ends_with(".dll")
            || word.ends_with(".cs")
    },
};

/// They are compiled on the user's machine, once.
pub static SOURCES: &[(&str, &str)] = sources!(
    "Shared": ["FunctionInfo" "LinePlan" "Operation" "Plan" "Site"]
    "Recorder": [
        "Call" "Entity" "Frame" "Holder" "Holds" "Hooks" "Lifecycle" "Lives" "Origins" "Peek" "Recorder" "Shield"
        "Storing" "Sweep" "Touches" "Trace"
    ]
    "Recorder/Lines": [
        "Accesses" "Activation" "Calls" "Cells" "ConsoleTee" "Elements" "FieldReaders" "Frames" "Heap" "Invocation" "Layouts"
        "LibraryCalls" "LineHooks" "MapCalls" "Provenance" "Queries" "Scopes" "SequenceCalls" "Slot" "Source"
        "Steps" "Texts" "Tracer" "TypeNames"
    ]
    "Weaver/Lines": [
        "AccessWeaver" "LineCallWeaver" "LineContext" "LineEdges" "LineWeaver" "Reporter" "Snippet" "SourceFile"
        "Statements" "Variables"
    ]
    "Weaver": [
        "Body" "CallGraph" "CallWeaver" "Context" "Edges" "Emitter" "FieldWeaver" "Flags" "Flow" "Game" "Kinds"
        "Lasting" "Library" "Marks" "Metadata" "MethodWeaver" "Names" "Naming" "Patch" "Program" "RecorderLibrary"
        "Sites" "Survey"
    ]
);

/// The arguments of `dotnet run`, sorted by whom they are for.
#[derive(Default)]
pub struct Run {
    pub project: Option<OsString>,
    pub build: Vec<OsString>,
    /// Each as `NAME=VALUE`.
    pub environment: Vec<OsString>,
    pub game: Vec<OsString>,
    pub wants_profile: bool,
}

impl Run {
    pub fn parse(arguments: &[OsString]) -> Self {
        const VALUED: &str = "-c --configuration -f --framework -r --runtime -a --arch --os -p --property -v --verbosity --artifacts-path";
        const PLAIN: &str =
            "--no-restore --no-dependencies --force --interactive --self-contained --no-self-contained";
        let is_among = |known: &str, option: &str| known.split(' ').any(|own| own == option);
        let mut run = Self { wants_profile: true, ..Self::default() };
        let mut words = arguments.iter().cloned();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy().into_owned();
            let (option, joined) =
                text.split_once([':', '=']).map_or((&*text, None), |(option, value)| (option, Some(value)));
            let mut value = || joined.map(OsString::from).or_else(|| words.next());
            match option {
                "--" => run.game.extend(words.by_ref()),
                "--project" | "--file" => run.project = value(),
                "-e" | "--environment" => run.environment.extend(value()),
                "-lp" | "--launch-profile" => _ = value(),
                "--no-launch-profile" => run.wants_profile = false,
                "--no-build" | "--disable-build-servers" => {}
                _ if is_among(VALUED, option) => {
                    run.build.extend([word].into_iter().chain(joined.is_none().then(value).flatten()))
                }
                _ if is_among(PLAIN, option) => run.build.push(word),
                _ if text.ends_with(".cs") && run.project.is_none() && run.game.is_empty() => {
                    run.project = Some(word)
                }
                _ => run.game.push(word),
            }
        }
        run
    }
}

/// Whether a word of a command names an assembly that can be run.
pub fn is_assembly(word: &OsStr) -> bool {
    let name = word.to_string_lossy().to_lowercase();
    name.ends_with(".dll") || (name.ends_with(".exe") && !DOTNET.has_program(&name))
}

/// Whether a word of a command names a file of C#.
pub fn is_source(word: &OsStr) -> bool {
    word.to_string_lossy().to_lowercase().ends_with(".cs")
}

/// The file, line and text of a line such as `A.cs(3,9): error CS1002: ; expected`. Some errors have no place.
pub fn compile_error(printed: &str) -> Option<(Option<(&str, u32)>, &str)> {
    let (place, text) = printed.split_once("error CS")?;
    let line =
        place.rsplit_once('(').and_then(|(file, rest)| Some((file, rest.split(',').next()?.parse().ok()?)));
    Some((line, &printed[printed.len() - text.len() - "CS".len()..]))
}

/// The newest version and its folder, from what `dotnet --list-sdks` or `--list-runtimes` prints after `prefix`.
pub fn newest<'a>(listing: &'a str, prefix: &str) -> Option<(u32, &'a str, &'a str)> {
    let entries = listing.lines().filter_map(|line| {
        let (version, folder) = line.trim().strip_prefix(prefix)?.split_once(" [")?;
        Some((version.split('.').next()?.parse().ok()?, version, folder.strip_suffix(']')?))
    });
    entries.max_by_key(|&(major, ..)| major)
}

/// What the weaver prints.
pub fn survey(printed: &str) -> Option<Survey> {
    let mut survey = Survey { types: serde_json::from_str(printed).ok()?, ..Survey::default() };
    survey.words = survey.types.iter().flat_map(|own| own.members()).cloned().collect();
    Some(survey)
}

/// A game's `.deps.json` with the recorder in it, since .NET loads nothing that it does not list.
pub fn with_recorder(dependencies: &[u8]) -> Option<String> {
    let mut all: Value =
        serde_json::from_slice(dependencies.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(dependencies)).ok()?;
    let library = format!("{RECORDER}/1.0.0");
    for target in all.get_mut("targets")?.as_object_mut()?.values_mut() {
        target.as_object_mut()?.insert(library.clone(), json!({"runtime": {format!("{RECORDER}.dll"): {}}}));
    }
    all.get_mut("libraries")?
        .as_object_mut()?
        .insert(library, json!({"type": "project", "serviceable": false, "sha512": ""}));
    Some(all.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(arguments: &str) -> [String; 3] {
        let run = Run::parse(&arguments.split(' ').map(OsString::from).collect::<Vec<_>>());
        [Vec::from_iter(run.project), run.build, run.game]
            .map(|words| words.join(" ".as_ref()).into_string().unwrap())
    }

    #[test]
    fn arguments_go_to_the_build_or_the_game() {
        assert_eq!(
            sorted("--project src/Game -c Release -p:A=1 hard -- -c 3"),
            ["src/Game", "-c Release -p:A=1", "hard -c 3"]
        );
        assert_eq!(sorted("game.cs --no-build --seed=4"), ["game.cs", "", "--seed=4"]);
    }

    #[test]
    fn a_compile_error_has_its_place() {
        let found = compile_error("a (1)/A.cs(3,9): error CS1002: ; expected");
        assert_eq!(found, Some((Some(("a (1)/A.cs", 3)), "CS1002: ; expected")));
        assert_eq!(compile_error("error CS5001: no Main"), Some((None, "CS5001: no Main")));
    }

    #[test]
    fn ten_is_newer_than_nine() {
        let listing = "9.0.203 [/a b/sdk]\n10.0.100 [/a b/sdk]\n8.0.1 [/c]\n";
        assert_eq!(newest(listing, ""), Some((10, "10.0.100", "/a b/sdk")));
    }
}
