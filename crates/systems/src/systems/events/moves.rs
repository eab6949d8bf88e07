//! The commands that make sense next, for the page's buttons and for search.

use std::ops::Range;

use super::roster::Events;
use super::types::Entity;
use crate::systems::Move;

const MOST_ENEMIES: usize = 5;
const CROWD: u32 = 6;
/// Where newcomers stand, in turn: on different sides of the origin.
const POSTS: [(i32, i32); 6] = [(-5, 0), (0, 5), (4, -3), (5, 3), (-4, -4), (-4, 4)];

impl Events {
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = self.arrivals();
        let player = self.player().map(|player| self.name_of(player));
        let enemies = self.names.iter().filter(|(_, range)| Some(range.start) != self.player());
        let enemies = enemies.filter(|(_, range)| self.members((*range).clone()).next().is_some());
        for (name, range) in enemies.take(MOST_ENEMIES) {
            moves.extend(self.moves_of(name, range, player.as_deref()));
        }
        moves.push(Move::new(6, "tick"));
        moves
    }

    fn arrivals(&self) -> Vec<Move> {
        if !self.has_slots(CROWD) {
            return Vec::new();
        }
        let (x, y) = POSTS[self.names.len() % POSTS.len()];
        let orc = self.unused_number("orc");
        let bats = self.unused_number("bats");
        let mut moves = vec![
            Move::new(3, format!("spawn orc{orc} \"Orc-{orc}\" hp 30 at {x} {y}")),
            Move::new(1, format!("crowd bats{bats} \"Bat-{bats}\" count {CROWD} hp 5")),
        ];
        if self.player().is_none() {
            moves.insert(0, Move::new(8, "player hero \"Hero\" hp 100"));
        }
        moves
    }

    fn moves_of(&self, name: &str, range: &Range<Entity>, player: Option<&str>) -> Vec<Move> {
        let members: Vec<_> = self.members(range.clone()).collect();
        let alone = members.len() == 1;
        let mut moves = Vec::new();
        if let Some(player) = player.filter(|_| self.can_launch(members.len())) {
            moves.push(Move::new(2, format!("attack {name} {player} 8 push 2")));
            moves.push(Move::new(2, format!("attack {name} {player} 12 push 3 after 2")));
            moves.extend(alone.then(|| Move::new(1, format!("attack {player} {name} 20 push 2"))));
        }
        if members.iter().any(|entity| !self.game.world.dead.contains(entity)) {
            moves.push(Move::new(2, format!("kill {name}{}", if alone { "" } else { " 1" })));
        }
        moves
    }

    /// Its name or, if that has since been given to another, its id.
    fn name_of(&self, entity: Entity) -> String {
        let named = self.names.iter().find(|(_, range)| range.start == entity);
        named.map_or_else(|| entity.to_string(), |(name, _)| name.clone())
    }

    /// The lowest number that makes a new name of `stem`.
    fn unused_number(&self, stem: &str) -> usize {
        (1..).find(|number| !self.names.contains_key(&format!("{stem}{number}"))).unwrap_or_default()
    }
}
