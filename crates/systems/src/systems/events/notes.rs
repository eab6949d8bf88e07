//! What the frame loop records. It is kept here so that the code on screen stays about the frame.
//!
//! A crowd has thousands of members, so each costs three events: its spawn, its hit, and the use of its hit.

use std::fmt;

use tickscope_format::event::{Declare, Outcome};

use super::damage::strongest;
use super::types::{Attack, Body, DeathEvent, Entity, Hit, Place, Point};
use super::world::World;
use crate::sink::{Emitter, Entry, Fork, LifeKey, Shown, Traced};

pub(super) const COMMAND_BUFFER: &str = "command buffer";
pub(super) const COUNTER: &str = "death counter";
const UNWRITTEN: &str = "unwritten batches";
const HIT_BUFFER: &str = "hit buffer";
const DEATH_QUEUE: &str = "death queue";
const DEATH_BUFFER: &str = "death buffer";

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "E{}", self.0)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(position) => position.fmt(f),
            Self::Of(entity) => entity.fmt(f),
        }
    }
}

impl Traced for Entity {
    fn show(&self) -> Shown {
        Shown::followed("Entity", self)
    }
}

impl Traced for DeathEvent {
    fn show(&self) -> Shown {
        match self.position {
            Place::At(position) => Shown::followed("DeathEvent", format_args!("at {position}")),
            Place::Of(entity) => Shown::followed("DeathEvent", format_args!("wherever {entity} is")),
        }
    }
}

impl Traced for Hit {
    fn show(&self) -> Shown {
        Shown::plain(format_args!("{} from {}", self.blow.amount, self.source))
    }
}

impl Traced for Point {
    fn show(&self) -> Shown {
        Shown::plain(self)
    }
}

impl Entity {
    fn key(self) -> LifeKey {
        LifeKey { space: "", slot: self.0.into(), generation: None }
    }
}

impl Place {
    /// The life that it refers to; a copy refers to none.
    fn target(self) -> Option<LifeKey> {
        match self {
            Self::At(_) => None,
            Self::Of(entity) => Some(entity.key()),
        }
    }

    /// What a lookup gave.
    fn seen(self, found: Option<Point>) -> String {
        match (self, found) {
            (Self::At(position), _) => format!("a copy of {position}"),
            (Self::Of(entity), Some(position)) => format!("{entity} at {position}"),
            (Self::Of(entity), None) => format!("no {entity}"),
        }
    }
}

impl Attack {
    pub fn name(&self) -> String {
        format!("attack{}", self.number)
    }
}

impl Hit {
    pub fn name(&self) -> String {
        format!("hit{}", self.number)
    }

    /// The name of its reference to the attacker, if it has one.
    fn source_name(&self) -> Option<String> {
        self.source.target().map(|_| format!("source{}", self.number))
    }
}

impl DeathEvent {
    pub fn name(&self) -> String {
        format!("death{}", self.id.0)
    }
}

pub(super) fn declare_rules(r: &mut Emitter) {
    r.declare_space("", "E", None);
    r.declare(Declare { container: Some(HIT_BUFFER), once: Some(true), ..Declare::default() });
    for container in [DEATH_QUEUE, DEATH_BUFFER].map(Some) {
        r.declare(Declare { container, deliver: Some(true), max_age: Some(1), ..Declare::default() });
    }
}

pub(super) fn declare_counter(r: &mut Emitter) {
    r.declare(Declare { watch: Some(COUNTER), ..Declare::default() });
    r.write(COUNTER, 0);
}

pub(super) fn spawned(r: &mut Emitter, world: &World, entity: Entity) {
    let Body { label, hp, position } = &world.bodies[&entity];
    let role = if world.player == Some(entity) { "player" } else { "enemy" };
    r.spawn(entity.key(), label, &[("role", &role), ("hp", hp), ("position", position), ("dead", &false)]);
}

