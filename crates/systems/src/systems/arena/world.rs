//! Owns the clock and the pending damage.

use std::collections::BTreeMap;

use super::notes::{self, has_victim};
use super::{ArenaError, Config, Entity, EntityHandle, EntityId, EntityRegistry, Targeting};
use crate::Trace;

/// A fight in which damage lands some ticks after it is dealt.
///
/// Its calls take and give [`EntityId`], never a handle. Space is O(slots + pending).
pub struct CombatWorld {
    pub(super) registry: EntityRegistry,
    pub(super) now: u64,
    /// Grouped by due tick, each group in the order it was scheduled.
    pub(super) pending: BTreeMap<u64, Vec<ScheduledDamage>>,
    scheduled: u64,
    scanned: u64,
    targeting: Targeting,
    trace: Trace,
}

pub(super) struct ScheduledDamage {
    pub due: u64,
    pub sequence: u64,
    pub target: Target,
    pub amount: u64,
    pub tag: String,
}

/// What a hit remembers of its victim.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Handle(EntityHandle),
    Slot(EntityId),
}

impl CombatWorld {
    /// An empty world at tick 0.
    pub fn new(config: Config, trace: Trace) -> Self {
        let registry = EntityRegistry::new(config, trace.clone());
        trace.note(|r| notes::declare_cost(r, config.target));
        let pending = BTreeMap::new();
        Self { registry, now: 0, pending, scheduled: 0, scanned: 0, targeting: config.target, trace }
    }

    /// Begins a life, and gives its slot.
    pub fn spawn(&mut self, label: &str, hp: u64) -> Result<EntityId, ArenaError> {
        let call = self.trace.call("CombatWorld::spawn", |a| a.with("label", label).with("hp", hp));
        at_least_one("hp", hp)?;
        let id = self.registry.spawn(label, hp)?;
        self.trace.note(|r| notes::log_spawn(r, self, id));
        call.returns(Ok(id))
    }

    /// Acts at once, so the bare id is right here.
    pub fn despawn(&mut self, id: EntityId) -> Result<(), ArenaError> {
        let _call = self.trace.call("CombatWorld::despawn", |a| a.with("id", id));
        let entity = self.registry.despawn(id)?;
        self.trace.note(|r| notes::log_despawn(r, self.now, &entity));
        if self.targeting == Targeting::Sweep {
            self.sweep(id);
        }
        Ok(())
    }

    /// Deals `amount` to the entity `delay` ticks from now.
    pub fn schedule_damage(
        &mut self,
        id: EntityId,
        amount: u64,
        delay: u64,
        tag: &str,
    ) -> Result<(), ArenaError> {
        let _call =
            self.trace.call("CombatWorld::schedule_damage", |a| notes::hit_args(a, id, amount, delay));
        self.registry.occupied(id)?;
        at_least_one("amount", amount)?;
        at_least_one("delay", delay)?;
        let target = match self.targeting {
            Targeting::Handle => {
                let handle = self.registry.capture(id);
                Target::Handle(handle.ok_or(ArenaError::EmptySlot(id))?)
            }
            // A bare id forgets which life was meant.
            Targeting::Slot => self.trace.switched(Target::Slot(id), "target", "slot"),
            // So does this, but despawn sweeps up.
            Targeting::Sweep => Target::Slot(id),
        };
        self.scheduled += 1;
        let due = self.now.saturating_add(delay);
        let sequence = self.scheduled;
        let tag = tag.to_owned();
        let hit = ScheduledDamage { due, sequence, target, amount, tag };
        self.trace.note(|r| notes::stored(r, self, &hit));
        self.pending.entry(due).or_default().push(hit);
        Ok(())
    }

    /// Advances the clock, then lands what is due.
    pub fn tick(&mut self) {
        self.now += 1;
        self.trace.note(|r| r.tick(self.now));
        let _call = self.trace.call("CombatWorld::tick", |a| a);
        let due = self.pending.remove(&self.now);
        for hit in due.unwrap_or_default() {
            self.trace.note(|r| r.take(&hit.name()));
            let victim = match hit.target {
                Target::Handle(handle) => self.registry.resolve(handle),
                Target::Slot(id) => self.registry.find(id),
            };
            if let Some(entity) = self.trace.branch(victim, has_victim) {
                self.apply(entity.id, &hit);
            } else {
                // The target is gone: drop the hit.
                self.trace.note(|r| notes::dropped(r, self, &hit));
            }
        }
    }

    /// HP stops at 0.
    fn apply(&mut self, id: EntityId, hit: &ScheduledDamage) {
        if let Some(entity) = &mut self.registry.slots[id.slot()] {
            let before = entity.hp;
            entity.hp = before.saturating_sub(hit.amount);
            self.trace.note(|r| notes::applied(r, self, hit, before));
        }
    }

    /// Looks at every pending hit: O(pending).
    fn sweep(&mut self, id: EntityId) {
        let _call = self.trace.call("CombatWorld::sweep", |a| a.with("id", id));
        let mut removed = Vec::new();
        for hits in self.pending.values_mut() {
            self.scanned += hits.len() as u64;
            let stale = |hit: &mut ScheduledDamage| hit.target == Target::Slot(id);
            removed.extend(hits.extract_if(.., stale));
        }
        self.pending.retain(|_, hits| !hits.is_empty());
        self.trace.note(|r| notes::swept(r, self, id, &removed));
    }

    /// Whoever is in the slot now.
    pub fn try_get_entity(&self, id: EntityId) -> Option<&Entity> {
        self.registry.find(id)
    }

    /// The current tick.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// How many hits have yet to fall due.
    pub fn pending(&self) -> usize {
        self.pending.values().map(Vec::len).sum()
    }

    /// How many pending hits despawns have looked at: the cost of [`Targeting::Sweep`].
    pub fn scanned(&self) -> u64 {
        self.scanned
    }
}

fn at_least_one(name: &'static str, value: u64) -> Result<(), ArenaError> {
    if value >= 1 { Ok(()) } else { Err(ArenaError::BelowOne(name)) }
}
