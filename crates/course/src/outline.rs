//! The lesson that an author starts from.

use tickscope_engine::recording::Recording;

use crate::code::Code;
use crate::runs::{Job, Runs};

const EXAMPLE: &str = include_str!("outline.lesson");

/// A small lesson with each part that a fix needs. It has no recordings yet.
pub fn example() -> &'static str {
    EXAMPLE
}

/// A lesson on the program of a line trace, which is its recording. `None` unless that has one file, with its text.
pub fn outline(recording: &Recording) -> Option<String> {
    let paths: Vec<_> = recording.program().source_paths().collect();
    let [path] = paths[..] else { return None };
    let code = Code::from_tag(path.rsplit_once('.')?.1).filter(|_| recording.execution().has_every_line())?;
    let source: String = recording.program().source(path)?.lines().map(|line| format!("{line}\n")).collect();
    let marks = if source.contains("```") { "~~~" } else { "```" };
    let written = format!(
        "@lesson 2\n# A lesson on {path}\nOne sentence for the list of lessons.\n\n\
         @page\n# Read the program\nStep through it with **Next line**.\n\n\
         @page\n@at start\n# Predict\nA page has one question. Its answer is worked out from the run.\n@ask line\n\n\
         @program main\n{marks}{}\n{source}{marks}\n",
        code.tag()
    );
    let mut runs = Runs::default();
    runs.add_recording(&Job::trace(code, &source, 0), recording);
    Some(runs.after(&written))
}
