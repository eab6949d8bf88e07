//! The game as scenarios see it.

use std::cell::Cell;
use std::collections::BTreeMap;

use tickscope_format::limits;

use super::config::Config;
use super::game::{Game, Terms};
use super::packet::{Grant, Player};
use super::paths::PATHS;
use super::server::SEATS;
use super::world::{Entity, EntityId};
use crate::Trace;
use crate::systems::{Command, Move, Reading, Refusal, Settings, Simulation, Switch, System};

pub(crate) static SYSTEM: System = System {
    name: "reconnect",
    switches: &[
        Switch::choice("check-generation", &["on", "off"], &["off"]),
        Switch::choice("session", &["separate", "tied"], &["tied"]),
        Switch::choice("resync", &["full", "delta"], &["delta"]),
        Switch::choice("handshake-input", &["drop", "queue", "apply"], &["apply"]),
        Switch::choice("grant", &["single-use", "reusable"], &["reusable"]),
        Switch::choice("deadline-clock", &["server", "client"], &["client"]),
        Switch::choice("restart", &["restore", "forget"], &["forget"]),
        Switch::choice("on-expiry", &["ai", "forfeit", "free-seat"], &[]),
        Switch { name: "grace", values: &["10"], bugs: &[], range: Some(0..=MOST_TICKS) },
    ],
    commands: &[
        "join <name:new>",
        "input <name:name> <way:left|right> [after <delay:number>]",
        "drop <name:name> [after <delay:number>]",
        "resume <name:name> [with <grant:name>] [after <delay:number>]",
        "grant <grant:new> to <name:name> [match <match:number>] [lasts <ticks:number>]",
        "replay <grant:name> [after <delay:number>]",
        "lag <name:name> <delay:number>",
        "clock <name:name> <speed:number> percent",
        "notify <name:name> <text:text>",
        "spawn <name:new> hp <hp:number> [at <x:number>]",
        "hit <name:name> <amount:number>",
        "despawn <name:name>",
        "restart [for <ticks:number>]",
    ],
    paths: PATHS,
    id_prefix: None,
    sources: &[
        ("reconnect/server.rs", include_str!("server.rs")),
        ("reconnect/resume.rs", include_str!("resume.rs")),
        ("reconnect/grace.rs", include_str!("grace.rs")),
        ("reconnect/session.rs", include_str!("session.rs")),
        ("reconnect/client.rs", include_str!("client.rs")),
        ("reconnect/network.rs", include_str!("network.rs")),
        ("reconnect/world.rs", include_str!("world.rs")),
        ("reconnect/game.rs", include_str!("game.rs")),
    ],
    exhaustive_length: 0,
    events_a_tick: 3,
    korean_phrases: include_str!("ko.phrases"),
    start,
};

// These bound the work of one tick, and keep sums of ticks far from overflow.
const MOST_TICKS: u64 = 1_000_000_000;
const MOST_SPEED: u64 = 1000;
const MOST_PACKETS: usize = 10_000;
const MOST_ENTITIES: usize = 256;
pub const MOST_UNACKED: usize = 256;

/// The game, and what the scenario's names stand for.
pub struct Reconnect {
    pub game: Game,
    /// The latest player to join under each name.
    pub players: BTreeMap<String, Player>,
    pub grants: BTreeMap<String, Grant>,
    effort: Cell<u64>,
}

fn start(settings: &Settings, trace: Trace) -> Box<dyn Simulation> {
    let game = Game::new(Config::new(settings), trace);
    Box::new(Reconnect { game, players: BTreeMap::new(), grants: BTreeMap::new(), effort: Cell::new(0) })
}

impl Simulation for Reconnect {
    fn execute(&mut self, command: &Command) -> Result<(), Refusal> {
        self.scan_world(1);
        self.room_in_network()?;
        match command.word() {
            "input" | "drop" | "resume" | "grant" | "lag" => self.for_client(command),
            "replay" => {
                let (grant, delay) = (self.grant(command.text("grant"))?, ticks(command, "delay")?);
                self.game.replay(&grant, delay);
                Ok(())
            }
            _ if self.game.server.outage.is_some() => Err("the server is down".to_owned()),
            "restart" => {
                self.game.server.shut_down(ticks(command, "ticks")?.unwrap_or(1));
                Ok(())
            }
            "join" | "clock" | "notify" => self.for_session(command),
            _ => self.for_world(command),
        }
    }

    fn tick(&mut self) {
        // Making a player's view and comparing it with the last takes some ten looks at each entity.
        let server = &self.game.server;
        if server.world.changed
            || self.game.net.in_flight.keys().next().is_some_and(|key| key.0 <= server.now + 1)
        {
            self.scan_world(10 * server.sessions.len());
        }
        self.game.tick();
    }

    fn read(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        self.scan_world(if pattern == "NAME.in-sync" { 10 } else { 1 });
        self.reading(pattern, keys)
    }

    fn effort(&self) -> u64 {
        self.effort.get()
    }

    fn next_commands(&self) -> Vec<Move> {
        self.moves()
    }
}

impl Reconnect {
    fn scan_world(&self, times: usize) {
        self.effort.update(|effort| effort + (times * self.game.server.world.entities.len()) as u64);
    }

