//! The frame loop as scenarios see it.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use super::config::Config;
use super::game::Game;
use super::roster::Events;
use super::types::{Blow, Body, Entity, Point};
use crate::Trace;
use crate::random::Random;
use crate::sink::{fixed, say};
use crate::systems::words::{at_least, never_spawned};
use crate::systems::{Command, Move, Path, PathKind, Reading, Refusal, Settings, Simulation, Switch, System};

pub(crate) static SYSTEM: System = System {
    name: "events",
    switches: &[
        Switch::choice("clear-buffer", &["on", "off"], &["off"]),
        Switch::choice("deaths", &["queue", "buffer"], &["buffer"]),
        Switch::choice("drain-queue", &["on", "off"], &["off"]),
        Switch::choice("death-position", &["value", "reference"], &["reference"]),
        Switch::choice("hit-source", &["value", "reference"], &["reference"]),
        Switch::choice("bridge", &["late-update", "update"], &["update"]),
        Switch::choice("complete-writers", &["on", "off"], &["off"]),
        Switch::choice("knockback", &["strongest", "each"], &["each"]),
    ],
    commands: &[
        "player <name:new> [<label:text>] hp <hp:number> [at <x:number> <y:number>]",
        "spawn <name:new> [<label:text>] hp <hp:number> [at <x:number> <y:number>]",
        "crowd <name:new> [<label:text>] count <count:number> hp <hp:number> [at <x:number> <y:number>]",
        "attack <attacker:name> <victim:name> <amount:number> [push <distance:number>] [after <delay:number>]",
        "kill <name:name> [<count:number>]",
        "move <name:name> to <x:number> <y:number>",
        "counter <deaths:number>",
    ],
    paths: &[
        number("NAME.hp"),
        number("NAME.x"),
        number("NAME.y"),
        number("NAME.hits"),
        number("NAME.count"),
        Path { pattern: "NAME.alive", kind: PathKind::FLAG },
        number("deaths"),
        number("queue"),
        number("flying"),
        number("effect.x"),
        number("effect.y"),
        number("effect.tick"),
        number("tick"),
    ],
    id_prefix: Some("E"),
    sources: crate::program::sources![
        "events/game.rs",
        "events/world.rs",
        "events/writers.rs",
        "events/damage.rs",
        "events/deaths.rs",
        "events/bridge.rs",
        "events/types.rs",
        "events/config.rs",
    ],
    exhaustive_length: 0,
    events_a_tick: 13,
    start,
};

const fn number(pattern: &'static str) -> Path {
    Path { pattern, kind: PathKind::Number }
}

const LARGEST_CROWD: i64 = 10_000;
const LONGEST_PUSH: i64 = 1000;
/// Each member of a crowd has its own copy of the label.
const LONGEST_LABEL: usize = 100;

fn start(settings: &Settings, trace: Trace) -> Box<dyn Simulation> {
    let game = Game::new(Config::new(settings), settings.seed, trace);
    let scatter = Random::new(settings.seed.wrapping_add(1));
    Box::new(Events { game, names: BTreeMap::new(), scatter, members_seen: Cell::new(0) })
}

impl Simulation for Events {
    fn execute(&mut self, command: &Command) -> Result<(), Refusal> {
        match command.word() {
            "attack" => self.attack(command)?,
            "kill" => self.kill(command)?,
            "move" => self.game.world.move_to(self.one(command.text("name"))?, point(command)?),
            "counter" => self.game.bridge.set_counter(term(command, "deaths", 0..=i64::MAX)? as u64),
            _ => self.spawn(command)?,
        }
        Ok(())
    }

    fn tick(&mut self) {
        self.game.frame();
    }

    fn read(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        let Game { world, bridge, .. } = &self.game;
        let name = keys.first().map_or("", String::as_str);
        let body = || self.one(name).map(|entity| &world.bodies[&entity]);
        let effect = || bridge.last_effect.ok_or(fixed("events-no-effect", "no effect has started"));
        Ok(match pattern {
            "NAME.hp" => Reading::number(body()?.hp),
            "NAME.x" => Reading::number(body()?.position.x),
            "NAME.y" => Reading::number(body()?.position.y),
            "NAME.hits" => Reading::number(world.hit_buffers.get(&self.one(name)?).map_or(0, Vec::len)),
            "NAME.count" => Reading::number(self.members(self.named(name)?).count()),
            "NAME.alive" => Reading::text(self.members(self.named(name)?).next().is_some()),
            "deaths" => Reading::number(bridge.deaths),
            "queue" => Reading::number(world.death_queue.len()),
            "flying" => Reading::number(world.launched - world.arrived),
            "effect.x" => Reading::number(effect()?.position.x),
            "effect.y" => Reading::number(effect()?.position.y),
            "effect.tick" => Reading::number(effect()?.frame),
            _ => Reading::number(world.now),
        })
    }

    fn effort(&self) -> u64 {
        self.members_seen.get()
    }

    fn next_commands(&self) -> Vec<Move> {
        self.moves()
    }
}

