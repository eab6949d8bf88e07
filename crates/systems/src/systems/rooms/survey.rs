//! Counts what stands on the map, by geometry alone: it trusts no link and reads no switch.
//!
//! It is brought up to date at each side, so that an `expect` costs the same on a map of any size.

use std::collections::{BTreeMap, BTreeSet};

use super::map::{BorderId, Direction, Edge, Map, RoomId};

#[derive(Default)]
pub(super) struct Survey {
    /// The borders on each edge, oldest first.
    standing: BTreeMap<Edge, Vec<BorderId>>,
    pub walls: usize,
    pub entrances: usize,
    /// Edges with more than one border.
    pub doubled: usize,
    /// Borders that stand on another side than they were spawned for.
    pub misplaced: usize,
    /// Borders that were shared with a room that they do not touch.
    pub strays: usize,
    /// Edges that have been visited, and have no border.
    pub missing: BTreeSet<Edge>,
    /// Edges between two rooms that have a wall.
    pub blocked: BTreeSet<Edge>,
}

impl Survey {
    /// Takes in a side that has just been given `border`.
    pub fn inspect(&mut self, map: &Map, room: RoomId, d: Direction, border: BorderId) {
        let is_new = border.0 == self.walls + self.entrances;
        if is_new {
            self.count(map, border);
        }
        let edge = map.edge(room, d);
        if self.standing(edge).is_empty() {
            self.missing.insert(edge);
        }
    }

    pub fn standing(&self, edge: Edge) -> &[BorderId] {
        self.standing.get(&edge).map_or(&[], Vec::as_slice)
    }

    fn count(&mut self, map: &Map, id: BorderId) {
        let border = &map[id];
        let standing = self.standing.entry(border.edge).or_default();
        standing.push(id);
        self.doubled += usize::from(standing.len() == 2);
        self.missing.remove(&border.edge);
        self.entrances += usize::from(border.is_entrance);
        self.walls += usize::from(!border.is_entrance);

        let side = map.side_at(border.room, border.edge);
        let across = side.and_then(|side| map.beside(border.room, side));
        self.misplaced += usize::from(side != Some(border.d));
        if across.is_some() && !border.is_entrance {
            self.blocked.insert(border.edge);
        }

        let holds_it = |room: RoomId| Direction::ALL.into_iter().any(|d| map[room].borders[d] == Some(id));
        let mut around = Direction::ALL.into_iter().filter_map(|d| map.beside(border.room, d));
        self.strays += usize::from(around.any(|room| Some(room) != across && holds_it(room)));
    }
}
