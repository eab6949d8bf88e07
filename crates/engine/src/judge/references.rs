//! Stored references and queue entries, and the containers that they are in.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashMap;
use tickscope_format::event::Follows;

use super::declared::ContainerRules;
use super::finding::FindingKind;
use crate::names::Names;
use crate::rows::Rows;
use crate::table::{
    ContainerId, HoldId, IdSet, LifeId, NEVER, RowId, SpaceId, Step, Symbol, Table, push_current,
};

/// One `hold` event, and how it stands now. There can be millions, so what few of them have is kept apart.
#[derive(Clone)]
pub struct Reference {
    pub step: Step,
    pub released: Step,
    pub(super) name: Symbol,
    pub space: SpaceId,
    /// The life it is bound to; plain data has none.
    pub life: Option<LifeId>,
    pub owner: Option<LifeId>,
    pub container: ContainerId,
    /// The first use that succeeded, or `NEVER`.
    pub first_success: Step,
    /// A hash of its label, which is all that `unique` needs.
    pub(super) label: u32,
    pub follows: Follows,
    pub(super) used: bool,
    pub skipped: bool,
    /// A bit for each kind of finding that an entry gets only once.
    pub(super) reported: u8,
}

impl Reference {
    pub(super) fn is_reported(&self, kind: FindingKind) -> bool {
        self.reported & Self::bit(kind) != 0
    }

    pub(super) fn set_reported(&mut self, kind: FindingKind, is_reported: bool) {
        self.reported = self.reported & !Self::bit(kind) | (u8::from(is_reported) * Self::bit(kind));
    }

    fn bit(kind: FindingKind) -> u8 {
        match kind {
            FindingKind::UsedTwice => 1,
            FindingKind::MissedTurn => 2,
            FindingKind::DeadEntry => 4,
            FindingKind::UseBeforeSpawn => 8,
            _ => 0,
        }
    }
}

/// Where a copy of a reference came from.
#[derive(Clone, Copy)]
pub struct Copied {
    pub source: HoldId,
    /// The first of the chain of copies.
    pub original: HoldId,
}

/// A container's rules, and what is in it now.
#[derive(Clone, Default)]
pub struct Queue {
    pub rules: ContainerRules,
    /// The step at which `every_tick` was declared.
    pub(super) turns_from: Step,
    /// The step of its one `stale-reference`.
    pub(super) stale_at: Option<Step>,
    /// How many entries it has.
    pub count: u32,
    /// Whether it ever had one.
    pub(super) is_used: bool,
    /// Each with the clock's age when it came. The first is still there; later ones may have been released.
    pub(super) entries: VecDeque<(HoldId, u64)>,
    /// The step of its one `not-drained`.
    pub undrained_at: Option<Step>,
    /// The step of its latest `lost-entry`.
    pub(super) lost_at: Option<Step>,
    /// The clock age of its entry in `alarms`. Any other entry there is out of date.
    pub(super) alarm: Option<u64>,
}

#[derive(Clone, Default)]
pub struct References {
    pub all: Table<HoldId, Reference>,
    pub containers: Table<ContainerId, Queue>,
    /// The clock age past which each container may have too old an entry, so a tick need not look at all.
    pub(super) alarms: BinaryHeap<Reverse<(u64, ContainerId)>>,
    names: Names<Symbol>,
    /// The latest hold of each name.
    latest: Table<Symbol, HoldId>,
    container_names: Names<ContainerId>,
    copies: FxHashMap<HoldId, Copied>,
    /// Each hold that has a `due`, in order, with the two halves of that.
    dues: Rows<3>,
    /// For each entry that a rewind put back: from its release to that rewind.
    absences: FxHashMap<HoldId, Vec<Range<Step>>>,
    /// By the owner's first stay.
    owned: FxHashMap<(LifeId, ContainerId), Vec<HoldId>>,
    /// The containers under which each owner is in `owned`.
    owner_containers: FxHashMap<LifeId, Vec<ContainerId>>,
}

/// Questions.
impl References {
    pub fn named(&self, name: &str) -> Option<HoldId> {
        Some(self.latest[self.names.find(name)?])
    }

