//! The two runs of Compare. The left one is the run being debugged, and shares that cursor.

use tickscope_engine::analysis::compare::{Comparison, Runs};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::slices::Meter;
use tickscope_engine::view::selection::Selection;

use crate::link::Position;
use crate::shared::Shared;

#[derive(Clone, PartialEq)]
pub struct Compared {
    pub runs: [Shared<Recording>; 2],
    pub comparison: Shared<Comparison>,
    pub position: usize,
    /// What a person chose to follow on each side.
    pub chosen: Option<[Option<Subject>; 2]>,
    /// The side on which a person asked why, and about what.
    pub asked: Option<(usize, Selection)>,
}

impl Compared {
    pub async fn new(runs: [Shared<Recording>; 2], meter: &Meter) -> Self {
        let comparison = Comparison::in_slices([&runs[0], &runs[1]], meter).await;
        let position = comparison.state_position().or(comparison.path_position()).unwrap_or(0);
        Self { runs, comparison: Shared::new(comparison), position, chosen: None, asked: None }
    }

    pub fn both(&self) -> Runs<'_> {
        [&self.runs[0], &self.runs[1]]
    }

    pub fn cursors(&self) -> [Step; 2] {
        self.comparison.positions[self.position]
    }

    pub(crate) fn last_position(&self) -> usize {
        self.comparison.positions.len() - 1
    }

    pub(crate) fn position_of(&self, side: usize, step: Step) -> usize {
        self.comparison.position_of(if side == 0 { [step, 0] } else { [0, step] })
    }

    pub(crate) fn linked_position(&self) -> Position {
        Position::new(self.position as u32, &self.comparison.switch_positions)
    }

    pub(crate) fn position_from_link(&self, position: Position) -> Option<usize> {
        position.index(&self.comparison.switch_positions).map(|index| index as usize)
    }

    /// Follows `subject` on its own side, and its counterpart on the other.
    pub(crate) fn choose(&mut self, side: usize, subject: Option<Subject>) {
        self.chosen = subject.map(|subject| {
            let other = self.comparison.counterpart(self.both(), side, subject);
            if side == 0 { [Some(subject), other] } else { [other, Some(subject)] }
        });
    }
}
