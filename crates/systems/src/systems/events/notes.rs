//! What the frame loop records. It is kept here so that the code on screen stays about the frame.
//!
//! A crowd has thousands of members, so each costs three events: its spawn, its hit, and the use of its hit.

use std::fmt;

use tickscope_format::event::{Declare, Outcome};

use super::damage::strongest;
use super::facts::{
    Amount, BatchNumber, COMMAND_BUFFER, COUNTER, DEAD, DEATH_BUFFER, DEATH_QUEUE, EFFECT, HIT_BUFFER,
    HIT_SOURCES, HP, IN_FLIGHT, KNOCKBACK, PLAYER, POSITION, Pushed, ROLE, UNWRITTEN, Who,
};
use super::types::{Attack, Body, DeathEvent, Entity, Hit, Location, Point};
use super::world::World;
use crate::sink::{Emitter, Entry, Fixed, Fork, RecordedId, Shown, Text, Traced, fixed, say};

impl fmt::Display for Location {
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
        let text = match self.position {
            Location::At(position) => say!("events-death-at", "at {position}", position),
            Location::Of(entity) => say!("events-death-wherever", "wherever {entity} is", entity),
        };
        Shown::followed("DeathEvent", text)
    }
}

impl Traced for Hit {
    fn show(&self) -> Shown {
        Shown::plain(say!(
            "events-hit-value",
            "{amount} from {source}",
            amount = self.blow.amount,
            source = self.source
        ))
    }
}

impl Traced for Point {
    fn show(&self) -> Shown {
        Shown::plain(self)
    }
}

impl Entity {
    fn recorded_id(self) -> RecordedId {
        RecordedId { space: "", slot: self.0.into(), generation: None }
    }
}

impl Location {
    /// The life that it refers to; a copy refers to none.
    fn target(self) -> Option<RecordedId> {
        match self {
            Self::At(_) => None,
            Self::Of(entity) => Some(entity.recorded_id()),
        }
    }

