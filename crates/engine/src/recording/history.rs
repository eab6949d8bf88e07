//! What a recording is made of.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tickscope_format::message::Message;

use super::calls::{Calls, Frame, Tracked};
use super::clock::Clock;
use super::execution::Execution;
use super::findings::Findings;
use super::holds::{Container, Holds, Lane, Past};
use super::script::Script;
use super::state::States;
use super::store::Store;
use super::writes::Writes;
use crate::analysis::excused::{Excused, ExcusedPlace};
use crate::glossary::Glossary;
use crate::judge::{Copied, Counts, Excuse, FindingKind, Judge, Life, Reference, Slot, Space};
use crate::program::{Contexts, Program};
use crate::table::{ContainerId, FrameId, HoldId, LaneId, LifeId, SlotId, SpaceId, Step, Table, ValueId};

/// A clone has the same id, so let only one of them grow, or give both the same events.
#[derive(Clone, Default)]
pub struct Recording {
    pub(super) id: Id,
    pub(super) judge: Judge,
    pub(super) glossary: Arc<Glossary>,
    pub(super) program: Arc<Program>,
    pub(super) store: Store,
    pub(super) contexts: Contexts,
    pub(super) clock: Clock,
    pub(super) writes: Writes,
    pub(super) holds: Holds,
    pub(super) calls: Calls,
    pub(super) execution: Execution,
    pub(super) states: States,
    pub(super) script: Script,
    pub(super) logs: Vec<Step>,
    pub(super) findings: Findings,
    pub(super) excuses: Vec<(Step, Excuse)>,
    pub(super) excused: Excused,
    /// What the reader had to say about the file.
    pub(super) notices: Vec<Message>,
    pub(super) hides_verdicts: bool,
    /// Whether any event uses what version 1 lacks.
    pub(super) has_additions: bool,
}

/// Which recording, and how far it had grown. With the same id, the shorter is the start of the longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision {
    pub id: u64,
    pub len: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Id(u64);

impl Default for Id {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Recording {
    pub fn revision(&self) -> Revision {
        Revision { id: self.id.0, len: self.store.len() }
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

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn spaces(&self) -> &Table<SpaceId, Space> {
        &self.judge.lives.spaces
    }

    pub fn slots(&self) -> &Table<SlotId, Slot> {
        &self.judge.lives.slots
    }

    pub fn lives(&self) -> &Table<LifeId, Life> {
        &self.judge.lives.lives
    }

    pub fn holds(&self) -> &Table<HoldId, Reference> {
        &self.judge.references.all
    }

    pub fn past(&self, hold: HoldId) -> &Past {
        &self.holds.pasts[hold]
    }

    /// The first finding that the reference was part of.
    pub fn finding_of(&self, hold: HoldId) -> Option<(Step, FindingKind)> {
        self.holds.findings.get(&hold).copied()
    }

    /// Where the reference was copied from, if it was.
    pub fn copied(&self, hold: HoldId) -> Option<Copied> {
        self.judge.references.copied(hold)
    }

    pub fn containers(&self) -> &Table<ContainerId, Container> {
        &self.holds.containers
    }

    pub fn lanes(&self) -> &Table<LaneId, Lane> {
        &self.holds.lanes
    }

    /// A slot has a lane once a life has begun in it, or a reference is stored for one.
    pub fn lane_of(&self, slot: SlotId) -> Option<LaneId> {
        self.holds.slot_lanes[slot]
    }

    pub fn frames(&self) -> &Table<FrameId, Frame> {
        &self.calls.frames
    }

    pub fn values(&self) -> &Table<ValueId, Tracked> {
        &self.calls.values
    }

    pub fn execution(&self) -> &Execution {
        &self.execution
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

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Why the touch at `step` is no finding, if it would have been one.
    pub fn excuse(&self, step: Step) -> Option<Excuse> {
        let index = self.excuses.binary_search_by_key(&step, |&(step, _)| step).ok()?;
        Some(self.excuses[index].1)
    }

    pub fn excused(&self) -> &[ExcusedPlace] {
        &self.excused.places
    }

    pub fn counts(&self) -> Counts {
        self.judge.counts
    }

    pub fn reader_notices(&self) -> &[Message] {
        &self.notices
    }
}
