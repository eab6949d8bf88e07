//! Stored references and queue entries, their containers, and the lanes they are drawn in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::findings::FindingKind;
use super::names::Names;
use super::spans::Spans;
use super::table::{
    ContainerId, HoldId, LaneId, LifeId, NEVER, RowId, SlotId, SpaceId, Step, Symbol, Table, ValueId,
};

/// One `hold` event and what became of it.
pub struct Held {
    pub step: Step,
    pub released: Step,
    pub space: SpaceId,
    /// The life it is bound to; plain data has none.
    pub life: Option<LifeId>,
    pub owner: Option<LifeId>,
    pub follows_slot: bool,
    /// The reference it was copied from.
    pub source: Option<HoldId>,
    /// The first of that chain of copies.
    pub original: Option<HoldId>,
    pub container: ContainerId,
    pub lane: LaneId,
    pub value: Option<ValueId>,
    /// Each `use`, and each `despawn` through it.
    pub uses: SmallVec<[Step; 2]>,
    /// The first use that succeeded, or `NEVER`.
    pub first_success: Step,
    /// The first finding that it was part of.
    pub finding: Option<(Step, FindingKind)>,
    pub(super) reported_twice: bool,
    pub(super) container_ticket: u32,
    pub(super) lane_ticket: u32,
}

#[derive(Default)]
pub struct Container {
    /// Empty for references that name no container.
    pub name: String,
    pub once: bool,
    pub deliver: bool,
    pub max_age: Option<u64>,
    pub entries: Spans<HoldId>,
    pub(super) reported_undrained: bool,
    /// The step of its latest `lost-entry`.
    pub(super) lost_at: Option<Step>,
    /// The clock age of its entry in `alarms`. Any other entry there is out of date.
    pub(super) alarm: Option<u64>,
    pub(super) lane: Option<LaneId>,
}

/// A row of the timeline. An entry is in its target's lane, else its owner's, else its container's.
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

enum LaneChange {
    Enters(HoldId),
    Leaves(HoldId),
}

#[derive(Default)]
pub(super) struct Holds {
    pub holds: Table<HoldId, Held>,
    pub containers: Table<ContainerId, Container>,
    pub lanes: Table<LaneId, Lane>,
    /// The clock age past which each container may have too old an entry, so a tick need not look at all.
    pub alarms: BinaryHeap<Reverse<(u64, ContainerId)>>,
    unsettled: Vec<LaneChange>,
    names: Names<Symbol>,
    /// The latest hold of each name.
    latest: Table<Symbol, HoldId>,
    container_names: Names<ContainerId>,
    owned: FxHashMap<(LifeId, ContainerId), Vec<HoldId>>,
    /// The containers under which each owner is in `owned`.
    owner_containers: FxHashMap<LifeId, Vec<ContainerId>>,
}

impl Holds {
    pub fn named(&self, name: &str) -> Option<HoldId> {
        Some(self.latest[self.names.find(name)?])
    }

    pub fn find_container(&self, name: &str) -> Option<ContainerId> {
        self.container_names.find(name)
    }

    pub fn container(&mut self, name: &str) -> ContainerId {
        let id = self.container_names.add(name);
        if id.index() == self.containers.len() {
            self.containers.push(Container { name: name.to_owned(), ..Container::default() });
        }
        id
    }

    pub fn add_lane(&mut self, of: LaneOf, step: Step) -> LaneId {
        self.lanes.push(Lane { of, first_seen: step, holds: Spans::default() })
    }

    /// The symbol under which `add` files a hold, and the hold that has that name until then.
    pub fn name(&mut self, name: &str) -> (Symbol, Option<HoldId>) {
        let symbol = self.names.add(name);
        (symbol, (symbol.index() < self.latest.len()).then(|| self.latest[symbol]))
    }

    pub fn add(&mut self, name: Symbol, held: Held) -> HoldId {
        let Held { step, container, owner, .. } = held;
        let id = self.holds.push(held);
        self.holds[id].container_ticket = self.containers[container].entries.open(step, id);
        self.unsettled.push(LaneChange::Enters(id));
        match self.latest.id(name.index()) {
            Some(known) => self.latest[known] = id,
            None => drop(self.latest.push(id)),
        }
        if let Some(owner) = owner {
            let entries = self.owned.entry((owner, container)).or_insert_with(|| {
                self.owner_containers.entry(owner).or_default().push(container);
                Vec::new()
            });
            entries.push(id);
        }
        id
    }

    /// Ends the entry's stay in its container. False if it had ended before.
    pub fn release(&mut self, id: HoldId, step: Step) -> bool {
        let held = &mut self.holds[id];
        if held.released != NEVER {
            return false;
        }
        held.released = step;
        self.containers[held.container].entries.close(held.container_ticket, step);
        self.unsettled.push(LaneChange::Leaves(id));
        true
    }

    pub fn settle(&mut self) {
        for change in self.unsettled.drain(..) {
            let (LaneChange::Enters(id) | LaneChange::Leaves(id)) = change;
            let held = &mut self.holds[id];
            let lane = &mut self.lanes[held.lane].holds;
            match change {
                LaneChange::Enters(_) => held.lane_ticket = lane.open(held.step, id),
                LaneChange::Leaves(_) => lane.close(held.lane_ticket, held.released),
            }
        }
    }

    /// Forgets and gives the entries of `owner`, in one container or in all.
    pub fn take_owned(&mut self, owner: LifeId, container: Option<ContainerId>) -> Vec<HoldId> {
        if let Some(container) = container {
            return self.owned.get_mut(&(owner, container)).map(std::mem::take).unwrap_or_default();
        }
        let containers = self.owner_containers.remove(&owner).unwrap_or_default();
        containers.into_iter().filter_map(|of| self.owned.remove(&(owner, of))).flatten().collect()
    }
}
