//! Showing a recording while events are added to it.

use tickscope_engine::recording::Recording;

use super::Debugger;
use crate::Text;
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
            self.interrupt();
            self.open_trace(name, recording);
            let has_finding = !self.recording.findings().all.is_empty();
            self.growth = if has_finding { Growth::CursorStays } else { Growth::CursorFollows };
            return;
        }
        // Steps and rows are only ever added, so the cursor, the selection and the breakpoints mean what they did.
        self.recording = recording;
        if self.growth == Growth::CursorFollows {
            self.cursor = self.recording.last_step();
        }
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
