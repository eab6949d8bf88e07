//! The lines that could come next, weighted as a person plays: fights and stairs before bumping walls.

use super::dungeon::Dungeon;
use super::types::DIRECTIONS;
use crate::systems::Move;

const KINDS: [(&str, u32); 4] = [("Wolf", 90), ("Orc", 60), ("Slug", 30), ("Bat", 120)];
/// More than this on a floor would only wall the player in.
const CROWD: usize = 5;

pub(super) fn turns(dungeon: &Dungeon) -> Vec<Move> {
    let floor = dungeon.floor();
    let here = dungeon.player.tile();
    let weight = |tile| match floor.blocker_at(tile) {
        Some(_) => 8,
        None if tile == floor.map.stair => 12,
        None => 1,
    };
    let mut moves =
        Vec::from(DIRECTIONS.map(|way| Move::new(weight(here.step(way)), format!("go {}", way.name))));
    moves.extend((here == floor.map.stair).then(|| Move::new(24, "stairs")));
    moves.push(Move::new(1, "tick"));
    moves
}

/// A newcomer beside each stair. `earlier` counts the monsters so far.
pub(super) fn monsters(dungeon: &Dungeon, name: &str, earlier: usize) -> impl Iterator<Item = Move> {
    let (kind, speed) = KINDS[earlier % KINDS.len()];
    let label = format!("{kind}-{}", name.to_uppercase());
    let roomy = dungeon.floors.iter().enumerate().filter(|(_, floor)| floor.entities.len() < CROWD);
    roomy.filter_map(move |(depth, floor)| {
        let tile =
            DIRECTIONS.map(|way| floor.map.stair.step(way)).into_iter().find(|&tile| floor.is_free(tile))?;
        let place = format!("floor {} at {} {}", depth + 1, tile.x, tile.y);
        let weight = match (depth == dungeon.depth, floor.entities.len()) {
            // An empty floor has nothing to play with.
            (true, ..=1) => 40,
            (true, _) => 2,
            (false, _) => 1,
        };
        Some(Move::new(weight, format!("monster {name} \"{label}\" {place} speed {speed} hp 1")))
    })
}
