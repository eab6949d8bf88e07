//! The second pass: each side gets a wall or an entrance.

use super::config::{ShareWith, StoreAt};
use super::dungeon::Dungeon;
use super::map::{Border, BorderId, Direction, RoomId};
use super::notes::{self, has_link, has_sharer, is_cached};

impl Dungeon {
    /// Rooms go in the order they were placed.
    pub fn visit_side(&mut self) {
        let _call = self.trace.call("Dungeon::visit_side", |a| a);
        let room = RoomId(self.sides_done / 4);
        let d = Direction(self.sides_done % 4);
        self.trace.note(|r| r.value("d", d, &[]));
        let link = self.map[room].neighbours[d];
        let is_entrance = self.trace.branch(link.is_some(), |_| has_link(room, d, link));
        let border = self.spawn_border(room, d, is_entrance);
        self.sides_done += 1;
        self.trace.note(|r| r.write("sides_done", self.sides_done));
        self.survey.inspect(&self.map, room, d, border);
        self.trace.note(|r| notes::check_side(r, self, room, d, border));
    }

    /// Spawns a border once, and shares it.
    fn spawn_border(
        &mut self,
        room: RoomId,
        d: Direction,      // which of its sides
        is_entrance: bool, // or else a wall
    ) -> BorderId {
        let call = self.trace.call("Dungeon::spawn_border", |a| notes::side_args(a, room, d, is_entrance));
        let cached = self.map[room].borders[d];
        if let Some(border) = self.trace.branch(cached, |_| is_cached(room, d, cached)) {
            self.trace.note(|r| notes::reused(r, self, room, d, border));
            return call.returns(border);
        }
        let offset = self.border_offset(d);
        let edge = self.map[room].cell.edge(offset);
        let new = Border { edge, is_entrance, room, d };
        let border = self.map.add_border(new);
        self.trace.note(|r| notes::spawned(r, self, border));
        self.map[room].borders[d] = Some(border);
        self.trace.note(|r| notes::cached(r, self, room));
        self.share(room, d, border);
        call.returns(border)
    }

    /// The room across the border must not spawn its own.
    fn share(&mut self, room: RoomId, d: Direction, border: BorderId) {
        let _call = self.trace.call("Dungeon::share", |a| notes::share_args(a, room, d, border));
        let other = match self.config.share_with {
            ShareWith::Facing => self.map[room].neighbours[d],
            ShareWith::Opposite => {
                self.trace.switch("share-with", "opposite");
                // This room does not touch the border.
                self.behind(room, d)
            }
        };
        let Some(other) = self.trace.branch(other, has_sharer) else {
            return;
        };
        let index = match self.config.store_at {
            StoreAt::Opposite => self.opposite(d),
            // But this room's top is that one's bottom.
            StoreAt::Same => self.trace.switched(d, "store-at", "same"),
        };
        if self.in_range(index) {
            self.map[other].borders[index] = Some(border);
            self.trace.note(|r| notes::shared(r, self, other, index, border));
        }
    }

    /// The neighbour on the side away from `d`.
    fn behind(&mut self, room: RoomId, d: Direction) -> Option<RoomId> {
        let call = self.trace.call("Dungeon::behind", |a| a.with("room", room).with("d", d));
        let back = self.opposite(d);
        if !self.in_range(back) {
            return call.returns(None);
        }
        call.returns(self.map[room].neighbours[back])
    }
}
