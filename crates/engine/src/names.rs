//! Numbers each distinct text, in order of first sight.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::table::{CHUNK, RowId, Table};

/// A name is a text within a scope, such as a slot within its space.
#[derive(Clone)]
pub(crate) struct Names<I, S = ()> {
    rows: Table<I, Name<S>>,
    /// The texts of each chunk of rows, end to end.
    texts: Vec<String>,
    text_bytes: usize,
    index: HashTable<I>,
}

#[derive(Clone)]
struct Name<S> {
    scope: S,
    end: u32,
}

impl<I, S> Default for Names<I, S> {
    fn default() -> Self {
        Self { rows: Table::default(), texts: Vec::new(), text_bytes: 0, index: HashTable::new() }
    }
}

impl<I: RowId> Names<I> {
    #[inline]
    pub fn find(&self, text: &str) -> Option<I> {
        self.find_in((), text)
    }

    #[inline]
    pub fn add(&mut self, text: &str) -> I {
        self.add_in((), text)
    }
}

impl<I: RowId, S: Copy + Eq + Hash> Names<I, S> {
    #[inline]
    pub fn find_in(&self, scope: S, text: &str) -> Option<I> {
        self.search(hash(scope, text.as_bytes()), scope, text)
    }

    /// The name's number, which for a new name is the count of those before it.
    #[inline]
    pub fn add_in(&mut self, scope: S, text: &str) -> I {
        let hash = hash(scope, text.as_bytes());
        self.search(hash, scope, text).unwrap_or_else(|| self.insert(hash, scope, text))
    }

    pub fn text(&self, id: I) -> &str {
        &self.texts[id.index() / CHUNK][locate(&self.rows, id).1]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|(id, _)| self.text(id))
    }

    pub fn bytes(&self) -> usize {
        self.rows.bytes() + self.text_bytes + self.index.allocation_size()
    }

    /// Forgets the names that fail `keep`. One that comes again gets a new number.
    pub fn retain(&mut self, keep: impl Fn(I) -> bool) {
        let mut chunk = usize::MAX;
        let mut old = String::new();
        let mut start = 0;
        self.rows.retain(|id, name| {
            if chunk != id.index() / CHUNK {
                chunk = id.index() / CHUNK;
                old = std::mem::take(&mut self.texts[chunk]);
                start = 0;
            }
            let text = &old[start..name.end as usize];
            start += text.len();
            let is_kept = keep(id);
            if is_kept {
                self.texts[chunk].push_str(text);
                name.end = self.texts[chunk].len() as u32;
            }
            is_kept
        });
        self.text_bytes = self.texts.iter().map(String::len).sum();
        self.reindex();
    }

    #[inline(always)]
    fn search(&self, hash: u64, scope: S, text: &str) -> Option<I> {
        self.index.find(hash, |&id| name_of(&self.rows, &self.texts, id) == (scope, text.as_bytes())).copied()
    }

    #[inline(never)]
    fn insert(&mut self, hash: u64, scope: S, text: &str) -> I {
        if self.index.len() == self.index.capacity() {
            self.reindex();
        }
        let chunk = self.rows.len() / CHUNK;
        if chunk == self.texts.len() {
            if let Some(full) = self.texts.last_mut() {
                full.shrink_to_fit();
            }
            self.texts.push(String::new());
        }
        let texts = &mut self.texts[chunk];
        if texts.capacity() - texts.len() < text.len() {
            // Long names can come to a gigabyte, and doubling that would outrun the memory kept in reserve.
            texts.reserve_exact(text.len().max(texts.len().clamp(64, 128 << 20)));
        }
        texts.push_str(text);
        self.text_bytes += text.len();
        let id = self.rows.push(Name { scope, end: texts.len() as u32 });
        self.index.insert_unique(hash, id, |&id| hash_of(&self.rows, &self.texts, id));
        id
    }

    /// The table's own way of growing reads the texts in random order, and holds the old table beside the new.
    fn reindex(&mut self) {
        self.index = HashTable::new();
        self.index = HashTable::with_capacity(self.rows.kept() * 3 / 2 + 8);
        let hash = |id: &I| hash_of(&self.rows, &self.texts, *id);
        for (id, _) in self.rows.iter() {
            self.index.insert_unique(hash(&id), id, hash);
        }
    }
}

/// The name's scope, and where it is in the text of its chunk.
#[inline(always)]
fn locate<I: RowId, S: Copy>(rows: &Table<I, Name<S>>, id: I) -> (S, std::ops::Range<usize>) {
    match rows.chunk_up_to(id) {
        Some([.., before, name]) => (name.scope, before.end as usize..name.end as usize),
        Some([name]) => (name.scope, 0..name.end as usize),
        _ => unreachable!("nothing refers to a name that was forgotten"),
    }
}

#[inline(always)]
fn name_of<'a, I: RowId, S: Copy>(rows: &Table<I, Name<S>>, texts: &'a [String], id: I) -> (S, &'a [u8]) {
    let (scope, range) = locate(rows, id);
    (scope, &texts[id.index() / CHUNK].as_bytes()[range])
}

fn hash_of<I: RowId, S: Copy + Hash>(rows: &Table<I, Name<S>>, texts: &[String], id: I) -> u64 {
    let (scope, text) = name_of(rows, texts, id);
    hash(scope, text)
}

#[inline(always)]
fn hash(scope: impl Hash, text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    scope.hash(&mut hasher);
    hasher.write(text);
    hasher.finish()
}
