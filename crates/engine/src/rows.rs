//! Rows of numbers that are near those of their neighbours, in about a third of the room.

use std::cmp::Ordering;

const BLOCK: usize = 128;

#[derive(Clone, Default)]
pub(crate) struct Rows<const COLUMNS: usize> {
    blocks: Vec<Block<COLUMNS>>,
    /// Too few to make a block.
    latest: Vec<[u32; COLUMNS]>,
}

/// Each number is kept as its distance from its column's base. Zero stays zero, since it often stands for none.
#[derive(Clone)]
struct Block<const COLUMNS: usize> {
    bases: [u32; COLUMNS],
    /// Where each column's bytes end within a row.
    ends: [u8; COLUMNS],
    bytes: Box<[u8]>,
}

impl<const COLUMNS: usize> Rows<COLUMNS> {
    pub fn len(&self) -> usize {
        self.blocks.len() * BLOCK + self.latest.len()
    }

    #[inline]
    pub fn push(&mut self, row: [u32; COLUMNS]) {
        self.latest.push(row);
        if self.latest.len() == BLOCK {
            self.blocks.push(Block::of(&self.latest));
            self.latest.clear();
        }
    }

    /// The row that has `key` in its first column, which must be rising.
    pub fn find(&self, key: u32) -> Option<[u32; COLUMNS]> {
        let mut rows = 0..self.len();
        while !rows.is_empty() {
            let middle = rows.start.midpoint(rows.end);
            match self.get(middle, 0).cmp(&key) {
                Ordering::Less => rows.start = middle + 1,
                Ordering::Equal => return Some(self.row(middle)),
                Ordering::Greater => rows.end = middle,
            }
        }
        None
    }

    pub fn retain(&mut self, keep: impl Fn(&[u32; COLUMNS]) -> bool) {
        let all = std::mem::take(self);
        (0..all.len()).map(|row| all.row(row)).filter(keep).for_each(|row| self.push(row));
    }

    fn row(&self, row: usize) -> [u32; COLUMNS] {
        std::array::from_fn(|column| self.get(row, column))
    }

    pub fn get(&self, row: usize, column: usize) -> u32 {
        match self.blocks.get(row / BLOCK) {
            Some(block) => block.get(row % BLOCK, column),
            None => self.latest[row - self.blocks.len() * BLOCK][column],
        }
    }
}

impl<const COLUMNS: usize> Block<COLUMNS> {
    fn of(rows: &[[u32; COLUMNS]]) -> Self {
        let mut bases = [0; COLUMNS];
        let mut ends = [0; COLUMNS];
        let mut width = 0;
        for column in 0..COLUMNS {
            let mut base = u32::MAX;
            let mut most = 0;
            for row in rows {
                base = base.min(row[column].wrapping_sub(1));
                most = most.max(row[column]);
            }
            width += (u32::BITS - most.saturating_sub(base).leading_zeros()).div_ceil(8) as usize;
            bases[column] = base;
            ends[column] = width as u8;
        }
        // Each number is written in full, and the next goes over the zeros at its end.
        let mut bytes = vec![0; width * rows.len() + size_of::<u32>()];
        for (index, row) in rows.iter().enumerate() {
            let mut start = 0;
            for column in 0..COLUMNS {
                let distance = row[column].saturating_sub(bases[column]);
                *bytes[index * width + start..].first_chunk_mut().expect("room at the end") =
                    distance.to_le_bytes();
                start = ends[column].into();
            }
        }
        Self { bases, ends, bytes: bytes.into() }
    }

    fn get(&self, row: usize, column: usize) -> u32 {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        let bits = 8 * u32::from(self.ends[column] - start);
        let at = row * usize::from(self.ends[COLUMNS - 1]) + usize::from(start);
        let word = u32::from_le_bytes(*self.bytes[at..].first_chunk().expect("room at the end"));
        match word & !u32::MAX.unbounded_shl(bits) {
            0 => 0,
            distance => self.bases[column] + distance,
        }
    }
}
