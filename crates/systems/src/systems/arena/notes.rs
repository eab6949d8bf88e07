//! What the arena records. It is kept here so that the code on screen stays about the arena.

use std::fmt;

use tickscope_format::event::Outcome;

use super::free_list::FreeList;
use super::world::{ScheduledDamage, Target};
use super::{ArenaError, CombatWorld, Entity, EntityHandle, EntityId, EntityRegistry, Targeting};
use crate::sink::{Args, Emitter, Entry, Fixed, Fork, RecordedId, Shown, Text, Traced, fixed, say};
use crate::systems::words::{APPLY, DROP, GO_ON, SAME_GENERATION, at_least};

pub(super) const FREE_LIST: Fixed = fixed("arena-free-list", "free list");
const SCANNED: Fixed = fixed("arena-scanned", "hits scanned");

impl ArenaError {
    pub(super) fn text(self) -> Text {
        match self {
            Self::Full => fixed("arena-full", "the arena is full").into(),
            Self::EmptySlot(id) => say!("arena-empty-slot", "slot {id} is empty", id),
            Self::UnknownSlot(id) => say!("arena-unknown-slot", "the arena has no slot {id}", id),
            Self::BelowOne(name) => at_least(name, 1),
        }
    }
}

impl fmt::Display for ArenaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text().english())
    }
}

impl std::error::Error for ArenaError {}

impl Traced for ArenaError {
    fn show(&self) -> Shown {
        Shown::plain(self.text())
    }
}

impl Traced for EntityId {
    fn show(&self) -> Shown {
        Shown::followed("EntityId", self)
    }
}

impl Traced for EntityHandle {
    fn show(&self) -> Shown {
        let Self { id, generation } = self;
        Shown::followed("EntityHandle", say!("arena-handle", "{id} · gen {generation}", id, generation))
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
pub(super) fn recorded_id(registry: &EntityRegistry, id: EntityId) -> RecordedId {
    RecordedId { space: "", slot: id.0.into(), generation: Some(registry.generations[id.slot()]) }
}

pub(super) fn declare_cost(r: &mut Emitter, targeting: Targeting) {
    if targeting == Targeting::Sweep {
        r.watch(SCANNED);
    }
}

pub(super) fn spawned(r: &mut Emitter, registry: &EntityRegistry, id: EntityId) {
    if let Ok(entity) = registry.occupied(id) {
        r.spawn(recorded_id(registry, id), &entity.label, &[("hp", &entity.hp)]);
    }
}

pub(super) fn log_spawn(r: &mut Emitter, world: &CombatWorld, id: EntityId) {
    if let Ok(Entity { label, hp, .. }) = world.registry.occupied(id) {
        let generation = world.registry.generations[id.slot()];
        r.log(say!(
            "arena-log-spawn",
            "T{now} SPAWN {id} {label} gen {generation}, hp {hp}",
            now = world.now,
            id,
            label,
            generation,
            hp
        ));
    }
}

pub(super) fn log_despawn(r: &mut Emitter, now: u64, Entity { id, label, .. }: &Entity) {
    r.log(say!("arena-log-despawn", "T{now} DESPAWN {id} {label}", now, id, label));
}

pub(super) fn looked(r: &mut Emitter, id: EntityId, occupant: Option<&Entity>) {
    let path = format!("slots[{}]", id.0);
    match occupant {
        Some(entity) => r.read(path, &entity.label),
        None => r.read(path, fixed("arena-empty", "empty")),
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
        container: fixed("arena-pending", "pending").into(),
        label: say!("arena-hit", "{amount} damage", amount = hit.amount),
        target: Some(RecordedId { generation, ..recorded_id(&world.registry, hit.id()) }),
        due: Some(hit.due),
        stores: Some(("ScheduledDamage.target", value)),
        ..Entry::default()
    });
    r.log(say!(
        "arena-log-schedule",
        "T{now} SCHEDULE DAMAGE {hit} on {id}, due T{due}",
        now = world.now,
        hit = hit.describe(),
        id = hit.id(),
        due = hit.due
    ));
}

pub(super) fn same_generation(handle: EntityHandle, current: u64) -> Fork {
    let same = handle.generation == current;
    let values = format!("{} {} {current}", handle.generation, if same { '=' } else { '≠' });
    Fork::either(SAME_GENERATION, values, [GO_ON, fixed("arena-return-none", "return None")], same)
}

pub(super) fn has_victim(victim: Option<&Entity>) -> Fork {
    let test = fixed("arena-has-victim", "found a victim?");
    Fork::either(test, victim.map_or("None", Entity::label), [APPLY, DROP], victim.is_some())
}

pub(super) fn applied(r: &mut Emitter, world: &CombatWorld, hit: &ScheduledDamage, before: u64) {
    if let Ok(Entity { id, label, hp }) = world.registry.occupied(hit.id()) {
        r.used(Some(&hit.name()), Some(recorded_id(&world.registry, *id)), &[("hp", hp)]);
        r.log(say!(
            "arena-log-apply",
            "T{now} APPLY DAMAGE {hit} to {id} {label}, hp {before} → {hp}",
            now = world.now,
            hit = hit.describe(),
            id,
            label,
            before,
            hp
        ));
        r.release(&hit.name());
    }
}

pub(super) fn dropped(r: &mut Emitter, world: &CombatWorld, hit: &ScheduledDamage) {
    let id = hit.id();
    let reason = match (hit.target, world.registry.occupied(id)) {
        (Target::Handle(handle), Ok(_)) => {
            let current = world.registry.generations[id.slot()];
            say!(
                "arena-drop-stale",
                "{id} is gen {current}, not {held}",
                id,
                current,
                held = handle.generation
            )
        }
        _ => say!("arena-drop-empty", "{id} is empty", id),
    };
    discard(r, world, hit, reason);
}

pub(super) fn swept(r: &mut Emitter, world: &CombatWorld, id: EntityId, removed: &[ScheduledDamage]) {
    let scanned = world.pending() + removed.len();
    r.write(SCANNED, world.scanned());
    r.log(say!(
        "arena-log-sweep",
        "T{now} SWEEP {id} scanned {scanned}, removed {removed}",
        now = world.now,
        id,
        scanned,
        removed = removed.len()
    ));
    for hit in removed {
        r.take(&hit.name());
        discard(r, world, hit, say!("arena-drop-swept", "swept with {id}", id));
    }
}

fn discard(r: &mut Emitter, world: &CombatWorld, hit: &ScheduledDamage, reason: Text) {
    r.missed(&hit.name(), Outcome::Skipped);
    r.log(say!(
        "arena-log-drop",
        "T{now} DROP DAMAGE {hit}, {reason}",
        now = world.now,
        hit = hit.describe(),
        reason
    ));
    r.release(&hit.name());
}
