//! Rooms, borders and the grid that they stand on. Nothing here depends on a switch.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Index, IndexMut};

/// Where the neighbours really are, whatever table the program goes by.
const STEPS: [Offset; 4] = [Offset(0, 1), Offset(1, 0), Offset(0, -1), Offset(-1, 0)];

#[derive(Default)]
pub(super) struct Map {
    pub rooms: Vec<Room>,
    pub borders: Vec<Border>,
    grid: BTreeMap<Cell, RoomId>,
}

pub(super) struct Room {
    pub cell: Cell,
    pub neighbours: Sides<RoomId>,
    pub borders: Sides<BorderId>,
}

/// A wall or an entrance.
pub(super) struct Border {
    /// Where it stands.
    pub edge: Edge,
    pub is_entrance: bool,
    /// The side that it was spawned for.
    pub room: RoomId,
    pub d: Direction,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct RoomId(pub usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct BorderId(pub usize);

/// An index into a room's four sides. Nothing stops arithmetic from making it larger than 3.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Direction(pub usize);

/// One of a room's four sides.
#[derive(Clone, Copy)]
pub(super) struct Side(pub RoomId, pub Direction);

/// One step along x and y.
#[derive(Clone, Copy)]
pub(super) struct Offset(pub i32, pub i32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub x: i32,
    pub y: i32,
}

/// The line between two cells, as twice its midpoint, so that both cells name it alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge(i32, i32);

/// Something, or nothing, for each direction.
pub(super) struct Sides<T>([Option<T>; 4]);

impl Map {
    pub fn add_room(&mut self, cell: Cell) -> RoomId {
        let room = RoomId(self.rooms.len());
        self.rooms.push(Room { cell, neighbours: Sides([None; 4]), borders: Sides([None; 4]) });
        self.grid.insert(cell, room);
        room
    }

    pub fn add_border(&mut self, border: Border) -> BorderId {
        self.borders.push(border);
        BorderId(self.borders.len() - 1)
    }

    pub fn room_ids(&self) -> impl Iterator<Item = RoomId> + use<> {
        (0..self.rooms.len()).map(RoomId)
    }

    /// The room in the next cell, linked or not.
    pub fn beside(&self, room: RoomId, d: Direction) -> Option<RoomId> {
        self.grid.get(&(self[room].cell + STEPS[d.0])).copied()
    }

    pub fn free_sides(&self, room: RoomId) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&d| self.beside(room, d).is_none()).collect()
    }

    /// Where that side of the room really is.
    pub fn edge(&self, room: RoomId, d: Direction) -> Edge {
        self[room].cell.edge(STEPS[d.0])
    }

    /// The side of the room that `edge` is, if it touches the room at all.
    pub fn side_at(&self, room: RoomId, edge: Edge) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&d| self.edge(room, d) == edge)
    }
}

impl Direction {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    const NAMES: [&str; 4] = ["up", "left", "down", "right"];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(Self)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.get(self.0).unwrap_or(&"no direction")
    }
}

impl Cell {
    pub const ORIGIN: Self = Self { x: 0, y: 0 };

    pub fn edge(self, Offset(x, y): Offset) -> Edge {
        Edge(2 * self.x + x, 2 * self.y + y)
    }
}

impl Add<Offset> for Cell {
    type Output = Self;

    fn add(self, Offset(x, y): Offset) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }
}

impl Index<RoomId> for Map {
    type Output = Room;

    fn index(&self, room: RoomId) -> &Room {
        &self.rooms[room.0]
    }
}

impl IndexMut<RoomId> for Map {
    fn index_mut(&mut self, room: RoomId) -> &mut Room {
        &mut self.rooms[room.0]
    }
}

impl Index<BorderId> for Map {
    type Output = Border;

    fn index(&self, border: BorderId) -> &Border {
        &self.borders[border.0]
    }
}

impl<T> Index<Direction> for Sides<T> {
    type Output = Option<T>;

    fn index(&self, d: Direction) -> &Option<T> {
        &self.0[d.0]
    }
}

impl<T> IndexMut<Direction> for Sides<T> {
    fn index_mut(&mut self, d: Direction) -> &mut Option<T> {
        &mut self.0[d.0]
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R{}", self.0)
    }
}

impl fmt::Display for BorderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}", self.0)
    }
}

/// With the direction as a scenario names it: `R2 left`.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1.name())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.0, self.1)
    }
}

/// Its midpoint: `(0,0.5)`.
impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", f64::from(self.0) / 2.0, f64::from(self.1) / 2.0)
    }
}

/// In the order of the indices: `[R1 - - R4]`.
impl<T: fmt::Display> fmt::Display for Sides<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.0.each_ref().map(|item| item.as_ref().map_or_else(|| "-".to_owned(), T::to_string));
        write!(f, "[{}]", items.join(" "))
    }
}