pub(super) fn moved(r: &mut Emitter, entity: Entity, to: Point) {
    r.used(None, Some(entity.key()), &[("position", &to)]);
}

pub(super) fn marked_dead(r: &mut Emitter, entity: Entity) {
    r.used(None, Some(entity.key()), &[("dead", &true)]);
}

/// A reference inside a hit is an entry of its own, since it is stored long before the hit is in a buffer.
pub(super) fn aimed(r: &mut Emitter, hit: &Hit) {
    if let (Some(name), Place::Of(attacker)) = (hit.source_name(), hit.source) {
        r.hold(Entry {
            name: &name,
            container: "hit sources",
            label: &format!("source of a hit of {}", hit.blow.amount),
            target: Some(attacker.key()),
            owner: Some(hit.victim.key()),
            stores: Some(("Hit.source", &attacker)),
            ..Entry::default()
        });
    }
}

pub(super) fn launched(r: &mut Emitter, world: &World, attack: &Attack, attackers: &[Entity], due: u64) {
    let label = match attackers {
        [attacker] => format!("attack by {}", world.bodies[attacker].label),
        _ => format!("volley of {} hits", attackers.len()),
    };
    r.hold(Entry {
        name: &attack.name(),
        container: "in flight",
        label: &label,
        target: Some(attack.victim.key()),
        due: Some(due),
        stores: Some(("Attack.victim", &attack.victim)),
        ..Entry::default()
    });
    r.log(format_args!(
        "T{} LAUNCH {label} on {}, due T{due}",
        world.now, world.bodies[&attack.victim].label
    ));
}

pub(super) fn victim_exists(attack: &Attack, victim: Option<&Body>) -> Fork {
    let seen = victim.map_or("None", |body| &body.label);
    Fork::either("is the victim still there?", seen, ["write the hits", "drop them"], victim.is_some())
        .about(Some(attack.victim.key()))
}

pub(super) fn missed(r: &mut Emitter, world: &World, attack: &Attack) {
    r.missed(&attack.name(), Outcome::Skipped);
    r.log(format_args!("T{} DROP attack, {} is gone", world.now, attack.victim));
    r.release(&attack.name());
}

pub(super) fn arrived(r: &mut Emitter, attack: &Attack) {
    r.used(Some(&attack.name()), Some(attack.victim.key()), &[]);
    r.release(&attack.name());
}

pub(super) fn batch_started(r: &mut Emitter, number: usize) {
    r.insert(UNWRITTEN, format_args!("batch {number}"), 0);
}

pub(super) fn batch_written(r: &mut Emitter, number: usize) {
    r.remove(UNWRITTEN, format_args!("batch {number}"));
}

pub(super) fn buffered(r: &mut Emitter, hit: &Hit) {
    r.hold(Entry {
        name: &hit.name(),
        container: HIT_BUFFER,
        label: &format!("hit of {} from {}", hit.blow.amount, hit.source),
        owner: Some(hit.victim.key()),
        ..Entry::default()
    });
}

/// A frame with no hit anywhere has no read to check.
pub(super) fn check_writers(r: &mut Emitter, world: &World) {
    if world.hit_buffers.is_empty() && !world.writers_busy() {
        return;
    }
    let hits: usize = world.unwritten.iter().map(|batch| batch.hits.len()).sum();
    let detail = format!("{} still unwritten", counted(hits, "hit is", "hits are"));
    let victim = world.unwritten.first().map(|batch| batch.hits[0].victim.key());
    r.check("every writer finishes before the read", !world.writers_busy(), detail, victim.as_slice());
}

pub(super) fn check_push(r: &mut Emitter, world: &World, hits: &[Hit], start: Point, end: Point) {
    let hit = strongest(hits);
    let right = world.locate(hit.source).map_or(start, |source| start.away_from(source, hit.blow.knockback));
    let label = &world.bodies[&hit.victim].label;
    let detail = format!("{label} ends at {end}, and the strongest hit alone sends it to {right}");
    r.check("only the strongest hit pushes", end == right, detail, &[hit.victim.key()]);
}

