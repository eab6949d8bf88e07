//! Owns the packets that are on their way.

use std::collections::BTreeMap;

use super::notes;
use super::packet::{Body, Packet, Player};
use crate::Trace;

/// Once sent, a packet arrives, even after a close.
pub struct Network {
    /// By due tick, then in the order they were sent.
    pub in_flight: BTreeMap<(u64, u64), Packet>,
    /// Each player's usual delay, if it is not 1.
    pub lag: BTreeMap<usize, u64>,
    /// When each connection's latest packet to its client is due.
    latest: BTreeMap<(usize, u64), u64>,
    sent: u64,
    pub now: u64,
    trace: Trace,
}

impl Network {
    pub fn new(trace: Trace) -> Self {
        let in_flight = BTreeMap::new();
        let lag = BTreeMap::new();
        let latest = BTreeMap::new();
        Self { in_flight, lag, latest, sent: 0, now: 0, trace }
    }

    /// Numbers a packet of one connection.
    pub fn packet(&mut self, player: &Player, generation: u64, body: Body) -> Packet {
        self.sent += 1;
        let id = self.sent;
        let player = player.clone();
        Packet { id, player, generation, body }
    }

    /// With no `delay`, it takes the player's lag.
    pub fn send(&mut self, packet: Packet, delay: Option<u64>) {
        let _call = self.trace.call("Network::send", |a| a.with("packet", &packet));
        let player = packet.player.number;
        let lag = self.lag.get(&player).copied();
        let mut due = self.now + delay.or(lag).unwrap_or(1);
        if packet.body.is_for_client() {
            // Each update builds on the one before,
            // so none may overtake another.
            let connection = (player, packet.generation);
            if let Some(&latest) = self.latest.get(&connection) {
                due = due.max(latest);
            }
            self.latest.insert(connection, due);
        }
        let place = (due, packet.id);
        self.in_flight.insert(place, packet);
        self.trace.note(|r| notes::sent(r, self.now, &self.in_flight[&place], due));
    }

    /// Takes out the next packet that is due.
    pub fn next_due(&mut self) -> Option<Packet> {
        let first = self.in_flight.first_entry()?;
        let (due, _) = *first.key();
        (due <= self.now).then(|| first.remove())
    }
}
