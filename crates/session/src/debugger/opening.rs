//! Opening a document, and taking in each run of it.

use std::rc::Rc;

use tickscope_engine::analysis::align::carry_over;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::motion;
use tickscope_engine::view::selection::Selection;
use tickscope_format::Error;
use tickscope_systems::scenario::{Scenario, edit};

use super::{Awaited, Debugger, Growth, Landing, blank_run};
use crate::Text;
use crate::document::Document;
use crate::setup::PanelState;
use crate::shared::Shared;

const MOST_LEFT: usize = 50;

impl Debugger {
    /// A text that was open before comes back with its own undo history.
    pub(super) fn open(&mut self, text: Text, landing: Landing) {
        let left = [&self.document].into_iter().chain(self.left.iter()).filter(|left| left.has_history());
        let (same, others): (Vec<_>, Vec<_>) =
            left.take(MOST_LEFT).cloned().partition(|left| *left.text() == text);
        let serial = self.document.serial + 1;
        self.document = same.into_iter().next().unwrap_or_else(|| Document::new(text));
        self.document.serial = serial;
        self.document.linked = false;
        self.left = others.into();
        self.growth = Growth::Ended;
        self.other = None;
        self.awaited = Awaited::default();
        self.landing = landing;
        self.mistake = None;
    }

    pub(super) fn open_trace(&mut self, name: Text, recording: Shared<Recording>) {
        let is_rerun =
            self.document.trace.as_ref() == Some(&name) && self.recording.execution().has_every_line();
        let kept = self.breakpoints.iter().filter(|_| is_rerun);
        let kept = kept.filter_map(|stop| stop.on_same_statement(&self.recording, &recording)).collect();
        self.open(scenario_of(&recording).into(), Landing::FirstFinding);
        self.document.trace = Some(name);
        self.show(recording, Rc::default());
        self.breakpoints = kept;
    }

    pub(super) fn show(&mut self, recording: Shared<Recording>, next_commands: Rc<[String]>) {
        let old = std::mem::replace(&mut self.recording, recording);
        let carries_on = self.has_run() && old.header().system == self.recording.header().system;
        (self.cursor, self.selection) = self.landing_place(carries_on.then_some(&old));
        if carries_on {
            self.breakpoints =
                self.breakpoints.iter().filter_map(|stop| stop.carried_over(&self.recording)).collect();
            // The new run may be much shorter, or have its new end out of sight.
            self.panels.zoom = None;
        } else {
            self.forget_setup();
        }
        self.next_commands = next_commands;
        self.landing = Landing::SamePlace;
        self.mistake = None;
        self.arrive();
    }

    /// `earlier` is the run of the same document that this one takes the place of.
    fn landing_place(&self, earlier: Option<&Recording>) -> (Step, Selection) {
        let new = &*self.recording;
        if let Some(&first) = new.execution().stops().first().filter(|_| new.execution().has_every_line()) {
            return (first, Selection::default());
        }
        match (self.landing, new.findings().all.first(), earlier) {
            (Landing::FirstFinding, Some(finding), _) => {
                (finding.step, Selection::asking(new, Question::Finding(0), finding.step))
            }
            (Landing::FirstFinding | Landing::End, ..) => (new.last_step(), Selection::default()),
            (_, _, Some(old)) => (carry_over(old, new, self.cursor), self.selection.carried_over(old, new)),
            (_, _, None) => (motion::opening(new), Selection::opening(new)),
        }
    }

    /// A document that has never run must not show the run of the one before it.
    pub(super) fn fail(&mut self, mistake: Error) {
        self.mistake = Some(mistake);
        if !self.has_run() {
            self.recording = blank_run(self.document.text());
            self.next_commands = Rc::default();
            self.cursor = 0;
            self.selection = Selection::default();
            self.forget_setup();
        }
    }

    fn forget_setup(&mut self) {
        self.breakpoints = Rc::default();
        self.panels = PanelState::default();
    }
}

/// A saved run brings its scenario along, with any switch that was set from outside written in.
fn scenario_of(recording: &Recording) -> String {
    let mut text = recording.header().scenario.unwrap_or_default().to_owned();
    let Ok(written) = Scenario::parse(&text) else { return text };
    for (switch, value) in written.settings.iter() {
        if let Some(ran_with) = recording.switch(switch.name).filter(|ran_with| *ran_with != value) {
            text = edit::set_switch(&text, switch.name, ran_with);
        }
    }
    text
}
