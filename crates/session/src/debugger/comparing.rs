//! The debugger while it shows a second run beside its own.

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::Step;
use tickscope_engine::view::selection::Selection;

use super::Debugger;
use crate::action::Action;
use crate::compared::Compared;

impl Debugger {
    pub fn comparing(&self) -> Option<&Compared> {
        self.compared.as_ref().filter(|compared| self.is_comparing && compared.runs[0] == self.recording)
    }

    pub(super) fn start_comparing(&mut self, compared: Option<Compared>) {
        self.compared = compared;
        let is_linked_run = self.comparing().is_some() && self.has_run();
        let linked = self.awaited.position.take_if(|_| is_linked_run);
        let linked = linked.and_then(|position| self.comparing()?.position_from_link(position));
        self.scrub(linked.unwrap_or(self.progress().0));
    }

    pub(super) fn scrub(&mut self, position: usize) {
        let position = position.min(self.progress().1);
        if self.comparing().is_none() {
            self.seek(position as Step);
        } else if let Some(compared) = &mut self.compared {
            compared.position = position;
            self.cursor = compared.cursors()[0];
        }
    }

    /// A side's panels speak of their own run's steps and lives, which must not reach the other run.
    pub(super) fn apply_to_side(&mut self, side: usize, action: Action) {
        let Some(compared) = &mut self.compared else { return };
        match action {
            Action::Seek(step) => self.seek_side(side, step),
            Action::Select(subject) => compared.choose(side, subject),
            Action::Ask(question) => self.ask_side(side, question),
            Action::AskAt(step, question) => {
                self.seek_side(side, step);
                self.ask_side(side, question);
            }
            Action::Append(_) | Action::Follow { .. } | Action::Dismiss | Action::Panel(_) => {
                self.apply(action)
            }
            _ => {}
        }
    }

    fn seek_side(&mut self, side: usize, step: Step) {
        if let Some(compared) = &self.compared {
            self.scrub(compared.position_of(side, step));
        }
    }

    fn ask_side(&mut self, side: usize, question: Question) {
        let Some(compared) = &mut self.compared else { return };
        let selection = Selection::asking(&compared.runs[side], question, compared.cursors()[side]);
        compared.choose(side, selection.subject);
        compared.asked = Some((side, selection));
    }
}
