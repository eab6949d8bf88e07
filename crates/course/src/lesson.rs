//! A lesson as its author wrote it.

use crate::moment::Moment;
use crate::question::Question;
use crate::words::Word;
use crate::written::Written;

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub title: Written,
    pub summary: Written,
    pub minutes: Option<u64>,
    /// Never empty.
    pub pages: Vec<Page>,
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
    pub(crate) line: u32,
    pub(crate) script: Option<Script>,
    pub(crate) sets: Vec<(Word, Word)>,
    pub(crate) at: Option<Moment>,
    pub(crate) then: Option<Moment>,
    pub(crate) follow: Option<Moment>,
}

#[derive(Clone, Debug)]
pub(crate) enum Script {
    /// `after` is the line of the file that comes before its first.
    Written {
        text: std::rc::Rc<str>,
        after: u32,
    },
    Generated,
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
}

impl Lesson {
    /// Whether the seed makes any difference to it.
    pub fn is_generated(&self) -> bool {
        self.pages.iter().any(|page| matches!(page.script, Some(Script::Generated)))
    }
}

impl Page {
    /// Everything that the author wrote on it.
    pub fn texts(&self) -> impl Iterator<Item = &Written> {
        let asked = self.question.iter().flat_map(Question::texts);
        [&self.title, &self.text].into_iter().chain(asked).filter(|text| !text.is_empty())
    }
}
