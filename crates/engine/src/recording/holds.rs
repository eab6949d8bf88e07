//! The past of stored references and queue entries: their containers, and the lanes they are drawn in.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::crowd::Crowd;
use crate::judge::{FindingKind, Judge};
use crate::spans::Spans;
use crate::table::{ContainerId, HoldId, LaneId, RowId, SlotId, Step, Table, ValueId};

/// What became of a reference, beyond what the judge keeps.
#[derive(Clone)]
pub struct Past {
    pub lane: LaneId,
    pub value: Option<ValueId>,
    /// Each `use`, and each `despawn` through it.
    pub uses: SmallVec<[Step; 2]>,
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
    pub(super) crowd: Option<Box<Crowd>>,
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
    pub pasts: Table<HoldId, Past>,
    /// The first finding that each was part of.
    pub findings: BTreeMap<HoldId, (Step, FindingKind)>,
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
        let step = reference.step;
        let container = reference.container;
        let lane = match reference.life.or(reference.owner) {
            Some(life) => self.lane_of_slot(judge.lives.lives[life].slot, step),
            None => self.lane_of_container(container, step),
        };
        self.pasts.push(Past {
            lane,
            value,
            uses: SmallVec::new(),
            container_ticket: self.containers[container].entries.open(step, hold),
            lane_ticket: 0,
        });
        self.unsettled.push(LaneChange::Enters(hold, step));
    }

    pub fn release(&mut self, judge: &Judge, hold: HoldId, step: Step) {
        let container = &mut self.containers[judge.references.all[hold].container];
        container.entries.close(self.pasts[hold].container_ticket, step);
        self.unsettled.push(LaneChange::Leaves(hold, step));
    }

    /// A rewind puts the entry back, for a further span.
    pub fn restore(&mut self, judge: &Judge, hold: HoldId, step: Step) {
        let container = &mut self.containers[judge.references.all[hold].container];
        self.pasts[hold].container_ticket = container.entries.open(step, hold);
        self.unsettled.push(LaneChange::Enters(hold, step));
    }

    pub fn settle(&mut self, judge: &Judge) {
        for change in self.unsettled.drain(..) {
            let (LaneChange::Enters(hold, step) | LaneChange::Leaves(hold, step)) = change;
            let past = &mut self.pasts[hold];
            let lane = &mut self.lanes[past.lane];
            match change {
                LaneChange::Enters(..) => past.lane_ticket = lane.enter(judge, hold, step),
                LaneChange::Leaves(..) => lane.leave(judge, hold, past.lane_ticket, step),
            }
        }
    }
}

impl Lane {
    fn new(of: LaneOf, first_seen: Step) -> Self {
        Self { of, first_seen, holds: Spans::default(), crowd: None }
    }

    /// Gives the ticket to leave with.
    fn enter(&mut self, judge: &Judge, hold: HoldId, step: Step) -> u32 {
        let life_of = |hold: HoldId| judge.references.all[hold].life;
        if self.crowd.is_none() && self.holds.open_count() >= Crowd::LEAST {
            let stays = self.holds.all().filter_map(|(hold, start, end)| Some((life_of(hold)?, start, end)));
            self.crowd = Some(Box::new(Crowd::of(stays)));
        }
        if let Some(crowd) = &mut self.crowd
            && let Some(life) = life_of(hold)
        {
            crowd.enter(life, step);
        }
        self.holds.open(step, hold)
    }

    fn leave(&mut self, judge: &Judge, hold: HoldId, ticket: u32, step: Step) {
        self.holds.close(ticket, step);
        if let Some(crowd) = &mut self.crowd
            && let Some(life) = judge.references.all[hold].life
        {
            crowd.leave(life, step);
        }
    }
}
