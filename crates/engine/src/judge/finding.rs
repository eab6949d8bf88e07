//! What the judge finds. `analysis` puts it into words.

use serde::Serialize;

use crate::table::{FieldId, HoldId, LifeId, Step};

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
    FailedUse,
    FiredEarly,
    HeldTwice,
    MissedTurn,
    DeadEntry,
    StaleReference,
    StoredDead,
    RequestedTwice,
    LostField,
    UseBeforeSpawn,
}

impl FindingKind {
    pub const ALL: [Self; 20] = [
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
        Self::FailedUse,
        Self::FiredEarly,
        Self::HeldTwice,
        Self::MissedTurn,
        Self::DeadEntry,
        Self::StaleReference,
        Self::StoredDead,
        Self::RequestedTwice,
        Self::LostField,
        Self::UseBeforeSpawn,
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
            Self::FailedUse => "failed-use",
            Self::FiredEarly => "fired-early",
            Self::HeldTwice => "held-twice",
            Self::MissedTurn => "missed-turn",
            Self::DeadEntry => "dead-entry",
            Self::StaleReference => "stale-reference",
            Self::StoredDead => "stored-dead",
            Self::RequestedTwice => "requested-twice",
            Self::LostField => "lost-field",
            Self::UseBeforeSpawn => "use-before-spawn",
        }
    }

    pub fn is_error(self) -> bool {
        !matches!(
            self,
            Self::InheritedState
                | Self::StaleReference
                | Self::StoredDead
                | Self::RequestedTwice
                | Self::LostField
                | Self::UseBeforeSpawn
        )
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
    pub(crate) cause: Cause,
}

/// Why a touch of the dead is no finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Excuse {
    /// It went through a pool's own list.
    Pool,
    /// What was read only fed a test.
    Tested,
    /// The code knew that its target was dead.
    Checked,
    /// Its target died in this very tick, and is still being cleared away.
    SameTick,
}

/// What a story needs that the judge may no longer know when it is told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    None,
    /// The earlier use or request.
    Step(Step),
    /// The entry that was already there.
    Entry(HoldId),
    Field(FieldId),
    /// The `max_dead` that was passed.
    Limit(u32),
}

impl Finding {
    pub(crate) fn cited_step(&self) -> Option<Step> {
        if let Cause::Step(step) = self.cause { Some(step) } else { None }
    }
}
