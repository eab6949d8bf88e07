//! Numbers each distinct text, in order of first sight.
//!
//! An event looks up about five names, most of them a few bytes long. A general interner goes from its table to
//! the text for each; here a short name is in the table itself, which saves two cache misses in three.

use super::table::{RowId, Table};

/// A name is a text within a scope, such as a slot within its space.
pub(super) struct Names<I> {
    text: String,
    /// Where each name ends in `text`.
    ends: Table<u32, usize>,
    /// Open addressing. At most three quarters are taken.
    buckets: Vec<Option<(I, Key)>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Key {
    scope: u32,
    /// The bytes of a short name, or the hash of a long one. In halves, so that a bucket needs no padding.
    content: [u32; 2],
}

const SHORT: usize = 7;
const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

impl<I> Default for Names<I> {
    fn default() -> Self {
        Self { text: String::new(), ends: Table::default(), buckets: Vec::new() }
    }
}

impl<I: RowId> Names<I> {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.find_in(0, name)
    }

    pub fn find_in(&self, scope: usize, name: &str) -> Option<I> {
        self.search(Key::new(scope, name), name).ok()
    }

    /// The name's number, which for a new name is the count of those before it.
    pub fn add(&mut self, name: &str) -> I {
        self.add_in(0, name)
    }

    pub fn add_in(&mut self, scope: usize, name: &str) -> I {
        let key = Key::new(scope, name);
        self.search(key, name).unwrap_or_else(|vacant| self.insert(vacant, key, name))
    }

    pub fn text(&self, id: I) -> &str {
        let index = id.index() as u32;
        &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.text(I::from_index(index)))
    }

    /// The name's number, or else the bucket where it would go.
    #[inline(always)]
    fn search(&self, key: Key, name: &str) -> Result<I, usize> {
        let mut bucket = key.home(self.buckets.len());
        while let Some(&Some((id, held))) = self.buckets.get(bucket) {
            if held == key && (name.len() <= SHORT || same(self.text(id).as_bytes(), name.as_bytes())) {
                return Ok(id);
            }
            bucket = self.after(bucket);
        }
        Err(bucket)
    }

    #[inline(never)]
    fn insert(&mut self, vacant: usize, key: Key, name: &str) -> I {
        let id = I::from_index(self.ends.len());
        if self.text.capacity() - self.text.len() < name.len() {
            // Long names can come to a gigabyte, and doubling that would outrun the memory kept in reserve.
            self.text.reserve_exact(name.len().max(self.text.len().clamp(64, 128 << 20)));
        }
        self.text.push_str(name);
        self.ends.push(self.text.len());
        if self.ends.len() <= self.buckets.len() / 4 * 3 {
            self.buckets[vacant] = Some((id, key));
            return id;
        }
        let larger = vec![None; (2 * self.buckets.len()).max(16)];
        for (id, key) in std::mem::replace(&mut self.buckets, larger).into_iter().flatten().chain([(id, key)])
        {
            let mut bucket = key.home(self.buckets.len());
            while self.buckets[bucket].is_some() {
                bucket = self.after(bucket);
            }
            self.buckets[bucket] = Some((id, key));
        }
        id
    }

    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }
}

impl Key {
    #[inline(always)]
    fn new(scope: usize, name: &str) -> Self {
        let (words, rest) = name.as_bytes().as_chunks();
        // The leading 1 tells "a" from "\0a".
        let mut content = rest.iter().fold(1, |bytes, &byte| bytes << 8 | u64::from(byte));
        for &word in words {
            // The top bit tells a hash from a short name.
            content = mixed(mixed(content) ^ u64::from_le_bytes(word)) | 1 << 63;
        }
        Self { scope: scope as u32, content: [content as u32, (content >> 32) as u32] }
    }

    /// From the top bits, so that growing walks the old table and the new one in order.
    #[inline(always)]
    fn home(self, buckets: usize) -> usize {
        let content = u64::from(self.content[0]) | u64::from(self.content[1]) << 32;
        let hash = (mixed(content) ^ u64::from(self.scope)).wrapping_mul(ODD) >> 32;
        ((hash * buckets as u64) >> 32) as usize
    }
}

fn mixed(bits: u64) -> u64 {
    bits.wrapping_mul(ODD).rotate_left(32)
}

/// `==`, which in wasm would go byte by byte.
fn same(left: &[u8], right: &[u8]) -> bool {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks(), right.as_chunks());
    left.len() == right.len()
        && left.iter().zip(right).all(|(&one, &other)| u64::from_le_bytes(one) == u64::from_le_bytes(other))
        && left_rest == right_rest
}
