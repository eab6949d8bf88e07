//! Tables with typed row numbers. A number is never given twice, even once its row has been dropped.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

/// The number of an event in its recording, from 0. A cursor is a step whose event has happened.
pub type Step = u32;

/// Later than every step: the end of something that has not ended.
pub const NEVER: Step = Step::MAX;

pub trait RowId: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Ids count from 1 inside, so that an `Option` of one costs no more room.
macro_rules! row_ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(NonZeroU32);

        impl RowId for $name {
            #[inline(always)]
            fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

row_ids!(SpaceId, SlotId, LifeId, HoldId, ContainerId, LaneId, FrameId, ValueId, FieldId, Symbol);
row_ids!(ActivationId, ObjectId, CellId, WriteId);

impl RowId for Step {
    fn from_index(index: usize) -> Self {
        index as Step
    }

    fn index(self) -> usize {
        self as usize
    }
}

pub(crate) const CHUNK: usize = 4096;

/// Grows by chunks. A `Vec` would copy itself on doubling, and wasm memory never shrinks afterwards.
#[derive(Clone)]
pub struct Table<I, T> {
    chunks: Vec<Chunk<T>>,
    len: usize,
    dropped: usize,
    id: PhantomData<I>,
}

#[derive(Clone)]
struct Chunk<T> {
    rows: Vec<T>,
    /// Once some rows have been dropped, where in the chunk each of the rest belongs.
    offsets: Option<Vec<u16>>,
}

impl<T> Chunk<T> {
    #[inline(always)]
    fn position(&self, index: usize) -> Option<usize> {
        let offset = index % CHUNK;
        self.offsets.as_ref().map_or(Some(offset), |offsets| offsets.binary_search(&(offset as u16)).ok())
    }

    fn offset(&self, position: usize) -> usize {
        self.offsets.as_ref().map_or(position, |offsets| offsets[position].into())
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0, dropped: 0, id: PhantomData }
    }
}

impl<I: RowId, T> Table<I, T> {
    /// How many rows were ever added.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The id of row `index`, if there is such a row. For numbers that come from outside.
    pub fn id(&self, index: usize) -> Option<I> {
        (index < self.len).then(|| I::from_index(index))
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.len).map(I::from_index)
    }

    /// How many rows pass `test`, given that all those come first and none was dropped.
    pub fn partition_point(&self, test: impl Fn(&T) -> bool) -> usize {
        let whole = self.chunks.partition_point(|chunk| chunk.rows.last().is_some_and(&test));
        self.chunks.get(whole).map_or(self.len, |chunk| whole * CHUNK + chunk.rows.partition_point(test))
    }

    #[inline]
    pub(crate) fn push(&mut self, row: T) -> I {
        if self.len.is_multiple_of(CHUNK) {
            // Most recordings are tiny, so the first chunk grows as needed.
            let rows = Vec::with_capacity(if self.len == 0 { 0 } else { CHUNK });
            self.chunks.push(Chunk { rows, offsets: None });
        }
        let chunk = &mut self.chunks[self.len / CHUNK];
        chunk.rows.push(row);
        if let Some(offsets) = &mut chunk.offsets {
            offsets.push((self.len % CHUNK) as u16);
        }
        self.len += 1;
        I::from_index(self.len - 1)
    }

    /// The row, unless it was dropped.
    #[inline(always)]
    pub(crate) fn get(&self, id: I) -> Option<&T> {
        self.chunk_up_to(id)?.last()
    }

    /// The rows of `id`'s chunk, up to and including its own.
    #[inline(always)]
    pub(crate) fn chunk_up_to(&self, id: I) -> Option<&[T]> {
        let chunk = &self.chunks[id.index() / CHUNK];
        Some(&chunk.rows[..=chunk.position(id.index())?])
    }

    /// The rows that have not been dropped.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.chunks.iter().enumerate().flat_map(|(number, chunk)| {
            let id = move |position| I::from_index(number * CHUNK + chunk.offset(position));
            chunk.rows.iter().enumerate().map(move |(position, row)| (id(position), row))
        })
    }

    /// How many rows have not been dropped.
    pub(crate) fn kept(&self) -> usize {
        self.len - self.dropped
    }

    pub(crate) fn bytes(&self) -> usize {
        self.kept() * size_of::<T>()
    }

    /// Drops the rows that fail `keep`, which sees them in order. The others keep their ids.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(I, &mut T) -> bool) {
        for (number, chunk) in self.chunks.iter_mut().enumerate() {
            let mut rows = std::mem::take(&mut chunk.rows);
            let mut offsets = Vec::new();
            let mut seen = 0;
            rows.retain_mut(|row| {
                let offset = chunk.offset(seen);
                seen += 1;
                let is_kept = keep(I::from_index(number * CHUNK + offset), row);
                offsets.extend(is_kept.then_some(offset as u16));
                is_kept
            });
            if rows.len() < seen {
                self.dropped += seen - rows.len();
                // A new block, since shrinking in place would leave a hole too small for another chunk.
                let mut fewer = Vec::with_capacity(rows.len());
                fewer.append(&mut rows);
                rows = fewer;
                chunk.offsets = Some(offsets);
            }
            chunk.rows = rows;
        }
    }
}

