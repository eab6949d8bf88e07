//! The arena as scenarios see it.

use std::cell::Cell;
use std::collections::BTreeMap;

use tickscope_format::limits;

use super::{ArenaError, CombatWorld, Config, EntityId, Reuse, Targeting};
use crate::Trace;
use crate::systems::words::never_spawned;
use crate::systems::{Command, Move, Path, PathKind, Reading, Refusal, Settings, Simulation, Switch, System};

pub(crate) static SYSTEM: System = System {
    name: "arena",
    switches: &[
        Switch::choice("target", &["handle", "slot", "sweep"], &["slot"]),
        Switch::choice("reuse", &["lifo", "fifo", "lowest", "never"], &[]),
        Switch { name: "generation-bits", values: &["64", "2"], bugs: &["2"], range: Some(1..=64) },
        Switch { name: "capacity", values: &["8"], bugs: &[], range: Some(1..=limits::SLOTS.most) },
    ],
    commands: &[
        "spawn <name:new> [<label:text>] hp <hp:number>",
        "despawn <name:name>",
        "damage <name:name> <amount:number> after <delay:number> [tag <tag:word>]",
    ],
    paths: &[
        Path { pattern: "NAME.hp", kind: PathKind::Number },
        Path { pattern: "NAME.slot", kind: PathKind::Number },
        Path { pattern: "NAME.generation", kind: PathKind::Number },
        Path { pattern: "NAME.alive", kind: PathKind::FLAG },
        Path { pattern: "pending", kind: PathKind::Number },
        Path { pattern: "scanned", kind: PathKind::Number },
        Path { pattern: "tick", kind: PathKind::Number },
    ],
    id_prefix: Some("E"),
    sources: crate::program::sources![
        "arena/world.rs",
        "arena/registry.rs",
        "arena/free_list.rs",
        "arena/types.rs",
        "arena/config.rs",
    ],
    exhaustive_length: 6,
    events_a_tick: 3,
    start,
};

struct Arena {
    world: CombatWorld,
    /// A name holds the public id, so after reuse an old name reaches the new occupant.
    names: BTreeMap<String, EntityId>,
    /// The name that each living entity was spawned under.
    living: BTreeMap<EntityId, String>,
    /// How many more spawns would find a slot.
    room: u64,
    reuses: bool,
    /// Spent on going through the groups of pending hits.
    walked: Cell<u64>,
}

fn start(settings: &Settings, trace: Trace) -> Box<dyn Simulation> {
    let target = match settings.get("target") {
        "slot" => Targeting::Slot,
        "sweep" => Targeting::Sweep,
        _ => Targeting::Handle,
    };
    let reuse = match settings.get("reuse") {
        "fifo" => Reuse::Fifo,
        "lowest" => Reuse::Lowest,
        "never" => Reuse::Never,
        _ => Reuse::Lifo,
    };
    let bits = settings.number("generation-bits");
    let room = settings.number("capacity");
    let config =
        Config::default().target(target).reuse(reuse).generation_bits(bits as u32).capacity(room as u32);
    let world = CombatWorld::new(config, trace);
    Box::new(Arena {
        world,
        names: BTreeMap::new(),
        living: BTreeMap::new(),
        room,
        reuses: reuse != Reuse::Never,
        walked: Cell::new(0),
    })
}

impl Simulation for Arena {
    fn execute(&mut self, command: &Command) -> Result<(), Refusal> {
        let name = command.text("name");
        let result = match command.word() {
            "spawn" => {
                self.world.spawn(command.maybe_text("label").unwrap_or(name), command.count("hp")).map(|id| {
                    self.names.insert(name.to_owned(), id);
                    self.living.insert(id, name.to_owned());
                    self.room -= 1;
                })
            }
            "despawn" => {
                let id = self.id(name)?;
                let scanned = self.world.scanned();
                self.world.despawn(id).map(|()| {
                    // A sweep goes through them three times.
                    self.walk_pending(if self.world.scanned() > scanned { 3 } else { 0 });
                    self.living.remove(&id);
                    self.room += u64::from(self.reuses);
                })
            }
            _ => {
                let tag = command.maybe_text("tag").unwrap_or_default();
                self.world.schedule_damage(
                    self.id(name)?,
                    command.count("amount"),
                    command.count("delay"),
                    tag,
                )
            }
        };
        result.map_err(ArenaError::text)
    }

    fn tick(&mut self) {
        self.world.tick();
    }

    fn read(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        let Some(name) = keys.first() else {
            return Ok(match pattern {
                "pending" => {
                    self.walk_pending(1);
                    Reading::number(self.world.pending())
                }
                "scanned" => Reading::number(self.world.scanned()),
                _ => Reading::number(self.world.now()),
            });
        };
        let id = self.id(name)?;
        let occupant = self.world.registry.occupied(id).map_err(ArenaError::text);
        match (pattern, self.world.registry.generations.get(id.slot())) {
            ("NAME.slot", _) => Ok(Reading::number(id.0)),
            ("NAME.alive", _) => Ok(Reading::text(occupant.is_ok())),
            ("NAME.generation", Some(&generation)) => Ok(Reading::number(generation)),
            _ => Ok(Reading::number(occupant?.hp)),
        }
    }

    fn effort(&self) -> u64 {
        self.world.scanned() + self.walked.get()
    }

    fn next_commands(&self) -> Vec<Move> {
        const MOST_TARGETS: usize = 12;
        let mut moves = Vec::new();
        if self.room > 0 {
            let name = self.unused_name();
            moves.push(Move::new(4, format!("spawn {name} \"Goblin-{}\" hp 100", name.to_uppercase())));
        }
        for (id, name) in self.living.iter().take(MOST_TARGETS) {
            let name = if self.names[name] == *id { name.clone() } else { id.to_string() };
            moves.push(Move::new(3, format!("despawn {name}")));
            moves.extend([3, 1].map(|delay| Move::new(1, format!("damage {name} 35 after {delay}"))));
        }
        moves.push(Move::new(2, "tick"));
        moves
    }
}

impl Arena {
    fn walk_pending(&self, times: u64) {
        const LOOKS_A_GROUP: u64 = 5;
        self.walked.update(|walked| walked + times * LOOKS_A_GROUP * self.world.pending.len() as u64);
    }

    fn id(&self, name: &str) -> Result<EntityId, Refusal> {
        let literal = || SYSTEM.id_in(name).map(|slot| EntityId(slot.try_into().unwrap_or(u32::MAX)));
        self.names.get(name).copied().or_else(literal).ok_or_else(|| never_spawned(name))
    }

    fn unused_name(&self) -> String {
        let letters = ('a'..='z').map(String::from);
        let numbered = (self.names.len()..).map(|number| format!("g{number}"));
        letters.chain(numbered).find(|name| !self.names.contains_key(name)).unwrap_or_default()
    }
}
