//! The names that the notes record under, and what they record for the picture to read.

use std::str::FromStr;

use super::packet::{Denied, Player};
use super::session::State;
use crate::sink::{Fixed, RecordedId, fixed};

pub const CONNECTIONS: Fixed = fixed("reconnect-connections", "connections");
pub const SESSIONS: Fixed = fixed("reconnect-sessions", "sessions");
pub const ENTITIES: Fixed = fixed("reconnect-entities", "entities");

pub const TO_SERVER: Fixed = fixed("reconnect-to-server", "packets to the server");
pub const TO_CLIENTS: Fixed = fixed("reconnect-to-clients", "packets to clients");

pub const SIGHT: Fixed = fixed("reconnect-sight", "sight");
pub const SERVER: Fixed = fixed("reconnect-server", "server");
/// The value of [`SERVER`] during an outage.
pub const STOPPED: Fixed = fixed("reconnect-stopped", "down");

// Fields: of a connection, of a session, and of an entity.
pub const PLAYER: &str = "player";
pub const SEAT: &str = "seat";
pub const STATE: &str = "state";
pub const INPUT: &str = "input";
pub const DEADLINE: &str = "deadline";
pub const HP: &str = "hp";
pub const X: &str = "x";
/// The [`STATE`] that a session leaves behind.
pub const DELETED: &str = "deleted";

/// Behind a value under [`sees_path`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub hp: u64,
    pub x: i64,
}

/// With an entity's id after it, this is where a client records how it shows that entity.
pub fn sees_path(player: &str) -> String {
    format!("{player}.sees.E")
}

pub fn verdict_path(player: &str) -> String {
    format!("{player}.verdict")
}

/// A session's connections are successive lives of one slot.
pub fn connection(player: &Player, generation: u64) -> RecordedId {
    RecordedId { space: CONNECTIONS.english, slot: player.number as u64, generation: Some(generation) }
}

pub fn session_of(player: &Player) -> RecordedId {
    RecordedId { space: SESSIONS.english, slot: player.number as u64, generation: None }
}

impl FromStr for State {
    type Err = ();

    fn from_str(keyword: &str) -> Result<Self, ()> {
        let all = [Self::Active, Self::Syncing, Self::Disconnected, Self::Expired];
        all.into_iter().find(|state| state.keyword() == keyword).ok_or(())
    }
}

impl State {
    /// What scenarios compare with.
    pub fn keyword(self) -> &'static str {
        self.word().english
    }

    pub(super) fn word(self) -> Fixed {
        match self {
            Self::Active => fixed("reconnect-active", "active"),
            Self::Syncing => fixed("reconnect-syncing", "syncing"),
            Self::Disconnected => fixed("reconnect-disconnected", "disconnected"),
            Self::Expired => fixed("reconnect-expired", "expired"),
        }
    }
}

impl Denied {
    /// What scenarios compare with.
    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::NoSession => "no-session",
            Self::TooLate => "too-late",
            Self::WrongPlayer => "wrong-player",
            Self::WrongMatch => "wrong-match",
            Self::Expired => "expired",
            Self::Used => "used",
        }
    }

    pub(super) fn reason(self) -> Fixed {
        match self {
            Self::NoSession => fixed("reconnect-no-session", "the server has no such session"),
            Self::TooLate => fixed("reconnect-too-late", "the grace is over"),
            Self::WrongPlayer => fixed("reconnect-wrong-player", "the grant is another player's"),
            Self::WrongMatch => fixed("reconnect-wrong-match", "the grant is for another match"),
            Self::Expired => fixed("reconnect-grant-expired", "the grant has expired"),
            Self::Used => fixed("reconnect-used", "the grant is for an older connection"),
        }
    }
}
