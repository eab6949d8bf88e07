//! What the dungeon records. It is kept here so that the code on screen stays about the dungeon.

use std::fmt::Display;
use std::rc::Rc;

use tickscope_format::event::Outcome;

use super::dungeon::Dungeon;
use super::facts::{
    AT, BLOCKED_TILE, DEAD, HOSTILE, SEES_PLAYER, SPEED, arrival_list, floor_path, list_item,
};
use super::floor::Floor;
use super::types::{Action, Entity, Position, Tile};
use crate::sink::{Emitter, Entry, Fixed, Fork, RecordedId, Shown, Text, Traced, fixed, say};
use crate::systems::words::{A_WALL, DROP_IT, GO_ON, SKIP_IT, list};

impl Traced for Entity {
    fn show(&self) -> Shown {
        Shown::followed("Entity", name(self))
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
        let names = self.iter().take(MOST).map(|entity| name(entity));
        let names = list(names.chain((self.len() > MOST).then(|| "…".into()))).unwrap_or_default();
        Shown::plain(say!("stairs-entities", "[{names}]", names))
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
fn recorded_id(entity: &Entity) -> RecordedId {
    RecordedId { space: "", slot: entity.id, generation: None }
}

fn place(depth: usize, entity: &Entity) -> Position {
    Position { floor: depth + 1, tile: entity.tile() }
}

/// A monster is on one list at most, so its id names its entry.
fn entry(monster: &Entity) -> String {
    format!("arrival-E{}", monster.id)
}

/// A monster's label is the scenario's own.
fn name(entity: &Entity) -> Text {
    if entity.is_player() { fixed("stairs-player", "Player").into() } else { Text::from(&entity.label) }
}

fn label(entity: Option<&Entity>) -> Text {
    entity.map_or_else(|| "None".into(), name)
}

pub(super) fn laid(r: &mut Emitter, dungeon: &Dungeon, depth: usize) {
    r.write(floor_path(depth), dungeon.floors[depth].map.rows.join(" "));
}

pub(super) fn spawned(r: &mut Emitter, dungeon: &Dungeon, depth: usize, entity: &Entity) {
    let Entity { id, hostile, speed, .. } = entity;
    let at = place(depth, entity);
    let hp = entity.hp.get();
    let sees = entity.sees_player.get();
    let fields: [(_, &dyn Display); 6] = [
        (AT, &at),
        ("hp", &hp),
        (DEAD, &entity.is_dead()),
        (SEES_PLAYER, &sees),
        (HOSTILE, hostile),
        (SPEED, speed),
    ];
    r.spawn(recorded_id(entity), name(entity), if entity.is_player() { &fields[..2] } else { &fields });
    r.log(say!(
        "stairs-log-spawn",
        "T{now} SPAWN E{id} {name} on floor {floor} at {tile}",
        now = dungeon.now,
        id,
        name = name(entity),
        floor = at.floor,
        tile = at.tile
    ));
}

pub(super) fn left_out(r: &mut Emitter, floor: &Floor) {
    for entity in floor.entities.iter().filter(|entity| entity.is_dead()) {
        r.read(format_args!("{}.dead", entity.label), true);
    }
}

pub(super) fn has_actor(actor: Option<&Entity>) -> Fork {
    let test = fixed("stairs-has-actor", "is an actor there?");
    let arms = [fixed("stairs-attack", "attack"), fixed("stairs-try-move", "try to move")];
    Fork::either(test, label(actor), arms, actor.is_some()).about(actor.map(recorded_id))
}

pub(super) fn is_off_map(tile: Tile, off: bool) -> Fork {
    let test = fixed("stairs-is-off-map", "is it off the map?");
    let arms = [fixed("stairs-by-edge", "blocked by edge"), GO_ON];
    Fork::either(test, format_args!("({tile})"), arms, off)
}

pub(super) fn is_unwalkable(wall: bool) -> Fork {
    let seen = if wall { A_WALL } else { fixed("stairs-open-ground", "open ground") };
    let test = fixed("stairs-is-unwalkable", "is the tile unwalkable?");
    let arms = [fixed("stairs-by-wall", "blocked by wall"), GO_ON];
    Fork::either(test, seen, arms, wall)
}

pub(super) fn has_blocker(blocker: Option<&Entity>) -> Fork {
    let test = fixed("stairs-has-blocker", "is an entity in the way?");
    let arms = [fixed("stairs-by-entity", "blocked by entity"), fixed("stairs-move", "move")];
    Fork::either(test, label(blocker), arms, blocker.is_some()).about(blocker.map(recorded_id))
}

pub(super) fn blocked(r: &mut Emitter, dungeon: &Dungeon, tile: Tile) {
    r.write(BLOCKED_TILE, tile);
    r.log(say!("stairs-log-blocked", "T{now} The way is blocked.", now = dungeon.now));
}

pub(super) fn moved(r: &mut Emitter, dungeon: &Dungeon, entity: &Entity) {
    r.used(None, Some(recorded_id(entity)), &[(AT, &place(dungeon.depth, entity))]);
    if entity.is_player() {
        r.log(say!(
            "stairs-log-move",
            "T{now} MOVE {name} to {tile}",
            now = dungeon.now,
            name = name(entity),
            tile = entity.tile()
        ));
    }
}

pub(super) fn hit(r: &mut Emitter, dungeon: &Dungeon, attacker: &Entity, victim: &Entity) {
    let hp = victim.hp.get();
    r.used(None, Some(recorded_id(victim)), &[("hp", &hp)]);
    r.log(say!(
        "stairs-log-hit",
        "T{now} HIT {attacker} hits {victim}, hp {hp}",
        now = dungeon.now,
        attacker = name(attacker),
        victim = name(victim),
        hp
    ));
}

pub(super) fn marked_dead(r: &mut Emitter, monster: &Entity) {
    r.used(None, Some(recorded_id(monster)), &[(DEAD, &monster.is_dead())]);
}

pub(super) fn died(r: &mut Emitter, dungeon: &Dungeon, monster: &Entity) {
    r.despawn(recorded_id(monster), None);
    r.log(say!(
        "stairs-log-death",
        "T{now} DEATH {name} is taken off floor {floor}",
        now = dungeon.now,
        name = monster.label,
        floor = dungeon.depth + 1
    ));
}

pub(super) fn looked(r: &mut Emitter, monster: &Entity) {
    r.used(None, Some(recorded_id(monster)), &[(SEES_PLAYER, &monster.sees_player.get())]);
}

/// The living pass this test every turn, which is not worth a step each.
pub(super) fn passed_over(r: &mut Emitter, monster: &Entity) {
    r.branch(&alive(monster, [fixed("stairs-let-act", "let it act"), SKIP_IT]));
}

pub(super) fn is_alive(monster: &Entity) -> Fork {
    alive(monster, [fixed("stairs-let-in", "let it in"), DROP_IT])
}

fn alive(monster: &Entity, arms: [Fixed; 2]) -> Fork {
    let seen = format_args!("{}.dead = {}", monster.label, monster.is_dead());
    Fork::either(fixed("stairs-is-alive", "is it alive?"), seen, arms, !monster.is_dead())
        .about(Some(recorded_id(monster)))
}

pub(super) fn is_chasing(monster: &Entity) -> Fork {
    let seen = match (monster.hostile, monster.sees_player.get()) {
        (true, true) => fixed("stairs-sees", "hostile, sees player"),
        (true, false) => fixed("stairs-blind", "does not see player"),
        (false, _) => fixed("stairs-peaceful", "not hostile"),
    };
    let test = fixed("stairs-is-chasing", "is it chasing?");
    let arms = [GO_ON, fixed("stairs-it-stays", "it stays")];
    Fork::either(test, seen, arms, monster.is_chasing()).about(Some(recorded_id(monster)))
}

pub(super) fn is_listed(monster: &Entity, listed: bool) -> Fork {
    let test = fixed("stairs-is-listed", "already listed?");
    let arms = [fixed("stairs-leave-it", "leave it"), fixed("stairs-list-it", "list it")];
    Fork::either(test, listed, arms, listed).about(Some(recorded_id(monster)))
}

pub(super) fn is_stair_taken(blocker: Option<&Entity>) -> Fork {
    let test = fixed("stairs-is-stair-taken", "is anyone on the stair?");
    let arms = [fixed("stairs-all-wait", "all wait"), fixed("stairs-next-comes", "next comes")];
    Fork::either(test, label(blocker), arms, blocker.is_some()).about(blocker.map(recorded_id))
}

pub(super) fn listed(r: &mut Emitter, now: u64, depth: usize, monster: &Entity) {
    r.hold(Entry {
        name: &entry(monster),
        container: arrival_list(depth),
        label: fixed("stairs-entry", "arrival entry").into(),
        target: Some(recorded_id(monster)),
        stores: Some(("Floor.arrivals", monster)),
        ..Entry::default()
    });
    r.insert(arrival_list(depth), list_item(monster.id, &monster.label), -i64::from(monster.speed));
    r.log(say!(
        "stairs-log-list",
        "T{now} LIST {name} waits to arrive on floor {floor}",
        now,
        name = monster.label,
        floor = depth + 1
    ));
}

pub(super) fn took_stairs(r: &mut Emitter, dungeon: &Dungeon) {
    let Dungeon { player, depth, now, .. } = dungeon;
    r.used(None, Some(recorded_id(player)), &[(AT, &place(*depth, player))]);
    let way = if *depth == 0 { fixed("stairs-up", "up") } else { fixed("stairs-down", "down") };
    r.log(say!(
        "stairs-log-stairs",
        "T{now} STAIRS {name} goes {way} to floor {floor}",
        now,
        name = name(player),
        way,
        floor = depth + 1
    ));
}

pub(super) fn taken(r: &mut Emitter, depth: usize, monster: &Entity) {
    r.take(&entry(monster));
    r.remove(arrival_list(depth), list_item(monster.id, &monster.label));
}

pub(super) fn arrived(r: &mut Emitter, dungeon: &Dungeon, monster: &Entity) {
    r.used(Some(&entry(monster)), Some(recorded_id(monster)), &[(AT, &place(dungeon.depth, monster))]);
    r.log(say!(
        "stairs-log-arrive",
        "T{now} ARRIVE {name} on floor {floor}",
        now = dungeon.now,
        name = monster.label,
        floor = dungeon.depth + 1
    ));
    r.release(&entry(monster));
}

pub(super) fn purged(r: &mut Emitter, dungeon: &Dungeon, monster: &Entity) {
    taken(r, 1 - dungeon.depth, monster);
    dropped(r, dungeon.now, monster);
}

pub(super) fn dropped(r: &mut Emitter, now: u64, monster: &Entity) {
    r.missed(&entry(monster), Outcome::Skipped);
    r.log(say!(
        "stairs-log-drop",
        "T{now} DROP {name} is dead, and leaves the list",
        now,
        name = monster.label
    ));
    r.release(&entry(monster));
}
