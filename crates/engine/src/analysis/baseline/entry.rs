//! One known finding. It has no id, label, tick or count, since those differ from run to run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::analysis::sites::{Site, masked};
use crate::recording::Place;
use crate::view::source::Sources;

/// What is not known is empty, or 0, and is left out of the file. The fields are in the file's order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub file: String,
    /// Only a hint, for when there is no `code`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub line: u32,
    /// A name, so that a kind from a later release is no error.
    pub kind: String,
    /// The source line, with its spaces evened out.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub function: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rule: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub container: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stored_in: String,
}

fn is_zero(line: &u32) -> bool {
    *line == 0
}

impl Entry {
    pub(crate) fn of(site: Site<'_>, sources: &Sources<'_>) -> Self {
        let place = Place::parse(site.at);
        let code = sources.line(place).unwrap_or_default();
        Self {
            file: sources.path(place.file),
            line: place.line,
            kind: site.kind.name().to_owned(),
            code: code.split_whitespace().collect::<Vec<_>>().join(" "),
            function: site.function.to_owned(),
            rule: masked(site.rule),
            container: site.container.to_owned(),
            stored_in: site.stored_in.to_owned(),
        }
    }

    /// What must be the same in a finding that it stands for, beside its file and its code.
    pub(crate) fn traits(&self) -> [&str; 5] {
        [&self.kind, &self.function, &self.rule, &self.container, &self.stored_in]
    }
}

/// `failed-check “hp” Ai.cs:30`
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)?;
        for name in [&self.rule, &self.container].into_iter().filter(|name| !name.is_empty()) {
            write!(f, " “{name}”")?;
        }
        match (self.file.as_str(), self.line) {
            ("", _) => Ok(()),
            (file, 0) => write!(f, " {file}"),
            (file, line) => write!(f, " {file}:{line}"),
        }
    }
}