    fn for_client(&mut self, command: &Command) -> Result<(), Refusal> {
        let (player, delay) = (self.player(command.text("name"))?, ticks(command, "delay")?);
        match command.word() {
            "resume" => {
                let kept = command.maybe_text("grant").map(|name| self.grant(name)).transpose()?;
                self.game.resume(&player, kept, delay);
            }
            "grant" => {
                let (name, match_id) = (command.text("grant"), command.maybe_number("match"));
                let terms = Terms { name: Some(name), match_id, lasts: ticks(command, "ticks")? };
                self.grants.insert(name.to_owned(), self.game.issue_grant(&player, terms));
            }
            "lag" => self.game.net.lag.extend(delay.map(|delay| (player.number, delay))),
            _ if self.game.socket(&player).is_none() => {
                return Err(format!("{} is not connected", player.name));
            }
            "drop" => self.game.clients[player.number].drop_out(delay, &mut self.game.net),
            _ => {
                let step = if command.text("way") == "left" { -1 } else { 1 };
                self.game.clients[player.number].input(step, delay, &mut self.game.net);
            }
        }
        Ok(())
    }

    fn for_session(&mut self, command: &Command) -> Result<(), Refusal> {
        let name = command.text("name");
        if command.word() == "join" {
            let seat = self.seat_for(name)?;
            self.players.insert(name.to_owned(), self.game.join(name, seat));
            return Ok(());
        }
        let at = self.session(name)?;
        let session = &mut self.game.server.sessions[at];
        if command.word() == "clock" {
            session.clock_speed = within("speed", command.number("speed"), MOST_SPEED)?;
        } else if session.unacked.len() < MOST_UNACKED {
            self.game.server.notify(at, command.text("text"), &mut self.game.net);
        } else {
            return Err(format!("{name} is at the limit of {MOST_UNACKED} unacknowledged events"));
        }
        Ok(())
    }

    fn for_world(&mut self, command: &Command) -> Result<(), Refusal> {
        let name = command.text("name");
        let positive = |key| within(key, command.number(key), u64::MAX);
        match command.word() {
            "spawn" => {
                self.room_for(name)?;
                let (hp, x) = (positive("hp")?, command.maybe_number("x").unwrap_or(0));
                self.game.server.world.spawn(Entity { name: name.into(), hp, x });
            }
            "hit" => {
                let id = self.entity(name)?;
                self.game.server.world.hit(id, positive("amount")?);
            }
            _ if self.session(name).is_ok() => return Err(format!("{name} is a player, not a monster")),
            _ => {
                let id = self.entity(name)?;
                self.game.server.world.despawn(id);
            }
        }
        Ok(())
    }

    pub fn player(&self, name: &str) -> Result<Player, Refusal> {
        self.players.get(name).cloned().ok_or_else(|| format!("{name} never joined"))
    }

    /// The index of the player's session.
    pub fn session(&self, name: &str) -> Result<usize, Refusal> {
        self.game.server.find(&self.player(name)?).ok_or_else(|| format!("{name} has no session"))
    }

    pub fn entity(&self, name: &str) -> Result<EntityId, Refusal> {
        let found = self.game.server.world.entities.iter().find(|(_, entity)| &*entity.name == name);
        found.map(|(id, _)| *id).ok_or_else(|| format!("{name} is not in the world"))
    }

    fn grant(&self, name: &str) -> Result<Grant, Refusal> {
        self.grants.get(name).cloned().ok_or_else(|| format!("{name} is not a grant"))
    }

    pub fn seat_for(&self, name: &str) -> Result<usize, Refusal> {
        self.room_for(name)?;
        self.game.server.free_seat().ok_or_else(|| format!("the match is at its limit of {SEATS} seats"))
    }

    /// Whether an entity of this name may enter the world.
    pub fn room_for(&self, name: &str) -> Result<(), Refusal> {
        let world = &self.game.server.world;
        if self.entity(name).is_ok() || self.session(name).is_ok() {
            Err(format!("{name} is already in the match"))
        } else if world.entities.len() >= MOST_ENTITIES {
            Err(format!("the world is at its limit of {MOST_ENTITIES} entities"))
        } else if world.next_id >= limits::SLOTS.most {
            Err("the run is at its limit of 1 million spawns".to_owned())
        } else {
            Ok(())
        }
    }

    pub fn room_in_network(&self) -> Result<(), Refusal> {
        let room = self.game.net.in_flight.len() < MOST_PACKETS;
        room.then_some(()).ok_or_else(|| format!("the network is at its limit of {MOST_PACKETS} packets"))
    }
}

/// An optional count of ticks.
fn ticks(command: &Command, key: &str) -> Result<Option<u64>, Refusal> {
    command.maybe_number(key).map(|number| within(key, number, MOST_TICKS)).transpose()
}

fn within(what: &str, number: i64, most: u64) -> Result<u64, Refusal> {
    match u64::try_from(number) {
        Ok(0) | Err(_) => Err(format!("{what} must be at least 1")),
        Ok(number) if number > most => Err(format!("{what} is past the limit of {most}")),
        Ok(number) => Ok(number),
    }
}
