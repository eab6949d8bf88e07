//! Showing a recording while events are added to it.

use tickscope_engine::recording::{Recording, Step};

use super::Debugger;
use crate::Text;
use crate::setup::Setup;
use crate::shared::Shared;

/// Whether more events may come, and what the cursor does when they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Ended,
    CursorStays,
    CursorFollows,
}

impl Debugger {
    /// Takes in a snapshot. That of another recording opens in this one's place, as when a game is started again.
    pub(super) fn grow(&mut self, name: Text, recording: Shared<Recording>) {
        if recording.revision().id != self.recording.revision().id {
            return self.start_growing(name, recording);
        }
        // Steps and rows are only ever added, so the cursor, the selection and the breakpoints mean what they did.
        let had_lines = !self.recording.execution().stops().is_empty();
        self.recording = recording;
        // A learner's program is over in a moment, and is read from its start.
        if let Some(first) = self.first_line().filter(|_| !had_lines) {
            self.growth = Growth::CursorStays;
            self.cursor = first;
        }
        if self.growth == Growth::CursorFollows {
            self.cursor = self.recording.last_step();
        }
    }

    fn start_growing(&mut self, name: Text, recording: Shared<Recording>) {
        let is_its_own = |setup: &Setup| setup.trace.as_ref().is_some_and(|(own, _)| *own == *name);
        let kept = self.awaited.trace.take().filter(is_its_own);
        let muted = std::mem::take(&mut self.panels.muted);
        self.interrupt();
        self.open_trace(name, recording);
        self.panels.muted = muted;
        let has_finding = !self.recording.findings().all.is_empty();
        self.growth = if has_finding || self.first_line().is_some() {
            Growth::CursorStays
        } else {
            Growth::CursorFollows
        };
        if let Some(mut setup) = kept {
            let moment = setup.trace.take().and_then(|(_, moment)| moment);
            self.follow_end(moment.is_none());
            self.go_to(moment.filter(|moment| moment.within(&self.recording).is_some()), Some(setup));
        }
    }

    fn first_line(&self) -> Option<Step> {
        let execution = self.recording.execution();
        execution.stops().first().copied().filter(|_| execution.has_every_line())
    }

    /// Does nothing to a recording that has ended.
    pub(super) fn follow_end(&mut self, follows: bool) {
        if self.growth == Growth::Ended {
            return;
        }
        self.growth = if follows { Growth::CursorFollows } else { Growth::CursorStays };
        if follows {
            self.cursor = self.recording.last_step();
            self.panels.zoom = None;
        }
    }
}
