//! The state of Compare. Its left run is the one being debugged, and shares that cursor.

use tickscope_engine::analysis::compare::{Comparison, Runs};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::slices::Meter;
use tickscope_engine::view::selection::Selection;

use super::{Action, Model};
use crate::shared::Shared;

#[derive(Clone, PartialEq)]
pub struct Compared {
    pub runs: [Shared<Recording>; 2],
    pub comparison: Shared<Comparison>,
    pub position: usize,
    /// What a person chose to follow on each side.
    pub chosen: Option<[Option<Subject>; 2]>,
}

impl Compared {
    pub async fn new(runs: [Shared<Recording>; 2], meter: &Meter) -> Self {
        let comparison = Comparison::in_slices([&runs[0], &runs[1]], meter).await;
        let position = comparison.state_position().or(comparison.path_position()).unwrap_or(0);
        Self { runs, comparison: Shared::new(comparison), position, chosen: None }
    }

    pub fn both(&self) -> Runs<'_> {
        [&self.runs[0], &self.runs[1]]
    }

    pub fn cursors(&self) -> [Step; 2] {
        self.comparison.positions[self.position]
    }

    pub fn last_position(&self) -> usize {
        self.comparison.positions.len() - 1
    }
}

impl Model {
    pub(super) fn start_comparing(&mut self, compared: Option<Compared>) {
        self.compared = compared;
        let is_linked_run = self.comparing().is_some() && !self.is_opening();
        let linked = self.awaited.position.take_if(|_| is_linked_run);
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
        let subject = match action {
            Action::Seek(step) => {
                let position = compared.comparison.position_of(if side == 0 { [step, 0] } else { [0, step] });
                return self.scrub(position);
            }
            Action::Select(subject) => subject,
            Action::Ask(question) => {
                Selection::asking(&compared.runs[side], question, compared.cursors()[side]).subject
            }
            Action::Append(_) | Action::Follow { .. } => return self.apply(action),
            _ => return,
        };
        compared.chosen = subject.map(|subject| {
            let other = compared.comparison.counterpart(compared.both(), side, subject);
            if side == 0 { [Some(subject), other] } else { [other, Some(subject)] }
        });
    }
}
