//! What more than one system says.

use crate::sink::{Fixed, Text, fixed, say};

pub const GO_ON: Fixed = fixed("recorded-go-on", "go on");
pub const APPLY: Fixed = fixed("recorded-apply", "apply");
pub const DROP: Fixed = fixed("recorded-drop", "drop");
pub const DROP_IT: Fixed = fixed("recorded-drop-it", "drop it");
pub const SKIP_IT: Fixed = fixed("recorded-skip-it", "skip it");
pub const A_WALL: Fixed = fixed("recorded-a-wall", "a wall");
pub const SAME_GENERATION: Fixed = fixed("recorded-same-generation", "same generation?");

pub fn never_spawned(name: &str) -> Text {
    say!("recorded-never-spawned", "{name} was never spawned", name)
}

pub fn at_least(term: &str, least: i64) -> Text {
    say!("recorded-at-least", "{term} must be at least {least}", term, least)
}

/// With commas between them; `None` if there are none.
pub fn list(items: impl IntoIterator<Item = Text>) -> Option<Text> {
    items.into_iter().reduce(|first, next| say!("recorded-list", "{first}, {next}", first, next))
}
