//! Running a program and then its hidden tests, and reading what came of it. The caller does the running.

use serde::{Deserialize, Serialize};
use tickscope_engine::recording::Recording;
use tickscope_engine::view::code::{Ending, ending, output};

use crate::code::Code;
use crate::program::Test;

/// It is printed before each test, and once more after the last.
const MARK: &str = "--- hidden test ---";

/// What a program printed with its tests, and the error that it ended with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub printed: String,
    pub error: Option<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Verdict {
    Passes,
    /// The program did not get as far as its tests.
    Breaks,
    /// With the index of the first test that does not hold.
    Fails(usize),
}

impl Trial {
    /// From the line trace of a test job.
    pub fn of(recording: &Recording) -> Self {
        let error = match ending(recording) {
            Some((_, Ending::Failed(error))) => Some(error),
            _ => None,
        };
        Self { printed: output(recording, recording.last_step()).0, error }
    }

    /// What the program itself printed.
    pub fn own_output(&self) -> &str {
        self.printed.split(MARK).next().unwrap_or_default().trim()
    }

    pub(crate) fn verdict(&self, tests: usize) -> Verdict {
        match self.printed.matches(MARK).count() {
            0 => Verdict::Breaks,
            marks if marks == tests + 1 && self.error.is_none() => Verdict::Passes,
            marks => Verdict::Fails((marks - 1).min(tests.saturating_sub(1))),
        }
    }

    /// An error that is not simply a test's own refusal.
    pub(crate) fn mishap(&self) -> Option<&str> {
        self.error.as_deref().filter(|error| !error.contains("AssertionError"))
    }
}

/// The files that run `source` and then its tests, each with its name. Stored lessons find their trials by these
/// very texts, so a change here needs a migration.
pub(crate) fn files(code: Code, source: &str, tests: &[Test]) -> Vec<(&'static str, String)> {
    match code {
        Code::Python => vec![(code.file_name(), with_python_tests(source, tests))],
        Code::CSharp => vec![(code.file_name(), source.to_owned()), ("HiddenTests.cs", csharp_tests(tests))],
    }
}

/// The page runs it under the recorder, whose limit on lines is not meant for the tests.
fn with_python_tests(source: &str, tests: &[Test]) -> String {
    let mark = format!("\nprint({MARK:?})\n");
    let steps: String = tests.iter().map(|test| format!("{mark}{}", test.code)).collect();
    format!("{source}\n__import__('sys').settrace(None)\n{steps}{mark}")
}

/// Top-level statements leave no room for a second entry point, so the tests run as the program exits.
fn csharp_tests(tests: &[Test]) -> String {
    let mark = format!("Console.WriteLine({MARK:?});\n");
    let steps: String = tests.iter().map(|test| format!("{mark}{{\n{}}}\n", test.code)).collect();
    format!(
        "class AssertionError : Exception {{ }}
static class HiddenTests {{
[System.Runtime.CompilerServices.ModuleInitializer]
internal static void Register() => AppDomain.CurrentDomain.ProcessExit += (_, _) => Run();
static void Assert(bool holds) {{ if (!holds) throw new AssertionError(); }}
static void Run() {{ try {{
{steps}{mark}}} catch (Exception error) {{ Console.Error.WriteLine($\"Unhandled exception. {{error}}\"); }} }}
}}
"
    )
}
