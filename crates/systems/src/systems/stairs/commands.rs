//! The dungeon as scenarios see it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::drawing::Drawing;
use super::dungeon::Dungeon;
use super::offers;
use super::types::{Action, Arrival, DIRECTIONS, Entity, Tile};
use crate::Trace;
use crate::sink::{fixed, say};
use crate::systems::words::{A_WALL, at_least, never_spawned};
use crate::systems::{Command, Move, Path, PathKind, Reading, Refusal, Settings, Simulation, Switch, System};

pub(crate) static SYSTEM: System = System {
    name: "stairs",
    switches: &[Switch::choice("arrival", &["check-alive", "purge", "unchecked"], &["unchecked"])],
    commands: &[
        "floor <floor:1|2> <rows:rows>",
        "monster <name:new> [<label:text>] [floor <floor:1|2>] at <x:number> <y:number> \
         [speed <speed:number>] [hp <hp:number>] [peaceful]",
        "go <way:north|south|west|east|northwest|northeast|southwest|southeast>",
        "stairs",
    ],
    paths: &[
        Path { pattern: "player.floor", kind: PathKind::Number },
        Path { pattern: "player.x", kind: PathKind::Number },
        Path { pattern: "player.y", kind: PathKind::Number },
        Path { pattern: "player.hp", kind: PathKind::Number },
        Path { pattern: "NAME.floor", kind: PathKind::Number },
        Path { pattern: "NAME.x", kind: PathKind::Number },
        Path { pattern: "NAME.y", kind: PathKind::Number },
        Path { pattern: "NAME.hp", kind: PathKind::Number },
        Path { pattern: "NAME.dead", kind: PathKind::FLAG },
        Path { pattern: "NAME.hostile", kind: PathKind::FLAG },
        Path { pattern: "NAME.sees_player", kind: PathKind::FLAG },
        Path { pattern: "NAME.listed", kind: PathKind::FLAG },
        Path { pattern: "arrivals.N", kind: PathKind::Number },
        Path { pattern: "message", kind: PathKind::Text },
        Path { pattern: "tick", kind: PathKind::Number },
    ],
    id_prefix: Some("E"),
    sources: crate::program::sources![
        "stairs/dungeon.rs",
        "stairs/player.rs",
        "stairs/floor.rs",
        "stairs/arrivals.rs",
        "stairs/monsters.rs",
        "stairs/types.rs",
    ],
    exhaustive_length: 0,
    events_a_tick: 5,
    start,
};

/// Each monster's step looks at every other monster, so these two bound the work of a turn.
const MOST_MONSTERS: usize = 200;
const TOP_SPEED: u32 = 240;

struct Stairs {
    dungeon: Dungeon,
    /// A floor that is not drawn by the time anything else happens stays plain.
    laid: [bool; 2],
    /// By id, the dead included, so that `expect` can still look at them.
    entities: Vec<Rc<Entity>>,
    names: BTreeMap<String, u64>,
    effort: u64,
}

fn start(settings: &Settings, trace: Trace) -> Box<dyn Simulation> {
    let arrival = match settings.get("arrival") {
        "purge" => Arrival::Purge,
        "unchecked" => Arrival::Unchecked,
        _ => Arrival::CheckAlive,
    };
    let dungeon = Dungeon::new(arrival, trace);
    let entities = vec![dungeon.player.clone()];
    Box::new(Stairs { dungeon, laid: [false; 2], entities, names: BTreeMap::new(), effort: 0 })
}

impl Simulation for Stairs {
    fn execute(&mut self, command: &Command) -> Result<(), Refusal> {
        match command.word() {
            "floor" => self.draw(command)?,
            "monster" => self.add_monster(command)?,
            "stairs" => {
                let player = self.dungeon.player.tile();
                let stair = self.dungeon.floor().map.stair;
                if player != stair {
                    return Err(say!(
                        "stairs-off-stair",
                        "the player is at {player}, and the stair is at {stair}",
                        player,
                        stair
                    ));
                }
                self.play(Action::Stairs);
            }
            _ => {
                let way = DIRECTIONS.into_iter().find(|way| way.name == command.text("way"));
                self.play(Action::Go(way.expect("the pattern lists the directions")));
            }
        }
        Ok(())
    }

    fn tick(&mut self) {
        self.play(Action::Wait);
    }

    fn read(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        let dungeon = &self.dungeon;
        match (pattern.split_once('.'), keys) {
            (Some(("NAME", field)), [name]) => Ok(self.field(self.named(name)?, field)),
            (Some(("player", field)), _) => Ok(self.field(&dungeon.player, field)),
            (_, [number]) => match number.parse::<usize>() {
                Ok(number @ (1 | 2)) => Ok(Reading::number(dungeon.floors[number - 1].arrivals.len())),
                _ => Err(say!("stairs-no-floor", "there is no floor {number}", number)),
            },
            _ if pattern == "message" => Ok(Reading::text(dungeon.message)),
            _ => Ok(Reading::number(dungeon.now)),
        }
    }

    fn effort(&self) -> u64 {
        self.effort
    }

    fn next_commands(&self) -> Vec<Move> {
        let mut moves = offers::turns(&self.dungeon);
        if self.has_room() {
            let letters = ('a'..='z').map(String::from);
            let mut names = letters.chain((self.names.len()..).map(|number| format!("m{number}")));
            let name = names.find(|name| !self.names.contains_key(name)).unwrap_or_default();
            moves.extend(offers::monsters(&self.dungeon, &name, self.entities.len() - 1));
        }
        moves
    }
}

