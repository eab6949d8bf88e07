//! Moving by lines, in the Code view.

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::view::code::{LineMotion, moved, next_hop};
use tickscope_engine::view::motion::Motion;
use tickscope_format::message;

use super::Debugger;

impl Debugger {
    pub fn steps_by_line(&self) -> bool {
        self.is_in_code && !self.recording.execution().stops().is_empty()
    }

    pub(super) fn step_by_line(&mut self, motion: Motion) {
        let stops = self.recording.execution().stops();
        let by = |motion, forward| moved(&self.recording, self.cursor, motion, forward);
        let step = match motion {
            Motion::Start => stops[0],
            Motion::End => stops[stops.len() - 1],
            Motion::Forward => by(LineMotion::Into, true),
            Motion::Back => by(LineMotion::Into, false),
            Motion::Over => by(LineMotion::Over, true),
            Motion::BackOver => by(LineMotion::Over, false),
            Motion::Out => by(LineMotion::Out, true),
            Motion::BackOut => by(LineMotion::Out, false),
            Motion::NextTick | Motion::PreviousTick => return self.step(motion),
        };
        self.seek(step);
    }

    pub(super) fn play_a_line(&mut self) {
        if self.playing {
            self.step_by_line(Motion::Forward);
            self.playing = self.recording.execution().stops().last() != Some(&self.cursor);
        }
    }

    pub(super) fn follow_write(&mut self, forward: bool) {
        match self.selection.write.and_then(|write| next_hop(&self.recording, write, self.cursor, forward)) {
            Some(step) => self.seek(step),
            None if forward => self.remark = Some(message!("remark-flow-end")),
            None => self.remark = Some(message!("remark-flow-start")),
        }
    }

    pub(super) fn toggle_here(&mut self) {
        let here = self.recording.place(self.cursor);
        if let Some(stop) =
            here.map(|place| Breakpoint::Source { file: place.file.to_owned(), line: place.line })
        {
            self.toggle(stop);
        }
    }
}
