//! Moving the cursor and the selection.

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::flow::{self, Subject};
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::Step;
use tickscope_engine::view::motion::{self, Motion};
use tickscope_engine::view::selection::Selection;
use tickscope_format::message;

use super::Debugger;
use crate::shared::Shared;

impl Debugger {
    /// Where the scrubber is, and its last position.
    pub fn progress(&self) -> (usize, usize) {
        match self.comparing() {
            Some(compared) => (compared.position, compared.last_position()),
            None => (self.cursor as usize, self.recording.last_step() as usize),
        }
    }

    fn is_at_end(&self) -> bool {
        let (position, last) = self.progress();
        position == last
    }

    pub(super) fn seek(&mut self, step: Step) {
        self.cursor = step.min(self.recording.last_step());
        if let Some(compared) = self.compared.as_mut().filter(|compared| compared.runs[0] == self.recording) {
            compared.position = compared.position_of(0, self.cursor);
        }
    }

    pub(super) fn step(&mut self, motion: Motion) {
        let (position, last) = self.progress();
        match motion {
            Motion::Forward => self.scrub(position + 1),
            Motion::Back => self.scrub(position.saturating_sub(1)),
            Motion::End => self.scrub(last),
            _ => self.seek(motion::moved(&self.recording, self.cursor, motion)),
        }
    }

    pub(super) fn play(&mut self, playing: bool) {
        if playing && self.is_at_end() {
            self.scrub(0);
        }
        self.playing = playing;
    }

    pub(super) fn play_on(&mut self, steps: usize) {
        if self.playing {
            self.scrub(self.progress().0 + steps);
            self.playing = !self.is_at_end();
        }
    }

    pub(super) fn follow(&mut self, forward: bool) {
        let subject = self.selection.subject.or_else(|| Subject::near(&self.recording, self.cursor));
        self.selection.subject = subject;
        match subject.and_then(|subject| flow::next_step(&self.recording, subject, self.cursor, forward)) {
            Some(step) => self.seek(step),
            None if forward => self.remark = Some(message!("remark-flow-end")),
            None => self.remark = Some(message!("remark-flow-start")),
        }
    }

    pub(super) fn ask(&mut self, step: Step, question: Question) {
        self.seek(step);
        self.selection = Selection::asking(&self.recording, question, self.cursor);
    }

    pub(super) fn dismiss(&mut self) {
        self.selection = Selection { subject: self.selection.subject, ..Selection::default() };
        if let Some(compared) = &mut self.compared {
            compared.asked = None;
        }
    }

    pub(super) fn toggle(&mut self, breakpoint: Breakpoint) {
        let mut others: Vec<_> =
            self.breakpoints.iter().filter(|other| **other != breakpoint).cloned().collect();
        if others.len() == self.breakpoints.len() {
            others.push(breakpoint);
        }
        self.breakpoints = others.into();
    }

    pub(super) fn run_to(&mut self, stop: Option<Breakpoint>, forward: bool) {
        let stops = match stop {
            Some(stop) => vec![stop],
            None if self.breakpoints.is_empty() => vec![Breakpoint::Finding],
            None => self.breakpoints.to_vec(),
        };
        self.sought = Some(Shared::new((stops, forward)));
    }

    /// The finding that the cursor arrives at opens, so that no panel goes on telling the last one.
    pub(super) fn stop_at(&mut self, step: Step) {
        let findings = &self.recording.findings().all;
        let index = findings.partition_point(|finding| finding.step < step);
        match findings.get(index) {
            Some(finding) if finding.step == step => self.ask(step, Question::Finding(index)),
            _ => self.seek(step),
        }
    }
}
