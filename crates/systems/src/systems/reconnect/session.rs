//! A player's place in the match.

use super::packet::{Event, Packet, Player};
use super::view::{EntityId, View};

/// It outlives any one connection.
pub struct Session {
    pub player: Player,
    pub match_id: i64,
    pub seat: usize,
    pub entity: EntityId,
    pub state: State,
    /// Rises with each new connection.
    pub generation: u64,
    pub last_input: u64,
    /// The last tick of grace, while disconnected.
    pub deadline: u64,
    /// The view that the server last sent.
    pub sent: View,
    /// Input that waits for the handshake to end.
    pub queue: Vec<Packet>,
    /// Reliable events not yet acknowledged.
    pub unacked: Vec<Event>,
    pub events_sent: u64,
    /// The speed of the client's clock, in percent.
    pub clock_speed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Active,
    /// Connected, with the snapshot not yet acknowledged.
    Syncing,
    Disconnected,
    /// The grace is over.
    Expired,
}

pub const MATCH: i64 = 1;

impl Session {
    pub fn new(player: Player, seat: usize, entity: EntityId) -> Self {
        Self {
            player,
            match_id: MATCH,
            seat,
            entity,
            state: State::Active,
            generation: 1,
            last_input: 0,
            deadline: 0,
            sent: View::new(),
            queue: Vec::new(),
            unacked: Vec::new(),
            events_sent: 0,
            clock_speed: 100,
        }
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.state, State::Active | State::Syncing)
    }

    /// Ends the connection. Its queued input goes too.
    pub fn detach(&mut self) -> Vec<Packet> {
        self.state = State::Disconnected;
        std::mem::take(&mut self.queue)
    }

    /// The tick, as the client counts since the close.
    pub fn client_time(&self, now: u64, grace: u64) -> u64 {
        let closed = self.deadline - grace;
        closed + (now - closed) * self.clock_speed / 100
    }
}
