//! The game as scenarios see it.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::config::Config;
use super::game::{Game, Terms};
use super::notes::DOWN;
use super::roster::{MOST_UNACKED, Reconnect};
use super::view::Entity;
use crate::Trace;
use crate::sink::say;
use crate::systems::words::at_least;
use crate::systems::{Command, Move, Path, PathKind, Reading, Refusal, Settings, Simulation, Switch, System};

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
    sources: crate::program::sources![
        "reconnect/server.rs",
        "reconnect/resume.rs",
        "reconnect/grace.rs",
        "reconnect/session.rs",
        "reconnect/client.rs",
        "reconnect/network.rs",
        "reconnect/world.rs",
        "reconnect/view.rs",
        "reconnect/game.rs",
        "reconnect/packet.rs",
        "reconnect/config.rs",
    ],
    exhaustive_length: 0,
    events_a_tick: 3,
    start,
};

const STATES: &[&str] = &["active", "syncing", "disconnected", "expired", "none"];
const VERDICTS: &[&str] =
    &["none", "accepted", "wrong-player", "wrong-match", "expired", "used", "too-late", "no-session"];

const fn number(pattern: &'static str) -> Path {
    Path { pattern, kind: PathKind::Number }
}

const fn flag(pattern: &'static str) -> Path {
    Path { pattern, kind: PathKind::FLAG }
}

const PATHS: &[Path] = &[
    Path { pattern: "NAME.state", kind: PathKind::OneOf(STATES) },
    Path { pattern: "NAME.verdict", kind: PathKind::OneOf(VERDICTS) },
    number("NAME.seat"),
    number("NAME.generation"),
    number("NAME.deadline"),
    number("NAME.last-input"),
    number("NAME.unacked"),
    number("NAME.hp"),
    number("NAME.x"),
    flag("NAME.alive"),
    flag("NAME.connected"),
    flag("NAME.in-sync"),
    flag("NAME.sees.NAME"),
    number("NAME.sees.NAME.hp"),
    number("NAME.events"),
    number("NAME.snapshot.tick"),
    number("NAME.snapshot.input"),
    number("packets"),
    number("tick"),
];

// These keep sums of ticks far from overflow.
const MOST_TICKS: u64 = 1_000_000_000;
const MOST_SPEED: u64 = 1000;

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
                let grant = self.grant(command.text("grant"))?;
                let delay = ticks(command, "delay")?;
                self.game.replay(&grant, delay);
                Ok(())
            }
            _ if self.game.server.outage.is_some() => Err(DOWN.into()),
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
        let player = self.player(command.text("name"))?;
        let delay = ticks(command, "delay")?;
        match command.word() {
            "resume" => {
                let kept = command.maybe_text("grant").map(|name| self.grant(name)).transpose()?;
                self.game.resume(&player, kept, delay);
            }
            "grant" => {
                let name = command.text("grant");
                let match_id = command.maybe_number("match");
                let terms = Terms { name: Some(name), match_id, lasts: ticks(command, "ticks")? };
                self.grants.insert(name.to_owned(), self.game.issue_grant(&player, terms));
            }
            "lag" => self.game.net.lag.extend(delay.map(|delay| (player.number, delay))),
            _ if self.game.socket(&player).is_none() => {
                return Err(say!("reconnect-not-connected", "{name} is not connected", name = player.name));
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
            return Err(say!(
                "reconnect-many-events",
                "{name} is at the limit of {most} unacknowledged events",
                name,
                most = MOST_UNACKED
            ));
        }
        Ok(())
    }

    fn for_world(&mut self, command: &Command) -> Result<(), Refusal> {
        let name = command.text("name");
        let positive = |key| within(key, command.number(key), u64::MAX);
        match command.word() {
            "spawn" => {
                self.room_for(name)?;
                let hp = positive("hp")?;
                let x = command.maybe_number("x").unwrap_or(0);
                self.game.server.world.spawn(Entity { name: name.into(), hp, x });
            }
            "hit" => {
                let id = self.entity(name)?;
                self.game.server.world.hit(id, positive("amount")?);
            }
            _ if self.session(name).is_ok() => {
                return Err(say!("reconnect-is-player", "{name} is a player, not a monster", name));
            }
            _ => {
                let id = self.entity(name)?;
                self.game.server.world.despawn(id);
            }
        }
        Ok(())
    }
}

/// An optional count of ticks.
fn ticks(command: &Command, key: &str) -> Result<Option<u64>, Refusal> {
    command.maybe_number(key).map(|number| within(key, number, MOST_TICKS)).transpose()
}

fn within(what: &str, number: i64, most: u64) -> Result<u64, Refusal> {
    match u64::try_from(number) {
        Ok(0) | Err(_) => Err(at_least(what, 1)),
        Ok(number) if number > most => {
            Err(say!("reconnect-too-large", "{what} is past the limit of {most}", what, most))
        }
        Ok(number) => Ok(number),
    }
}
