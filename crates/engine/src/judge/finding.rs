//! What the judge finds. `analysis` puts it into words.

use serde::Serialize;

use crate::table::{HoldId, LifeId, Step};

/// In order of precedence: an event gives the first kind that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FindingKind {
    WrongSpace,
    WrongOccupant,
    UseAfterDespawn,
    DoubleDespawn,
    IdCollision,
    UsedTwice,
    LostEntry,
    NotDrained,
    FailedCheck,
    InheritedState,
}

impl FindingKind {
    pub const ALL: [Self; 10] = [
        Self::WrongSpace,
        Self::WrongOccupant,
        Self::UseAfterDespawn,
        Self::DoubleDespawn,
        Self::IdCollision,
        Self::UsedTwice,
        Self::LostEntry,
        Self::NotDrained,
        Self::FailedCheck,
        Self::InheritedState,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::WrongSpace => "wrong-space",
            Self::WrongOccupant => "wrong-occupant",
            Self::UseAfterDespawn => "use-after-despawn",
            Self::DoubleDespawn => "double-despawn",
            Self::IdCollision => "id-collision",
            Self::UsedTwice => "used-twice",
            Self::LostEntry => "lost-entry",
            Self::NotDrained => "not-drained",
            Self::FailedCheck => "failed-check",
            Self::InheritedState => "inherited-state",
        }
    }

    pub fn is_error(self) -> bool {
        self != Self::InheritedState
    }

    pub fn severity(self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

impl Serialize for FindingKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: Step,
    pub hold: Option<HoldId>,
    /// The life that was reached; for a collision, the one that was displaced.
    pub life: Option<LifeId>,
}
