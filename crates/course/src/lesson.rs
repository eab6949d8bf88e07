//! A lesson as its author wrote it.

use crate::code::Code;
use crate::moment::Moment;
use crate::program::Program;
use crate::question::Question;
use crate::runs::{Purpose, Runs};
use crate::words::Word;
use crate::written::Written;

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub title: Written,
    pub summary: Written,
    pub minutes: Option<u64>,
    /// Never empty.
    pub pages: Vec<Page>,
    /// The languages that its programs are given in.
    pub codes: Vec<Code>,
    /// The one of them that it was read for.
    pub code: Option<Code>,
    pub(crate) programs: Vec<Program>,
    pub(crate) runs: Runs,
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub title: Written,
    pub text: Written,
    pub panels: Vec<Panel>,
    /// Nothing is hidden while the question is open, except later steps and which switches are bugs.
    pub unhide: bool,
    /// Whether the sink starts attached.
    pub attached: bool,
    pub question: Option<Question>,
    /// The line of the file at which it begins.
    pub line: u32,
    /// What stands for `text` on the worksheet.
    pub(crate) paper: Written,
    pub(crate) is_off_paper: bool,
    pub(crate) script: Option<Script>,
    pub(crate) sets: Vec<(Word, Word)>,
    pub(crate) at: Option<Moment>,
    pub(crate) then: Option<Moment>,
    pub(crate) follow: Option<Moment>,
    /// The path of a value to follow in a program, and when it has that value.
    pub(crate) followed: Option<(Word, Option<Moment>)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Script {
    /// `after` is the line of the file that comes before its first.
    Written {
        text: std::rc::Rc<str>,
        after: u32,
    },
    Generated,
    /// With no name, the first.
    Program {
        name: Option<Word>,
        edit: Option<Word>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Scenario,
    Slots,
    Timeline,
    Flow,
    Source,
    Log,
    Findings,
    Picture,
    Sink,
    Variables,
    Output,
}

impl Lesson {
    /// Whether the seed makes any difference to it.
    pub fn is_generated(&self) -> bool {
        self.pages.iter().any(|page| matches!(page.script, Some(Script::Generated)))
    }

    /// The index of the page that has this line of the file. A program is on none.
    pub fn page_at(&self, line: u32) -> Option<usize> {
        let page = self.pages.iter().rposition(|page| page.line <= line).unwrap_or(0);
        let since = self.pages[page].line..=line;
        self.programs.iter().all(|program| !since.contains(&program.name.line())).then_some(page)
    }

    /// Whether it has a fix that a learner may write in Python.
    pub fn may_run_python(&self) -> bool {
        self.codes.contains(&Code::Python) && self.jobs().iter().any(|job| job.purpose == Purpose::Test)
    }

    /// What the author wrote for the learner about its programs.
    pub fn program_texts(&self) -> impl Iterator<Item = &Written> {
        let edits = self.programs.iter().flat_map(|program| &program.edits).map(|edit| &edit.because);
        let tests = self.programs.iter().flat_map(|program| &program.tests).map(|test| &test.claim);
        edits.chain(tests).filter(|text| !text.is_empty())
    }
}

impl Page {
    pub fn is_program(&self) -> bool {
        matches!(self.script, Some(Script::Program { .. }))
    }

    /// Everything that the author wrote on it.
    pub fn texts(&self) -> impl Iterator<Item = &Written> {
        let asked = self.question.iter().flat_map(Question::texts);
        [&self.title, &self.text, &self.paper].into_iter().chain(asked).filter(|text| !text.is_empty())
    }
}