pub(super) fn source_found(hit: &Hit, found: Option<Point>) -> Fork {
    let arms = ["push away", "no push"];
    Fork::either("where did the hit come from?", hit.source.seen(found), arms, found.is_some())
        .about(hit.source.target())
}

pub(super) fn source_lost(r: &mut Emitter, world: &World, hit: &Hit) {
    if let Some(name) = hit.source_name() {
        r.missed(&name, Outcome::Failed);
        r.log(format_args!("T{} ERROR {} does not exist", world.now, hit.source));
    }
}

pub(super) fn pushed(r: &mut Emitter, hit: &Hit, [source, from, to]: [Point; 3]) {
    if let Some(name) = hit.source_name() {
        r.used(Some(&name), hit.source.target(), &[]);
    }
    r.write("knockback", format_args!("{from} → {to}, away from {source}"));
}

pub(super) fn hurt(r: &mut Emitter, world: &World, victim: Entity, total: u64) {
    let Body { label, hp, position } = &world.bodies[&victim];
    let hits = counted(world.hit_buffers[&victim].len(), "hit", "hits");
    r.used(None, Some(victim.key()), &[("hp", hp), ("position", position)]);
    r.log(format_args!("T{} DAMAGE {total} to {label} from {hits}, hp {hp}, at {position}", world.now));
}

pub(super) fn cleared(r: &mut Emitter, victim: Entity, hits: &[Hit]) {
    r.release_owned(HIT_BUFFER, victim.key());
    hits.iter().filter_map(Hit::source_name).for_each(|name| r.release(&name));
}

pub(super) fn queued(r: &mut Emitter, world: &World) {
    if let Some(event) = world.death_queue.back() {
        published(r, event, DEATH_QUEUE, None);
    }
}

pub(super) fn left_on(r: &mut Emitter, world: &World, owner: Entity) {
    published(r, &world.death_buffers[&owner][0], DEATH_BUFFER, Some(owner.key()));
}

fn published(r: &mut Emitter, event: &DeathEvent, container: &str, owner: Option<LifeKey>) {
    r.hold(Entry {
        name: &event.name(),
        container,
        label: &format!("death of {}", event.label),
        target: event.position.target(),
        owner,
        stores: Some((if owner.is_some() { "World.death_buffers" } else { "World.death_queue" }, event)),
        ..Entry::default()
    });
    r.log(format_args!("T{} DEATH {} {}", event.frame, event.id, event.label));
}

pub(super) fn destroyed(r: &mut Emitter, now: u64, entity: Entity) {
    r.despawn(entity.key(), None);
    r.log(format_args!("T{now} DESTROY {entity}"));
}

pub(super) fn bridge_order(first: bool) -> Fork {
    Fork::either("does the bridge come first?", first, ["bridge first", "bridge last"], first)
}

pub(super) fn position_found(event: &DeathEvent, found: Option<Point>) -> Fork {
    let arms = ["start it there", "use the origin"];
    Fork::either("where did it die?", event.position.seen(found), arms, found.is_some())
        .about(Some(event.id.key()))
}

pub(super) fn effect_started(r: &mut Emitter, world: &World, event: &DeathEvent, position: Point) {
    let DeathEvent { id, label, frame, .. } = event;
    r.write("effect", position);
    match world.locate(event.position) {
        Some(_) => r.used(Some(&event.name()), event.position.target(), &[]),
        None => r.missed(&event.name(), Outcome::Failed),
    }
    r.log(format_args!("T{} EFFECT for {label} at {position}", world.now));
    let detail = format!("{label} died at T{frame}, and its effect starts at T{}", world.now);
    r.check("an effect starts in the frame of its death", *frame == world.now, detail, &[id.key()]);
    r.release(&event.name());
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
