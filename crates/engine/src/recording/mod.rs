//! A recording: an append-only list of events, indexed as it grows.
//!
//! Nothing is replayed and no snapshot is kept. Every index holds step numbers in rising order, so the
//! state at any cursor is a few binary searches away, and a seek costs the same as a step.

mod build;
mod calls;
mod clock;
mod file;
mod findings;
mod holds;
mod judge;
mod lives;
mod names;
mod query;
mod script;
mod spans;
mod state;
mod store;
mod switches;
mod table;

use std::sync::Arc;

pub use calls::{Frame, Tracked};
pub use clock::{Clock, Tick};
pub use file::read;
pub use findings::{Finding, FindingKind, Findings};
pub use holds::{Container, Held, Lane, LaneOf};
pub use lives::{Life, Slot, Space};
pub use query::Place;
pub use script::Script;
pub use spans::Spans;
pub use store::About;
pub use switches::SwitchReads;
pub use table::{
    ContainerId, FrameId, HoldId, LaneId, LifeId, NEVER, RowId, SlotId, SpaceId, Step, Table, ValueId, up_to,
};
use tickscope_format::message::Message;

use crate::glossary::Glossary;

#[derive(Default)]
pub struct Recording {
    glossary: Arc<Glossary>,
    store: store::Store,
    clock: Clock,
    lives: lives::Lives,
    holds: holds::Holds,
    calls: calls::Calls,
    states: state::States,
    script: Script,
    logs: Vec<Step>,
    findings: Findings,
    /// Findings of the event that is being appended.
    flagged: Vec<Finding>,
    counts: Counts,
    /// What the reader had to say about the file.
    notices: Vec<Message>,
    /// The lines of the headers that came after a life.
    later_headers: Vec<u32>,
    hides_verdicts: bool,
}

/// Totals that say what could be checked, and what could not be understood.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Holds that are bound to a life.
    pub references: u32,
    /// Uses and despawns through a known reference.
    pub followed: u32,
    /// Lives that ended.
    pub despawns: u32,
    /// Every `use`, and each despawn through a known reference.
    pub uses: u32,
    pub skipped_uses: u32,
    pub checks: u32,
    pub unknown_references: u32,
    pub stray_returns: u32,
}

impl Recording {
    /// A copy that ends at `last`. With `hides_verdicts`: it has no findings and no failed
    /// lines, and none of its references counts as doomed. A lesson shows one until its question is answered.
    pub fn until(&self, last: Step, hides_verdicts: bool) -> Self {
        let mut copy = Self { glossary: self.glossary.clone(), ..Self::default() };
        for step in 0..=last.min(self.last_step()) {
            let pushed = copy.push(&self.event(step), self.at(step), self.input_line(step));
            pushed.expect("the whole was within the limits");
        }
        if hides_verdicts {
            (copy.findings, copy.script.failures, copy.hides_verdicts) =
                (Findings::default(), Vec::new(), true);
            copy.holds.holds.ids().for_each(|hold| copy.holds.holds[hold].finding = None);
        }
        copy
    }

    pub fn glossary(&self) -> &Glossary {
        &self.glossary
    }

    pub fn set_glossary(&mut self, glossary: Glossary) {
        self.glossary = Arc::new(glossary);
    }

    pub fn hides_verdicts(&self) -> bool {
        self.hides_verdicts
    }
}

/// The indexes, to read.
impl Recording {
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn spaces(&self) -> &Table<SpaceId, Space> {
        &self.lives.spaces
    }

    pub fn slots(&self) -> &Table<SlotId, Slot> {
        &self.lives.slots
    }

    pub fn lives(&self) -> &Table<LifeId, Life> {
        &self.lives.lives
    }

    pub fn holds(&self) -> &Table<HoldId, Held> {
        &self.holds.holds
    }

    pub fn containers(&self) -> &Table<ContainerId, Container> {
        &self.holds.containers
    }

    pub fn lanes(&self) -> &Table<LaneId, Lane> {
        &self.holds.lanes
    }

    pub fn frames(&self) -> &Table<FrameId, Frame> {
        &self.calls.frames
    }

    pub fn values(&self) -> &Table<ValueId, Tracked> {
        &self.calls.values
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The steps of the `log` events.
    pub fn logs(&self) -> &[Step] {
        &self.logs
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn reader_notices(&self) -> &[Message] {
        &self.notices
    }
}

#[deprecated = "now FindingKind"]
pub type FaultKind = FindingKind;

impl Recording {
    #[deprecated = "now findings()"]
    pub fn faults(&self) -> &Findings {
        &self.findings
    }
}
