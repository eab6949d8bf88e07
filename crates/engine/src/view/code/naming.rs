//! Names a cell. An object may have many names, and the one that the line's own text uses comes first.

use std::cell::OnceCell;

use tickscope_format::step::Shape;

use super::mentions::{Mention, RECEIVERS, mentions};
use super::spelling::{BRIEF, RESULT, clipped};
use crate::recording::{Memory, ObjectId, Recording, Step, WriteId};

const MOST_PARTS: usize = 3;
/// How many of an object's latest or earliest homes are looked through for a name.
const HOMES: usize = 16;
const MOST_CALLERS: usize = 4;

/// The names that hold for the changes of one step.
pub(super) struct Naming<'a> {
    recording: &'a Recording,
    line: Step,
    step: Step,
    /// Whether a name must still mean something when the running call is over.
    is_lasting: bool,
    /// Most cells are variables, which need none.
    mentions: OnceCell<Vec<Mention>>,
}

impl<'a> Naming<'a> {
    /// As the running code would name a cell: `self.hp`.
    pub fn running(recording: &'a Recording, line: Step, step: Step) -> Self {
        Self { recording, line, step, is_lasting: false, mentions: OnceCell::new() }
    }

    /// For a whole flow: as the line that made `write` or its callers do, or else by where the object is kept.
    pub fn lasting(recording: &'a Recording, write: WriteId) -> Self {
        let execution = recording.execution();
        let running = Self::running(recording, execution.writer(write), execution.memory().step_of(write));
        Self { is_lasting: true, ..running }
    }

    /// The cell of a write that the line made.
    pub fn written(&self, write: WriteId) -> String {
        self.path(write, MOST_PARTS, &|object| self.home(object, write, true))
    }

    /// The cell of a write that the line read.
    pub fn read(&self, write: WriteId) -> String {
        self.path(write, MOST_PARTS, &|object| self.home(object, write, false))
    }

    /// The object that a write is in.
    pub fn owner(&self, write: WriteId) -> String {
        self.object(self.memory().owner(write), MOST_PARTS, &|object| self.home(object, write, true))
    }

    fn memory(&self) -> &'a Memory {
        self.recording.execution().memory()
    }

    /// It has `parts` at most, and starts with a name.
    fn path(&self, write: WriteId, parts: usize, home_of: &dyn Fn(ObjectId) -> Option<WriteId>) -> String {
        let name = self.memory().name(write);
        let owner = self.memory().owner(write);
        let outer = || self.object(owner, parts, home_of);
        match self.memory().objects[owner].shape {
            Shape::Frame if name == RESULT => format!("{}(…)", function_name(self.memory(), owner)),
            Shape::Frame | Shape::Statics => name.to_owned(),
            Shape::List | Shape::Tuple | Shape::Map => format!("{}[{}]", outer(), clipped(name, BRIEF)),
            Shape::Set => format!("{}{{…}}", outer()),
            Shape::Object | Shape::Struct if parts <= 1 => name.to_owned(),
            Shape::Object | Shape::Struct => match outer().as_str() {
                "this" => name.to_owned(),
                outer => format!("{outer}.{name}"),
            },
        }
    }

    fn object(
        &self,
        object: ObjectId,
        parts: usize,
        home_of: &dyn Fn(ObjectId) -> Option<WriteId>,
    ) -> String {
        match home_of(object).filter(|_| parts > 0) {
            Some(home) => self.path(home, parts - 1, home_of),
            None => self.memory().text(self.memory().objects[object].kind).to_owned(),
        }
    }

    /// The write that refers to `object`, on the way to the cell of `write`.
    fn home(&self, object: ObjectId, write: WriteId, is_stored_to: bool) -> Option<WriteId> {
        let memory = self.memory();
        let is_home = |&home: &WriteId| memory.target(home) == Some(object) && self.will_do(home);
        let ranked = |mention: &Mention| {
            let home = mention.writes.iter().copied().find(is_home)?;
            let has_cell =
                mention.writes.iter().any(|&own| memory.writes[own].cell == memory.writes[write].cell);
            let is_other_side = mention.is_stored_to != is_stored_to;
            Some((home, (is_other_side, !has_cell)))
        };
        let mentioned = self.mentions().iter().filter_map(ranked).min_by_key(|&(_, rank)| rank);
        let unmentioned = || if self.is_lasting { self.kept_home(object) } else { self.nearest_home(object) };
        mentioned.map(|(home, _)| home).or_else(unmentioned)
    }

    fn mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| {
            let callers = self.recording.execution().stack(self.line).map_while(|call| call.called_at);
            let callers = callers.take(if self.is_lasting { MOST_CALLERS } else { 0 });
            let lines = std::iter::once(self.line).chain(callers);
            lines.flat_map(|line| mentions(self.recording, line, self.step)).collect()
        })
    }

    /// A variable is no lasting name for an object that is met again after the variable's call has ended.
    fn will_do(&self, home: WriteId) -> bool {
        let execution = self.recording.execution();
        let memory = self.memory();
        if !self.is_lasting || memory.objects[memory.owner(home)].shape != Shape::Frame {
            return true;
        }
        let call = execution.stack(self.line).take(HOMES).find(|call| call.frame == memory.owner(home));
        let latest = memory.target(home).and_then(|object| memory.objects[object].homes.last());
        let is_outlived = call.zip(latest).is_some_and(|(call, &latest)| memory.step_of(latest) > call.ended);
        !is_outlived && !RECEIVERS.contains(&memory.name(home))
    }

    /// Of those that still refer to it, the one in the innermost frame.
    fn nearest_home(&self, object: ObjectId) -> Option<WriteId> {
        let memory = self.memory();
        let calls = self.recording.execution().stack(self.step).take(HOMES);
        let frames: Vec<_> = calls.map(|call| call.frame).collect();
        let homes = &memory.objects[object].homes;
        let made = homes[..homes.partition_point(|&home| memory.step_of(home) <= self.step)].iter().copied();
        let is_current = |&home: &WriteId| memory.latest(memory.writes[home].cell, self.step) == Some(home);
        let rank = |&home: &WriteId| match frames.iter().position(|&frame| frame == memory.owner(home)) {
            _ if memory.name(home) == RESULT => HOMES + 2,
            Some(depth) => depth,
            None => HOMES + usize::from(memory.objects[memory.owner(home)].shape == Shape::Frame),
        };
        made.clone().take(HOMES).chain(made.rev().take(HOMES)).filter(is_current).min_by_key(rank)
    }

    /// Where it comes to be kept, as in `pending[0]`.
    fn kept_home(&self, object: ObjectId) -> Option<WriteId> {
        let memory = self.memory();
        let rank = |&home: &WriteId| match memory.name(home) {
            name if name == RESULT || RECEIVERS.contains(&name) => 2,
            _ => u8::from(memory.objects[memory.owner(home)].shape == Shape::Frame),
        };
        memory.objects[object].homes.iter().copied().take(HOMES).min_by_key(rank)
    }
}

/// Without its class, unless it is a constructor, which says nothing without.
pub(super) fn function_name(memory: &Memory, frame: ObjectId) -> &str {
    let whole = memory.text(memory.objects[frame].kind);
    whole.rsplit_once('.').map(|(_, own)| own).filter(|own| !own.starts_with("__")).unwrap_or(whole)
}
