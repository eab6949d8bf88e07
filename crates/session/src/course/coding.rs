//! The parts of a page that stands on a program: the learner's breakpoint, and their own edit of the Python.

use std::rc::Rc;

use tickscope_course::{Answer, Code, Form, Job, Repair, Trial};
use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::recording::Recording;
use tickscope_engine::view::code::did_not_start;

use super::attempt::Checked;
use super::page::OpenPage;
use crate::link::Program;
use crate::shared::Shared;

impl OpenPage {
    /// The fix on this page, if it is one that the learner writes.
    pub fn written_repair(&self) -> Option<&Rc<Repair>> {
        match &self.stage.task.as_ref()?.form {
            Form::Repair(repair) if repair.code == Code::Python && self.can_run_python => Some(repair),
            _ => None,
        }
    }

    /// What the editor has.
    pub fn program(&self) -> &str {
        match (&self.attempt.answer, self.written_repair()) {
            (Some(Answer::Program(text)), _) => text,
            (Some(Answer::Pick(index)), Some(repair)) => &repair.edits[*index].0.source,
            _ => &self.stage.text,
        }
    }

    /// With the hidden tests after it, or alone, to be stepped through.
    pub(super) fn run_program(&mut self, with_tests: bool) {
        let Some(repair) = self.written_repair() else { return };
        let source = self.program().to_owned();
        let job = if with_tests { repair.job(&source) } else { Job::trace(Code::Python, &source, 0) };
        self.coding.running = Some(Shared::new(Program::of(&job)));
        self.coding.tested = with_tests.then_some(source);
    }

    /// A program that does not even start is no try at the question.
    pub(super) fn take_run(&mut self, recording: Option<Shared<Recording>>) -> Option<Checked> {
        self.coding.running.take()?;
        let tested = self.coding.tested.take();
        let recording = recording?;
        self.coding.mistake = did_not_start(&recording).map(|(line, error)| (line, error.into()));
        self.coding.is_editing =
            self.coding.mistake.is_some() || (tested.is_some() && self.coding.is_editing);
        if self.coding.mistake.is_some() {
            return None;
        }
        let Some(source) = tested else {
            let first = recording.execution().stops().first().copied().unwrap_or(0);
            Rc::make_mut(&mut self.debugger).breakpoints = Rc::default();
            self.show(recording, first);
            return None;
        };
        let verdict = self.written_repair()?.judge(&Trial::of(&recording));
        Some(self.conclude(Answer::Program(source), verdict))
    }

    /// The question asks for one breakpoint, so a new one takes the place of the last.
    pub(super) fn note_breakpoint(&mut self) {
        let latest = self.debugger.breakpoints.last().cloned();
        self.attempt.answer = match &latest {
            Some(Breakpoint::Source { line, .. }) => Some(Answer::Line(*line)),
            _ => None,
        };
        Rc::make_mut(&mut self.debugger).breakpoints = latest.into_iter().collect();
    }

    pub(super) fn set_breakpoint(&mut self, line: u32) {
        let file = self.stage.recording.program().source_paths().next().unwrap_or_default().to_owned();
        Rc::make_mut(&mut self.debugger).breakpoints = [Breakpoint::Source { file, line }].into();
    }
}
