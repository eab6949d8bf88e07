//! Which of a slot's fields hold something that its occupant did not put there.

use serde::{Deserialize, Serialize};

use crate::table::LifeId;

/// One bit for each of 32 fields. They are kept by slot, because a pooled object keeps its fields.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct FieldMarks {
    /// Written, and not by a despawn, which is a reset.
    set: u32,
    /// Last written by `writer`.
    own: u32,
    /// The latest occupant that wrote any.
    writer: Option<LifeId>,
}

#[derive(Clone, Copy)]
pub(super) enum Writer {
    Occupant(LifeId),
    /// A life that does not have the slot.
    Stray,
    Despawn,
}

impl FieldMarks {
    pub const WIDTH: u32 = u32::BITS;

    pub fn write(&mut self, column: u32, writer: Writer) {
        let bit = 1 << (column % Self::WIDTH);
        match writer {
            Writer::Occupant(life) => {
                if self.writer.replace(life) != Some(life) {
                    self.own = 0;
                }
                self.own |= bit;
                self.set |= bit;
            }
            Writer::Stray => {
                self.own &= !bit;
                self.set |= bit;
            }
            Writer::Despawn => self.set &= !bit,
        }
    }

    pub fn is_inherited(&self, column: u32, occupant: LifeId) -> bool {
        let own = if self.writer == Some(occupant) { self.own } else { 0 };
        (self.set & !own) >> (column % Self::WIDTH) & 1 == 1
    }
}
