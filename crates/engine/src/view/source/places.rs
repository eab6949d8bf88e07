//! The source places of a trace, for a reader that keeps no events.

use crate::names::Names;
use crate::table::Symbol;

/// No program has so many. A trace that does has put something else in its `at`.
const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Places {
    names: Names<Symbol>,
    has_overflowed: bool,
}

impl Places {
    #[inline]
    pub fn add(&mut self, at: &str) {
        if !self.has_overflowed && self.names.find(at).is_none() {
            self.names.add(at);
            self.has_overflowed = self.names.bytes() > MOST_BYTES;
        }
    }

    /// `None` if there were too many.
    pub fn all(&self) -> Option<impl Iterator<Item = &str>> {
        (!self.has_overflowed).then(|| self.names.all())
    }
}
