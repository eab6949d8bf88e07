//! What a command for Godot says, and the same command with the recorder as its main loop.

use std::ffi::OsString;
use std::ops::Range;

/// Those that do something else than play the project.
const OTHER_JOBS: &str =
    "-e --editor -p --project-manager --import --main-pack --export-release --export-debug --export-pack";
const OWN_LOOPS: &str = "-s --script --main-loop";
const SCENES: [&str; 5] = [".tscn", ".scn", ".escn", ".tres", ".res"];
/// The first to have `Logger`.
pub const OLDEST: (u32, u32) = (4, 5);

pub struct Command {
    words: Vec<OsString>,
    /// Of the engine's own arguments, which come before any that are the game's.
    own: Range<usize>,
}

pub enum Refusal {
    /// The argument that asks for another job than playing.
    OtherJob(String),
    /// The argument that brings a main loop of its own.
    OwnLoop(String),
}

impl Command {
    /// `program` is the index of Godot among the words.
    pub fn new(words: &[OsString], program: usize) -> Result<Self, Refusal> {
        let end = (program..words.len()).find(|&index| words[index] == "--" || words[index] == "++");
        let command = Self { words: words.to_vec(), own: program + 1..end.unwrap_or(words.len()) };
        let among = |known: &str| command.arguments().find(|word| known.split(' ').any(|own| own == word));
        match (among(OTHER_JOBS), among(OWN_LOOPS)) {
            (Some(job), _) => Err(Refusal::OtherJob(job)),
            (_, Some(own)) => Err(Refusal::OwnLoop(own)),
            _ => Ok(command),
        }
    }

    /// Godot, and whatever starts it.
    pub fn program(&self) -> &[OsString] {
        &self.words[..self.own.start]
    }

    pub fn project_folder(&self) -> OsString {
        let given = self.words[self.own.clone()].windows(2).rfind(|pair| pair[0] == "--path");
        given.map_or(".".into(), |pair| pair[1].clone())
    }

    /// A script as the main loop keeps the main scene from starting by itself. `None` if there is no scene to run.
    pub fn with_main_loop(&self, script: OsString, settings: &str) -> Option<Vec<OsString>> {
        let has_scene =
            self.arguments().any(|word| word == "--scene" || SCENES.iter().any(|end| word.ends_with(end)));
        let scene = if has_scene {
            Vec::new()
        } else {
            vec!["--scene".into(), setting(settings, "run/main_scene")?.into()]
        };
        let (before, after) = self.words.split_at(self.own.end);
        Some([before, &["--script".into(), script], &scene, after].concat())
    }

    fn arguments(&self) -> impl Iterator<Item = String> {
        self.words[self.own.clone()].iter().map(|word| word.to_string_lossy().into_owned())
    }
}

/// A text in `project.godot`.
pub fn setting<'a>(settings: &'a str, name: &str) -> Option<&'a str> {
    let values =
        settings.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| key.trim() == name);
    values.map(|(_, value)| value.trim().trim_matches('"')).rfind(|value| !value.is_empty())
}

/// Of what `--version` prints, which may follow a wrapper's own words.
pub fn version(printed: &str) -> Option<(u32, u32)> {
    printed.lines().rev().find_map(|line| {
        let mut numbers = line.trim().split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(command: &str) -> Option<String> {
        let words: Vec<_> = command.split(' ').map(OsString::from).collect();
        let settings = "[application]\r\nrun/main_scene=\"uid://main\"\r\n";
        let whole = Command::new(&words, 0).ok()?.with_main_loop("boot.gd".into(), settings)?;
        Some(whole.join(" ".as_ref()).into_string().unwrap())
    }

    #[test]
    fn the_games_own_arguments_stay_last() {
        assert_eq!(
            recorded("godot --path . -- -s 3").unwrap(),
            "godot --path . --script boot.gd --scene uid://main -- -s 3"
        );
    }

    #[test]
    fn a_scene_that_is_given_replaces_the_main_one() {
        assert_eq!(recorded("godot boss.tscn").unwrap(), "godot boss.tscn --script boot.gd");
    }

    #[test]
    fn the_editor_is_refused() {
        assert_eq!(recorded("godot -e"), None);
    }

    #[test]
    fn versions_are_read() {
        assert_eq!(version("starting\n4.6.3.stable.official\n"), Some((4, 6)));
        assert_eq!(version("3.2.3.stable"), Some((3, 2)));
        assert_eq!(version("no"), None);
    }
}
