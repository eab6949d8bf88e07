//! Tells the writes of a step. Those that a collection takes together are one insertion, removal or reordering.

use std::collections::BTreeMap;

use tickscope_format::step::{Shape, StepKind};

use super::change::Change;
use super::naming::Naming;
use super::spelling::{RESULT, brief, brief_object};
use crate::recording::{Content, Memory, Moment, ObjectId, Origin, Recording, WriteId};

/// The cell that has the number of a collection's unrecorded elements.
const REST: &str = "…";

struct Edits<'a> {
    recording: &'a Recording,
    memory: &'a Memory,
    moment: &'a Moment,
    naming: Naming<'a>,
}

/// What one step did to a collection.
#[derive(Default)]
struct Edit {
    first: Option<WriteId>,
    added: usize,
    removed: usize,
    /// The values that were put in, and did not only shift.
    placed: usize,
    has_moves: bool,
}

pub(super) fn edits<'a>(recording: &'a Recording, moment: &'a Moment) -> impl Iterator<Item = Change> + 'a {
    let execution = recording.execution();
    let naming = Naming::running(recording, execution.line_of(moment), moment.step);
    let edits = Edits { recording, memory: execution.memory(), moment, naming };
    let collections = edits.collections();
    moment.written().flat_map(move |write| {
        let edit = collections.get(&edits.memory.owner(write));
        let whole = edit.filter(|edit| edit.first == Some(write)).and_then(|edit| edits.whole(edit, write));
        whole.into_iter().chain(edits.single(write, edit))
    })
}

impl Edits<'_> {
    /// False for what is told as a part of something else: an argument, a result, or a cell of a new object.
    fn is_own_change(&self, write: WriteId) -> bool {
        let owner = &self.memory.objects[self.memory.owner(write)];
        let is_part = owner.step == self.moment.step && !matches!(owner.shape, Shape::Frame | Shape::Statics);
        let is_argument = owner.shape == Shape::Frame && self.moment.kind == StepKind::Call;
        !is_part && !is_argument && self.memory.name(write) != RESULT && !self.memory.is_restated(write)
    }

    fn shape(&self, write: WriteId) -> Shape {
        self.memory.objects[self.memory.owner(write)].shape
    }

    fn earlier(&self, write: WriteId) -> Option<WriteId> {
        self.memory.latest(self.memory.writes[write].cell, self.moment.step.checked_sub(1)?)
    }

    fn collections(&self) -> BTreeMap<ObjectId, Edit> {
        let is_element =
            |&write: &WriteId| matches!(self.shape(write), Shape::List | Shape::Map | Shape::Set);
        let mut collections = BTreeMap::<_, Edit>::new();
        for write in self.moment.written().filter(is_element).filter(|&write| self.is_own_change(write)) {
            let edit = collections.entry(self.memory.owner(write)).or_default();
            edit.first.get_or_insert(write);
            self.count(write, edit);
        }
        collections
    }

    fn count(&self, write: WriteId, edit: &mut Edit) {
        let now = self.elements_in(write);
        let before = self.earlier(write).map_or(0, |old| self.elements_in(old));
        edit.added = edit.added.saturating_add(now.saturating_sub(before));
        edit.removed = edit.removed.saturating_add(before.saturating_sub(now));
        let has_moved = matches!(self.memory.writes[write].origin, Origin::Moved(_));
        edit.has_moves |= has_moved;
        edit.placed += usize::from(now > 0 && !has_moved && self.memory.name(write) != REST);
    }

    /// How many elements a cell stands for.
    fn elements_in(&self, write: WriteId) -> usize {
        match self.memory.writes[write].content {
            Content::Gone => 0,
            Content::Text(count) if self.memory.name(write) == REST => {
                self.memory.text(count).parse().unwrap_or(0)
            }
            _ => 1,
        }
    }

    /// A list loses its last cell whichever element is taken, so only the list is named.
    fn whole(&self, edit: &Edit, write: WriteId) -> Option<Change> {
        let path = || self.naming.owner(write);
        if edit.removed > usize::from(self.shape(write) == Shape::Map) {
            return Some(Change::Shortened { path: path(), count: edit.removed });
        }
        let value = || brief_object(self.memory, self.memory.owner(write), self.moment.step);
        (edit.has_moves && edit.added == 0).then(|| Change::Reordered { path: path(), value: value() })
    }

    fn single(&self, write: WriteId, edit: Option<&Edit>) -> Option<Change> {
        if !self.is_own_change(write) || self.memory.name(write) == REST {
            return None;
        }
        let own = &self.memory.writes[write];
        let path = || self.naming.written(write);
        let value = || brief(self.recording, write, self.moment.step);
        let shifting = edit.filter(|edit| edit.has_moves);
        match (own.content, self.shape(write), &own.origin) {
            (Content::Gone, Shape::Frame | Shape::List | Shape::Set, _) | (.., Origin::Moved(_)) => None,
            (Content::Gone, ..) => edit.is_none_or(|edit| edit.removed == 1).then(|| Change::Removed(path())),
            (Content::Definition(_), ..) => Some(Change::Defined(path())),
            (_, Shape::Set, _) => Some(Change::Added { path: self.naming.owner(write), value: value() }),
            _ if shifting.is_some_and(|edit| edit.placed <= edit.added) => {
                Some(Change::Inserted { path: path(), value: value() })
            }
            // One of several equal elements, which the recorder could not follow through the shift.
            (.., Origin::Unknown) if shifting.is_some() => None,
            _ => Some(self.assignment(write, path(), value())),
        }
    }

    fn assignment(&self, write: WriteId, path: String, value: String) -> Change {
        let object = self.memory.target(write).map(|object| &self.memory.objects[object]);
        if object.is_some_and(|own| own.shape == Shape::Object && self.memory.text(own.kind) == value) {
            return Change::Referred { path, kind: value };
        }
        let earlier = self.earlier(write).filter(|&old| self.memory.target(old).is_none());
        let before = earlier.map(|old| brief(self.recording, old, self.moment.step));
        Change::Set { path, before: before.filter(|old| *old != value), value }
    }
}
