//! Reads the text of a statement, by the little syntax that languages share.

use super::uses::is_name_letter;
use crate::recording::{Recording, Step};

/// The operators that name their own target.
const UPDATES: [&str; 15] =
    ["+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "//=", "**=", "<<=", ">>=", "??=", "++", "--"];
/// So much of a line is read.
const LONGEST_LINE: usize = 400;

/// The source from the line of a step on, since a statement may go on in the next.
#[derive(Clone, Copy)]
pub(super) struct Statement<'a>(&'a str);

impl<'a> Statement<'a> {
    pub fn at(recording: &'a Recording, step: Step) -> Option<Self> {
        let place = recording.place(step)?;
        let source = recording.program().source(place.file)?;
        let rest = source.splitn(place.line as usize, '\n').nth((place.line as usize).checked_sub(1)?)?;
        Some(Self(rest))
    }

    pub fn line(self) -> &'a str {
        let line = self.0.lines().next().unwrap_or_default();
        &line[..line.floor_char_boundary(LONGEST_LINE)]
    }

    /// Whether it has `target = value`, with just that on each side.
    pub fn assigns(self, target: &str, value: &str) -> bool {
        let mut starts = self.line().match_indices(target).map(|(start, _)| start);
        starts.any(|start| {
            let assigned = after_sign(&self.0[start + target.len()..]);
            begins_target(&self.0[..start]) && assigned.is_some_and(|rest| begins_with_whole(rest, value))
        })
    }
}

/// Whether it is such as `total += n` or `++count`.
pub(super) fn is_update(text: &str) -> bool {
    let mut depth = 0;
    let rest = text.trim_start_matches(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth > 0 || is_name_letter(letter) || ".] ".contains(letter)
    });
    UPDATES.iter().any(|operator| rest.starts_with(operator))
}

/// Whether what stands before `rest` is assigned or updated.
pub(super) fn begins_store(rest: &str) -> bool {
    let rest = rest.trim_start();
    after_equals(rest).is_some() || UPDATES.iter().any(|operator| rest.starts_with(operator))
}

/// A comma goes before the second of two declarations, but also before a name that takes only a part of a value.
fn begins_target(before: &str) -> bool {
    let is_within_path = before.ends_with(|letter| is_name_letter(letter) || letter == '.');
    let is_unpacked = before.trim_end().ends_with([',', '*']) && !before.contains(['=', '(']);
    !is_within_path && !is_unpacked
}

/// What follows the `=` that comes next, after any annotation of a type.
fn after_sign(rest: &str) -> Option<&str> {
    let rest = rest.trim_start();
    match rest.strip_prefix(':') {
        Some(typed) => after_equals(&typed[typed.find(['=', '\n']).filter(|&length| length > 0)?..]),
        None => after_equals(rest),
    }
}

fn after_equals(text: &str) -> Option<&str> {
    text.strip_prefix('=').filter(|rest| !rest.starts_with(['=', '>']))
}

/// A recorder joins the lines of an expression, and may clip it.
fn begins_with_whole(source: &str, expression: &str) -> bool {
    let mut letters = expression.trim_end_matches('…').chars().filter(|letter| !letter.is_whitespace());
    let rest = letters.try_fold(source, |rest, letter| rest.trim_start().strip_prefix(letter));
    rest.is_some_and(|rest| {
        let rest = rest.trim_start_matches([' ', '\t']);
        let has_ended = rest.is_empty() || rest.starts_with(['\r', '\n', ';', ',', ')', '}', '#']);
        has_ended || expression.ends_with('…')
    })
}
