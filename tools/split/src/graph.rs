//! A program's functions and constants, and which refers to which.

use std::ops::Range;

pub enum Item {
    Function {
        mangled_name: String,
        size: usize,
    },
    /// Bytes of read-only memory. The linker may let two overlap.
    Constant {
        addresses: Range<usize>,
    },
}

#[derive(Default)]
pub struct Graph {
    pub items: Vec<Item>,
    /// For each item, those that it calls or has the address of.
    pub references: Vec<Vec<usize>>,
    /// The exports, and what writable memory refers to.
    pub roots: Vec<usize>,
}

impl Graph {
    pub fn add(&mut self, item: Item) -> usize {
        self.items.push(item);
        self.references.push(Vec::new());
        self.items.len() - 1
    }

    /// For each item, whether the roots lead to it without entering one that is `barred`.
    pub fn reached(&self, barred: impl Fn(&Item) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.items.len()];
        let mut waiting = self.roots.clone();
        while let Some(index) = waiting.pop() {
            if !reached[index] && !barred(&self.items[index]) {
                reached[index] = true;
                waiting.extend(&self.references[index]);
            }
        }
        reached
    }
}
