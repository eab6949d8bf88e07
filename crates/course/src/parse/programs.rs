//! The parts of a lesson file that have code: `@program`, `@edit` and `@test`, and text that differs by language.

use std::borrow::Cow;

use tickscope_format::message::code;
use tickscope_format::{Error, message};

use crate::code::Code;
use crate::program::Program;
use crate::words::Word;

/// The marks that open a block of code on this line, and what follows them.
pub(super) fn fence(line: &str) -> Option<(&'static str, &str)> {
    ["```", "~~~"].into_iter().find_map(|marks| Some((marks, line.trim_start().strip_prefix(marks)?)))
}

/// The languages that any `@program` is given in.
pub(super) fn offered(source: &str) -> Vec<Code> {
    let mut found = Vec::new();
    let mut is_in_program = false;
    let mut open = None;
    for line in source.lines() {
        match (open, fence(line)) {
            (None, Some((marks, tag))) => {
                open = Some(marks);
                found.extend(Code::from_tag(tag).filter(|_| is_in_program));
            }
            (Some(opened), Some((marks, _))) if opened == marks => open = None,
            (None, None) if line.starts_with('@') => {
                is_in_program = line.to_lowercase().starts_with("@program")
            }
            _ => {}
        }
    }
    Code::ALL.into_iter().filter(|code| found.contains(code)).collect()
}

/// Puts one side in the place of each `{{Python|C#}}`.
pub(super) fn variant(line: &str, code: Code) -> Cow<'_, str> {
    let mut done = String::new();
    let mut rest = line;
    while let Some((before, within)) = rest.split_once("{{")
        && let Some((both, after)) = within.split_once("}}")
        && let Some((python, csharp)) = both.split_once('|')
    {
        done.extend([before, if code == Code::Python { python } else { csharp }]);
        rest = after;
    }
    if rest.len() == line.len() { line.into() } else { (done + rest).into() }
}

/// Sees that each part has its code in the language that is being read, and a name of its own.
pub(super) fn check(programs: &[Program], language: Code) -> Result<(), Error> {
    let lacks = |place: &Word| place.error(message!("lesson-no-block", marks = code(language.tag())));
    check_names(programs.iter().map(|program| &program.name))?;
    for program in programs {
        check_names(program.edits.iter().map(|edit| &edit.name))?;
        let edits = program.edits.iter().map(|edit| (&edit.name, &*edit.source));
        let tests = program.tests.iter().map(|test| (&test.place, test.code.as_str()));
        let mut parts = [(&program.name, &*program.source)].into_iter().chain(edits).chain(tests);
        if let Some((place, _)) = parts.find(|(_, text)| text.trim().is_empty()) {
            return Err(lacks(place));
        }
        if let Some(test) = program.tests.iter().find(|test| test.claim.is_empty()) {
            return Err(test.place.error(message!("lesson-no-claim")));
        }
    }
    Ok(())
}

fn check_names<'a>(names: impl Iterator<Item = &'a Word>) -> Result<(), Error> {
    let mut seen = std::collections::BTreeSet::new();
    let mut repeated = names.filter(|name| !seen.insert(&name.text));
    repeated
        .next()
        .map_or(Ok(()), |name| Err(name.error(message!("lesson-same-name", name = code(&name.text)))))
}
