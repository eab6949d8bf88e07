//! Which of the files that were given together can be opened.

use tickscope_course::looks_like_lesson;
use tickscope_format::{jsonl, text};
use tickscope_systems::scenario::edit;

/// How sure it is that a file is a trace, a scenario or a lesson. The surest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    Sure,
    /// Only its name says so. A log's first event may come long after its start.
    ByName,
}

const BY_NAME: [&str; 6] = ["tick", "lesson", "jsonl", "ndjson", "trace", "log"];
const BY_CONTENT: [&str; 3] = ["json", "txt", "csv"];

fn has_ending(path: &str, endings: &[&str]) -> bool {
    let name = path.strip_suffix(".gz").unwrap_or(path);
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| endings.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

/// A project's folder has thousands of files, of which few are worth a look inside.
pub fn is_worth_reading(path: &str) -> bool {
    !path.contains('/') || has_ending(path, &BY_NAME) || has_ending(path, &BY_CONTENT)
}

/// Judges by the file's path and its first bytes.
pub fn likelihood(path: &str, start: &[u8]) -> Option<Likelihood> {
    let text = text::decode(start).unwrap_or_else(|_| String::from_utf8_lossy(start).into_owned());
    let has_events = text.contains(r#""ev""#) || jsonl::is_from_an_engine(start);
    if has_events || looks_like_lesson("", &text) || edit::system_of(&text).is_some() {
        Some(Likelihood::Sure)
    } else {
        has_ending(path, &BY_NAME).then_some(Likelihood::ByName)
    }
}
