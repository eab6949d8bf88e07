//! The changes that a rewind can undo. Nearly all traces never rewind, so all but the latest are kept packed.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::fields::FieldMarks;
use super::finding::FindingKind;
use crate::table::{ContainerId, HoldId, LifeId, SlotId, Step};

const BLOCK: usize = 4096;

/// A change, with what it replaced.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Undo {
    Began(LifeId),
    /// A later stay began after this one.
    Resumed(LifeId),
    Ended(LifeId),
    Requested(LifeId),
    /// One word of the fields that a life has.
    Fields(LifeId, u32, u32),
    Marks(SlotId, u32, FieldMarks),
    /// With the hold that had its name.
    Stored(HoldId, Option<HoldId>),
    Released(HoldId),
    FirstUse(HoldId),
    FirstSuccess(HoldId),
    Reported(HoldId, #[serde(with = "by_number")] FindingKind),
    /// A container had its one finding of this kind.
    ReportedOf(ContainerId, #[serde(with = "by_number")] FindingKind),
    /// The entry's latest turn.
    Turn(HoldId, Step),
    /// The skip that came before its target's spawn, or `NEVER`.
    Early(HoldId, Step),
    /// Its deadline came.
    Due(HoldId),
}

/// A kind's own form is its name, for JSON.
mod by_number {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::FindingKind;

    pub fn serialize<S: Serializer>(kind: &FindingKind, serializer: S) -> Result<S::Ok, S::Error> {
        FindingKind::ALL.iter().take_while(|other| *other != kind).count().serialize(serializer)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<FindingKind, D::Error> {
        usize::deserialize(deserializer).map(|number| FindingKind::ALL[number])
    }
}

#[derive(Clone, Default)]
pub(super) struct Changes {
    /// How many came before the first block.
    pub dropped: u64,
    blocks: VecDeque<Box<[u8]>>,
    latest: Vec<Undo>,
}

impl Changes {
    /// How many have been made, dropped ones too.
    pub fn count(&self) -> u64 {
        self.dropped + (self.blocks.len() * BLOCK + self.latest.len()) as u64
    }

    /// Keeps about the last `most`.
    #[inline]
    pub fn push(&mut self, undo: Undo, most: usize) {
        // One block stays unpacked, so that short rewinds open none.
        if self.latest.len() == 2 * BLOCK {
            self.pack(most);
        }
        self.latest.push(undo);
    }

    #[cold]
    fn pack(&mut self, most: usize) {
        let block = postcard::to_allocvec(&self.latest[..BLOCK]).expect("a change is plain data");
        self.blocks.push_back(block.as_slice().into());
        self.latest.drain(..BLOCK);
        if (self.blocks.len() + 2) * BLOCK > most {
            self.blocks.pop_front();
            self.dropped += BLOCK as u64;
        }
    }

    /// Takes all after the first `count`, oldest first.
    pub fn split_off(&mut self, count: u64) -> Vec<Undo> {
        let kept = (count - self.dropped) as usize;
        let opened = self.blocks.drain(self.blocks.len().min(kept / BLOCK)..);
        let unpack =
            |block: Box<[u8]>| postcard::from_bytes::<Vec<Undo>>(&block).expect("these were changes");
        self.latest.splice(..0, opened.flat_map(unpack));
        self.latest.split_off(kept - self.blocks.len() * BLOCK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::RowId;

    #[test]
    fn a_rewind_gets_its_changes_from_any_depth() {
        let mut changes = Changes::default();
        for depth in [0, 1, BLOCK, 2 * BLOCK, 2 * BLOCK + 1, 5 * BLOCK + 7] {
            for _ in 0..9 * BLOCK + 3 {
                changes.push(Undo::Began(LifeId::from_index(changes.count() as usize)), 8 * BLOCK);
            }
            let end = changes.count() as usize;
            let number = |undo| if let Undo::Began(life) = undo { life.index() } else { unreachable!() };
            assert!(changes.split_off((end - depth) as u64).into_iter().map(number).eq(end - depth..end));
            assert_eq!(changes.count() as usize, end - depth);
            assert!(end - changes.dropped as usize <= 8 * BLOCK);
        }
    }
}
