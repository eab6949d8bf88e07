//! Changes to a scenario's text that controls make. They work on broken text too, and touch one line.

use super::lexer::{self, Kind};
use crate::systems;
use crate::systems::{Settings, Switch, System};

/// The system that the text names, even if the rest of it does not parse.
pub fn system_of(text: &str) -> Option<&'static System> {
    text.lines().find_map(|line| match &lexer::code_tokens(line)[..] {
        [first, name, ..] if first.is_word("system") => Some(systems::find(&name.value)),
        _ => None,
    })?
}

/// Rewrites the switch's `set` line, or adds one after the lines that set the scenario up.
pub fn set_switch(text: &str, switch: &str, value: &str) -> String {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let mut after_heading = 0;
    let mut existing = None;
    for (index, line) in lines.iter().enumerate() {
        let tokens = lexer::code_tokens(line);
        let Some(first) = tokens.first() else { continue };
        if !["version", "system", "title", "seed", "set"].iter().any(|word| first.is_word(word)) {
            break;
        }
        after_heading = index + 1;
        if let [_, name, rest @ ..] = &tokens[..]
            && first.is_word("set")
            && name.is_word(switch)
        {
            existing = Some((index, name.bytes.end..rest.last().unwrap_or(name).bytes.end));
        }
    }
    match existing {
        Some((index, old_value)) => lines[index].replace_range(old_value, &format!(" {value}")),
        None => lines.insert(after_heading, format!("set {switch} {value}")),
    }
    lines.join("\n")
}

/// The switches that the text has a `set` line for.
pub fn switches_set(text: &str) -> Vec<String> {
    const HEADING_LINES: usize = 200;
    let switch = |line| match &lexer::code_tokens(line)[..] {
        [first, name, ..] if first.is_word("set") => Some(name.value.to_lowercase()),
        _ => None,
    };
    text.lines().take(HEADING_LINES).filter_map(switch).collect()
}

/// The change of one switch that is most worth trying next, and whether it mends a bug: a bug that is on
/// goes off; with none on, the bug that the text has a `set` line for, or else the system's first, goes on.
pub fn flip(text: &str, settings: &Settings) -> Option<(&'static Switch, &'static str, bool)> {
    if let Some((switch, _)) = settings.bugs().next() {
        return Some((switch, switch.values[0], true));
    }
    let named = switches_set(text);
    let buggy = || settings.system.switches.iter().filter(|switch| !switch.bugs.is_empty());
    let switch =
        buggy().find(|switch| named.iter().any(|name| name == switch.name)).or_else(|| buggy().next())?;
    Some((switch, switch.bugs[0], false))
}

/// The title that the text gives itself, even if the rest of it does not parse.
pub fn title_of(text: &str) -> Option<String> {
    text.lines().find_map(|line| match &lexer::code_tokens(line)[..] {
        [first, title] if first.is_word("title") => Some(title.value.clone()),
        _ => None,
    })
}

/// Adds `line` at the end.
pub fn append(text: &str, line: &str) -> String {
    let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    format!("{text}{separator}{line}\n")
}

/// The first comment, which in a gallery scenario gives the symptom.
pub fn first_comment(text: &str) -> Option<String> {
    text.lines()
        .find_map(|line| lexer::tokens(line).into_iter().find(|token| token.kind == Kind::Comment))
        .map(|token| token.value)
}
