//! Things with a start and an end, indexed to answer "which were open then?" without a replay.

use crate::table::{NEVER, Step, up_to};

const BLOCK: usize = 128;

/// Spans in order of their start. Each block of them knows its latest end, so a query skips whole blocks.
#[derive(Clone)]
pub struct Spans<T> {
    spans: Vec<Span<T>>,
    blocks: Vec<Block>,
    /// Every end so far. Counting is a binary search, and so needs them to have come in rising order.
    ends: Vec<Step>,
}

#[derive(Clone)]
struct Span<T> {
    start: Step,
    end: Step,
    item: T,
}

#[derive(Clone, Default)]
struct Block {
    open: u32,
    latest_end: Step,
}

impl<T> Default for Spans<T> {
    fn default() -> Self {
        Self { spans: Vec::new(), blocks: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Copy> Spans<T> {
    /// Starts a span and gives the ticket that ends it.
    pub(crate) fn open(&mut self, start: Step, item: T) -> u32 {
        let index = self.spans.len();
        if index.is_multiple_of(BLOCK) {
            self.blocks.push(Block::default());
        }
        self.blocks[index / BLOCK].open += 1;
        self.spans.push(Span { start, end: NEVER, item });
        index as u32
    }

    pub(crate) fn close(&mut self, ticket: u32, end: Step) {
        let block = &mut self.blocks[ticket as usize / BLOCK];
        block.open -= 1;
        block.latest_end = block.latest_end.max(end);
        self.spans[ticket as usize].end = end;
        self.ends.push(end);
    }

    pub fn started_by(&self, cursor: Step) -> usize {
        self.spans.partition_point(|span| span.start <= cursor)
    }

    pub fn count_at(&self, cursor: Step) -> usize {
        self.started_by(cursor) - up_to(&self.ends, cursor).len()
    }

    /// What is open once `cursor` has happened, oldest first.
    pub fn at(&self, cursor: Step) -> impl DoubleEndedIterator<Item = T> {
        self.between(cursor.saturating_add(1), cursor)
    }

    /// What starts at or before `to` and ends at or after `from`, oldest first.
    pub fn between(&self, from: Step, to: Step) -> impl DoubleEndedIterator<Item = T> {
        self.spans[..self.started_by(to)]
            .chunks(BLOCK)
            .zip(&self.blocks)
            .filter(move |(_, block)| block.open > 0 || block.latest_end >= from)
            .flat_map(move |(spans, _)| spans.iter().filter(move |span| span.end >= from))
            .map(|span| span.item)
    }
}
