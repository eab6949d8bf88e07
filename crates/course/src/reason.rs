//! What is said to a wrong answer.

use tickscope_format::message::Message;

use crate::written::Written;

/// Why an answer is wrong. It has at least one of the two.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub computed: Option<Message>,
    pub written: Option<Written>,
}
