//! One scenario under two sets of switches: where the runs part, and how they then differ.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use super::align::{pair_up, stretches};
use super::flow::Subject;
use crate::recording::{LifeId, Recording, RowId, Step, up_to};
use crate::slices::{Meter, at_once};

/// The left run, then the right.
pub type Runs<'a> = [&'a Recording; 2];

pub struct Comparison {
    /// One cursor for both runs: each position is a step of the left and a step of the right.
    pub positions: Vec<[Step; 2]>,
    /// The positions at which a run steps to a line on which a switch takes effect, rising.
    pub switch_positions: Vec<u32>,
    /// The first events at which the code takes another path.
    pub first_path: Option<[Step; 2]>,
    /// The end of the first command or tick after which something on screen differs.
    pub first_state: Option<[Step; 2]>,
    /// The same life in the two runs; one run may not have it.
    lives: Vec<[Option<LifeId>; 2]>,
    /// For each side, where each of its lives is in `lives`.
    rows: [Vec<usize>; 2],
}

/// Something on screen, with its value in each run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub what: Message,
    pub values: [Option<String>; 2],
    /// For a life's cell: the life on each side.
    #[serde(skip)]
    pub lives: [Option<LifeId>; 2],
    pub field: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Life(usize),
    Container(String),
    State(String),
}

impl Comparison {
    pub fn new(runs: Runs<'_>) -> Self {
        at_once(Self::in_slices(runs, &Meter::default()))
    }

    pub async fn in_slices(runs: Runs<'_>, meter: &Meter) -> Self {
        let (lives, rows) = match_lives(runs, meter).await;
        let first_path = first_path(runs, meter).await;
        let mut comparison = Self {
            positions: Vec::new(),
            switch_positions: Vec::new(),
            first_path,
            first_state: None,
            lives,
            rows,
        };
        for line in 0..=runs[0].script().starts.len().max(runs[1].script().starts.len()) {
            let mut sides = runs.map(|run| stretches(run, line));
            while let next @ ([Some(_), _] | [_, Some(_)]) = [sides[0].next(), sides[1].next()] {
                let done = comparison.positions.last().map_or([0; 2], |last| last.map(|step| step + 1));
                let both = [0, 1].map(|side| next[side].clone().unwrap_or(done[side]..done[side]));
                comparison.add_stretch(runs, both, meter).await;
            }
        }
        comparison
    }

    /// The first position at which both runs have got to `steps`.
    pub fn position_of(&self, steps: [Step; 2]) -> usize {
        let position = self.positions.partition_point(|at| at[0] < steps[0] || at[1] < steps[1]);
        position.min(self.positions.len() - 1)
    }

    /// The position at which the first run leaves the common path, while the other may still be waiting.
    pub fn path_position(&self) -> Option<usize> {
        let steps = self.first_path?;
        Some(self.positions.partition_point(|at| at[0] < steps[0] && at[1] < steps[1]))
    }

    pub fn state_position(&self) -> Option<usize> {
        self.first_state.map(|steps| self.position_of(steps))
    }

    pub fn differs(&self) -> bool {
        self.first_path.is_some() || self.first_state.is_some()
    }

    /// The first `most` cells that differ at these cursors.
    pub fn differences(&self, runs: Runs<'_>, cursors: [Step; 2], most: usize) -> Vec<Difference> {
        at_once(self.differences_in_slices(runs, cursors, most, &Meter::default()))
    }

    pub async fn differences_in_slices(
        &self,
        runs: Runs<'_>,
        cursors: [Step; 2],
        most: usize,
        meter: &Meter,
    ) -> Vec<Difference> {
        let mut shared = BTreeSet::new();
        for (run, cursor) in runs.into_iter().zip(cursors) {
            let containers =
                run.containers().ids().map(|id| Cell::Container(run.containers()[id].name.clone()));
            let states = run.states_under("", cursor).map(|(path, _)| Cell::State(path.to_owned()));
            for cell in containers.chain(states) {
                shared.insert(cell);
                meter.item().await;
            }
        }
        let mut found = Vec::new();
        for cell in (0..self.lives.len()).map(Cell::Life).chain(shared) {
            found.append(&mut self.differences_in(runs, &cell, cursors));
            if found.len() >= most {
                break;
            }
            meter.item().await;
        }
        found.truncate(most);
        found
    }

    /// What to follow in each run at these cursors: the item behind the first differing field, or else
    /// behind the latest fault, or else what the left run is busy with.
    pub fn subjects(&self, runs: Runs<'_>, cursors: [Step; 2]) -> [Option<Subject>; 2] {
        self.subjects_given(runs, cursors, self.differences(runs, cursors, 1).first())
    }

