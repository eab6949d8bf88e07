//! The map at the cursor, read back from the recorded fields.

use std::collections::{BTreeMap, BTreeSet};

use tickscope_engine::recording::LifeId;

use crate::systems::rooms::facts::{
    AT, BORDERS, ENTRANCE, HELD, Halves, KIND, NEIGHBOURS, Numbers, ROOMS, ROOMS_WANTED, RoomSide,
    SIDES_DONE, SPAWNED_FOR,
};
use crate::viewpoint::Viewpoint;

/// In half cells, with x to the right and y down, so that the middle of a side is whole too.
pub type Point = (i64, i64);

/// For each direction, the way from the middle of a room to that side.
pub const STEPS: [Point; 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];
pub const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];

/// A larger map is shown this many rooms at a time, so that a step costs the same on any.
const PAGE: usize = 100;

#[derive(Debug, PartialEq)]
pub struct Plan {
    pub wanted: usize,
    pub placed: usize,
    pub sides_done: usize,
    /// The room and direction of this tick's side.
    pub visiting: Option<(usize, usize)>,
    pub rooms: BTreeMap<usize, Room>,
    pub borders: BTreeMap<usize, Border>,
    /// Each side that has a border or should have one by now.
    pub edges: BTreeMap<Point, Edge>,
}

#[derive(Debug, PartialEq)]
pub struct Room {
    pub life: LifeId,
    pub at: Point,
    pub neighbours: [Option<usize>; 4],
    pub borders: [Option<usize>; 4],
}

#[derive(Debug, PartialEq)]
pub struct Border {
    pub life: LifeId,
    pub at: Point,
    pub is_entrance: bool,
    /// The middle of the room that it was spawned for, and the direction.
    pub home: (Point, usize),
}

#[derive(Debug, Default, PartialEq)]
pub struct Edge {
    pub borders: Vec<usize>,
    /// A wall stands here, between two rooms.
    pub blocked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Doubled,
    Missing,
    Misplaced,
    Blocked,
}

impl Plan {
    pub fn read(view: Viewpoint<'_>) -> Self {
        let wanted = view.state(ROOMS_WANTED).unwrap_or(0);
        let sides_done = view.state(SIDES_DONE).unwrap_or(0);
        let placed = view.slots(ROOMS.english).len();
        let visiting = side_of_this_tick(view, wanted).map(|side| (side / 4, side % 4));
        let focus = visiting.map_or(placed.saturating_sub(1), |(room, _)| room);
        let page = focus / PAGE * PAGE..placed.min((focus / PAGE + 1) * PAGE);
        let rooms =
            BTreeMap::from_iter(page.clone().filter_map(|number| Some((number, room(view, number)?))));
        let spawned = first_border_of(view, page.start)..first_border_of(view, page.end);
        let held = rooms.values().flat_map(|room| room.borders).flatten();
        let numbers = BTreeSet::from_iter(spawned.chain(held));
        let borders =
            numbers.into_iter().filter_map(|number| Some((number, border(view, number)?))).collect();
        let edges = edges(&rooms, &borders, sides_done);
        Self { wanted, placed, sides_done, visiting, rooms, borders, edges }
    }

    /// The number of the room across one side of `room`, linked or not.
    pub fn beyond(&self, room: &Room, d: usize) -> Option<usize> {
        let cell = side(side(room.at, d), d);
        self.rooms.iter().find(|(_, other)| other.at == cell).map(|(&number, _)| number)
    }

    pub fn count(&self, flaw: Flaw) -> usize {
        let edges = self.edges.values();
        match flaw {
            Flaw::Doubled => edges.filter(|edge| edge.borders.len() > 1).count(),
            Flaw::Missing => edges.filter(|edge| edge.borders.is_empty()).count(),
            Flaw::Blocked => edges.filter(|edge| edge.blocked).count(),
            Flaw::Misplaced => self.borders.values().filter(|border| border.is_misplaced()).count(),
        }
    }
}

impl Border {
    pub fn is_misplaced(&self) -> bool {
        self.at != side(self.home.0, self.home.1)
    }
}

impl Flaw {
    pub const ALL: [Self; 4] = [Self::Doubled, Self::Missing, Self::Misplaced, Self::Blocked];

    pub fn name(self) -> &'static str {
        ["doubled", "missing", "misplaced", "blocked"][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["2", "?", "↺", "!"][self as usize]
    }
}

pub fn side((x, y): Point, d: usize) -> Point {
    (x + STEPS[d].0, y + STEPS[d].1)
}

fn edges(
    rooms: &BTreeMap<usize, Room>,
    borders: &BTreeMap<usize, Border>,
    sides_done: usize,
) -> BTreeMap<Point, Edge> {
    let cells = BTreeSet::from_iter(rooms.values().map(|room| room.at));
    let visited = rooms.iter().flat_map(|(&number, room)| {
        (0..4).filter(move |d| 4 * number + d < sides_done).map(|d| side(room.at, d))
    });
    let mut edges = BTreeMap::from_iter(visited.map(|at| (at, Edge::default())));
    for (&number, border) in borders {
        let between_rooms = (0..4).filter(|&d| cells.contains(&side(border.at, d))).count() == 2;
        let edge = edges.entry(border.at).or_default();
        edge.borders.push(number);
        edge.blocked |= between_rooms && !border.is_entrance;
    }
    edges
}

/// It goes by how things stood when the tick began, since `sides_done` rises before the tick ends.
fn side_of_this_tick(view: Viewpoint<'_>, wanted: usize) -> Option<usize> {
    let at_start = view.at(view.tick_start());
    let side = at_start.state(SIDES_DONE).unwrap_or(0);
    let under_way = wanted > 0 && at_start.slots(ROOMS.english).len() == wanted && side / 4 < wanted;
    under_way.then_some(side)
}

/// Slots are in the order of their numbers, since none is ever freed.
fn life(view: Viewpoint<'_>, space: &str, number: usize) -> Option<LifeId> {
    view.recording.occupant(*view.slots(space).get(number)?, view.cursor)
}

fn room(view: Viewpoint<'_>, number: usize) -> Option<Room> {
    let life = life(view, ROOMS.english, number)?;
    let Numbers(neighbours) = view.field(life, NEIGHBOURS)?;
    let Numbers(borders) = view.field(life, HELD)?;
    Some(Room { life, at: point(view, life)?, neighbours, borders })
}

fn border(view: Viewpoint<'_>, number: usize) -> Option<Border> {
    let life = life(view, BORDERS.english, number)?;
    let RoomSide(home, d) = view.field(life, SPAWNED_FOR)?;
    let is_entrance = view.recording.field(life, KIND, view.cursor)? == ENTRANCE.english;
    Some(Border { life, at: point(view, life)?, is_entrance, home: (room(view, home)?.at, d) })
}

/// Borders are spawned in the order of their rooms.
fn first_border_of(view: Viewpoint<'_>, room: usize) -> usize {
    view.slots(BORDERS.english).partition_point(|&slot| {
        let home = view.recording.occupant(slot, view.cursor).and_then(|life| view.field(life, SPAWNED_FOR));
        home.is_some_and(|RoomSide(own, _)| own < room)
    })
}

/// In the program, x grows leftwards and y upwards.
fn point(view: Viewpoint<'_>, life: LifeId) -> Option<Point> {
    let Halves(x, y) = view.field(life, AT)?;
    Some((-i64::from(x), -i64::from(y)))
}
