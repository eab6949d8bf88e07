//! How a learner's attempt at one question stands.

use tickscope_course::{Answer, Reason};

use crate::Text;
use crate::link::Program;
use crate::shared::Shared;

/// An answer that has just been marked.
pub(crate) struct Checked {
    pub answer: Answer,
    pub is_right: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Attempt {
    pub outcome: Outcome,
    pub answer: Option<Answer>,
    /// Why the answer that was last checked is wrong.
    pub reason: Option<Reason>,
    pub wrongs: u32,
    pub hints: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Unanswered,
    Right,
    /// The learner asked for the answer, which does not count as giving it.
    Revealed,
}

/// The learner's own Python, for a fix.
#[derive(Clone, Default, PartialEq)]
pub struct Coding {
    /// The editor stands in the place of the panels.
    pub is_editing: bool,
    /// Rises when the editor's text is replaced from outside it.
    pub edition: u32,
    /// The line and the text of an error that kept the program from starting.
    pub mistake: Option<(u32, Text)>,
    /// What is to be run, until its recording comes.
    pub running: Option<Shared<Program>>,
    /// The learner's program that is being tested by that.
    pub(super) tested: Option<String>,
}
