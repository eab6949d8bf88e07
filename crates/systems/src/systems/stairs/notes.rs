//! What the dungeon records. It is kept here so that the code on screen stays about the dungeon.

use std::rc::Rc;

use tickscope_format::event::Outcome;

use super::dungeon::Dungeon;
use super::floor::Floor;
use super::types::{Action, Entity, Tile};
use crate::sink::{Emitter, Entry, Fork, LifeKey, Shown, Traced};

const LISTS: [&str; 2] = ["arrival list of floor 1", "arrival list of floor 2"];

impl Traced for Entity {
    fn show(&self) -> Shown {
        Shown::followed("Entity", &self.label)
    }
}

impl Traced for Rc<Entity> {
    fn show(&self) -> Shown {
        Entity::show(self)
    }
}

impl Traced for Vec<Rc<Entity>> {
    fn show(&self) -> Shown {
        const MOST: usize = 5;
        let mut labels: Vec<_> = self.iter().take(MOST).map(|entity| entity.label.as_str()).collect();
        labels.extend((self.len() > MOST).then_some("…"));
        Shown::plain(format_args!("[{}]", labels.join(", ")))
    }
}

impl Traced for Tile {
    fn show(&self) -> Shown {
        Shown::plain(format_args!("({self})"))
    }
}

impl Traced for Action {
    fn show(&self) -> Shown {
        match self {
            Self::Go(way) => Shown::plain(format_args!("go {}", way.name)),
            Self::Stairs => Shown::plain("stairs"),
            Self::Wait => Shown::plain("wait"),
        }
    }
}

/// No id is used twice, so none needs a generation.
fn key(entity: &Entity) -> LifeKey {
    LifeKey { space: "", slot: entity.id, generation: None }
}

/// `F2 3,1`: floor and tile in one field, so that a change of floor is one write.
fn place(depth: usize, entity: &Entity) -> String {
    format!("F{} {}", depth + 1, entity.tile())
}

/// A monster is on one list at most, so its id names its entry.
fn entry(monster: &Entity) -> String {
    format!("arrival-E{}", monster.id)
}

fn list_item(monster: &Entity) -> String {
    format!("E{} {}", monster.id, monster.label)
}

fn label(entity: Option<&Entity>) -> &str {
    entity.map_or("None", |entity| &entity.label)
}

pub(super) fn laid(r: &mut Emitter, dungeon: &Dungeon, depth: usize) {
    r.write(format_args!("floor {}", depth + 1), dungeon.floors[depth].map.rows.join(" "));
}

pub(super) fn spawned(r: &mut Emitter, dungeon: &Dungeon, depth: usize, entity: &Entity) {
    let Entity { id, label, hostile, speed, .. } = entity;
    let (at, hp, sees) = (place(depth, entity), entity.hp.get(), entity.sees_player.get());
    let fields: [(_, &dyn std::fmt::Display); 6] = [
        ("at", &at),
        ("hp", &hp),
        ("dead", &entity.is_dead()),
        ("sees_player", &sees),
        ("hostile", hostile),
        ("speed", speed),
    ];
    r.spawn(key(entity), label, if entity.is_player() { &fields[..2] } else { &fields });
    r.log(format_args!("T{} SPAWN E{id} {label} on floor {} at {}", dungeon.now, depth + 1, entity.tile()));
}

pub(super) fn left_out(r: &mut Emitter, floor: &Floor) {
    for entity in floor.entities.iter().filter(|entity| entity.is_dead()) {
        r.read(format_args!("{}.dead", entity.label), true);
    }
}

pub(super) fn has_actor(actor: Option<&Entity>) -> Fork {
    Fork::either("is an actor there?", label(actor), ["attack", "try to move"], actor.is_some())
        .about(actor.map(key))
}

pub(super) fn is_off_map(tile: Tile, off: bool) -> Fork {
    Fork::either("is it off the map?", format_args!("({tile})"), ["blocked by edge", "go on"], off)
}

pub(super) fn is_unwalkable(wall: bool) -> Fork {
    let seen = if wall { "a wall" } else { "open ground" };
    Fork::either("is the tile unwalkable?", seen, ["blocked by wall", "go on"], wall)
}

pub(super) fn has_blocker(blocker: Option<&Entity>) -> Fork {
    Fork::either("is an entity in the way?", label(blocker), ["blocked by entity", "move"], blocker.is_some())
        .about(blocker.map(key))
}

pub(super) fn blocked(r: &mut Emitter, dungeon: &Dungeon, tile: Tile) {
    r.write("blocked tile", tile);
    r.log(format_args!("T{} {}", dungeon.now, dungeon.message));
}

