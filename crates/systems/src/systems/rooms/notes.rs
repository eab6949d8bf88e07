//! What `rooms` records. It is kept here so that the code on screen stays about the map.

use std::fmt::Display;

use super::dungeon::Dungeon;
use super::map::{BorderId, Direction, Map, Offset, RoomId};
use crate::sink::{Args, Emitter, Fork, LifeKey, Shown, Traced};

const ROOMS: &str = "rooms";
const BORDERS: &str = "borders";

impl Traced for Direction {
    fn show(&self) -> Shown {
        Shown::followed("Direction", format_args!("{} ({})", self.0, self.name()))
    }
}

impl Traced for Offset {
    fn show(&self) -> Shown {
        Shown::plain(self)
    }
}

impl Traced for RoomId {
    fn show(&self) -> Shown {
        Shown::plain(self)
    }
}

impl Traced for BorderId {
    fn show(&self) -> Shown {
        Shown::plain(self)
    }
}

impl RoomId {
    fn key(self) -> LifeKey {
        LifeKey { space: ROOMS, slot: self.0 as u64, generation: None }
    }
}

impl BorderId {
    fn key(self) -> LifeKey {
        LifeKey { space: BORDERS, slot: self.0 as u64, generation: None }
    }
}

pub(super) fn or_none(id: Option<impl Display>) -> String {
    id.map_or_else(|| "none".to_owned(), |id| id.to_string())
}

pub(super) fn declare(r: &mut Emitter) {
    r.declare_space(ROOMS, "R", None);
    r.declare_space(BORDERS, "B", None);
}

pub(super) fn index_in_range(index: Direction, fits: bool) -> Fork {
    let values = format!("{} {} 4", index.0, if fits { '<' } else { '≥' });
    Fork::either("index in range?", values, ["use it", "skip it"], fits)
}

pub(super) fn skipped(r: &mut Emitter, dungeon: &Dungeon, index: Direction) {
    r.log(format_args!("T{} SKIP index {}, past the end of an array of 4", dungeon.now, index.0));
}

// The first pass.

pub(super) fn has_free_side(room: RoomId, free: &[Direction]) -> Fork {
    let names: Vec<_> = free.iter().map(|d| d.name()).collect();
    let values = format!("{room}: {}", or_none((!free.is_empty()).then(|| names.join(", "))));
    Fork::either("any free side?", values, ["go on", "go back"], !free.is_empty()).about(Some(room.key()))
}

pub(super) fn placed(r: &mut Emitter, dungeon: &Dungeon, id: RoomId) {
    let room = &dungeon.map[id];
    let label = format!("Room {}", id.0);
    r.spawn(
        id.key(),
        &label,
        &[("at", &room.cell), ("neighbours", &room.neighbours), ("borders", &room.borders)],
    );
    r.log(format_args!("T{} PLACE {id} at {}", dungeon.now, room.cell));
}

pub(super) fn link_args(args: Args, parent: RoomId, d: Direction, child: RoomId) -> Args {
    args.with("parent", parent).with("d", d).with("child", child)
}

pub(super) fn linked(r: &mut Emitter, dungeon: &Dungeon, room: RoomId) {
    r.used(None, Some(room.key()), &[("neighbours", &dungeon.map[room].neighbours)]);
}

pub(super) fn relinked(r: &mut Emitter, dungeon: &Dungeon, room: RoomId, d: Direction) {
    linked(r, dungeon, room);
    let other = or_none(dungeon.map[room].neighbours[d]);
    r.log(format_args!("T{} RELINK {room} {} to {other}", dungeon.now, d.name()));
}

// The second pass.

pub(super) fn has_link(room: RoomId, d: Direction, link: Option<RoomId>) -> Fork {
    let values = format!("{room}.neighbours[{}] = {}", d.0, or_none(link));
    Fork::either("a neighbour there?", values, ["an entrance", "a wall"], link.is_some())
        .about(Some(room.key()))
}

pub(super) fn side_args(args: Args, room: RoomId, d: Direction, is_entrance: bool) -> Args {
    args.with("room", room).with("d", d).with("is_entrance", is_entrance)
}

