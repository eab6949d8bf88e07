//! The lines and calls of a line trace, and which line each change is put down to.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tickscope_format::event::Field;
use tickscope_format::step::{CodeStep, NewObject, Shape, StepKind, Write};

use super::memory::Memory;
use crate::table::{ActivationId, NEVER, ObjectId, RowId, Step, Symbol, Table, WriteId};

/// The id of the one frame of a trace that has `line` events and no calls.
const ONLY_FRAME: u64 = u64::MAX;

#[derive(Clone, Default)]
pub struct Execution {
    pub(crate) memory: Memory,
    pub(crate) moments: Vec<Moment>,
    pub(crate) lines: Vec<LineRun>,
    pub(crate) activations: Table<ActivationId, Activation>,
    /// The steps that stepping stops at: lines, exceptions and the end.
    stops: Vec<Step>,
    pub(crate) outputs: Vec<Step>,
    /// By place, the indexes of the lines that ran there.
    pub(crate) runs: FxHashMap<Symbol, Vec<usize>>,
    /// Each with the index of the line that it is on.
    stack: Vec<(ActivationId, Option<usize>)>,
    has_steps: bool,
}

/// One `step` event.
#[derive(Clone)]
pub(crate) struct Moment {
    pub step: Step,
    pub kind: StepKind,
    /// The innermost call. One that ends here is still in view.
    pub activation: Option<ActivationId>,
    /// The index of the line that made its changes.
    pub cause: Option<usize>,
    pub writes: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct LineRun {
    pub step: Step,
    pub activation: ActivationId,
    /// The indexes of the moments that have its changes.
    pub effects: SmallVec<[usize; 2]>,
}

/// A frame's time on the stack. A generator has many.
#[derive(Clone)]
pub(crate) struct Activation {
    pub frame: ObjectId,
    pub caller: Option<ActivationId>,
    /// The step of the line that made the call.
    pub called_at: Option<Step>,
    pub began: Step,
    pub ended: Step,
}

impl Execution {
    pub fn is_empty(&self) -> bool {
        self.moments.is_empty()
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Whether every line that ran is there, and not only those that a game chose to tell of.
    pub fn has_every_line(&self) -> bool {
        self.has_steps
    }

    pub fn stops(&self) -> &[Step] {
        &self.stops
    }

    pub fn line_steps(&self) -> impl ExactSizeIterator<Item = Step> {
        self.lines.iter().map(|line| line.step)
    }

    /// How many lines have been reached by `cursor`.
    pub fn lines_by(&self, cursor: Step) -> usize {
        self.lines.partition_point(|line| line.step <= cursor)
    }

    pub(crate) fn moments_by(&self, cursor: Step) -> &[Moment] {
        &self.moments[..self.moments.partition_point(|moment| moment.step <= cursor)]
    }

    /// Those since the stop before `cursor`, which are what has just happened.
    pub(crate) fn latest_moments(&self, cursor: Step) -> &[Moment] {
        let all = self.moments_by(cursor);
        let since = self.stop_before(cursor);
        &all[all.partition_point(|moment| Some(moment.step) <= since)..]
    }

    pub(crate) fn stop_before(&self, cursor: Step) -> Option<Step> {
        self.stops[..self.stops.partition_point(|&stop| stop < cursor)].last().copied()
    }

    /// The calls under way, the innermost first.
    pub(crate) fn stack(&self, cursor: Step) -> impl Iterator<Item = &Activation> {
        let innermost = self.moments_by(cursor).last().and_then(|moment| moment.activation);
        std::iter::successors(innermost, |&id| self.activations[id].caller).map(|id| &self.activations[id])
    }

    pub(crate) fn moment_of(&self, write: WriteId) -> &Moment {
        self.moments_by(self.memory.step_of(write)).last().expect("each write is in a moment")
    }

    /// The step of the line that a write is put down to. A generator was given its arguments where it was made.
    pub(crate) fn writer(&self, write: WriteId) -> Step {
        let owner = self.memory.owner(write);
        let is_argument = self.memory.objects[owner].step == self.memory.step_of(write);
        let generator = self.memory.generator_of(owner).filter(|_| is_argument);
        self.line_of(self.moment_of(generator.unwrap_or(write)))
    }

    /// The step of the line that made a moment's changes.
    pub(crate) fn line_of(&self, moment: &Moment) -> Step {
        moment.cause.map_or(moment.step, |line| self.lines[line].step)
    }

    pub(super) fn add(&mut self, event: &CodeStep<'_>, place: Option<Symbol>, step: Step) {
        self.has_steps = true;
        let cause = self.running_line();
        if let Some(id) = event.frame.filter(|_| event.kind == StepKind::Call) {
            self.enter(id, event.function.unwrap_or("?"), step);
        }
        if event.kind == StepKind::Line {
            self.reach(place, step);
        }
        event.new.iter().for_each(|new| _ = self.memory.declare(new, step));
        self.add_moment(event.kind, &event.writes, cause, step);
        self.outputs.extend(event.out.map(|_| step));
        if let Some((left, _)) = self.stack.pop_if(|_| event.kind.leaves()) {
            self.activations[left].ended = step;
        }
    }

    /// A `line` event has its own line's changes.
    pub(super) fn add_line(&mut self, set: &[Field<'_>], place: Option<Symbol>, step: Step) {
        if self.has_steps {
            return;
        }
        self.reach(place, step);
        let write = |&(name, text)| Write { owner: ONLY_FRAME, name, text: Some(text), ..Write::default() };
        self.add_moment(
            StepKind::Line,
            &set.iter().map(write).collect::<Vec<_>>(),
            self.running_line(),
            step,
        );
    }

    fn running_line(&self) -> Option<usize> {
        self.stack.last()?.1
    }

    fn enter(&mut self, id: u64, function: &str, step: Step) {
        let frame =
            self.memory.declare(&NewObject { id, kind: function, shape: Shape::Frame, entity: None }, step);
        let caller = self.stack.last().map(|own| own.0);
        let called_at = self.running_line().map(|line| self.lines[line].step);
        let activation =
            self.activations.push(Activation { frame, caller, called_at, began: step, ended: NEVER });
        self.stack.push((activation, None));
    }

    fn reach(&mut self, place: Option<Symbol>, step: Step) {
        if self.stack.is_empty() {
            self.enter(ONLY_FRAME, "…", step);
        }
        let (activation, line) = self.stack.last_mut().expect("a frame was just entered");
        *line = Some(self.lines.len());
        if let Some(place) = place {
            self.runs.entry(place).or_default().push(self.lines.len());
        }
        self.lines.push(LineRun { step, activation: *activation, effects: SmallVec::new() });
    }

    fn add_moment(&mut self, kind: StepKind, writes: &[Write<'_>], cause: Option<usize>, step: Step) {
        let first = self.memory.writes.len();
        writes.iter().for_each(|write| self.memory.write(write, step));
        if let Some(line) = cause {
            self.lines[line].effects.push(self.moments.len());
        }
        if matches!(kind, StepKind::Line | StepKind::Throw) || kind.is_last() {
            self.stops.push(step);
        }
        let activation = self.stack.last().map(|own| own.0);
        self.moments.push(Moment { step, kind, activation, cause, writes: first..self.memory.writes.len() });
    }
}

impl Moment {
    pub fn written(&self) -> impl Iterator<Item = WriteId> + use<> {
        self.writes.clone().map(WriteId::from_index)
    }
}
