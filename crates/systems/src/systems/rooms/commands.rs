//! The map generator as scenarios see it.

use tickscope_format::limits;

use super::config::Config;
use super::dungeon::Dungeon;
use super::map::{Direction, RoomId};
use super::notes::or_none;
use crate::sink::{Fixed, fixed, say};
use crate::systems::{Command, Move, Path, PathKind, Reading, Refusal, Simulation, Switch, System};

pub(crate) static SYSTEM: System = System {
    name: "rooms",
    switches: &[
        Switch::choice("directions", &["shared", "mismatched"], &["mismatched"]),
        Switch::choice("opposite", &["parenthesised", "precedence"], &["precedence"]),
        Switch::choice("share-with", &["facing", "opposite"], &["opposite"]),
        Switch::choice("store-at", &["opposite", "same"], &["same"]),
        Switch::choice("neighbours", &["by-position", "by-tree"], &["by-tree"]),
    ],
    commands: &["generate <rooms:number>", "place <direction:up|left|down|right>"],
    paths: &[
        Path { pattern: "rooms", kind: PathKind::Number },
        Path { pattern: "walls", kind: PathKind::Number },
        Path { pattern: "entrances", kind: PathKind::Number },
        Path { pattern: "doubled", kind: PathKind::Number },
        Path { pattern: "missing", kind: PathKind::Number },
        Path { pattern: "misplaced", kind: PathKind::Number },
        Path { pattern: "blocked", kind: PathKind::Number },
        Path { pattern: "strays", kind: PathKind::Number },
        Path { pattern: "skipped", kind: PathKind::Number },
        Path { pattern: "done", kind: PathKind::FLAG },
        Path { pattern: "tick", kind: PathKind::Number },
        Path { pattern: "NAME.x", kind: PathKind::Number },
        Path { pattern: "NAME.y", kind: PathKind::Number },
        Path { pattern: "NAME.neighbours.up", kind: PathKind::Text },
        Path { pattern: "NAME.neighbours.left", kind: PathKind::Text },
        Path { pattern: "NAME.neighbours.down", kind: PathKind::Text },
        Path { pattern: "NAME.neighbours.right", kind: PathKind::Text },
        Path { pattern: "NAME.borders.up", kind: PathKind::Text },
        Path { pattern: "NAME.borders.left", kind: PathKind::Text },
        Path { pattern: "NAME.borders.down", kind: PathKind::Text },
        Path { pattern: "NAME.borders.right", kind: PathKind::Text },
    ],
    id_prefix: Some("R"),
    sources: crate::program::sources![
        "rooms/dungeon.rs",
        "rooms/walk.rs",
        "rooms/borders.rs",
        "rooms/direction.rs",
        "rooms/map.rs",
        "rooms/config.rs",
    ],
    exhaustive_length: 0,
    events_a_tick: 1,
    start: |settings, trace| Box::new(Dungeon::new(Config::new(settings), settings.seed, trace)),
};

/// A room and its borders take up to 5 slots and about 120 events, so a whole map is within both limits.
const MOST_ROOMS: u64 = 150_000;
const _: () = assert!(5 * MOST_ROOMS <= limits::SLOTS.most && 130 * MOST_ROOMS <= limits::EVENTS.most);

impl Simulation for Dungeon {
    fn execute(&mut self, command: &Command) -> Result<(), Refusal> {
        match command.maybe_text("direction").and_then(Direction::named) {
            Some(d) => place(self, d),
            None => generate(self, command.count("rooms")),
        }
    }

    fn tick(&mut self) {
        Dungeon::tick(self);
    }

    fn read(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        if let Some(name) = keys.first() {
            return read_room(self, name, pattern);
        }
        Ok(match pattern {
            "rooms" => Reading::number(self.map.rooms.len()),
            "walls" => Reading::number(self.survey.walls),
            "entrances" => Reading::number(self.survey.entrances),
            "doubled" => Reading::number(self.survey.doubled),
            "missing" => Reading::number(self.survey.missing.len()),
            "misplaced" => Reading::number(self.survey.misplaced),
            "blocked" => Reading::number(self.survey.blocked.len()),
            "strays" => Reading::number(self.survey.strays),
            "skipped" => Reading::number(self.skipped),
            "done" => Reading::text(self.rooms_wanted > 0 && self.sides_left() == 0),
            _ => Reading::number(self.now),
        })
    }

    fn next_commands(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.rooms_wanted == 0 {
            moves.extend([4, 8, 12].map(|rooms| Move::new(4, format!("generate {rooms}"))));
        }
        if let Ok(room) = walker(self) {
            let ways = self.map.free_sides(room).into_iter();
            moves.extend(ways.map(|d| Move::new(1, format!("place {}", d.name()))));
        }
        moves.push(Move::new(2, "tick"));
        let rest_of_pass = if self.rooms_left() > 0 { self.rooms_left() } else { self.sides_left() };
        if rest_of_pass > 1 {
            moves.push(Move::new(2, format!("tick {rest_of_pass}")));
        }
        moves
    }
}

fn generate(dungeon: &mut Dungeon, rooms: u64) -> Result<(), Refusal> {
    match rooms {
        _ if dungeon.rooms_wanted > 0 => {
            Err(fixed("rooms-second-map", "a scenario has one map, and it has been asked for").into())
        }
        0 => Err(fixed("rooms-no-rooms", "a map needs at least 1 room").into()),
        1..=MOST_ROOMS => {
            dungeon.generate(rooms as usize);
            Ok(())
        }
        _ => Err(say!("rooms-many-rooms", "a map has a limit of {most} rooms", most = MOST_ROOMS)),
    }
}

fn place(dungeon: &mut Dungeon, d: Direction) -> Result<(), Refusal> {
    let room = walker(dungeon)?;
    if let Some(other) = dungeon.map.beside(room, d) {
        return Err(say!(
            "rooms-taken",
            "going {way} from {room} leads to {other}, which is already there",
            way = d.word(),
            room,
            other
        ));
    }
    dungeon.steer = Some(d);
    dungeon.tick();
    Ok(())
}

/// The room that the walk would go on from, or the reason why it cannot be steered.
fn walker(dungeon: &Dungeon) -> Result<RoomId, Fixed> {
    match dungeon.path.last() {
        _ if dungeon.rooms_wanted == 0 => {
            Err(fixed("rooms-no-map", "there is no map yet; `generate` asks for one"))
        }
        _ if dungeon.rooms_left() == 0 => Err(fixed("rooms-all-placed", "every room has been placed")),
        None => Err(fixed("rooms-no-start", "there is no room to go on from; `tick` places the first")),
        Some(&room) => Ok(room),
    }
}

fn read_room(dungeon: &Dungeon, name: &str, pattern: &str) -> Result<Reading, Refusal> {
    let number = SYSTEM.id_in(name).and_then(|number| usize::try_from(number).ok());
    let room = number.and_then(|number| dungeon.map.rooms.get(number));
    let room = room.ok_or_else(|| say!("rooms-not-placed", "{name} has not been placed", name))?;
    Ok(match pattern.rsplit('.').next().and_then(Direction::named) {
        Some(d) if pattern.starts_with("NAME.borders") => Reading::text(or_none(room.borders[d]).english()),
        Some(d) => Reading::text(or_none(room.neighbours[d]).english()),
        None if pattern == "NAME.x" => Reading::number(room.cell.x),
        None => Reading::number(room.cell.y),
    })
}
