//! The frames and objects of a line trace: each cell's writes, and which write each was copied or made from.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tickscope_format::step::{NewObject, Shape, Write};

use crate::names::Names;
use crate::table::{CellId, ObjectId, RowId, Step, Symbol, Table, WriteId};

#[derive(Clone, Default)]
pub struct Memory {
    pub(crate) objects: Table<ObjectId, Object>,
    pub(crate) cells: Table<CellId, Cell>,
    pub(crate) writes: Table<WriteId, Written>,
    pub(crate) statics: Vec<ObjectId>,
    cell_names: Names<CellId, ObjectId>,
    texts: Names<Symbol>,
    object_ids: FxHashMap<u64, ObjectId>,
    write_ids: FxHashMap<u64, WriteId>,
    counts: FxHashMap<Symbol, u32>,
}

#[derive(Clone)]
pub(crate) struct Object {
    /// Its type, or a frame's function.
    pub kind: Symbol,
    /// The same without the arguments of a generic type.
    family: Symbol,
    pub shape: Shape,
    /// Among those of its family, from 1.
    pub ordinal: u32,
    pub entity: Option<Symbol>,
    pub step: Step,
    pub cells: Vec<CellId>,
    /// The writes that refer to it.
    pub homes: SmallVec<[WriteId; 2]>,
}

#[derive(Clone)]
pub(crate) struct Cell {
    pub owner: ObjectId,
    pub writes: SmallVec<[WriteId; 2]>,
}

#[derive(Clone)]
pub(crate) struct Written {
    pub step: Step,
    pub cell: CellId,
    pub content: Content,
    pub origin: Origin,
    /// With its moves.
    pub copies: SmallVec<[WriteId; 2]>,
    /// How many writes lead up to it, by the longest way. Moves are not counted.
    pub depth: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Text(Symbol),
    Definition(Symbol),
    Reference(ObjectId),
    Gone,
}

#[derive(Clone)]
pub(crate) enum Origin {
    Unknown,
    Copy(WriteId),
    /// It has only shifted within its collection. This is its write in the cell that it has left.
    Moved(WriteId),
    Made(Symbol, Box<[WriteId]>),
}

impl Memory {
    /// For a number that comes from outside.
    pub fn write_id(&self, index: usize) -> Option<WriteId> {
        self.writes.id(index)
    }

