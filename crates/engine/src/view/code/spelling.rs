//! Values and cells as text.

use tickscope_format::event::Event;
use tickscope_format::step::Shape;

use crate::recording::{Content, LifeId, Memory, ObjectId, Recording, Step, WriteId};

/// The cell that has a frame's result.
pub(super) const RESULT: &str = "return";
/// Of a value that stands in a sentence or beside a line.
pub(super) const BRIEF: usize = 36;
const WHOLE: usize = 20_000;
const DEEPEST: usize = 12;

/// The innermost frame's names and values. With no line trace, those are the arguments of the innermost call.
pub fn variables(recording: &Recording, cursor: Step) -> Vec<(&str, String)> {
    let execution = recording.execution();
    let memory = execution.memory();
    let Some(call) = execution.stack(cursor).next() else { return arguments(recording, cursor) };
    let writes =
        memory.contents(call.frame, cursor).into_iter().filter(|&write| memory.name(write) != RESULT);
    writes.map(|write| (memory.name(write), spelled(memory, write, cursor, WHOLE))).collect()
}

fn arguments(recording: &Recording, cursor: Step) -> Vec<(&str, String)> {
    let call = recording.stack(cursor).next().map(|frame| recording.event(recording.frames()[frame].call));
    let Some(Event::Call { args, .. }) = call else { return Vec::new() };
    args.iter().filter_map(|value| Some((value.name?, value.text.to_owned()))).collect()
}

/// A collection or a struct goes by what is in it, and any other object by its title.
pub(super) fn brief(recording: &Recording, write: WriteId, cursor: Step) -> String {
    let memory = recording.execution().memory();
    match memory
        .target(write)
        .filter(|&object| matches!(memory.objects[object].shape, Shape::Object | Shape::Frame))
    {
        Some(object) => short_title(recording, object, cursor),
        None => spelled(memory, write, cursor, BRIEF),
    }
}

/// By what is in it.
pub(super) fn brief_object(memory: &Memory, object: ObjectId, cursor: Step) -> String {
    let mut speller = Speller { memory, cursor, most: BRIEF, open: Vec::new(), text: String::new() };
    speller.object(object);
    clipped(&speller.text, BRIEF)
}

/// Without the arguments of a generic type.
pub(super) fn short_title(recording: &Recording, object: ObjectId, cursor: Step) -> String {
    let whole = title(recording, object, cursor);
    match (whole.find('<'), whole.rfind('>')) {
        (Some(start @ 1..), Some(end)) if start < end => format!("{}{}", &whole[..start], &whole[end + 1..]),
        _ => whole,
    }
}

/// What tells an object from others: `Goblin #2`.
pub(super) fn title(recording: &Recording, id: ObjectId, cursor: Step) -> String {
    let memory = recording.execution().memory();
    let object = &memory.objects[id];
    let kind = memory.text(object.kind);
    match (life(recording, id, cursor), object.shape) {
        (Some(life), _) => recording.label(life),
        (None, Shape::Struct | Shape::Statics) => kind.to_owned(),
        (None, _) if memory.is_only_one(id) => kind.to_owned(),
        (None, _) => format!("{kind} #{}", object.ordinal),
    }
}

/// The life that an object has, or had last.
pub(super) fn life(recording: &Recording, object: ObjectId, cursor: Step) -> Option<LifeId> {
    let memory = recording.execution().memory();
    let slot = recording.find_slot(recording.find_space("")?, memory.text(memory.objects[object].entity?))?;
    recording.lives_of(slot, cursor).last().copied()
}

/// The frame or the object that a cell is in, outside any structs.
pub(super) fn root(memory: &Memory, write: WriteId) -> ObjectId {
    memory.owner(outermost(memory, write))
}

/// The write of the whole struct that this one is a field of, or else itself.
pub(super) fn outermost(memory: &Memory, write: WriteId) -> WriteId {
    let outer = |&inner: &WriteId| {
        let owner = &memory.objects[memory.owner(inner)];
        owner.homes.first().copied().filter(|_| owner.shape == Shape::Struct)
    };
    std::iter::successors(Some(write), outer).take(DEEPEST).last().unwrap_or(write)
}

pub(super) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

fn spelled(memory: &Memory, write: WriteId, cursor: Step, most: usize) -> String {
    let mut speller = Speller { memory, cursor, most, open: Vec::new(), text: String::new() };
    speller.value(write);
    clipped(&speller.text, most)
}

struct Speller<'a> {
    memory: &'a Memory,
    cursor: Step,
    most: usize,
    /// The objects that it is inside.
    open: Vec<ObjectId>,
    text: String,
}

impl Speller<'_> {
    fn value(&mut self, write: WriteId) {
        match self.memory.writes[write].content {
            Content::Text(text) | Content::Definition(text) => self.text += self.memory.text(text),
            Content::Reference(object) if self.open.contains(&object) || self.open.len() == DEEPEST => {
                self.text += "…";
            }
            Content::Reference(object) => self.object(object),
            Content::Gone => {}
        }
    }

    fn object(&mut self, id: ObjectId) {
        let object = &self.memory.objects[id];
        let contents = self.memory.contents(id, self.cursor);
        let kind = self.memory.text(object.kind);
        let (name, start, end) = match object.shape {
            Shape::List => ("", "[", "]"),
            Shape::Tuple => ("", "(", if contents.len() == 1 { ",)" } else { ")" }),
            Shape::Set if contents.is_empty() => (kind, "(", ")"),
            Shape::Map | Shape::Set => ("", "{", "}"),
            _ => (kind, "(", ")"),
        };
        let inner_dimensions = contents.first().map_or(0, |&first| self.rows_begun(first));
        self.open.push(id);
        self.text.extend([name, start, &"[".repeat(inner_dimensions)]);
        for (index, write) in contents.into_iter().enumerate() {
            // A letter may take four bytes.
            if self.text.len() > 4 * self.most {
                break;
            }
            if index > 0 {
                let rows = self.rows_begun(write);
                self.text.extend([&"]".repeat(rows), ", ", &"[".repeat(rows)]);
            }
            self.cell(object.shape, write);
        }
        self.text.extend([&"]".repeat(inner_dimensions), end]);
        self.open.pop();
    }

    /// In a list of several dimensions, how many rows an element is the first of.
    fn rows_begun(&self, write: WriteId) -> usize {
        if self.memory.objects[self.memory.owner(write)].shape != Shape::List {
            return 0;
        }
        self.memory.indexes(write)[1..].iter().rev().take_while(|&&index| index == 0).count()
    }

    fn cell(&mut self, shape: Shape, write: WriteId) {
        match (shape, self.memory.name(write)) {
            (_, "…") => return self.text += "…",
            (Shape::List | Shape::Tuple | Shape::Set, _) => {}
            (Shape::Map, key) => self.text.extend([key, ": "]),
            (_, field) => self.text.extend([field, "="]),
        }
        self.value(write);
    }
}
