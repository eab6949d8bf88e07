//! What to record, from the command line or `tickscope.toml`, and the same as a recorder is told it.

use serde::{Deserialize, Deserializer, Serialize};

/// The types, functions and fields that give a game's entities their lives.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Names {
    pub entity: Vec<String>,
    pub born: Vec<String>,
    pub dies: Vec<String>,
    pub dead: Vec<String>,
    pub alive: Vec<String>,
    pub tick: Vec<String>,
}

impl Names {
    /// Each option that is given here replaces the one in `file`.
    pub fn or(self, file: Self) -> Self {
        let either = |own: Vec<String>, other| if own.is_empty() { other } else { own };
        Self {
            entity: either(self.entity, file.entity),
            born: either(self.born, file.born),
            dies: either(self.dies, file.dies),
            dead: either(self.dead, file.dead),
            alive: either(self.alive, file.alive),
            tick: either(self.tick, file.tick),
        }
    }

    /// Each option, without its dashes, and its value.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let lists = [
            ("entity", &self.entity),
            ("born", &self.born),
            ("dies", &self.dies),
            ("dead", &self.dead),
            ("alive", &self.alive),
            ("tick", &self.tick),
        ];
        lists.into_iter().flat_map(|(option, names)| names.iter().map(move |name| (option, name.as_str())))
    }

    pub(crate) fn is_flag(&self, name: &str) -> bool {
        self.dead.iter().chain(&self.alive).any(|flag| flag == name)
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn tell_of_entities(&self) -> bool {
        !self.entity.is_empty() || !self.born.is_empty()
    }

    pub fn tell_of_deaths(&self) -> bool {
        !self.dies.is_empty() || !self.dead.is_empty() || !self.alive.is_empty()
    }
}

/// `tickscope.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    version: Option<u32>,
    entity: OneOrMany,
    born: OneOrMany,
    dies: OneOrMany,
    dead: OneOrMany,
    alive: OneOrMany,
    tick: OneOrMany,
    source: OneOrMany,
    pub no_source: bool,
    pub lines: bool,
    pub out: Option<String>,
    pub open: bool,
    pub last: Option<u64>,
    pub excused: bool,
    pub runtime: Option<String>,
}

impl Config {
    pub const FILE_NAME: &str = "tickscope.toml";

    /// A mistake comes with its line, or 0 if it has none.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let line_of = |offset: usize| text[..text.floor_char_boundary(offset)].matches('\n').count() + 1;
        let refusal = |error: toml::de::Error| {
            (error.span().map_or(0, |span| line_of(span.start)), error.message().to_owned())
        };
        let config: Self = toml::from_str(text).map_err(refusal)?;
        match config.version {
            None | Some(1) => Ok(config),
            Some(version) => {
                Err((0, format!("it is of version {version}, and this Tickscope reads version 1")))
            }
        }
    }

    pub fn names(&self) -> Names {
        Names {
            entity: self.entity.0.clone(),
            born: self.born.0.clone(),
            dies: self.dies.0.clone(),
            dead: self.dead.0.clone(),
            alive: self.alive.0.clone(),
            tick: self.tick.0.clone(),
        }
    }

    pub fn source(&self) -> &[String] {
        &self.source.0
    }
}

#[derive(Debug, Default)]
struct OneOrMany(Vec<String>);

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
        enum Given {
            One(String),
            Many(Vec<String>),
        }
        Ok(match Given::deserialize(deserializer)? {
            Given::One(name) => Self(vec![name]),
            Given::Many(names) => Self(names),
        })
    }
}

/// What a recorder reads as it starts. Every path is absolute.
#[derive(Serialize)]
pub struct Settings<'a> {
    #[serde(flatten)]
    pub names: &'a Names,
    pub title: &'a str,
    pub out: &'a str,
    /// The folder that source places start from.
    pub root: &'a str,
    /// More folders whose code is the game's own.
    pub folders: &'a [String],
    pub embeds_source: bool,
    /// Also record every line and variable.
    pub lines: bool,
}

impl Settings<'_> {
    pub const FILE_NAME: &'static str = "settings.json";
    /// The environment variable that has its path.
    pub const VARIABLE: &'static str = "TICKSCOPE_RECORD";
    /// A recorder makes a file or folder of this name beside its settings as it starts.
    pub const CLAIMED: &'static str = "claimed";
    /// If it fails, it writes why to a file of this name there.
    pub const FAILED: &'static str = "failed";

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("they are plain data")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_has_its_line() {
        let (line, said) = Config::parse("dead = 'dead'\nentities = 'Unit'").unwrap_err();
        assert_eq!(line, 2);
        assert!(said.contains("unknown field `entities`"), "{said}");
        assert_eq!(
            Config::parse("\n\ntick = 3").unwrap_err(),
            (3, "expected a name in quotes, or a list of them".into())
        );
        assert!(Config::parse("version = 2").unwrap_err().1.contains("version 2"));
    }
}
