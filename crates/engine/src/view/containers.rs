//! What is in a container at the cursor, and which of its entries are dead.

use super::selection::Selection;
use crate::analysis::fate::doomed_since;
use crate::recording::{ContainerId, HoldId, Recording, Step};

/// Each entry is looked at on every step, so no more than this many are listed.
const MOST_ENTRIES: usize = 20_000;

pub struct Contents {
    /// The dead first, and then the rest, each oldest first.
    pub entries: Vec<HoldId>,
    /// How many of `entries` are dead.
    pub dead: usize,
    /// With those that are not listed.
    pub count: usize,
}

impl Contents {
    pub fn of(recording: &Recording, container: ContainerId, cursor: Step) -> Self {
        let name = &recording.containers()[container].name;
        let listed = recording.entries(name, cursor).take(MOST_ENTRIES);
        let (mut entries, living): (Vec<_>, Vec<_>) =
            listed.partition(|&hold| doomed_since(recording, hold, cursor).is_some());
        let dead = entries.len();
        entries.extend(living);
        Self { entries, dead, count: recording.entry_count(name, cursor) }
    }
}

/// Those that have a name and have ever had an entry.
pub fn named(recording: &Recording) -> impl Iterator<Item = ContainerId> {
    let is_shown = |&id: &ContainerId| {
        let container = &recording.containers()[id];
        !container.name.is_empty() && container.entries.started_by(recording.last_step()) > 0
    };
    recording.containers().ids().filter(is_shown)
}

/// That of the selected reference, or else of the one that the event at `cursor` is about.
pub fn in_focus(recording: &Recording, selection: &Selection, cursor: Step) -> Option<ContainerId> {
    let holds = [selection.item(), recording.about(cursor).hold].into_iter().flatten();
    holds
        .map(|hold| recording.holds()[hold].container)
        .find(|&id| !recording.containers()[id].name.is_empty())
}