const DROPPED: &str = "nothing refers to a row that was dropped";

impl<I: RowId, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        let chunk = &self.chunks[id.index() / CHUNK];
        &chunk.rows[chunk.position(id.index()).expect(DROPPED)]
    }
}

impl<I: RowId, T> IndexMut<I> for Table<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        let chunk = &mut self.chunks[id.index() / CHUNK];
        let position = chunk.position(id.index()).expect(DROPPED);
        &mut chunk.rows[position]
    }
}

/// A set of a table's ids, at one bit each.
#[derive(Clone)]
pub(crate) struct IdSet<I> {
    words: SmallVec<[u64; 2]>,
    id: PhantomData<I>,
}

impl<I> Default for IdSet<I> {
    fn default() -> Self {
        Self { words: SmallVec::new(), id: PhantomData }
    }
}

impl<I: RowId> IdSet<I> {
    /// Whether it is new.
    pub fn insert(&mut self, id: I) -> bool {
        let is_new = !self.contains(id);
        let word = id.index() / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (id.index() % 64);
        is_new
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn add_all(&mut self, other: &Self) {
        self.words.resize(self.words.len().max(other.words.len()), 0);
        self.words.iter_mut().zip(&other.words).for_each(|(word, more)| *word |= more);
    }

    pub fn contains(&self, id: I) -> bool {
        self.words.get(id.index() / 64).is_some_and(|word| word >> (id.index() % 64) & 1 == 1)
    }
}

impl<I: RowId> Extend<I> for IdSet<I> {
    fn extend<T: IntoIterator<Item = I>>(&mut self, ids: T) {
        for id in ids {
            self.insert(id);
        }
    }
}

/// Adds to a list whose items go out of date. It is cleared of those whenever it is full, so that its length
/// follows what is current.
pub(crate) fn push_current<T>(list: &mut Vec<T>, item: T, is_current: impl FnMut(&T) -> bool) {
    if list.len() == list.capacity() {
        list.retain(is_current);
        list.reserve(list.len());
    }
    list.push(item);
}

/// Makes room for one more item in any kind of list. Doubling would leave a third of all such memory unused.
macro_rules! reserve_sparingly {
    ($list:expr) => {
        if $list.len() == $list.capacity() {
            $list.reserve_exact($list.len() / 4 + 4);
        }
    };
}
pub(crate) use reserve_sparingly;

/// The part of a rising list of steps that has happened at `cursor`.
pub fn up_to(steps: &[Step], cursor: Step) -> &[Step] {
    &steps[..steps.partition_point(|&step| step <= cursor)]
}