    /// `None` if it has been forgotten, or only its name has.
    pub fn name_of(&self, hold: HoldId) -> Option<&str> {
        let name = self.all.get(hold)?.name;
        self.latest.get(name).map(|_| self.names.text(name))
    }

    pub(super) fn has_forgotten(&self) -> bool {
        self.latest.kept() < self.latest.len() || self.all.kept() < self.all.len()
    }

    pub fn find_container(&self, name: &str) -> Option<ContainerId> {
        self.container_names.find(name)
    }

    /// Empty for references that name no container.
    pub fn container_name(&self, container: ContainerId) -> &str {
        self.container_names.text(container)
    }

    pub fn due(&self, hold: HoldId) -> Option<i64> {
        let [_, low, high] = self.dues.find(hold.index() as u32)?;
        Some(i64::from(high) << 32 | i64::from(low))
    }

    /// The release that holds at `cursor`, if there is one. A rewind may undo it later.
    pub fn released_by(&self, hold: HoldId, cursor: Step) -> Option<Step> {
        let mut absences = self.absences.get(&hold).into_iter().flatten();
        let undone = absences.find(|absence| absence.contains(&cursor)).map(|absence| absence.start);
        undone.or(Some(self.all[hold].released).filter(|&released| released <= cursor))
    }

    pub fn copied(&self, hold: HoldId) -> Option<Copied> {
        self.copies.get(&hold).copied()
    }

    /// The references that a story tells of: this one and the latest that it was copied from, then the original.
    pub fn lineage(&self, hold: HoldId) -> Vec<HoldId> {
        const RECENT_COPIES: usize = 6;
        let chain = std::iter::successors(Some(hold), |&hold| Some(self.copied(hold)?.source));
        let mut told: Vec<_> = chain.take(RECENT_COPIES).collect();
        told.extend(
            self.copied(hold).map(|copied| copied.original).filter(|original| !told.contains(original)),
        );
        told
    }

    /// Its lineage, and the one more that the oldest copy in that is said to be copied from.
    pub fn ancestors(&self, hold: HoldId) -> impl Iterator<Item = HoldId> {
        let lineage = self.copied(hold).map(|_| self.lineage(hold)).unwrap_or_default();
        let with_source = |hold| [Some(hold), self.copied(hold).map(|copied| copied.source)];
        lineage.into_iter().flat_map(with_source).flatten().filter(|&hold| self.all.get(hold).is_some())
    }

    pub(super) fn bytes(&self) -> usize {
        let tables = self.all.bytes() + self.latest.bytes() + 2 * self.containers.bytes();
        let maps =
            16 * (self.copies.capacity() + self.dues.len()) + 128 * (self.owned.len() + self.absences.len());
        tables + maps + self.names.bytes() + self.container_names.bytes()
    }
}

/// Changes.
impl References {
    pub(super) fn container(&mut self, name: &str) -> ContainerId {
        let id = self.container_names.add(name);
        if id.index() == self.containers.len() {
            self.containers.push(Queue::default());
        }
        id
    }

    /// The symbol under which `add` files a hold, and the hold that has that name until then.
    pub(super) fn name(&mut self, name: &str) -> (Symbol, Option<HoldId>) {
        let symbol = self.names.add(name);
        (symbol, (symbol.index() < self.latest.len()).then(|| self.latest[symbol]))
    }

    /// `owner` is the first stay of the reference's own.
    pub(super) fn add(
        &mut self,
        reference: Reference,
        owner: Option<LifeId>,
        due: Option<i64>,
        age: u64,
    ) -> HoldId {
        let name = reference.name;
        let container = &mut self.containers[reference.container];
        let id = self.all.push(reference);
        if container.entries.len() > 2 * container.count as usize + 64 {
            container.entries.retain(|&(hold, _)| self.all[hold].released == NEVER);
        }
        container.entries.push_back((id, age));
        container.count += 1;
        container.is_used = true;
        match self.latest.id(name.index()) {
            Some(known) => self.latest[known] = id,
            None => _ = self.latest.push(id),
        }
        if let Some(owner) = owner {
            self.add_owned(id, owner);
        }
        if let Some(due) = due {
            self.dues.push([id.index() as u32, due as u32, (due >> 32) as u32]);
        }
        id
    }

