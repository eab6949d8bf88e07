//! The table of slots and generations.

mod column;
mod lists;
mod shape;
mod table;

pub use column::Column;
pub use lists::{ListView, lists};
pub use shape::Shape;
pub use table::{Cell, MOST_COUNTED, SlotRow, SlotTable, Stay};

use crate::recording::{LifeId, Recording, SpaceId, Step};

/// The spaces that have something to show at `cursor`.
pub fn spaces(recording: &Recording, cursor: Step) -> Vec<SpaceId> {
    let shown = |&space: &SpaceId| {
        recording.spaces()[space].capacity.is_some() || !recording.slots_seen(space, cursor).is_empty()
    };
    recording.spaces().ids().filter(shown).collect()
}

/// The life that was last touched at or just before `cursor`.
pub fn touched(recording: &Recording, cursor: Step) -> Option<LifeId> {
    const LOOK_BACK: usize = 16;
    (0..=cursor).rev().take(LOOK_BACK).find_map(|step| recording.about(step).life)
}

/// The name to show beside a slot of `space`, unless there is no other space, or its prefix tells it apart.
pub fn telling_space(recording: &Recording, space: SpaceId) -> Option<&str> {
    let spaces = recording.spaces();
    let own = &spaces[space];
    let is_rival = |other| other != space && (own.prefix.is_empty() || spaces[other].prefix == own.prefix);
    (!own.name.is_empty() && spaces.ids().any(is_rival)).then_some(&own.name)
}
