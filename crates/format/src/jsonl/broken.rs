//! Why an event cannot be read, in words that name the likely cause.

use std::ops::RangeInclusive;

use super::json::{Cause, Flaw};
use crate::message::{Message, code};
use crate::text::excerpt;
use crate::{Error, limits, message};

const BROKEN: &str = "trace-broken";

/// The lengths at which an event may have been cut by logcat, whose limit also counts a tag and any prefix.
const LOGCAT: RangeInclusive<usize> = 3900..=4096;

/// Whether reading with `skip_broken` would get past this error.
pub fn is_skippable(error: &Error) -> bool {
    error.message().id == BROKEN
}

pub(super) fn because(cause: Message, line: u32) -> Error {
    Error::on_line(line, message!(BROKEN, cause = cause))
}

/// The error for a flaw in `text`. It has a column only if `text` is the whole line.
pub(super) fn not_json(text: &str, flaw: Flaw, line: u32, is_whole_line: bool) -> Error {
    let (before, rest) = text.split_at(flaw.at);
    let id = match flaw.cause {
        Cause::TooDeep => return limits::JSON_DEPTH.error(line),
        Cause::CutOff if LOGCAT.contains(&text.len()) || LOGCAT.contains(&text.chars().count()) => {
            "broken-logcat"
        }
        Cause::CutOff => "broken-cut-off",
        Cause::Value if is_from_godot(rest) => "broken-godot",
        Cause::Value => "broken-value",
        Cause::Key => "broken-key",
        Cause::Colon => "broken-colon",
        Cause::CommaOrBrace => "broken-comma-or-brace",
        Cause::CommaOrBracket => "broken-comma-or-bracket",
        Cause::Escape => "broken-escape",
        Cause::Control => "broken-control",
        Cause::Trailing => "broken-trailing",
    };
    let error = because(message!(id, found = code(excerpt(rest))), line);
    if !is_whole_line {
        return error;
    }
    Error::at(line, before.chars().count() as u32 + 1, 1, error.message().clone())
}

/// Godot prints a Dictionary almost as JSON, but for values such as `(1.5, 2)`, `Vector2(1, 2)`, `&"name"`,
/// `^"path"`, `<null>` and `Wolf:<Node2D#24>`.
fn is_from_godot(value: &str) -> bool {
    let after_name = value.trim_start_matches(['{', ' ']).trim_start_matches(char::is_alphanumeric);
    ["(", "<", ":<", "&\"", "^\""].iter().any(|start| after_name.starts_with(start))
}
