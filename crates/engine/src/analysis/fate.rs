//! How a stored reference stands at a cursor.

use tickscope_format::event::{Event, Outcome};
use tickscope_format::message;
use tickscope_format::message::Message;

use crate::recording::{FindingKind, HoldId, Recording, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Pending,
    /// Still stored, though its target is gone.
    Doomed,
    Applied,
    Dropped,
    /// In a trace that has no uses of the living, and so cannot say whether it was applied or dropped.
    Released,
    Faulty(FindingKind),
}

impl Fate {
    pub fn of(recording: &Recording, hold: HoldId, cursor: Step) -> Self {
        let released = recording.released_by(hold, cursor).is_some();
        let last_use = recording.standing_uses(hold, cursor).next_back();
        if let Some((_, kind)) = recording.finding_of(hold).filter(|&(step, _)| step <= cursor) {
            return Self::Faulty(kind);
        }
        let outlived =
            doomed_since(recording, hold, cursor).is_some_and(|end| last_use.is_none_or(|used| used < end));
        if recording.has_only_dead_uses() {
            let is_doomed = doomed_since(recording, hold, cursor).is_some();
            return if released {
                Self::Released
            } else if is_doomed {
                Self::Doomed
            } else {
                Self::Pending
            };
        }
        match last_use.map(|step| recording.event(step)) {
            _ if outlived && !released => Self::Doomed,
            Some(Event::Use(used)) if used.outcome != Outcome::Ok => Self::Dropped,
            Some(Event::Despawn(despawn)) if despawn.outcome != Outcome::Ok => Self::Dropped,
            Some(_) => Self::Applied,
            None if released => Self::Dropped,
            None => Self::Pending,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Doomed => "doomed",
            Self::Applied => "applied",
            Self::Dropped => "dropped",
            Self::Released => "released",
            Self::Faulty(_) => "faulty",
        }
    }

    /// A word or two for a label.
    pub fn label(self) -> Message {
        match self {
            Self::Faulty(kind) => message!(format!("kind-{}", kind.name())),
            _ => message!(format!("fate-{}", self.name())),
        }
    }
}

/// The step at which the reference's target ended, if it had by `cursor`.
pub fn doomed_since(recording: &Recording, hold: HoldId, cursor: Step) -> Option<Step> {
    recording.evidence().doomed_since(hold, cursor)
}
