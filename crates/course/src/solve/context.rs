//! What working out an answer starts from.

use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::recording::{Recording, Step};
use tickscope_format::Error;
use tickscope_format::message::Message;

use crate::lesson::Page;
use crate::question::Question;

pub(crate) struct Context<'a> {
    pub page: &'a Page,
    pub question: &'a Question,
    pub text: &'a str,
    pub recording: &'a Recording,
    pub cursor: Step,
    /// The page's `@then`.
    pub then: Option<Step>,
    pub subject: Option<Subject>,
    /// Of the run, in events.
    pub cost: u64,
}

impl Context<'_> {
    /// The step that the question is about.
    pub fn then(&self) -> Step {
        self.then.unwrap_or(self.recording.last_step())
    }

    /// How many values of a switch to run with: fewer for a long run, so that a page opens quickly.
    pub fn most_tries(&self) -> usize {
        const MOST_EVENTS: u64 = 1_000_000;
        (MOST_EVENTS / self.cost.max(1)).min(200) as usize
    }

    pub fn error(&self, message: Message) -> Error {
        self.question.place.error(message)
    }

    /// Gives a mistake in a run that was made for the question the question's place.
    pub fn blame(&self, error: Error) -> Error {
        self.error(error.message().clone())
    }
}