    /// As [`Self::subjects`], where the first difference is known.
    pub fn subjects_given(
        &self,
        runs: Runs<'_>,
        cursors: [Step; 2],
        cell: Option<&Difference>,
    ) -> [Option<Subject>; 2] {
        let writer = |side: usize| {
            let cell = cell?;
            let write = runs[side]
                .field_writes(cell.lives[side]?, cell.field.as_ref()?, cursors[side])
                .next_back()?;
            Some((side, Subject::Item(runs[side].about(write).hold?)))
        };
        let faulty = |side: usize| {
            let faults = &runs[side].findings().all;
            let fault = faults[..faults.partition_point(|fault| fault.step <= cursors[side])].last()?;
            Some((side, fault.hold.map(Subject::Item).or_else(|| Subject::near(runs[side], fault.step))?))
        };
        let busy = |side: usize| Some((side, Subject::near(runs[side], cursors[side])?));
        let mut subjects = [None; 2];
        let cause = (0..2).find_map(writer).or_else(|| (0..2).find_map(faulty));
        if let Some((side, subject)) = cause.or_else(|| (0..2).find_map(busy)) {
            subjects[side] = Some(subject);
            subjects[1 - side] = self.counterpart(runs, side, subject);
        }
        subjects
    }

    /// The same subject in the other run.
    pub fn counterpart(&self, runs: Runs<'_>, side: usize, subject: Subject) -> Option<Subject> {
        let own = runs[side];
        let other = runs[1 - side];
        let across = |step: Step| {
            let position = self.positions.partition_point(|at| at[side] < step);
            self.positions.get(position).map(|at| at[1 - side])
        };
        match subject {
            Subject::Item(hold) => {
                let there = across(own.holds()[hold].step)?;
                other.about(there).hold.map(Subject::Item).or_else(|| Subject::near(other, there))
            }
            Subject::Value(value) => Subject::near(other, across(own.values()[value].mentions[0])?),
            Subject::Event(step) => across(step).map(Subject::Event),
        }
    }

    async fn add_stretch(&mut self, runs: Runs<'_>, both: [Range<Step>; 2], meter: &Meter) {
        let known = self.positions.len();
        pair_up(runs, both.clone(), &mut self.positions, meter).await;
        for position in known.max(1)..self.positions.len() {
            let [before, steps] = [position - 1, position].map(|position| self.positions[position]);
            if (0..2)
                .any(|side| steps[side] != before[side] && runs[side].switch_reads().contains(steps[side]))
            {
                self.switch_positions.push(position as u32);
            }
        }
        if self.first_state.is_some() {
            return;
        }
        let ends = [0, 1].map(|side| both[side].end.saturating_sub(1));
        let mut checked = BTreeSet::new();
        for (side, steps) in both.into_iter().enumerate() {
            for step in steps {
                let mut fresh =
                    self.touched(runs[side], side, step).filter(|cell| checked.insert(cell.clone()));
                if fresh.any(|cell| !self.differences_in(runs, &cell, ends).is_empty()) {
                    self.first_state = Some(ends);
                    return;
                }
                meter.item().await;
            }
        }
    }

    fn touched(&self, run: &Recording, side: usize, step: Step) -> impl Iterator<Item = Cell> + use<> {
        let about = run.about(step);
        let container = about
            .hold
            .map(|hold| Cell::Container(run.containers()[run.holds()[hold].container].name.clone()));
        let other = match run.event(step) {
            Event::State(state) if state.write => Some(Cell::State(state.path.to_owned())),
            Event::Release(release) => release.container.map(|name| Cell::Container(name.to_owned())),
            _ => None,
        };
        [about.life.map(|life| Cell::Life(self.rows[side][life.index()])), container, other]
            .into_iter()
            .flatten()
    }

    fn differences_in(&self, runs: Runs<'_>, cell: &Cell, cursors: [Step; 2]) -> Vec<Difference> {
        let shared = |what, value: &dyn Fn(usize) -> Option<String>| Difference {
            what,
            values: [0, 1].map(value),
            lives: [None; 2],
            field: None,
        };
        let mut cells = match cell {
            Cell::Life(row) => life_cells(runs, self.lives[*row], cursors),
            Cell::Container(name) => {
                let count = |side: usize| Some(runs[side].entry_count(name, cursors[side]).to_string());
                vec![shared(message!("cell-container", container = runs[0].quote(name).code()), &count)]
            }
            Cell::State(path) => {
                vec![shared(message!("cell-state", path = runs[0].quote(path).code()), &|side| {
                    runs[side].state(path, cursors[side]).map(str::to_owned)
                })]
            }
        };
        cells.retain(|cell| cell.values[0] != cell.values[1]);
        cells
    }
}

