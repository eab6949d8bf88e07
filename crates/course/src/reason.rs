//! What is said to a wrong answer.

use tickscope_format::message::Message;

use crate::written::Written;

/// Why an answer is wrong. It has at least one of the two.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub computed: Option<Message>,
    pub written: Option<Written>,
}

impl Reason {
    /// The answer was not even of the kind that is asked for, so it is no try at the question.
    pub fn is_slip(&self) -> bool {
        self.computed
            .as_ref()
            .is_some_and(|said| said.id == "wrong-not-a-number" || said.id == "wrong-not-a-truth")
    }
}
