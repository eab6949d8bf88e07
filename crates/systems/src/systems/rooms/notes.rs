//! What `rooms` records. It is kept here so that the code on screen stays about the map.

use super::dungeon::Dungeon;
use super::facts::{AT, BORDERS, ENTRANCE, HELD, KIND, NEIGHBOURS, ROOMS, SPAWNED_FOR};
use super::map::{Border, BorderId, Direction, Map, Offset, RoomId, Side};
use crate::sink::{Args, Emitter, Fixed, Fork, RecordedId, Shown, Text, Traced, fixed, say};
use crate::systems::words::{A_WALL, GO_ON, SKIP_IT, list};

impl Direction {
    pub fn word(self) -> Fixed {
        match self.0 {
            0 => fixed("rooms-up", "up"),
            1 => fixed("rooms-left", "left"),
            2 => fixed("rooms-down", "down"),
            3 => fixed("rooms-right", "right"),
            _ => fixed("rooms-no-direction", "no direction"),
        }
    }
}

impl Border {
    fn kind(&self) -> Fixed {
        if self.is_entrance { ENTRANCE } else { fixed("rooms-wall", "wall") }
    }
}

impl Traced for Direction {
    fn show(&self) -> Shown {
        Shown::followed(
            "Direction",
            say!("rooms-direction", "{index} ({way})", index = self.0, way = self.word()),
        )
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
    fn recorded_id(self) -> RecordedId {
        RecordedId { space: ROOMS.english, slot: self.0 as u64, generation: None }
    }
}

impl BorderId {
    fn recorded_id(self) -> RecordedId {
        RecordedId { space: BORDERS.english, slot: self.0 as u64, generation: None }
    }
}

pub(super) fn or_none(found: Option<impl Into<Text>>) -> Text {
    found.map_or_else(|| fixed("rooms-none", "none").into(), Into::into)
}

/// `R0.borders[2] = B1`.
fn entry(room: RoomId, array: &str, d: Direction, found: Text) -> Text {
    say!("rooms-entry", "{room}.{array}[{index}] = {found}", room, array, index = d.0, found)
}

pub(super) fn declare(r: &mut Emitter) {
    r.declare_space(ROOMS, "R", None);
    r.declare_space(BORDERS, "B", None);
}

pub(super) fn index_in_range(index: Direction, fits: bool) -> Fork {
    let values = format!("{} {} 4", index.0, if fits { '<' } else { '≥' });
    let test = fixed("rooms-in-range", "index in range?");
    Fork::either(test, values, [fixed("rooms-use-it", "use it"), SKIP_IT], fits)
}

pub(super) fn skipped(r: &mut Emitter, dungeon: &Dungeon, index: Direction) {
    r.log(say!(
        "rooms-log-skip",
        "T{now} SKIP index {index}, past the end of an array of 4",
        now = dungeon.now,
        index = index.0
    ));
}

// The first pass.

pub(super) fn has_free_side(room: RoomId, free: &[Direction]) -> Fork {
    let sides = or_none(list(free.iter().map(|d| d.word().into())));
    let test = fixed("rooms-has-free-side", "any free side?");
    let values = say!("rooms-free-sides", "{room}: {sides}", room, sides);
    Fork::either(test, values, [GO_ON, fixed("rooms-go-back", "go back")], !free.is_empty())
        .about(Some(room.recorded_id()))
}

pub(super) fn placed(r: &mut Emitter, dungeon: &Dungeon, id: RoomId) {
    let room = &dungeon.map[id];
    let label = say!("rooms-room", "Room {number}", number = id.0);
    r.spawn(
        id.recorded_id(),
        label,
        &[(AT, &room.cell), (NEIGHBOURS, &room.neighbours), (HELD, &room.borders)],
    );
    r.log(say!("rooms-log-place", "T{now} PLACE {id} at {cell}", now = dungeon.now, id, cell = room.cell));
}

pub(super) fn link_args(args: Args, parent: RoomId, d: Direction, child: RoomId) -> Args {
    args.with("parent", parent).with("d", d).with("child", child)
}

pub(super) fn linked(r: &mut Emitter, dungeon: &Dungeon, room: RoomId) {
    r.used(None, Some(room.recorded_id()), &[(NEIGHBOURS, &dungeon.map[room].neighbours)]);
}

pub(super) fn relinked(r: &mut Emitter, dungeon: &Dungeon, room: RoomId, d: Direction) {
    linked(r, dungeon, room);
    let other = or_none(dungeon.map[room].neighbours[d]);
    r.log(say!(
        "rooms-log-relink",
        "T{now} RELINK {room} {side} to {other}",
        now = dungeon.now,
        room,
        side = d.word(),
        other
    ));
}

// The second pass.

pub(super) fn has_link(room: RoomId, d: Direction, link: Option<RoomId>) -> Fork {
    let values = entry(room, "neighbours", d, or_none(link));
    let test = fixed("rooms-has-link", "a neighbour there?");
    Fork::either(test, values, [fixed("rooms-an-entrance", "an entrance"), A_WALL], link.is_some())
        .about(Some(room.recorded_id()))
}

pub(super) fn side_args(args: Args, room: RoomId, d: Direction, is_entrance: bool) -> Args {
    args.with("room", room).with("d", d).with("is_entrance", is_entrance)
}

pub(super) fn is_cached(room: RoomId, d: Direction, cached: Option<BorderId>) -> Fork {
    let values = entry(room, "borders", d, or_none(cached));
    let test = fixed("rooms-is-cached", "already cached?");
    let arms = [fixed("rooms-return-it", "return it"), fixed("rooms-spawn-one", "spawn one")];
    Fork::either(test, values, arms, cached.is_some())
        .about(Some(cached.map_or(room.recorded_id(), BorderId::recorded_id)))
}

pub(super) fn reused(r: &mut Emitter, dungeon: &Dungeon, room: RoomId, d: Direction, border: BorderId) {
    let kind = dungeon.map[border].kind();
    r.log(say!(
        "rooms-log-cached",
        "T{now} CACHED {kind} {border} for {room} {side}",
        now = dungeon.now,
        kind,
        border,
        room,
        side = d.word()
    ));
}

pub(super) fn spawned(r: &mut Emitter, dungeon: &Dungeon, id: BorderId) {
    let Border { edge, room, d, .. } = dungeon.map[id];
    let kind = dungeon.map[id].kind();
    let side = d.word();
    // Named for its side and not its number, so that two runs agree on which border is which.
    let label = say!("rooms-border", "{room}-{side} {kind}", room, side, kind);
    r.spawn(id.recorded_id(), label, &[(AT, &edge), (KIND, &kind.english), (SPAWNED_FOR, &Side(room, d))]);
    r.log(say!(
        "rooms-log-spawn",
        "T{now} SPAWN {kind} {id} for {room} {side}, at {edge}",
        now = dungeon.now,
        kind,
        id,
        room,
        side,
        edge
    ));
}

pub(super) fn cached(r: &mut Emitter, dungeon: &Dungeon, room: RoomId) {
    r.used(None, Some(room.recorded_id()), &[(HELD, &dungeon.map[room].borders)]);
}

pub(super) fn share_args(args: Args, room: RoomId, d: Direction, border: BorderId) -> Args {
    args.with("room", room).with("d", d).with("border", border)
}

pub(super) fn has_sharer(other: Option<RoomId>) -> Fork {
    let test = fixed("rooms-has-sharer", "a room to share with?");
    let arms = [fixed("rooms-share-it", "share it"), fixed("rooms-keep-it", "keep it")];
    Fork::either(test, or_none(other), arms, other.is_some()).about(other.map(RoomId::recorded_id))
}

pub(super) fn shared(r: &mut Emitter, dungeon: &Dungeon, other: RoomId, index: Direction, border: BorderId) {
    cached(r, dungeon, other);
    r.log(say!(
        "rooms-log-share",
        "T{now} SHARE {border} as {other} {side}",
        now = dungeon.now,
        border,
        other,
        side = index.word()
    ));
}

// The rules. They go by where things stand, so none relies on `opposite` or on a link.

pub(super) fn check_side(r: &mut Emitter, dungeon: &Dungeon, room: RoomId, d: Direction, border: BorderId) {
    let map = &dungeon.map;
    let edge = map.edge(room, d);
    let stands = map[border].edge;
    let detail = say!(
        "rooms-side-detail",
        "{room} {side} is at {edge}, and its border {border} is at {stands}",
        room,
        side = d.word(),
        edge,
        border,
        stands
    );
    let rule = fixed("rooms-rule-side", "a side's border stands on that side");
    r.check(rule, stands == edge, detail, &[room.recorded_id()]);
    if let Some(other) = map.beside(room, d)
        && let Some(back) = map.side_at(other, edge)
    {
        check_links(r, map, Side(room, d), Side(other, back));
        check_shared(r, map, Side(room, d), Side(other, back));
    }
    if (map[border].room, map[border].d) == (room, d) {
        check_alone(r, dungeon, border);
    }
}

/// Of two sides that face each other.
fn check_links(r: &mut Emitter, map: &Map, Side(room, d): Side, Side(other, back): Side) {
    let own = map[room].neighbours[d];
    let theirs = map[other].neighbours[back];
    let rule = fixed("rooms-rule-links", "rooms that touch are linked both ways");
    let detail = say!(
        "rooms-links-detail",
        "{room} {side} links to {own}, and {other} {back} links to {theirs}",
        room,
        side = d.word(),
        own = or_none(own),
        other,
        back = back.word(),
        theirs = or_none(theirs)
    );
    r.check(
        rule,
        own == Some(other) && theirs == Some(room),
        detail,
        &[room.recorded_id(), other.recorded_id()],
    );
}

fn check_shared(r: &mut Emitter, map: &Map, Side(room, d): Side, Side(other, back): Side) {
    let own = map[room].borders[d];
    let theirs = map[other].borders[back];
    let rule = fixed("rooms-rule-shared", "both rooms hold the border between them");
    let detail = say!(
        "rooms-shared-detail",
        "{room} {side} holds {own}, and {other} {back} holds {theirs}",
        room,
        side = d.word(),
        own = or_none(own),
        other,
        back = back.word(),
        theirs = or_none(theirs)
    );
    r.check(rule, own == theirs, detail, &[room.recorded_id(), other.recorded_id()]);
}

fn check_alone(r: &mut Emitter, dungeon: &Dungeon, border: BorderId) {
    let edge = dungeon.map[border].edge;
    let standing = dungeon.survey.standing(edge);
    let and = |first: Text, next: Text| say!("rooms-and", "{first} and {next}", first, next);
    let borders = or_none(standing.iter().map(Text::from).reduce(and));
    let about: Vec<_> = standing.iter().map(|border| border.recorded_id()).collect();
    let rule = fixed("rooms-rule-alone", "no two borders stand in one place");
    let detail = say!("rooms-alone-detail", "{edge} has {borders}", edge, borders);
    r.check(rule, standing.len() == 1, detail, &about);
}
