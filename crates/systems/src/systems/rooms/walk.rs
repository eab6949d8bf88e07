//! The first pass: a depth-first walk places rooms.

use super::config::Neighbours;
use super::direction::OFFSETS;
use super::dungeon::Dungeon;
use super::map::{Cell, Direction, RoomId};
use super::notes::{self, has_free_side};

impl Dungeon {
    /// Places one room, and links it to its parent.
    pub fn place_room(&mut self) {
        let _call = self.trace.call("Dungeon::place_room", |a| a);
        if let Some((parent, d)) = self.next_step() {
            self.trace.note(|r| r.value("d", d, &[]));
            let cell = self.map[parent].cell + OFFSETS[d.0];
            self.trace.note(|r| r.read(format_args!("OFFSETS[{}]", d.0), OFFSETS[d.0]));
            let child = self.add_room(cell);
            self.link(parent, d, child);
        } else {
            self.add_room(Cell::ORIGIN);
        }
        if self.rooms_left() == 0 {
            match self.config.neighbours {
                Neighbours::ByPosition => self.relink(),
                // A tree knows only parent and child.
                Neighbours::ByTree => {
                    self.trace.switch("neighbours", "by-tree");
                }
            }
        }
    }

    /// Goes back along the path until there is a way on.
    fn next_step(&mut self) -> Option<(RoomId, Direction)> {
        while let Some(&room) = self.path.last() {
            let free = self.map.free_sides(room);
            let drawn = self.random.pick(&free).copied();
            let way = self.steer.take().or(drawn);
            if let Some(d) = self.trace.branch(way, |_| has_free_side(room, &free)) {
                return Some((room, d));
            }
            self.path.pop();
        }
        None
    }

    fn add_room(&mut self, cell: Cell) -> RoomId {
        let room = self.map.add_room(cell);
        self.trace.note(|r| notes::placed(r, self, room));
        self.path.push(room);
        room
    }

    /// `child` lies in direction `d` from `parent`.
    fn link(&mut self, parent: RoomId, d: Direction, child: RoomId) {
        let _call = self.trace.call("Dungeon::link", |a| notes::link_args(a, parent, d, child));
        self.map[parent].neighbours[d] = Some(child);
        self.trace.note(|r| notes::linked(r, self, parent));
        let back = self.opposite(d);
        if self.in_range(back) {
            self.map[child].neighbours[back] = Some(parent);
            self.trace.note(|r| notes::linked(r, self, child));
        }
    }

    /// Rooms can touch without being parent and child.
    fn relink(&mut self) {
        let _call = self.trace.call("Dungeon::relink", |a| a);
        for room in self.map.room_ids() {
            for d in Direction::ALL {
                let beside = self.map.beside(room, d);
                if self.map[room].neighbours[d] != beside {
                    self.map[room].neighbours[d] = beside;
                    self.trace.note(|r| notes::relinked(r, self, room, d));
                }
            }
        }
    }
}