pub(super) fn moved(r: &mut Emitter, dungeon: &Dungeon, entity: &Entity) {
    r.used(None, Some(key(entity)), &[("at", &place(dungeon.depth, entity))]);
    if entity.is_player() {
        r.log(format_args!("T{} MOVE {} to {}", dungeon.now, entity.label, entity.tile()));
    }
}

pub(super) fn hit(r: &mut Emitter, dungeon: &Dungeon, attacker: &Entity, victim: &Entity) {
    let hp = victim.hp.get();
    r.used(None, Some(key(victim)), &[("hp", &hp)]);
    r.log(format_args!("T{} HIT {} hits {}, hp {hp}", dungeon.now, attacker.label, victim.label));
}

pub(super) fn marked_dead(r: &mut Emitter, monster: &Entity) {
    r.used(None, Some(key(monster)), &[("dead", &monster.is_dead())]);
}

pub(super) fn died(r: &mut Emitter, dungeon: &Dungeon, monster: &Entity) {
    r.despawn(key(monster), None);
    r.log(format_args!("T{} DEATH {} is taken off floor {}", dungeon.now, monster.label, dungeon.depth + 1));
}

pub(super) fn looked(r: &mut Emitter, monster: &Entity) {
    r.used(None, Some(key(monster)), &[("sees_player", &monster.sees_player.get())]);
}

/// The living pass this test every turn, which is not worth a step each.
pub(super) fn passed_over(r: &mut Emitter, monster: &Entity) {
    r.branch(&alive(monster, ["let it act", "skip it"]));
}

pub(super) fn is_alive(monster: &Entity) -> Fork {
    alive(monster, ["let it in", "drop it"])
}

fn alive(monster: &Entity, arms: [&'static str; 2]) -> Fork {
    let seen = format_args!("{}.dead = {}", monster.label, monster.is_dead());
    Fork::either("is it alive?", seen, arms, !monster.is_dead()).about(Some(key(monster)))
}

pub(super) fn is_chasing(monster: &Entity) -> Fork {
    let seen = match (monster.hostile, monster.sees_player.get()) {
        (true, true) => "hostile, sees player",
        (true, false) => "does not see player",
        (false, _) => "not hostile",
    };
    Fork::either("is it chasing?", seen, ["go on", "it stays"], monster.is_chasing())
        .about(Some(key(monster)))
}

pub(super) fn is_listed(monster: &Entity, listed: bool) -> Fork {
    Fork::either("already listed?", listed, ["leave it", "list it"], listed).about(Some(key(monster)))
}

pub(super) fn is_stair_taken(blocker: Option<&Entity>) -> Fork {
    Fork::either("is anyone on the stair?", label(blocker), ["all wait", "next comes"], blocker.is_some())
        .about(blocker.map(key))
}

pub(super) fn listed(r: &mut Emitter, now: u64, depth: usize, monster: &Entity) {
    r.hold(Entry {
        name: &entry(monster),
        container: LISTS[depth],
        label: "arrival entry",
        target: Some(key(monster)),
        stores: Some(("Floor.arrivals", monster)),
        ..Entry::default()
    });
    r.insert(LISTS[depth], list_item(monster), -i64::from(monster.speed));
    r.log(format_args!("T{now} LIST {} waits to arrive on floor {}", monster.label, depth + 1));
}

pub(super) fn took_stairs(r: &mut Emitter, dungeon: &Dungeon) {
    let Dungeon { player, depth, now, .. } = dungeon;
    r.used(None, Some(key(player)), &[("at", &place(*depth, player))]);
    let way = if *depth == 0 { "up" } else { "down" };
    r.log(format_args!("T{now} STAIRS {} goes {way} to floor {}", player.label, depth + 1));
}

pub(super) fn taken(r: &mut Emitter, depth: usize, monster: &Entity) {
    r.take(&entry(monster));
    r.remove(LISTS[depth], list_item(monster));
}

pub(super) fn arrived(r: &mut Emitter, dungeon: &Dungeon, monster: &Entity) {
    r.used(Some(&entry(monster)), Some(key(monster)), &[("at", &place(dungeon.depth, monster))]);
    r.log(format_args!("T{} ARRIVE {} on floor {}", dungeon.now, monster.label, dungeon.depth + 1));
    r.release(&entry(monster));
}

pub(super) fn purged(r: &mut Emitter, dungeon: &Dungeon, monster: &Entity) {
    taken(r, 1 - dungeon.depth, monster);
    dropped(r, dungeon.now, monster);
}

pub(super) fn dropped(r: &mut Emitter, now: u64, monster: &Entity) {
    r.missed(&entry(monster), Outcome::Skipped);
    r.log(format_args!("T{now} DROP {} is dead, and leaves the list", monster.label));
    r.release(&entry(monster));
}