/// Where a life is, and its fields. If it is alive on one side only, that says it all.
fn life_cells(runs: Runs<'_>, lives: [Option<LifeId>; 2], cursors: [Step; 2]) -> Vec<Difference> {
    let begun =
        [0, 1].map(|side| lives[side].filter(|&life| runs[side].lives()[life].began <= cursors[side]));
    let Some((side, life)) = (0..2).find_map(|side| Some((side, begun[side]?))) else { return Vec::new() };
    let name = || runs[side].life_name(life);
    let places = [0, 1].map(|side| {
        let life = begun[side].filter(|&life| !runs[side].has_ended(life, cursors[side]))?;
        Some((runs[side].slot_label(runs[side].lives()[life].slot), runs[side].generation(life)))
    });
    let one_sided = places[0].is_some() != places[1].is_some();
    let mut cells = Vec::new();
    if places[0] != places[1] {
        let values = places.map(|place| {
            let (slot, generation) = place?;
            Some(generation.map(|generation| format!("{slot} · gen {generation}")).unwrap_or(slot))
        });
        cells.push(Difference { what: message!("cell-slot", life = name()), values, lives, field: None });
    }
    let [Some(left), Some(right)] = begun.map(|life| life.filter(|_| !one_sided)) else { return cells };
    let fields = |side: usize, life| {
        runs[side].field_names(runs[side].slots()[runs[side].lives()[life].slot].space, cursors[side])
    };
    let values = |field| [runs[0].field(left, field, cursors[0]), runs[1].field(right, field, cursors[1])];
    let only_right = fields(1, right).filter(|&field| fields(0, left).all(|other| other != field));
    let differing =
        fields(0, left).chain(only_right).filter(|field| matches!(values(field), [a, b] if a != b));
    for field in BTreeSet::from_iter(differing) {
        cells.push(Difference {
            what: message!("cell-field", life = name(), field = code(field)),
            values: values(field).map(|value| value.map(str::to_owned)),
            lives,
            field: Some(field.to_owned()),
        });
    }
    cells
}

/// Two lives are the same when the same command spawned them in the same space under the same label.
async fn match_lives(runs: Runs<'_>, meter: &Meter) -> (Vec<[Option<LifeId>; 2]>, [Vec<usize>; 2]) {
    let mut lives = Vec::new();
    let mut rows = [Vec::new(), Vec::new()];
    // For each key: the rows that the left run gave it, and how many the right run has claimed.
    let mut known: FxHashMap<_, (Vec<usize>, usize)> = FxHashMap::default();
    for (side, run) in runs.into_iter().enumerate() {
        for life in run.lives().ids() {
            let entry = &run.lives()[life];
            let space = run.spaces()[run.slots()[entry.slot].space].name.as_str();
            let (left_rows, claimed) = known
                .entry((up_to(&run.script().starts, entry.began).len(), space, run.label(life)))
                .or_default();
            let row = left_rows.get(*claimed).copied().filter(|_| side == 1).unwrap_or(lives.len());
            if side == 0 {
                left_rows.push(row)
            } else {
                *claimed += 1
            }
            lives.resize(lives.len().max(row + 1), [None; 2]);
            lives[row][side] = Some(life);
            rows[side].push(row);
            meter.item().await;
        }
    }
    (lives, rows)
}

/// The first pair of events that come from different code, or take different arms of one test.
async fn first_path(runs: Runs<'_>, meter: &Meter) -> Option<[Step; 2]> {
    let code_steps = |side: usize| {
        (0..runs[side].len() as Step)
            .filter(move |&step| !matches!(runs[side].event(step), Event::Header(_) | Event::Declare(_)))
            .filter(move |&step| !runs[side].switch_reads().contains(step))
    };
    let same = |&(left, right): &(Step, Step)| {
        let same_event = match (runs[0].event(left), runs[1].event(right)) {
            (Event::Branch(left), Event::Branch(right)) => left.taken == right.taken,
            (left, right) => discriminant(&left) == discriminant(&right),
        };
        same_event && runs[0].at(left) == runs[1].at(right)
    };
    for pair in code_steps(0).zip(code_steps(1)) {
        if !same(&pair) {
            return Some(pair.into());
        }
        meter.item().await;
    }
    None
}
