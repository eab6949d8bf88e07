//! The map at the cursor, read back from the recorded fields.

use std::collections::{BTreeMap, BTreeSet};

use tickscope_engine::recording::{LifeId, Recording, SlotId, Step};

/// In half cells, with x to the right and y down, so that the middle of a side is whole too.
pub type Point = (i64, i64);

/// For each direction, the way from the middle of a room to that side.
pub const STEPS: [Point; 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];
pub const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];

/// A larger map is shown this many rooms at a time, so that a step costs the same on any.
const PAGE: usize = 100;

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

pub struct Room {
    pub life: LifeId,
    pub at: Point,
    pub neighbours: [Option<usize>; 4],
    pub borders: [Option<usize>; 4],
}

pub struct Border {
    pub life: LifeId,
    pub at: Point,
    pub is_entrance: bool,
    /// The middle of the room that it was spawned for, and the direction.
    pub home: (Point, usize),
}

#[derive(Default)]
pub struct Edge {
    pub borders: Vec<usize>,
    /// A wall stands here, between two rooms.
    pub blocked: bool,
}

#[derive(Clone, Copy)]
pub enum Flaw {
    Doubled,
    Missing,
    Misplaced,
    Blocked,
}

impl Plan {
    pub fn read(recording: &Recording, cursor: Step) -> Self {
        let reader = Reader { recording, cursor };
        let (wanted, sides_done) = (reader.count("rooms_wanted"), reader.count("sides_done"));
        let placed = reader.slots("rooms").len();
        let visiting = reader.side_of_this_tick(wanted).map(|side| (side / 4, side % 4));
        let focus = visiting.map_or(placed.saturating_sub(1), |(room, _)| room);
        let page = focus / PAGE * PAGE..placed.min((focus / PAGE + 1) * PAGE);
        let rooms = BTreeMap::from_iter(page.clone().filter_map(|room| Some((room, reader.room(room)?))));
        let spawned = reader.first_border_of(page.start)..reader.first_border_of(page.end);
        let held = rooms.values().flat_map(|room| room.borders).flatten();
        let numbers = BTreeSet::from_iter(spawned.chain(held));
        let borders =
            numbers.into_iter().filter_map(|border| Some((border, reader.border(border)?))).collect();
        let edges = edges(&rooms, &borders, sides_done);
        Self { wanted, placed, sides_done, visiting, rooms, borders, edges }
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

struct Reader<'a> {
    recording: &'a Recording,
    cursor: Step,
}

impl Reader<'_> {
    fn count(&self, path: &str) -> usize {
        self.recording.state(path, self.cursor).and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    /// In the order of their numbers, since none is ever freed.
    fn slots(&self, space: &str) -> &[SlotId] {
        self.recording.find_space(space).map_or(&[], |space| self.recording.slots_seen(space, self.cursor))
    }

    fn life(&self, space: &str, number: usize) -> Option<LifeId> {
        self.recording.occupant(*self.slots(space).get(number)?, self.cursor)
    }

    fn field(&self, life: LifeId, name: &str) -> Option<&str> {
        self.recording.field(life, name, self.cursor)
    }

    /// It goes by how things stood when the tick began, since `sides_done` rises before the tick ends.
    fn side_of_this_tick(&self, wanted: usize) -> Option<usize> {
        let tick_began = self.recording.clock().at(self.cursor).step;
        let at_start = Reader { cursor: tick_began, ..*self };
        let side = at_start.count("sides_done");
        let under_way = wanted > 0 && at_start.slots("rooms").len() == wanted && side / 4 < wanted;
        under_way.then_some(side)
    }

    fn room(&self, number: usize) -> Option<Room> {
        let life = self.life("rooms", number)?;
        let (neighbours, borders) = (ids(self.field(life, "neighbours")?), ids(self.field(life, "borders")?));
        Some(Room { life, at: point(self.field(life, "at")?)?, neighbours, borders })
    }

    fn border(&self, number: usize) -> Option<Border> {
        let life = self.life("borders", number)?;
        let (room, d) = self.spawned_for(life)?;
        let (at, is_entrance) = (point(self.field(life, "at")?)?, self.field(life, "kind")? == "entrance");
        Some(Border { life, at, is_entrance, home: (self.room(room)?.at, d) })
    }

    /// Reads `R2 left`.
    fn spawned_for(&self, border: LifeId) -> Option<(usize, usize)> {
        let (room, direction) = self.field(border, "for")?.split_once(' ')?;
        Some((id(room)?, DIRECTIONS.iter().position(|name| *name == direction)?))
    }

    /// Borders are spawned in the order of their rooms.
    fn first_border_of(&self, room: usize) -> usize {
        self.slots("borders").partition_point(|&slot| {
            let home = self.recording.occupant(slot, self.cursor).and_then(|life| self.spawned_for(life));
            home.is_some_and(|(own, _)| own < room)
        })
    }
}

/// Reads `(0,0.5)`, in which x grows leftwards and y upwards.
fn point(text: &str) -> Option<Point> {
    let (x, y) = text.trim_matches(['(', ')']).split_once(',')?;
    let halves = |text: &str| Some(i64::from((text.parse::<f64>().ok()? * -2.0) as i32));
    Some((halves(x)?, halves(y)?))
}

/// Reads `[B0 - - B3]`.
fn ids(text: &str) -> [Option<usize>; 4] {
    let mut items = text.trim_matches(['[', ']']).split(' ');
    std::array::from_fn(|_| id(items.next()?))
}

fn id(text: &str) -> Option<usize> {
    text.get(1..)?.parse().ok()
}