    /// What a lookup gave.
    fn seen(self, found: Option<Point>) -> Text {
        match (self, found) {
            (Self::At(position), _) => say!("events-seen-copy", "a copy of {position}", position),
            (Self::Of(entity), Some(position)) => {
                say!("events-seen-at", "{entity} at {position}", entity, position)
            }
            (Self::Of(entity), None) => say!("events-seen-none", "no {entity}", entity),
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
    r.declare_container(HIT_BUFFER, Declare { once: Some(true), ..Declare::default() });
    for container in [DEATH_QUEUE, DEATH_BUFFER] {
        r.declare_container(
            container,
            Declare { deliver: Some(true), max_age: Some(1), ..Declare::default() },
        );
    }
}

pub(super) fn declare_counter(r: &mut Emitter) {
    r.watch(COUNTER);
    counted(r, 0);
}

pub(super) fn counted(r: &mut Emitter, deaths: u64) {
    r.write(COUNTER, deaths);
}

pub(super) fn spawned(r: &mut Emitter, world: &World, entity: Entity) {
    let Body { label, hp, position } = &world.bodies[&entity];
    let role = if world.player == Some(entity) { PLAYER } else { "enemy" };
    r.spawn(entity.recorded_id(), label, &[(ROLE, &role), (HP, hp), (POSITION, position), (DEAD, &false)]);
}

pub(super) fn moved(r: &mut Emitter, entity: Entity, to: Point) {
    r.used(None, Some(entity.recorded_id()), &[(POSITION, &to)]);
}

pub(super) fn marked_dead(r: &mut Emitter, entity: Entity) {
    r.used(None, Some(entity.recorded_id()), &[(DEAD, &true)]);
}

/// A reference inside a hit is an entry of its own, since it is stored long before the hit is in a buffer.
pub(super) fn aimed(r: &mut Emitter, hit: &Hit) {
    if let (Some(name), Location::Of(attacker)) = (hit.source_name(), hit.source) {
        r.hold(Entry {
            name: &name,
            container: HIT_SOURCES.into(),
            label: say!("events-hit-source", "source of a hit of {amount}", amount = hit.blow.amount),
            target: Some(attacker.recorded_id()),
            owner: Some(hit.victim.recorded_id()),
            stores: Some(("Hit.source", &attacker)),
            ..Entry::default()
        });
    }
}

pub(super) fn launched(r: &mut Emitter, world: &World, attack: &Attack, attackers: &[Entity], due: u64) {
    let label = match attackers {
        [attacker] => {
            let attacker = &world.bodies[attacker].label;
            say!("events-attack", "attack by {attacker}", attacker).with_fact(Who(attacker.clone()))
        }
        _ => say!("events-volley", "volley of {count} hits", count = attackers.len()),
    };
    r.hold(Entry {
        name: &attack.name(),
        container: IN_FLIGHT.into(),
        label: label.clone(),
        target: Some(attack.victim.recorded_id()),
        due: Some(due),
        stores: Some(("Attack.victim", &attack.victim)),
        ..Entry::default()
    });
    let victim = &world.bodies[&attack.victim].label;
    r.log(say!(
        "events-log-launch",
        "T{now} LAUNCH {label} on {victim}, due T{due}",
        now = world.now,
        label,
        victim,
        due
    ));
}

pub(super) fn victim_exists(attack: &Attack, victim: Option<&Body>) -> Fork {
    let seen = victim.map_or("None", |body| &body.label);
    let test = fixed("events-victim-exists", "is the victim still there?");
    let arms = [fixed("events-write-hits", "write the hits"), fixed("events-drop-hits", "drop them")];
    Fork::either(test, seen, arms, victim.is_some()).about(Some(attack.victim.recorded_id()))
}

pub(super) fn missed(r: &mut Emitter, world: &World, attack: &Attack) {
    r.missed(&attack.name(), Outcome::Skipped);
    r.log(say!(
        "events-log-drop",
        "T{now} DROP attack, {victim} is gone",
        now = world.now,
        victim = attack.victim
    ));
    r.release(&attack.name());
}

pub(super) fn arrived(r: &mut Emitter, attack: &Attack) {
    r.used(Some(&attack.name()), Some(attack.victim.recorded_id()), &[]);
    r.release(&attack.name());
}

fn batch(number: usize) -> Text {
    say!("events-batch", "batch {number}", number).with_fact(BatchNumber(number))
}

pub(super) fn batch_started(r: &mut Emitter, number: usize) {
    r.insert(UNWRITTEN, batch(number), 0);
}

pub(super) fn batch_written(r: &mut Emitter, number: usize) {
    r.remove(UNWRITTEN, batch(number));
}

pub(super) fn buffered(r: &mut Emitter, hit: &Hit) {
    let amount = hit.blow.amount;
    let label = say!("events-hit", "hit of {amount} from {source}", amount, source = hit.source);
    r.hold(Entry {
        name: &hit.name(),
        container: HIT_BUFFER.into(),
        label: label.with_fact(Amount(amount)),
        owner: Some(hit.victim.recorded_id()),
        ..Entry::default()
    });
}

/// A frame with no hit anywhere has no read to check.
pub(super) fn check_writers(r: &mut Emitter, world: &World) {
    if world.hit_buffers.is_empty() && !world.writers_busy() {
        return;
    }
    let hits: usize = world.unwritten.iter().map(|batch| batch.hits.len()).sum();
    let detail = match hits {
        1 => fixed("events-one-unwritten", "1 hit is still unwritten").into(),
        _ => say!("events-many-unwritten", "{hits} hits are still unwritten", hits),
    };
    let victim = world.unwritten.first().map(|batch| batch.hits[0].victim.recorded_id());
    let rule = fixed("events-rule-writers", "every writer finishes before the read");
    r.check(rule, !world.writers_busy(), detail, victim.as_slice());
}

pub(super) fn check_push(r: &mut Emitter, world: &World, hits: &[Hit], start: Point, end: Point) {
    let hit = strongest(hits);
    let right = world.locate(hit.source).map_or(start, |source| start.away_from(source, hit.blow.knockback));
    let label = &world.bodies[&hit.victim].label;
    let detail = say!(
        "events-push-detail",
        "{label} ends at {end}, and the strongest hit alone sends it to {right}",
        label,
        end,
        right
    );
    let rule = fixed("events-rule-push", "only the strongest hit pushes");
    r.check(rule, end == right, detail, &[hit.victim.recorded_id()]);
}

pub(super) fn source_found(hit: &Hit, found: Option<Point>) -> Fork {
    let test = fixed("events-source-found", "where did the hit come from?");
    let arms = [fixed("events-push-away", "push away"), fixed("events-no-push", "no push")];
    Fork::either(test, hit.source.seen(found), arms, found.is_some()).about(hit.source.target())
}

pub(super) fn source_lost(r: &mut Emitter, world: &World, hit: &Hit) {
    if let Some(name) = hit.source_name() {
        r.missed(&name, Outcome::Failed);
        r.log(say!(
            "events-log-error",
            "T{now} ERROR {source} does not exist",
            now = world.now,
            source = hit.source
        ));
    }
}

pub(super) fn pushed(r: &mut Emitter, hit: &Hit, [source, from, to]: [Point; 3]) {
    if let Some(name) = hit.source_name() {
        r.used(Some(&name), hit.source.target(), &[]);
    }
    let push = say!("events-pushed", "{from} → {to}, away from {source}", from, to, source);
    r.write(KNOCKBACK, push.with_fact(Pushed { source, from, to }));
}

pub(super) fn hurt(r: &mut Emitter, world: &World, victim: Entity, total: u64) {
    let Body { label, hp, position } = &world.bodies[&victim];
    let hits = match world.hit_buffers[&victim].len() {
        1 => fixed("events-one-hit", "1 hit").into(),
        count => say!("events-many-hits-read", "{count} hits", count),
    };
    r.used(None, Some(victim.recorded_id()), &[(HP, hp), (POSITION, position)]);
    r.log(say!(
        "events-log-damage",
        "T{now} DAMAGE {total} to {label} from {hits}, hp {hp}, at {position}",
        now = world.now,
        total,
        label,
        hits,
        hp,
        position
    ));
}

pub(super) fn cleared(r: &mut Emitter, victim: Entity, hits: &[Hit]) {
    r.release_owned(HIT_BUFFER, victim.recorded_id());
    hits.iter().filter_map(Hit::source_name).for_each(|name| r.release(&name));
}

pub(super) fn queued(r: &mut Emitter, world: &World) {
    if let Some(event) = world.death_queue.back() {
        published(r, event, DEATH_QUEUE, None);
    }
}

pub(super) fn left_on(r: &mut Emitter, world: &World, owner: Entity) {
    published(r, &world.death_buffers[&owner][0], DEATH_BUFFER, Some(owner.recorded_id()));
}

fn published(r: &mut Emitter, event: &DeathEvent, container: Fixed, owner: Option<RecordedId>) {
    let DeathEvent { id, label, frame, .. } = event;
    r.hold(Entry {
        name: &event.name(),
        container: container.into(),
        label: say!("events-death", "death of {label}", label).with_fact(Who(label.clone())),
        target: event.position.target(),
        owner,
        stores: Some((if owner.is_some() { "World.death_buffers" } else { "World.death_queue" }, event)),
        ..Entry::default()
    });
    r.log(say!("events-log-death", "T{frame} DEATH {id} {label}", frame, id, label));
}

pub(super) fn destroy_requested(r: &mut Emitter, entity: Entity) {
    r.insert(COMMAND_BUFFER, request(entity), 0);
}

pub(super) fn request_taken(r: &mut Emitter, entity: Entity) {
    r.remove(COMMAND_BUFFER, request(entity));
}

fn request(entity: Entity) -> Text {
    Text::from(entity).with_fact(entity)
}

pub(super) fn destroyed(r: &mut Emitter, now: u64, entity: Entity) {
    r.despawn(entity.recorded_id(), None);
    r.log(say!("events-log-destroy", "T{now} DESTROY {entity}", now, entity));
}

pub(super) fn bridge_order(first: bool) -> Fork {
    let test = fixed("events-bridge-order", "does the bridge come first?");
    let arms = [fixed("events-bridge-first", "bridge first"), fixed("events-bridge-last", "bridge last")];
    Fork::either(test, first, arms, first)
}

pub(super) fn position_found(event: &DeathEvent, found: Option<Point>) -> Fork {
    let test = fixed("events-position-found", "where did it die?");
    let arms = [fixed("events-start-there", "start it there"), fixed("events-use-origin", "use the origin")];
    Fork::either(test, event.position.seen(found), arms, found.is_some()).about(Some(event.id.recorded_id()))
}

pub(super) fn effect_started(r: &mut Emitter, world: &World, event: &DeathEvent, position: Point) {
    let DeathEvent { id, label, frame, .. } = event;
    r.write(EFFECT, position);
    match world.locate(event.position) {
        Some(_) => r.used(Some(&event.name()), event.position.target(), &[]),
        None => r.missed(&event.name(), Outcome::Failed),
    }
    let now = world.now;
    r.log(say!("events-log-effect", "T{now} EFFECT for {label} at {position}", now, label, position));
    let rule = fixed("events-rule-effect", "an effect starts in the frame of its death");
    let detail = say!(
        "events-effect-detail",
        "{label} died at T{frame}, and its effect starts at T{now}",
        label,
        frame,
        now
    );
    r.check(rule, *frame == now, detail, &[id.recorded_id()]);
    r.release(&event.name());
}