    /// Undoes a release. `age` is the clock's when the entry first came.
    pub(super) fn restore(&mut self, hold: HoldId, owner: Option<LifeId>, age: u64, step: Step) {
        let released = std::mem::replace(&mut self.all[hold].released, NEVER);
        self.absences.entry(hold).or_default().push(released..step);
        let container = &mut self.containers[self.all[hold].container];
        container.count += 1;
        if let Err(place) = container.entries.binary_search_by_key(&hold, |&(hold, _)| hold) {
            container.entries.insert(place, (hold, age));
        }
        if let Some(owner) = owner {
            self.add_owned(hold, owner);
        }
    }

    /// Makes `hold` the one that its name stands for again.
    pub(super) fn give_name_back(&mut self, hold: HoldId) {
        let name = self.all[hold].name;
        if self.latest.get(name).is_some() {
            self.latest[name] = hold;
        }
    }

    pub(super) fn set_source(&mut self, hold: HoldId, source: HoldId) {
        let original = self.copied(source).map_or(source, |copied| copied.original);
        self.copies.insert(hold, Copied { source, original });
    }

    fn add_owned(&mut self, hold: HoldId, owner: LifeId) {
        let container = self.all[hold].container;
        let entries = self.owned.entry((owner, container)).or_insert_with(|| {
            self.owner_containers.entry(owner).or_default().push(container);
            Vec::new()
        });
        push_current(entries, hold, |&hold| self.all[hold].released == NEVER);
    }

    /// Ends the stay of an entry that is in its container.
    pub(super) fn release(&mut self, hold: HoldId, step: Step) {
        self.all[hold].released = step;
        let container = &mut self.containers[self.all[hold].container];
        container.count -= 1;
        while container.entries.front().is_some_and(|&(first, _)| self.all[first].released != NEVER) {
            container.entries.pop_front();
        }
    }

    /// Forgets and gives the entries of `owner`, in one container or in all. Some may have been released.
    pub(super) fn take_owned(&mut self, owner: LifeId, container: Option<ContainerId>) -> Vec<HoldId> {
        if self.owned.is_empty() {
            return Vec::new();
        }
        let mut entries = match container {
            Some(container) => {
                self.owned.get_mut(&(owner, container)).map(std::mem::take).unwrap_or_default()
            }
            None => {
                let containers = self.owner_containers.remove(&owner).unwrap_or_default();
                containers.into_iter().filter_map(|of| self.owned.remove(&(owner, of))).flatten().collect()
            }
        };
        // Those that a rewind put back came last, and may have been out of order.
        if !self.absences.is_empty() {
            entries.sort_unstable();
        }
        entries
    }

    /// Forgets every reference but those `kept`, and the containers that only they were in.
    /// Only those `named` can still be found by their names.
    pub(super) fn retain(&mut self, kept: &IdSet<HoldId>, named: &IdSet<HoldId>, lives: &IdSet<LifeId>) {
        let mut containers = IdSet::default();
        self.all.retain(|id, reference| {
            containers.extend(kept.contains(id).then_some(reference.container));
            kept.contains(id)
        });
        self.containers.retain(|id, container| {
            container.entries.retain(|&(hold, _)| kept.contains(hold));
            containers.extend(
                (container.rules != ContainerRules::default() || container.stale_at.is_some()).then_some(id),
            );
            containers.contains(id)
        });
        self.container_names.retain(|id| containers.contains(id));
        self.names.retain(|name| named.contains(self.latest[name]));
        self.latest.retain(|_, hold| named.contains(*hold));
        self.dues.retain(|&[hold, ..]| kept.contains(HoldId::from_index(hold as usize)));
        self.absences.retain(|&hold, _| kept.contains(hold));
        self.copies.retain(|&hold, _| kept.contains(hold));
        self.owned.retain(|&(owner, container), entries| {
            entries.retain(|&hold| kept.contains(hold));
            lives.contains(owner) && containers.contains(container)
        });
        self.owner_containers.retain(|&owner, own| {
            own.retain(|&container| containers.contains(container));
            lives.contains(owner)
        });
        self.copies.shrink_to_fit();
    }
}
