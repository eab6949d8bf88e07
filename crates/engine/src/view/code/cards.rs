//! What a diagram of frames and objects is made of.

use crate::recording::{LifeId, ObjectId, WriteId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    pub cards: Vec<Card>,
    pub arrows: Vec<Arrow>,
    pub width: f64,
    pub height: f64,
    /// Objects that a row refers to, and for which there was no room.
    pub undrawn: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub object: Option<ObjectId>,
    pub kind: CardKind,
    pub title: String,
    /// The line that a frame is on, or the type of an entity.
    pub detail: String,
    pub life: Option<LifeId>,
    pub has_ended: bool,
    pub rows: Vec<Row>,
    /// How many references lie between it and a frame.
    pub(super) depth: usize,
    pub x: f64,
    pub y: f64,
    pub width: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardKind {
    #[default]
    Object,
    Frame,
    InnermostFrame,
    Statics,
    /// It stands for so many frames.
    Skipped(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub kind: RowKind,
    pub write: Option<WriteId>,
    /// Of a row that stands for others, the object that has them.
    pub owner: Option<ObjectId>,
    pub name: String,
    pub text: String,
    /// The whole of the name and the text, if either is clipped.
    pub whole: Option<String>,
    pub before: Option<String>,
    pub is_changed: bool,
    /// How many structs it is inside.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowKind {
    #[default]
    Value,
    Reference(ObjectId),
    /// Its fields are the rows that follow.
    Struct,
    /// So many cells that can be shown.
    Folded(usize),
    /// So many functions, classes and modules.
    Definitions(usize),
    /// Its text is a number of elements that were not recorded.
    Unrecorded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub write: Option<WriteId>,
    pub target: ObjectId,
    /// Of a cubic curve.
    pub points: [(f64, f64); 4],
}

impl Card {
    /// Each with the index of its row.
    pub(super) fn targets(&self) -> impl Iterator<Item = (usize, ObjectId)> {
        self.rows.iter().enumerate().filter_map(|(index, row)| match row.kind {
            RowKind::Reference(object) => Some((index, object)),
            _ => None,
        })
    }
}
