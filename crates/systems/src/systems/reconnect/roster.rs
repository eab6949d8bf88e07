//! Who a scenario's names stand for, and whether the game has room for more.

use std::cell::Cell;
use std::collections::BTreeMap;

use tickscope_format::limits;

use super::game::Game;
use super::packet::{Grant, Player};
use super::server::SEATS;
use super::view::EntityId;
use crate::sink::{fixed, say};
use crate::systems::Refusal;

// These bound the work of one tick.
const MOST_PACKETS: usize = 10_000;
const MOST_ENTITIES: usize = 256;
pub const MOST_UNACKED: usize = 256;

/// The game, and what the scenario's names stand for.
pub struct Reconnect {
    pub game: Game,
    /// The latest player to join under each name.
    pub players: BTreeMap<String, Player>,
    pub grants: BTreeMap<String, Grant>,
    pub effort: Cell<u64>,
}

impl Reconnect {
    pub fn player(&self, name: &str) -> Result<Player, Refusal> {
        self.players
            .get(name)
            .cloned()
            .ok_or_else(|| say!("reconnect-never-joined", "{name} never joined", name))
    }

    /// The index of the player's session.
    pub fn session(&self, name: &str) -> Result<usize, Refusal> {
        self.game
            .server
            .find(&self.player(name)?)
            .ok_or_else(|| say!("reconnect-has-no-session", "{name} has no session", name))
    }

    pub fn entity(&self, name: &str) -> Result<EntityId, Refusal> {
        let found = self.game.server.world.entities.iter().find(|(_, entity)| &*entity.name == name);
        found
            .map(|(id, _)| *id)
            .ok_or_else(|| say!("reconnect-not-in-world", "{name} is not in the world", name))
    }

    pub fn grant(&self, name: &str) -> Result<Grant, Refusal> {
        self.grants
            .get(name)
            .cloned()
            .ok_or_else(|| say!("reconnect-not-a-grant", "{name} is not a grant", name))
    }

    pub fn seat_for(&self, name: &str) -> Result<usize, Refusal> {
        self.room_for(name)?;
        self.game.server.free_seat().ok_or_else(|| {
            say!("reconnect-no-seat", "the match is at its limit of {most} seats", most = SEATS)
        })
    }

    /// Whether an entity of this name may enter the world.
    pub fn room_for(&self, name: &str) -> Result<(), Refusal> {
        let world = &self.game.server.world;
        if self.entity(name).is_ok() || self.session(name).is_ok() {
            Err(say!("reconnect-already-in", "{name} is already in the match", name))
        } else if world.entities.len() >= MOST_ENTITIES {
            Err(say!(
                "reconnect-many-entities",
                "the world is at its limit of {most} entities",
                most = MOST_ENTITIES
            ))
        } else if world.next_id >= limits::SLOTS.most {
            Err(fixed("reconnect-many-spawns", "the run is at its limit of 1 million spawns").into())
        } else {
            Ok(())
        }
    }

    pub fn room_in_network(&self) -> Result<(), Refusal> {
        let room = self.game.net.in_flight.len() < MOST_PACKETS;
        room.then_some(()).ok_or_else(|| {
            say!(
                "reconnect-many-packets",
                "the network is at its limit of {most} packets",
                most = MOST_PACKETS
            )
        })
    }
}