pub(super) fn is_cached(room: RoomId, d: Direction, cached: Option<BorderId>) -> Fork {
    let values = format!("{room}.borders[{}] = {}", d.0, or_none(cached));
    Fork::either("already cached?", values, ["return it", "spawn one"], cached.is_some())
        .about(Some(cached.map_or(room.key(), BorderId::key)))
}

pub(super) fn reused(r: &mut Emitter, dungeon: &Dungeon, room: RoomId, d: Direction, border: BorderId) {
    let kind = dungeon.map[border].kind();
    r.log(format_args!("T{} CACHED {kind} {border} for {room} {}", dungeon.now, d.name()));
}

pub(super) fn spawned(r: &mut Emitter, dungeon: &Dungeon, id: BorderId) {
    let border = &dungeon.map[id];
    let (kind, room, side, at) = (border.kind(), border.room, border.d.name(), border.edge);
    // Named for its side and not its number, so that two runs agree on which border is which.
    let label = format!("{room}-{side} {kind}");
    r.spawn(id.key(), &label, &[("at", &at), ("kind", &kind), ("for", &format_args!("{room} {side}"))]);
    r.log(format_args!("T{} SPAWN {kind} {id} for {room} {side}, at {at}", dungeon.now));
}

pub(super) fn cached(r: &mut Emitter, dungeon: &Dungeon, room: RoomId) {
    r.used(None, Some(room.key()), &[("borders", &dungeon.map[room].borders)]);
}

pub(super) fn share_args(args: Args, room: RoomId, d: Direction, border: BorderId) -> Args {
    args.with("room", room).with("d", d).with("border", border)
}

pub(super) fn has_sharer(other: Option<RoomId>) -> Fork {
    Fork::either("a room to share with?", or_none(other), ["share it", "keep it"], other.is_some())
        .about(other.map(RoomId::key))
}

pub(super) fn shared(r: &mut Emitter, dungeon: &Dungeon, other: RoomId, index: Direction, border: BorderId) {
    cached(r, dungeon, other);
    r.log(format_args!("T{} SHARE {border} as {other} {}", dungeon.now, index.name()));
}

// The rules. They go by where things stand, so none relies on `opposite` or on a link.

pub(super) fn check_side(r: &mut Emitter, dungeon: &Dungeon, room: RoomId, d: Direction, border: BorderId) {
    let map = &dungeon.map;
    let (edge, stands) = (map.edge(room, d), map[border].edge);
    let detail = format_args!("{room} {} is at {edge}, and its border {border} is at {stands}", d.name());
    r.check("a side's border stands on that side", stands == edge, detail, &[room.key()]);
    if let Some(other) = map.beside(room, d)
        && let Some(back) = map.side_at(other, edge)
    {
        check_boundary(r, map, (room, d), (other, back));
    }
    if (map[border].room, map[border].d) == (room, d) {
        check_alone(r, dungeon, border);
    }
}

/// Two sides that face each other.
fn check_boundary(
    r: &mut Emitter,
    map: &Map,
    (room, d): (RoomId, Direction),
    (other, back): (RoomId, Direction),
) {
    let about = [room.key(), other.key()];
    let tell = |verb: &str, [own, theirs]: [String; 2]| {
        format!("{room} {} {verb} {own}, and {other} {} {verb} {theirs}", d.name(), back.name())
    };
    let links = [map[room].neighbours[d], map[other].neighbours[back]];
    let linked = links == [Some(other), Some(room)];
    r.check("rooms that touch are linked both ways", linked, tell("links to", links.map(or_none)), &about);
    let held = [map[room].borders[d], map[other].borders[back]];
    let same = held[0] == held[1];
    r.check("both rooms hold the border between them", same, tell("holds", held.map(or_none)), &about);
}

fn check_alone(r: &mut Emitter, dungeon: &Dungeon, border: BorderId) {
    let edge = dungeon.map[border].edge;
    let standing = dungeon.survey.standing(edge);
    let names: Vec<_> = standing.iter().map(BorderId::to_string).collect();
    let about: Vec<_> = standing.iter().map(|border| border.key()).collect();
    let detail = format_args!("{edge} has {}", names.join(" and "));
    r.check("no two borders stand in one place", standing.len() == 1, detail, &about);
}
