//! What the arena records. It is kept here so that the code on screen stays about the arena.

use tickscope_format::event::{Declare, Outcome};

use super::free_list::FreeList;
use super::world::{ScheduledDamage, Target};
use super::{CombatWorld, Entity, EntityHandle, EntityId, EntityRegistry, Targeting};
use crate::sink::{Args, Emitter, Entry, Fork, LifeKey, Shown, Traced};

pub(super) const FREE_LIST: &str = "free list";
const SCANNED: &str = "hits scanned";

impl Traced for EntityId {
    fn show(&self) -> Shown {
        Shown::followed("EntityId", self)
    }
}

impl Traced for EntityHandle {
    fn show(&self) -> Shown {
        Shown::followed("EntityHandle", format_args!("{} · gen {}", self.id, self.generation))
    }
}

impl Traced for Entity {
    fn show(&self) -> Shown {
        Shown::followed("Entity", &self.label)
    }
}

impl ScheduledDamage {
    pub fn name(&self) -> String {
        format!("hit{}", self.sequence)
    }

    fn id(&self) -> EntityId {
        match self.target {
            Target::Handle(handle) => handle.id,
            Target::Slot(id) => id,
        }
    }

    /// The amount, and the tag if there is one.
    fn describe(&self) -> String {
        if self.tag.is_empty() { self.amount.to_string() } else { format!("{} ({})", self.amount, self.tag) }
    }
}

/// The slot's present life.
pub(super) fn key(registry: &EntityRegistry, id: EntityId) -> LifeKey {
    LifeKey { space: "", slot: id.0.into(), generation: Some(registry.generations[id.slot()]) }
}

pub(super) fn declare_cost(r: &mut Emitter, targeting: Targeting) {
    if targeting == Targeting::Sweep {
        r.declare(Declare { watch: Some(SCANNED), ..Declare::default() });
    }
}

pub(super) fn spawned(r: &mut Emitter, registry: &EntityRegistry, id: EntityId) {
    if let Ok(entity) = registry.occupied(id) {
        r.spawn(key(registry, id), &entity.label, &[("hp", &entity.hp)]);
    }
}

pub(super) fn log_spawn(r: &mut Emitter, world: &CombatWorld, id: EntityId) {
    if let Ok(Entity { label, hp, .. }) = world.registry.occupied(id) {
        let generation = world.registry.generations[id.slot()];
        r.log(format_args!("T{} SPAWN {id} {label} gen {generation}, hp {hp}", world.now));
    }
}

pub(super) fn freed(r: &mut Emitter, free: &FreeList, id: EntityId) {
    if let Some(rank) = free.rank(id) {
        r.insert(FREE_LIST, id, rank);
    }
}

pub(super) fn hit_args(args: Args, id: EntityId, amount: u64, delay: u64) -> Args {
    args.with("id", id).with("amount", amount).with("delay", delay)
}

pub(super) fn stored(r: &mut Emitter, world: &CombatWorld, hit: &ScheduledDamage) {
    let (value, generation): (&dyn Traced, _) = match &hit.target {
        Target::Handle(handle) => (handle, Some(handle.generation)),
        Target::Slot(id) => (id, None),
    };
    r.hold(Entry {
        name: &hit.name(),
        container: "pending",
        label: &format!("{} damage", hit.amount),
        target: Some(LifeKey { generation, ..key(&world.registry, hit.id()) }),
        due: Some(hit.due),
        stores: Some(("ScheduledDamage.target", value)),
        ..Entry::default()
    });
    r.log(format_args!(
        "T{} SCHEDULE DAMAGE {} on {}, due T{}",
        world.now,
        hit.describe(),
        hit.id(),
        hit.due
    ));
}

pub(super) fn same_generation(handle: EntityHandle, current: u64) -> Fork {
    let same = handle.generation == current;
    let values = format!("{} {} {current}", handle.generation, if same { '=' } else { '≠' });
    Fork::either("same generation?", values, ["go on", "return None"], same)
}

pub(super) fn has_victim(victim: Option<&Entity>) -> Fork {
    Fork::either("found a victim?", victim.map_or("None", Entity::label), ["apply", "drop"], victim.is_some())
}

pub(super) fn applied(r: &mut Emitter, world: &CombatWorld, hit: &ScheduledDamage, before: u64) {
    if let Ok(Entity { id, label, hp }) = world.registry.occupied(hit.id()) {
        r.used(Some(&hit.name()), Some(key(&world.registry, *id)), &[("hp", hp)]);
        r.log(format_args!(
            "T{} APPLY DAMAGE {} to {id} {label}, hp {before} → {hp}",
            world.now,
            hit.describe()
        ));
        r.release(&hit.name());
    }
}

pub(super) fn dropped(r: &mut Emitter, world: &CombatWorld, hit: &ScheduledDamage) {
    let id = hit.id();
    let reason = match (hit.target, world.registry.occupied(id)) {
        (Target::Handle(handle), Ok(_)) => {
            format!("{id} is gen {}, not {}", world.registry.generations[id.slot()], handle.generation)
        }
        _ => format!("{id} is empty"),
    };
    discard(r, world, hit, &reason);
}

pub(super) fn swept(r: &mut Emitter, world: &CombatWorld, id: EntityId, removed: &[ScheduledDamage]) {
    let scanned = world.pending() + removed.len();
    r.write(SCANNED, world.scanned());
    r.log(format_args!("T{} SWEEP {id} scanned {scanned}, removed {}", world.now, removed.len()));
    for hit in removed {
        r.take(&hit.name());
        discard(r, world, hit, &format!("swept with {id}"));
    }
}

fn discard(r: &mut Emitter, world: &CombatWorld, hit: &ScheduledDamage, reason: &str) {
    r.missed(&hit.name(), Outcome::Skipped);
    r.log(format_args!("T{} DROP DAMAGE {}, {reason}", world.now, hit.describe()));
    r.release(&hit.name());
}
