//! When each field was written. Writes are kept by slot, not by life, because a pooled object keeps its fields.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::judge::Judge;
use crate::table::{FieldId, IdSet, LifeId, RowId, SlotId, Step, reserve_sparingly};

const SHARDS: usize = 16;

type Shard = FxHashMap<(SlotId, FieldId), SmallVec<[Step; 2]>>;

#[derive(Clone, Default)]
pub(super) struct Writes {
    shards: [Shard; SHARDS],
    unsettled: Vec<(SlotId, FieldId, Step)>,
    /// The slots in which any life but the latest was ever written to.
    pub strayed: IdSet<SlotId>,
}

impl Writes {
    /// Notes what the judge's latest event wrote to `life`.
    pub fn add(&mut self, judge: &Judge, life: LifeId, step: Step) {
        if judge.written.is_empty() {
            return;
        }
        let slot = judge.lives.lives[life].slot;
        if judge.lives.slots[slot].lives.last() != Some(&life) {
            self.strayed.insert(slot);
        }
        self.unsettled.extend(judge.written.iter().map(|&field| (slot, field, step)));
    }

    pub fn settle(&mut self) {
        for (slot, field, step) in self.unsettled.drain(..) {
            let writes = self.shards[shard(slot, field)].entry((slot, field)).or_default();
            reserve_sparingly!(writes);
            writes.push(step);
        }
    }

    pub fn of(&self, slot: SlotId, field: FieldId) -> &[Step] {
        debug_assert!(self.unsettled.is_empty(), "writes are settled before they are read");
        self.shards[shard(slot, field)].get(&(slot, field)).map_or(&[], |writes| writes)
    }
}

/// One map of all writes could double by more than the memory kept in reserve. The shares are unequal (1, 3, 5
/// and so on, in 256), so that the shards do not all double at once either.
fn shard(slot: SlotId, field: FieldId) -> usize {
    (((slot.index() + field.index()) % (SHARDS * SHARDS)) as u8).isqrt().into()
}