impl Events {
    /// Serves `player`, `spawn` and `crowd`.
    fn spawn(&mut self, command: &Command) -> Result<(), Refusal> {
        let name = command.text("name");
        let label = command.maybe_text("label").unwrap_or(name);
        let hp = term(command, "hp", 1..=i64::MAX)? as u64;
        let centre = point(command)?;
        let count = term(command, "count", 1..=LARGEST_CROWD)? as u32;
        if label.chars().count() > LONGEST_LABEL {
            return Err(say!(
                "events-long-label",
                "the label passes the limit of {most} characters",
                most = LONGEST_LABEL
            ));
        }
        if !self.has_slots(count) {
            return Err(fixed("events-no-slots", "that passes the limit of 1 million slots").into());
        }
        let first = Entity(self.game.world.spawned);
        if command.word() == "player" {
            if self.player().is_some() {
                return Err(fixed("events-second-player", "there is a player already").into());
            }
            self.game.world.player = Some(first);
        }
        let bodies = if command.word() == "crowd" {
            let member = |(number, position)| Body { label: format!("{label} {number}"), hp, position };
            (1..).zip(ring(&mut self.scatter, centre, count)).map(member).collect()
        } else {
            vec![Body { label: label.to_owned(), hp, position: centre }]
        };
        self.game.world.spawn(bodies);
        self.names.insert(name.to_owned(), first..Entity(first.0 + count));
        Ok(())
    }

    fn attack(&mut self, command: &Command) -> Result<(), Refusal> {
        let attackers = self.existing(command.text("attacker"))?;
        let victim = self.one(command.text("victim"))?;
        let amount = term(command, "amount", 1..=i64::MAX)? as u64;
        let knockback = term(command, "distance", 0..=LONGEST_PUSH)? as u32;
        let due = self.game.world.now.saturating_add(term(command, "delay", 1..=i64::MAX)? as u64);
        if !self.can_launch(attackers.len()) {
            let refusal = fixed("events-many-hits", "that passes the limit of 1 million hits in flight");
            return Err(refusal.into());
        }
        self.game.world.launch(&attackers, victim, Blow { amount, knockback }, due);
        Ok(())
    }

    fn kill(&mut self, command: &Command) -> Result<(), Refusal> {
        let name = command.text("name");
        let mut victims = self.existing(name)?;
        // Each is also searched for among the dead, which takes some ten looks.
        self.members_seen.update(|seen| seen + 10 * victims.len() as u64);
        victims.retain(|entity| !self.game.world.dead.contains(entity));
        if victims.is_empty() {
            return Err(say!("events-already-dead", "{name} is marked dead already", name));
        }
        if command.maybe_number("count").is_some() {
            victims.truncate(term(command, "count", 1..=victims.len() as i64)? as usize);
        }
        victims.into_iter().for_each(|entity| self.game.world.mark_dead(entity));
        Ok(())
    }

    fn named(&self, name: &str) -> Result<Range<Entity>, Refusal> {
        let literal = || {
            let number = SYSTEM.id_in(name)?.try_into().ok().filter(|&n| n < self.game.world.spawned)?;
            Some(Entity(number)..Entity(number + 1))
        };
        self.names.get(name).cloned().or_else(literal).ok_or_else(|| never_spawned(name))
    }

    fn existing(&self, name: &str) -> Result<Vec<Entity>, Refusal> {
        let members: Vec<_> = self.members(self.named(name)?).collect();
        if members.is_empty() { Err(destroyed(name)) } else { Ok(members) }
    }

    fn one(&self, name: &str) -> Result<Entity, Refusal> {
        let mut members = self.members(self.named(name)?);
        match (members.next(), members.next()) {
            (Some(entity), None) => Ok(entity),
            (Some(first), _) => Err(say!(
                "events-is-crowd",
                "{name} is a crowd; name one of its members, such as {first}",
                name,
                first
            )),
            (None, _) => Err(destroyed(name)),
        }
    }
}

fn destroyed(name: &str) -> Refusal {
    say!("events-was-destroyed", "{name} has been destroyed", name)
}

/// A number that must be in `range`. An optional one that is left out is 1.
fn term(command: &Command, key: &str, range: RangeInclusive<i64>) -> Result<i64, Refusal> {
    match command.maybe_number(key).unwrap_or(1) {
        number if number < *range.start() => Err(at_least(key, *range.start())),
        number if number > *range.end() => {
            Err(say!("events-too-large", "{key} passes the limit of {most}", key, most = range.end()))
        }
        number => Ok(number),
    }
}

/// The line's position, or the origin if it gives none.
fn point(command: &Command) -> Result<Point, Refusal> {
    if command.maybe_number("x").is_none() {
        return Ok(Point::ORIGIN);
    }
    let coordinate = |key| term(command, key, (-Point::EDGE).into()..=Point::EDGE.into());
    Ok(Point { x: coordinate("x")? as i32, y: coordinate("y")? as i32 })
}

/// `count` different points in a ring around `centre`. The ring has room for more than twice as many.
fn ring(random: &mut Random, centre: Point, count: u32) -> Vec<Point> {
    let outer = 6 + count.isqrt() as i32;
    let mut points = Vec::new();
    let mut taken = BTreeSet::new();
    while points.len() < count as usize {
        let [dx, dy] = [(); 2].map(|()| random.below(2 * outer as u64 + 1) as i32 - outer);
        if (outer * outer / 4..=outer * outer).contains(&(dx * dx + dy * dy)) && taken.insert((dx, dy)) {
            points.push(centre.moved(dx, dy));
        }
    }
    points
}
