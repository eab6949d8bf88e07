//! The past of stored references and queue entries: their containers, and the lanes they are drawn in.

use smallvec::SmallVec;

use crate::judge::{FindingKind, Judge};
use crate::spans::Spans;
use crate::table::{ContainerId, HoldId, LaneId, LifeId, NEVER, RowId, SlotId, Step, Table, ValueId};

/// One `hold` event and what became of it.
#[derive(Clone)]
pub struct Held {
    pub step: Step,
    pub released: Step,
    /// The life it is bound to; plain data has none.
    pub life: Option<LifeId>,
    pub owner: Option<LifeId>,
    /// The reference it was copied from.
    pub source: Option<HoldId>,
    /// The first of that chain of copies.
    pub original: Option<HoldId>,
    pub container: ContainerId,
    pub lane: LaneId,
    pub value: Option<ValueId>,
    /// Each `use`, and each `despawn` through it.
    pub uses: SmallVec<[Step; 2]>,
    /// The first finding that it was part of.
    pub finding: Option<(Step, FindingKind)>,
    container_ticket: u32,
    lane_ticket: u32,
}

#[derive(Clone)]
pub struct Container {
    /// Empty for references that name no container.
    pub name: String,
    pub entries: Spans<HoldId>,
    lane: Option<LaneId>,
}

/// A row of the timeline. An entry is in its target's lane, else its owner's, else its container's.
#[derive(Clone)]
pub struct Lane {
    pub of: LaneOf,
    pub first_seen: Step,
    pub holds: Spans<HoldId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneOf {
    Slot(SlotId),
    Container(ContainerId),
}

#[derive(Clone)]
enum LaneChange {
    Enters(HoldId, Step),
    Leaves(HoldId, Step),
}

#[derive(Clone, Default)]
pub(super) struct Holds {
    pub holds: Table<HoldId, Held>,
    pub containers: Table<ContainerId, Container>,
    pub lanes: Table<LaneId, Lane>,
    pub slot_lanes: Table<SlotId, Option<LaneId>>,
    unsettled: Vec<LaneChange>,
}

impl Holds {
    /// Adds a row for each slot and container that the judge has met since.
    pub fn add_rows(&mut self, judge: &Judge) {
        while self.slot_lanes.len() < judge.lives.slots.len() {
            self.slot_lanes.push(None);
        }
        while self.containers.len() < judge.references.containers.len() {
            let name = judge.references.container_name(ContainerId::from_index(self.containers.len()));
            self.containers.push(Container { name: name.to_owned(), entries: Spans::default(), lane: None });
        }
    }

    pub fn lane_of_slot(&mut self, slot: SlotId, step: Step) -> LaneId {
        *self.slot_lanes[slot].get_or_insert_with(|| self.lanes.push(Lane::new(LaneOf::Slot(slot), step)))
    }

    fn lane_of_container(&mut self, container: ContainerId, step: Step) -> LaneId {
        let add = || self.lanes.push(Lane::new(LaneOf::Container(container), step));
        *self.containers[container].lane.get_or_insert_with(add)
    }

    pub fn add(&mut self, judge: &Judge, hold: HoldId, value: Option<ValueId>) {
        let reference = &judge.references.all[hold];
        let copied = judge.references.copied(hold);
        let step = reference.step;
        let container = reference.container;
        let lane = match reference.life.or(reference.owner) {
            Some(life) => self.lane_of_slot(judge.lives.lives[life].slot, step),
            None => self.lane_of_container(container, step),
        };
        self.holds.push(Held {
            step,
            released: NEVER,
            life: reference.life,
            owner: reference.owner,
            source: copied.map(|copied| copied.source),
            original: copied.map(|copied| copied.original),
            container,
            lane,
            value,
            uses: SmallVec::new(),
            finding: None,
            container_ticket: self.containers[container].entries.open(step, hold),
            lane_ticket: 0,
        });
        self.unsettled.push(LaneChange::Enters(hold, step));
    }

    pub fn release(&mut self, hold: HoldId, step: Step) {
        let held = &mut self.holds[hold];
        held.released = step;
        self.containers[held.container].entries.close(held.container_ticket, step);
        self.unsettled.push(LaneChange::Leaves(hold, step));
    }

    /// A rewind puts the entry back, for a further span.
    pub fn restore(&mut self, hold: HoldId, step: Step) {
        let held = &mut self.holds[hold];
        held.released = NEVER;
        held.container_ticket = self.containers[held.container].entries.open(step, hold);
        self.unsettled.push(LaneChange::Enters(hold, step));
    }

    pub fn settle(&mut self) {
        for change in self.unsettled.drain(..) {
            let (LaneChange::Enters(id, step) | LaneChange::Leaves(id, step)) = change;
            let held = &mut self.holds[id];
            let lane = &mut self.lanes[held.lane].holds;
            match change {
                LaneChange::Enters(..) => held.lane_ticket = lane.open(step, id),
                LaneChange::Leaves(..) => lane.close(held.lane_ticket, step),
            }
        }
    }
}

impl Lane {
    fn new(of: LaneOf, first_seen: Step) -> Self {
        Self { of, first_seen, holds: Spans::default() }
    }
}
