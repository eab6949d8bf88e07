//! Things with a start and an end, indexed to answer "which were open then?" without a replay.

use std::collections::BinaryHeap;

use crate::table::{NEVER, Step, reserve_sparingly, up_to};

const BLOCK: usize = 128;

/// Spans in order of their start. Each block of them knows its latest end, so a query skips whole blocks.
#[derive(Clone)]
pub struct Spans<T> {
    spans: Vec<Span<T>>,
    blocks: Vec<Block<T>>,
    /// Every end so far. Counting is a binary search, and so needs them to have come in rising order.
    ends: Vec<Step>,
}

#[derive(Clone)]
struct Span<T> {
    start: Step,
    end: Step,
    item: T,
}

#[derive(Clone)]
struct Block<T> {
    open: u32,
    latest_end: Step,
    least: T,
}

impl<T> Default for Spans<T> {
    fn default() -> Self {
        Self { spans: Vec::new(), blocks: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Copy + Ord> Spans<T> {
    /// Starts a span and gives the ticket that ends it.
    pub(crate) fn open(&mut self, start: Step, item: T) -> u32 {
        let index = self.spans.len();
        if index.is_multiple_of(BLOCK) {
            self.blocks.push(Block { open: 0, latest_end: 0, least: item });
        }
        let block = &mut self.blocks[index / BLOCK];
        block.open += 1;
        block.least = block.least.min(item);
        reserve_sparingly!(self.spans);
        self.spans.push(Span { start, end: NEVER, item });
        index as u32
    }

    pub(crate) fn close(&mut self, ticket: u32, end: Step) {
        let block = &mut self.blocks[ticket as usize / BLOCK];
        block.open -= 1;
        block.latest_end = block.latest_end.max(end);
        self.spans[ticket as usize].end = end;
        reserve_sparingly!(self.ends);
        self.ends.push(end);
    }

    /// How many have not ended.
    pub(crate) fn open_count(&self) -> usize {
        self.spans.len() - self.ends.len()
    }

    /// Each item with its start and its end.
    pub(crate) fn all(&self) -> impl Iterator<Item = (T, Step, Step)> {
        self.spans.iter().map(|span| (span.item, span.start, span.end))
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
        self.blocks_between(from, to).flat_map(move |(spans, _)| lasting_to(spans, from))
    }

    /// The `most` least of what is open at `cursor`, rising. Only blocks that may have one of them are opened.
    pub(crate) fn least_at(&self, cursor: Step, most: usize) -> Vec<T> {
        let from = cursor.saturating_add(1);
        let mut blocks: Vec<_> = self.blocks_between(from, cursor).collect();
        blocks.sort_unstable_by_key(|(_, block)| block.least);
        let mut least = BinaryHeap::new();
        for (spans, block) in blocks {
            if least.len() == most && least.peek() < Some(&block.least) {
                break;
            }
            least.extend(lasting_to(spans, from));
            while least.len() > most {
                least.pop();
            }
        }
        least.into_sorted_vec()
    }

    fn blocks_between(
        &self,
        from: Step,
        to: Step,
    ) -> impl DoubleEndedIterator<Item = (&[Span<T>], &Block<T>)> {
        let started = self.spans[..self.started_by(to)].chunks(BLOCK).zip(&self.blocks);
        started.filter(move |(_, block)| block.open > 0 || block.latest_end >= from)
    }
}

fn lasting_to<T: Copy>(spans: &[Span<T>], step: Step) -> impl DoubleEndedIterator<Item = T> {
    spans.iter().filter(move |span| span.end >= step).map(|span| span.item)
}
