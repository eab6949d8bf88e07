//! Append-only tables with typed row numbers.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

row_ids!(SpaceId, SlotId, LifeId, HoldId, ContainerId, LaneId, FrameId, ValueId, Symbol);

impl RowId for Step {
    fn from_index(index: usize) -> Self {
        index as Step
    }

    fn index(self) -> usize {
        self as usize
    }
}

const CHUNK: usize = 4096;

/// Grows by chunks. A `Vec` would copy itself on doubling, and wasm memory never shrinks afterwards.
pub struct Table<I, T> {
    chunks: Vec<Vec<T>>,
    len: usize,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0, id: PhantomData }
    }
}

impl<I: RowId, T> Table<I, T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn push(&mut self, row: T) -> I {
        if self.len.is_multiple_of(CHUNK) {
            // Most recordings are tiny, so the first chunk grows as needed.
            self.chunks.push(Vec::with_capacity(if self.len == 0 { 0 } else { CHUNK }));
        }
        self.chunks[self.len / CHUNK].push(row);
        self.len += 1;
        I::from_index(self.len - 1)
    }

    /// The id of row `index`, if there is such a row. For numbers that come from outside.
    pub fn id(&self, index: usize) -> Option<I> {
        (index < self.len).then(|| I::from_index(index))
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.len).map(I::from_index)
    }

    /// How many rows pass `test`, given that all those come first.
    pub fn partition_point(&self, test: impl Fn(&T) -> bool) -> usize {
        let whole = self.chunks.partition_point(|chunk| chunk.last().is_some_and(&test));
        self.chunks.get(whole).map_or(self.len, |chunk| whole * CHUNK + chunk.partition_point(test))
    }
}

impl<I: RowId, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        &self.chunks[id.index() / CHUNK][id.index() % CHUNK]
    }
}

impl<I: RowId, T> IndexMut<I> for Table<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.chunks[id.index() / CHUNK][id.index() % CHUNK]
    }
}

/// The part of a rising list of steps that has happened at `cursor`.
pub fn up_to(steps: &[Step], cursor: Step) -> &[Step] {
    &steps[..steps.partition_point(|&step| step <= cursor)]
}
