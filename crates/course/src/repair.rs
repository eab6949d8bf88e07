//! The task of fixing a program: its edits, each with what came of running it, and its hidden tests.

use std::rc::Rc;

use tickscope_format::message::code;
use tickscope_format::text::excerpt;
use tickscope_format::{Error, message};

use crate::code::Code;
use crate::program::{Edit, Test};
use crate::reason::Reason;
use crate::runs::Job;
use crate::trial::{Trial, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    pub code: Code,
    pub source: Rc<str>,
    pub edits: Vec<(Edit, Trial)>,
    pub(crate) tests: Vec<Test>,
}

impl Repair {
    /// What must be run to mark a program that the learner wrote.
    pub fn job(&self, source: &str) -> Job {
        Job::test(self.code, source, &self.tests, 0)
    }

    pub fn passes(&self, trial: &Trial) -> bool {
        trial.verdict(self.tests.len()) == Verdict::Passes
    }

    /// The index of the first edit that passes.
    pub(crate) fn key(&self) -> Option<usize> {
        self.edits.iter().position(|(_, trial)| self.passes(trial))
    }

    /// For an author none of whose edits passes: an error in the test that the best of them got to.
    pub(crate) fn broken_test(&self) -> Option<Error> {
        let reached = |trial: &Trial| match trial.verdict(self.tests.len()) {
            Verdict::Fails(index) => Some(index),
            _ => None,
        };
        let best = self.edits.iter().map(|(_, trial)| trial).max_by_key(|trial| reached(trial))?;
        let said = message!("lesson-test-error", error = code(best.mishap()?));
        Some(self.tests[reached(best).unwrap_or(0)].place.error(said))
    }

    pub(crate) fn judge_edit(&self, index: usize) -> Result<(), Reason> {
        let (edit, trial) = &self.edits[index];
        self.judge(trial).map_err(|reason| Reason {
            written: Some(reason.written.unwrap_or_default().followed_by(&edit.because)),
            ..reason
        })
    }

    pub fn judge(&self, trial: &Trial) -> Result<(), Reason> {
        let failed = match trial.verdict(self.tests.len()) {
            Verdict::Passes => return Ok(()),
            Verdict::Fails(index) => &self.tests[index],
            Verdict::Breaks => {
                let error = trial.error.as_deref().map(|error| message!("wrong-breaks", error = code(error)));
                return Err(Reason { computed: error.or(Some(message!("wrong-never-ends"))), written: None });
            }
        };
        let last_line = trial.own_output().lines().last().unwrap_or_default();
        let said = match trial.mishap() {
            Some(error) => message!("wrong-test-throws", error = code(error)),
            None if self.hides_symptom(trial) => message!("wrong-test-hidden"),
            None if last_line.is_empty() => message!("wrong-test"),
            None => message!("wrong-test-prints", line = code(excerpt(last_line))),
        };
        Err(Reason { computed: Some(said), written: Some(failed.claim.clone()) })
    }

    /// Whether the program prints what a fixed one does, and yet fails a test.
    pub fn hides_symptom(&self, trial: &Trial) -> bool {
        let fixed = self.key().map(|index| self.edits[index].1.own_output());
        !self.passes(trial) && fixed == Some(trial.own_output())
    }
}
