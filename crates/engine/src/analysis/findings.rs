//! A recording's findings in words, and what else there is to say of it as a whole.

use tickscope_format::message::Message;

use super::clause::Clause;
use super::{headline, story, verdict};
use crate::recording::Recording;

/// One sentence for the finding with this index.
pub fn headline(recording: &Recording, index: usize) -> Message {
    headline::headline(recording, &recording.findings().all[index])
}

/// The events that led to the finding with this index, in order.
pub fn story(recording: &Recording, index: usize) -> Vec<Clause> {
    story::tell(recording, &recording.findings().all[index], index as u32 + 1).story
}

/// What a recording with no finding was able to show, and what it was not.
pub fn coverage(recording: &Recording) -> Vec<Message> {
    verdict::coverage(recording.evidence().judge(), recording.header().system.is_some())
}

/// What was odd about the input without being a finding.
pub fn notices(recording: &Recording) -> Vec<Message> {
    let judged = recording.evidence().judge().notices().chain(recording.program().notice());
    recording.reader_notices().iter().cloned().chain(judged).collect()
}
