//! Reading a trace and getting its findings. The types are this crate's own, so that the engine's can change.

use tickscope_engine::analysis::report::{self, Group};
use tickscope_engine::check::{Check, Detail};
use tickscope_format::Error;
use tickscope_format::jsonl::{Reader, tells_of_loss};

/// Checks a trace that is in memory, as `tickscope check` does. A [`Checker`] takes one in pieces.
///
/// ```
/// use tickscope_core::{Verdict, check};
///
/// let report = check(
///     r#"{"ev":"spawn","id":4,"label":"wolf"}
///        {"ev":"hold","ref":"arrow","id":4,"at":"Bow.cs:18"}
///        {"ev":"despawn","id":4}
///        {"ev":"spawn","id":4,"label":"sheep"}
///        {"ev":"use","ref":"arrow","at":"Arrow.cs:52"}"#,
/// )?;
/// assert_eq!(report.verdict, Verdict::Failed);
/// let finding = &report.findings[0];
/// assert_eq!(finding.kind, "wrong-occupant");
/// assert_eq!(finding.at.as_deref(), Some("Arrow.cs:52"));
/// assert_eq!(finding.story[0].at.as_deref(), Some("Bow.cs:18"));
///
/// assert_eq!(check(r#"{"ev":"spawn","id":4}"#)?.verdict, Verdict::NothingChecked);
/// assert_eq!(check(r#"{"ev":"spawn"}"#).unwrap_err().line(), 1);
/// # Ok::<(), tickscope_core::Error>(())
/// ```
///
/// # Errors
///
/// A broken event, a file with no events, or a limit.
pub fn check(trace: impl AsRef<[u8]>) -> Result<Report, Error> {
    let mut checker = Checker::new();
    checker.feed(trace.as_ref())?;
    checker.finish()
}

/// Checks a trace as it arrives, plain or gzipped, without keeping its events.
///
/// ```
/// use tickscope_core::{Checker, Verdict};
///
/// let mut checker = Checker::skipping_broken();
/// checker.feed(b"{\"ev\":\"spawn\",\"id\":1}\n{\"ev\":oops}\n{\"ev\":\"us")?;
/// checker.feed(b"e\",\"id\":1}\n")?;
/// let report = checker.finish()?;
/// assert_eq!(report.verdict, Verdict::NoFaults);
/// assert!(!report.is_whole && report.notices[0].contains("line 2"));
/// # Ok::<(), tickscope_core::Error>(())
/// ```
pub struct Checker(Reader<Check>);

impl Checker {
    /// One that refuses a broken event.
    pub fn new() -> Self {
        Self(Reader::new(Check::new(Detail::Groups), false))
    }

    /// One that reads past broken events, with a notice. A lost event can make a false finding.
    pub fn skipping_broken() -> Self {
        Self(Reader::new(Check::new(Detail::Groups), true))
    }

    /// Takes the next piece, which may end anywhere.
    ///
    /// # Errors
    ///
    /// A broken event or a limit. Every later call gives the same error.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.0.feed(bytes)
    }

    /// Ends the trace.
    ///
    /// # Errors
    ///
    /// As for [`Self::feed`], or if there was no event.
    pub fn finish(self) -> Result<Report, Error> {
        self.0.finish().map(|check| Report::of(&check.report()))
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}

/// What a check found. Its sentences are in English, and may be reworded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What it all comes to.
    pub verdict: Verdict,
    /// How many events were read.
    pub events: u64,
    /// False if a notice says that events were cut off, skipped or left out.
    pub is_whole: bool,
    /// In order. Repeats of one kind at one source place are listed once.
    pub findings: Vec<Finding>,
    /// What was odd about the trace.
    pub notices: Vec<String>,
    /// What could be checked, and what could not.
    pub coverage: Vec<String>,
}

/// A trace's result in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// There is an error finding or, in a saved run, a failed scenario line.
    Failed,
    /// Every finding is a warning.
    Warnings,
    /// Uses or checks were judged, and all were sound.
    NoFaults,
    /// The trace has no `use` and no `check`.
    NothingChecked,
}

/// A fault, as it first occurred.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its name in the trace format, such as `wrong-occupant`.
    pub kind: &'static str,
    /// False for a warning.
    pub is_error: bool,
    /// What went wrong, in a sentence.
    pub message: String,
    /// The line of the trace, from 1.
    pub line: u32,
    /// The tick that it happened on.
    pub tick: i64,
    /// The place in the game's source, as `file:line`.
    pub at: Option<String>,
    /// The events that led to it, in order.
    pub story: Vec<Clause>,
    /// How often it occurred.
    pub count: u64,
}

/// One event of a [`Finding`]'s story.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clause {
    /// What happened, in a sentence.
    pub text: String,
    /// The line of the trace, from 1.
    pub line: u32,
    /// The place in the game's source, as `file:line`.
    pub at: Option<String>,
}

impl Report {
    fn of(report: &report::Report<'_>) -> Self {
        Self {
            verdict: match report.verdict {
                report::Verdict::Failed | report::Verdict::Incomplete => Verdict::Failed,
                report::Verdict::Warnings | report::Verdict::Excused => Verdict::Warnings,
                report::Verdict::NoFaults => Verdict::NoFaults,
                report::Verdict::NothingChecked => Verdict::NothingChecked,
            },
            events: report.events,
            is_whole: !report.notices.iter().any(tells_of_loss),
            findings: report.groups().map(Finding::of).collect(),
            notices: report.notices.iter().map(ToString::to_string).collect(),
            coverage: report.coverage.iter().map(ToString::to_string).collect(),
        }
    }
}

impl Finding {
    fn of(Group { first, count, .. }: Group) -> Self {
        let story = first.story.into_iter();
        Self {
            kind: first.kind.name(),
            is_error: first.kind.is_error(),
            message: first.message.to_string(),
            line: first.line,
            tick: first.tick,
            at: first.at,
            story: story
                .map(|told| Clause { text: told.message.to_string(), line: told.line, at: told.at })
                .collect(),
            count,
        }
    }
}
