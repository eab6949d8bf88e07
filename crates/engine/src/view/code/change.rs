//! One thing that a line did, and its words.

use tickscope_format::message;
use tickscope_format::message::{Message, code};

pub(super) enum Change {
    Set {
        path: String,
        value: String,
        before: Option<String>,
    },
    /// To an object that has no name but its type.
    Referred {
        path: String,
        kind: String,
    },
    Removed(String),
    Shortened {
        path: String,
        count: usize,
    },
    Inserted {
        path: String,
        value: String,
    },
    Added {
        path: String,
        value: String,
    },
    Reordered {
        path: String,
        value: String,
    },
    Defined(String),
    Called(String),
    /// A generator, or the body of a class or a module.
    Began(String),
    Resumed(String),
    Returned {
        function: String,
        value: Option<String>,
        will_go_on: bool,
    },
    Printed(String),
    Typed(String),
    Tested(bool),
    Thrown(String),
}

impl Change {
    /// Whether it is worth a note beside its line.
    pub fn is_noted(&self) -> bool {
        !matches!(
            self,
            Self::Defined(_)
                | Self::Called(_)
                | Self::Began(_)
                | Self::Resumed(_)
                | Self::Returned { value: None, .. }
        )
    }

    pub fn note(self) -> Message {
        self.worded("note")
    }

    pub fn sentence(self) -> Message {
        match self {
            Self::Referred { path, kind } => message!("code-referred", path = code(path), kind = code(kind)),
            Self::Printed(text) if text.ends_with(['.', '!', '?', ':']) => {
                message!("code-printed-sentence", text = code(text))
            }
            other => other.worded("code"),
        }
    }

    fn worded(self, form: &str) -> Message {
        let id = |name: &str| format!("{form}-{name}");
        let of_cell =
            |name, path: String, value: String| message!(id(name), path = code(path), value = code(value));
        match self {
            Self::Set { path, value, before: None } | Self::Referred { path, kind: value } => {
                of_cell("set", path, value)
            }
            Self::Set { path, value, before: Some(before) } => {
                message!(id("changed"), path = code(path), before = code(before), value = code(value))
            }
            Self::Removed(path) => message!(id("removed"), path = code(path)),
            Self::Shortened { path, count } => message!(id("shortened"), path = code(path), count = count),
            Self::Inserted { path, value } => of_cell("inserted", path, value),
            Self::Added { path, value } => of_cell("added", path, value),
            Self::Reordered { path, value } => of_cell("reordered", path, value),
            Self::Defined(name) => message!("code-defined", name = code(name)),
            Self::Began(function) => message!("code-began", function = code(function)),
            Self::Resumed(function) => message!("code-resumed", function = code(function)),
            Self::Called(call) => message!("code-called", call = code(call)),
            Self::Returned { function, value: None, will_go_on } => {
                message!(if will_go_on { "code-paused" } else { "code-left" }, function = code(function))
            }
            Self::Returned { function, value: Some(value), will_go_on } => {
                let name = if will_go_on { "yielded" } else { "returned" };
                message!(id(name), function = code(function), value = code(value))
            }
            Self::Printed(text) => message!(id("printed"), text = code(text)),
            Self::Typed(text) if text.is_empty() => message!(id("typed-nothing")),
            Self::Typed(text) => message!(id("typed"), text = code(text)),
            Self::Tested(truth) => message!(id(if truth { "true" } else { "false" })),
            Self::Thrown(error) => message!(id("thrown"), error = code(without_full_stop(&error))),
        }
    }
}

/// For the text of an error, which goes into a sentence.
pub(super) fn without_full_stop(text: &str) -> &str {
    text.strip_suffix('.').filter(|rest| !rest.ends_with('.')).unwrap_or(text)
}
