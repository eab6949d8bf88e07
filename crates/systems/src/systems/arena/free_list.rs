//! The slots that a spawn may take.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{EntityId, Reuse};

pub(super) struct FreeList {
    reuse: Reuse,
    /// Freed slots under `Lifo` and `Fifo`, oldest first.
    queue: VecDeque<EntityId>,
    /// Freed slots under `Lowest`.
    heap: BinaryHeap<Reverse<EntityId>>,
    /// Slots that have never been used.
    unused: std::ops::Range<u32>,
}

impl FreeList {
    pub fn new(reuse: Reuse, capacity: u32) -> Self {
        Self { reuse, queue: VecDeque::new(), heap: BinaryHeap::new(), unused: 0..capacity }
    }

    #[inline]
    pub fn take_freed(&mut self) -> Option<EntityId> {
        match self.reuse {
            Reuse::Lifo => self.queue.pop_back(),
            Reuse::Fifo => self.queue.pop_front(),
            Reuse::Lowest => self.heap.pop().map(|Reverse(id)| id),
            Reuse::Never => None,
        }
    }

    #[inline]
    pub fn take_unused(&mut self) -> Option<EntityId> {
        self.unused.next().map(EntityId)
    }

    #[inline]
    pub fn give_back(&mut self, id: EntityId) {
        match self.reuse {
            Reuse::Lifo | Reuse::Fifo => self.queue.push_back(id),
            Reuse::Lowest => self.heap.push(Reverse(id)),
            Reuse::Never => {}
        }
    }

    /// Where a slot just given back sorts in the recorded list, if it is listed at all.
    pub fn rank(&self, id: EntityId) -> Option<i64> {
        match self.reuse {
            Reuse::Lifo => Some(-(self.queue.len() as i64)),
            Reuse::Fifo => Some(0),
            Reuse::Lowest => Some(id.0.into()),
            Reuse::Never => None,
        }
    }
}
