//! Values and cells as text.

use tickscope_format::event::Event;
use tickscope_format::step::Shape;

use crate::recording::{Content, LifeId, Memory, ObjectId, Recording, Step, WriteId};

/// The cell that has a frame's result.
pub(super) const RESULT: &str = "return";
/// Of a value that stands in a sentence or beside a line.
const BRIEF: usize = 36;
const WHOLE: usize = 20_000;
const DEEPEST: usize = 12;
/// How many of an object's latest or earliest homes are looked through for a name.
const HOMES: usize = 16;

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

/// A cell as the running code would name it: `victim.hp`.
pub(super) fn path_now(recording: &Recording, write: WriteId, cursor: Step) -> String {
    let execution = recording.execution();
    let memory = execution.memory();
    let frames: Vec<_> = execution.stack(cursor).take(HOMES).map(|call| call.frame).collect();
    let whole = path(memory, write, 3, &|object| {
        let homes = &memory.objects[object].homes;
        let made = homes[..homes.partition_point(|&home| memory.step_of(home) <= cursor)].iter().copied();
        let is_current = |&home: &WriteId| memory.latest(memory.writes[home].cell, cursor) == Some(home);
        let rank = |&home: &WriteId| match frames.iter().position(|&frame| frame == memory.owner(home)) {
            _ if memory.name(home) == RESULT => HOMES + 2,
            Some(depth) => depth,
            None => HOMES + usize::from(memory.objects[memory.owner(home)].shape == Shape::Frame),
        };
        made.clone().rev().take(HOMES).chain(made.take(HOMES)).filter(is_current).min_by_key(rank)
    });
    whole.strip_prefix("this.").map_or_else(|| whole.clone(), str::to_owned)
}

/// A cell by where its object comes to be kept: `pending[0].target`.
pub(super) fn path_kept(memory: &Memory, write: WriteId) -> String {
    path(memory, write, 3, &|object| {
        let rank = |&home: &WriteId| match memory.name(home) {
            RESULT | "self" | "this" => 2,
            _ => u8::from(memory.objects[memory.owner(home)].shape == Shape::Frame),
        };
        memory.objects[object].homes.iter().copied().take(HOMES).min_by_key(rank)
    })
}

/// The frame or the object that a cell is in, outside any structs.
pub(super) fn root(memory: &Memory, write: WriteId) -> ObjectId {
    let outer = |&object: &ObjectId| {
        let inner = Some(&memory.objects[object]).filter(|inner| inner.shape == Shape::Struct)?;
        inner.homes.first().map(|&home| memory.owner(home))
    };
    let owner = memory.owner(write);
    std::iter::successors(Some(owner), outer).take(DEEPEST).last().unwrap_or(owner)
}

pub(super) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// It has `parts` at most, and starts with a name.
fn path(
    memory: &Memory,
    write: WriteId,
    parts: usize,
    home_of: &dyn Fn(ObjectId) -> Option<WriteId>,
) -> String {
    let name = memory.name(write);
    let owner = &memory.objects[memory.owner(write)];
    let outer = || {
        let home = home_of(memory.owner(write)).filter(|_| parts > 0);
        home.map_or_else(|| memory.text(owner.kind).to_owned(), |home| path(memory, home, parts - 1, home_of))
    };
    match owner.shape {
        Shape::Frame | Shape::Statics => name.to_owned(),
        Shape::List | Shape::Tuple | Shape::Map => format!("{}[{}]", outer(), clipped(name, BRIEF)),
        Shape::Set => format!("{}{{…}}", outer()),
        Shape::Object | Shape::Struct if parts <= 1 => name.to_owned(),
        Shape::Object | Shape::Struct => format!("{}.{name}", outer()),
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
        self.open.push(id);
        self.text.extend([name, start]);
        for (index, write) in contents.into_iter().enumerate() {
            // A letter may take four bytes.
            if self.text.len() > 4 * self.most {
                break;
            }
            self.text += if index > 0 { ", " } else { "" };
            self.cell(object.shape, write);
        }
        self.text += end;
        self.open.pop();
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
