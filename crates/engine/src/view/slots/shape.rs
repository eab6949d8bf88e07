//! Which rows and columns a space needs.

use crate::recording::{NEVER, Recording, SlotId, SpaceId};

/// It is judged over the whole run, so that columns do not come and go with the cursor. That can take a look
/// at every slot, so keep it from one cursor to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub space: SpaceId,
    pub has_generations: bool,
    pub has_items: bool,
    pub has_endings: bool,
    /// Otherwise each id has one life, and there is no need to speak of slots and occupants.
    pub has_slots: bool,
    /// The declared capacity, if every slot is a number below it. Then unused slots have rows too.
    pub(super) numbered: Option<usize>,
}

impl Shape {
    pub fn of(recording: &Recording, space: SpaceId) -> Self {
        let slots = || recording.spaces()[space].slots.iter().map(|&slot| &recording.slots()[slot]);
        let lives = || slots().flat_map(|slot| &slot.lives).copied();
        let mut lanes = recording.spaces()[space].slots.iter().filter_map(|&slot| recording.lane_of(slot));
        Self {
            space,
            has_generations: lives().next().is_none()
                || lives().any(|life| recording.generation(life).is_some()),
            has_items: lanes.any(|lane| recording.lanes()[lane].holds.started_by(NEVER) > 0),
            has_endings: lives().any(|life| recording.lives()[life].ended != NEVER),
            has_slots: recording.speaks_of_slots(space),
            numbered: numbered(recording, space),
        }
    }
}

fn numbered(recording: &Recording, space: SpaceId) -> Option<usize> {
    let space = &recording.spaces()[space];
    let capacity = space.capacity? as usize;
    let fits = |&slot: &SlotId| {
        // A row finds its slot by the plain spelling of its number, which `07` and `+7` are not.
        let name = recording.slot_name(slot);
        let is_plain = name == "0" || !name.starts_with(['0', '+']);
        is_plain && name.parse::<usize>().is_ok_and(|number| number < capacity)
    };
    space.slots.iter().all(fits).then_some(capacity)
}