impl Stairs {
    fn draw(&mut self, command: &Command) -> Result<(), Refusal> {
        let depth = depth_in(command).unwrap_or_default();
        if self.laid[depth] {
            let refusal = fixed("stairs-drawn-late", "a floor is drawn once, before any monster or turn");
            return Err(refusal.into());
        }
        self.dungeon.lay_floor(depth, Drawing::parse(depth, command.text("rows"))?);
        self.laid[depth] = true;
        Ok(())
    }

    fn finish_floors(&mut self) {
        for depth in 0..2 {
            if !std::mem::replace(&mut self.laid[depth], true) {
                self.dungeon.lay_floor(depth, Drawing::plain(depth));
            }
        }
    }

    fn play(&mut self, action: Action) {
        self.finish_floors();
        self.dungeon.turn(action);
        // Each monster looks along a line for the player, and each step of a chase looks at every other.
        let here = &self.dungeon.floor().entities;
        let chasing = here.iter().filter(|entity| entity.is_chasing());
        let steps: u64 = chasing.map(|monster| u64::from(monster.speed.div_ceil(60))).sum();
        self.effort += here.len() as u64 * (4 + steps);
    }

    fn has_room(&self) -> bool {
        self.entities.len() <= MOST_MONSTERS
    }

    fn add_monster(&mut self, command: &Command) -> Result<(), Refusal> {
        let name = command.text("name");
        let depth = depth_in(command).unwrap_or(self.dungeon.depth);
        if name.eq_ignore_ascii_case("player") {
            return Err(fixed("stairs-name-taken", "the name player is taken").into());
        }
        if !self.has_room() {
            return Err(say!(
                "stairs-many-monsters",
                "a run has a limit of {most} monsters",
                most = MOST_MONSTERS
            ));
        }
        let speed = u32::try_from(command.maybe_number("speed").unwrap_or(60)).ok();
        let speed = speed.filter(|speed| (1..=TOP_SPEED).contains(speed));
        let hp = u64::try_from(command.maybe_number("hp").unwrap_or(1)).ok().filter(|&hp| hp >= 1);
        let monster = Rc::new(Entity {
            id: self.entities.len() as u64,
            label: command.maybe_text("label").unwrap_or(name).to_owned(),
            tile: Cell::new(self.vacant_tile(depth, command.number("x"), command.number("y"))?),
            speed: speed.ok_or_else(|| {
                say!("stairs-bad-speed", "speed must be from 1 to the limit of {most}", most = TOP_SPEED)
            })?,
            hp: Cell::new(hp.ok_or_else(|| at_least("hp", 1))?),
            hostile: !command.keywords.contains(&"peaceful"),
            ..Entity::default()
        });
        self.finish_floors();
        self.names.insert(name.to_owned(), monster.id);
        self.entities.push(monster.clone());
        self.dungeon.spawn(depth, monster);
        Ok(())
    }

    /// Never a stair: the one that the player comes out on must be free.
    fn vacant_tile(&self, depth: usize, x: i64, y: i64) -> Result<Tile, Refusal> {
        let floor = &self.dungeon.floors[depth];
        let tile = x.try_into().ok().zip(y.try_into().ok()).map(|(x, y)| Tile { x, y });
        let fault = match tile.filter(|&tile| floor.contains(tile)) {
            None => fixed("stairs-off-map", "off the map"),
            Some(tile) if tile == floor.map.stair => fixed("stairs-the-stair", "the stair"),
            Some(tile) if !floor.is_walkable(tile) => A_WALL,
            Some(tile) if !floor.is_free(tile) => fixed("stairs-taken", "taken"),
            Some(tile) => return Ok(tile),
        };
        Err(say!(
            "stairs-bad-tile",
            "tile {x},{y} of floor {floor} is {fault}",
            x,
            y,
            floor = depth + 1,
            fault
        ))
    }

    fn named(&self, name: &str) -> Result<&Rc<Entity>, Refusal> {
        let id = self.names.get(name).copied().or_else(|| SYSTEM.id_in(name));
        id.and_then(|id| self.entities.get(usize::try_from(id).ok()?)).ok_or_else(|| never_spawned(name))
    }

    fn field(&self, entity: &Rc<Entity>, field: &str) -> Reading {
        let Dungeon { floors, depth, .. } = &self.dungeon;
        match field {
            "floor" if entity.is_player() => Reading::number(depth + 1),
            "floor" => {
                let depth = floors.iter().position(|floor| floor.entities.contains(entity));
                Reading::number(depth.map_or(0, |depth| depth + 1))
            }
            "x" => Reading::number(entity.tile().x),
            "y" => Reading::number(entity.tile().y),
            "hp" => Reading::number(entity.hp.get()),
            "dead" => Reading::text(entity.is_dead()),
            "hostile" => Reading::text(entity.hostile),
            "sees_player" => Reading::text(entity.sees_player.get()),
            _ => Reading::text(floors.iter().any(|floor| floor.arrivals.contains(entity))),
        }
    }
}

fn depth_in(command: &Command) -> Option<usize> {
    command.maybe_text("floor").map(|number| usize::from(number == "2"))
}