    pub fn step_of(&self, write: WriteId) -> Step {
        self.writes[write].step
    }

    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        self.texts.text(symbol)
    }

    pub(crate) fn is_only_one(&self, object: ObjectId) -> bool {
        self.counts[&self.objects[object].family] == 1
    }

    pub(crate) fn name(&self, write: WriteId) -> &str {
        self.cell_names.text(self.writes[write].cell)
    }

    pub(crate) fn owner(&self, write: WriteId) -> ObjectId {
        self.cells[self.writes[write].cell].owner
    }

    pub(crate) fn target(&self, write: WriteId) -> Option<ObjectId> {
        match self.writes[write].content {
            Content::Reference(object) => Some(object),
            _ => None,
        }
    }

    /// What the cell of that name has at `cursor`.
    pub(crate) fn find(&self, owner: ObjectId, name: &str, cursor: Step) -> Option<WriteId> {
        self.latest(self.cell_names.find_in(owner, name)?, cursor)
    }

    /// What a cell has at `cursor`.
    pub(crate) fn latest(&self, cell: CellId, cursor: Step) -> Option<WriteId> {
        let writes = &self.cells[cell].writes;
        let done = &writes[..writes.partition_point(|&write| self.writes[write].step <= cursor)];
        done.last().copied().filter(|&write| self.writes[write].content != Content::Gone)
    }

    /// The cells that an object has at `cursor`: a list's by index, and others as they were first written.
    pub(crate) fn contents(&self, object: ObjectId, cursor: Step) -> Vec<WriteId> {
        let Object { cells, shape, .. } = &self.objects[object];
        let mut writes: Vec<_> = cells.iter().filter_map(|&cell| self.latest(cell, cursor)).collect();
        match shape {
            Shape::List | Shape::Tuple => writes.sort_by_cached_key(|&write| self.indexes(write)),
            Shape::Map | Shape::Set => {
                writes.sort_by_key(|&write| (self.name(write) == "…", self.insertion(write)))
            }
            _ => {}
        }
        writes
    }

    /// Of an element: one for each dimension of its list.
    pub(crate) fn indexes(&self, write: WriteId) -> SmallVec<[u64; 2]> {
        self.name(write).split(',').map(|index| index.trim().parse().unwrap_or(u64::MAX)).collect()
    }

    /// A key that was removed and added again goes last.
    fn insertion(&self, write: WriteId) -> WriteId {
        const LOOKS: usize = 64;
        let all = &self.cells[self.writes[write].cell].writes;
        let earlier = &all[..all.partition_point(|&other| other <= write)];
        let is_gone = |pair: &&[WriteId]| self.writes[pair[0]].content == Content::Gone;
        earlier.windows(2).rev().take(LOOKS).find(is_gone).map_or(all[0], |pair| pair[1])
    }

    /// The write that gave a cell its value. That is an earlier one if this only says the same again: when a sort
    /// leaves an element in its place, or a generator starts and is from then on known as its frame.
    pub(crate) fn assigned(&self, write: WriteId) -> WriteId {
        let is_here = |original: WriteId| self.writes[original].cell == self.writes[write].cell;
        let is_frame =
            |own: WriteId| self.target(own).map(|object| self.objects[object].shape == Shape::Frame);
        let has_started = |original| is_frame(original) == Some(false) && is_frame(write) == Some(true);
        match self.writes[write].origin {
            Origin::Moved(original) if is_here(original) => original,
            Origin::Copy(original) if is_here(original) && has_started(original) => original,
            _ => write,
        }
    }

    pub(crate) fn is_restated(&self, write: WriteId) -> bool {
        self.assigned(write) != write
    }

    /// The first write of the generator that a frame belongs to.
    pub(crate) fn generator_of(&self, frame: ObjectId) -> Option<WriteId> {
        let home = *self.objects[frame].homes.first().filter(|&&home| self.is_restated(home))?;
        self.objects[self.target(self.assigned(home))?].homes.first().copied()
    }

    /// The first to give an id says what it is.
    pub(super) fn declare(&mut self, new: &NewObject<'_>, step: Step) -> ObjectId {
        if let Some(&known) = self.object_ids.get(&new.id) {
            return known;
        }
        let kind = self.texts.add(new.kind);
        let family = self.texts.add(new.kind.split('<').next().unwrap_or_default());
        let count = self.counts.entry(family).or_default();
        *count += u32::from(!matches!(new.shape, Shape::Frame | Shape::Statics));
        let object = self.objects.push(Object {
            kind,
            family,
            shape: new.shape,
            ordinal: *count,
            entity: new.entity.map(|id| self.texts.add(id)),
            step,
            cells: Vec::new(),
            homes: SmallVec::new(),
        });
        self.object_ids.insert(new.id, object);
        self.statics.extend((new.shape == Shape::Statics).then_some(object));
        object
    }

    pub(super) fn write(&mut self, write: &Write<'_>, step: Step) {
        let owner = self.mention(write.owner, step);
        let cell = self.cell_names.add_in(owner, write.name);
        if self.cells.id(cell.index()).is_none() {
            self.cells.push(Cell { owner, writes: SmallVec::new() });
            self.objects[owner].cells.push(cell);
        }
        let content = self.content(write, step);
        let origin = self.origin(write);
        let distance = u32::from(!matches!(origin, Origin::Moved(_)));
        let depths = origin.parents().iter().map(|&parent| self.writes[parent].depth + distance);
        let depth = depths.max().unwrap_or(0);
        let original = origin.original();
        let id = self.writes.push(Written { step, cell, content, origin, copies: SmallVec::new(), depth });
        self.cells[cell].writes.push(id);
        if let Some(original) = original.filter(|_| !self.is_restated(id)) {
            self.writes[original].copies.push(id);
        }
        if let Content::Reference(object) = content {
            self.objects[object].homes.push(id);
        }
        self.write_ids.extend(write.id.map(|own| (own, id)));
    }

    /// One that was never declared, as in a trace that has lost a line, is of no known type.
    fn mention(&mut self, id: u64, step: Step) -> ObjectId {
        self.declare(&NewObject { id, kind: "?", shape: Shape::Object, entity: None }, step)
    }

    fn content(&mut self, write: &Write<'_>, step: Step) -> Content {
        match (write.to, write.text.unwrap_or("?")) {
            _ if write.is_gone => Content::Gone,
            (Some(object), _) => Content::Reference(self.mention(object, step)),
            (None, text) if write.is_definition => Content::Definition(self.texts.add(text)),
            (None, text) => Content::Text(self.texts.add(text)),
        }
    }

    /// Only earlier writes can be cited, so the graph has no cycle.
    fn origin(&mut self, write: &Write<'_>) -> Origin {
        let find = |id: &u64| self.write_ids.get(id).map(|&known| self.assigned(known));
        let parts = write.from.iter().filter_map(find).collect();
        match (write.copy.as_ref().and_then(find), write.by) {
            (Some(original), _) if write.has_moved => Origin::Moved(original),
            (Some(original), _) => Origin::Copy(original),
            (None, Some(by)) => Origin::Made(self.texts.add(by), parts),
            (None, None) => Origin::Unknown,
        }
    }
}

impl Origin {
    /// The write whose very value this is.
    pub fn original(&self) -> Option<WriteId> {
        match *self {
            Self::Copy(original) | Self::Moved(original) => Some(original),
            _ => None,
        }
    }

    pub fn parents(&self) -> &[WriteId] {
        match self {
            Self::Unknown => &[],
            Self::Copy(original) | Self::Moved(original) => std::slice::from_ref(original),
            Self::Made(_, parts) => parts,
        }
    }
}
