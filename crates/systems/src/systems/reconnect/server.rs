//! Owns the sessions and the world, and reads packets.

use super::config::{Config, EarlyInput};
use super::network::Network;
use super::packet::{Body, Event, Packet, Player};
use super::session::{Session, State};
use super::view::{Entity, diff};
use super::world::World;
use super::{forks, notes, rules};
use crate::Trace;

pub const SEATS: usize = 8;
const QUEUE_LENGTH: usize = 64;

pub struct Server {
    pub sessions: Vec<Session>,
    pub world: World,
    pub now: u64,
    /// While it is down: the ticks it stopped at and starts at.
    pub outage: Option<(u64, u64)>,
    pub config: Config,
    pub trace: Trace,
}

impl Server {
    /// Handles a packet that came over a connection.
    pub fn receive(&mut self, packet: &Packet) {
        let _call = self.trace.call("Server::receive", |a| a.with("packet", packet));
        let found = self.connected(&packet.player);
        let Some(at) = self.trace.branch(found, |at| forks::connected(packet, at)) else {
            self.trace.note(|r| notes::dropped(r, self.now, packet, notes::NONE_OPEN));
            return;
        };
        self.trace.switch_if(!self.config.check_generation, "check-generation", "off");
        // Without this test, a packet of any older
        // connection passes for one of the newest.
        if self.config.check_generation {
            let current = self.sessions[at].generation;
            if self.trace.branch(packet.generation != current, |_| forks::same_generation(packet, current)) {
                self.trace.note(|r| notes::dropped(r, self.now, packet, notes::REPLACED));
                return;
            }
        }
        match packet.body {
            Body::Close => self.close(at, packet),
            Body::Ack(events) => self.ack(at, packet, events),
            _ => self.input(at, packet),
        }
    }

    fn input(&mut self, at: usize, packet: &Packet) {
        let session = &mut self.sessions[at];
        if session.state == State::Active {
            return self.apply(at, packet);
        }
        self.trace.note(|r| r.branch(&forks::early_input(session, self.config.early_input)));
        let room = session.queue.len() < QUEUE_LENGTH;
        match self.config.early_input {
            EarlyInput::Apply => {
                self.trace.switch("handshake-input", "apply");
                // The player chose it from an old view.
                self.apply(at, packet);
            }
            EarlyInput::Queue if room => {
                session.queue.push(packet.clone());
                self.trace.note(|r| notes::queued(r, self.now, packet, session));
            }
            EarlyInput::Queue | EarlyInput::Drop => {
                // It is dropped.
                self.trace.note(|r| notes::dropped(r, self.now, packet, notes::TOO_EARLY));
            }
        }
    }

    fn apply(&mut self, at: usize, packet: &Packet) {
        let _call = self.trace.call("Server::apply", |a| a.with("packet", packet));
        let Body::Input(input) = packet.body else { return };
        let session = &mut self.sessions[at];
        if input.number <= session.last_input {
            self.trace.note(|r| notes::overtaken(r, self.now, packet, input, session));
            return;
        }
        session.last_input = input.number;
        self.trace.note(|r| notes::accepted(r, self.now, packet, session));
        self.world.walk(session.entity, input.step);
        self.trace.note(|r| rules::input_waits(r, session, input));
    }

    /// The first one ends the handshake.
    fn ack(&mut self, at: usize, packet: &Packet, events: u64) {
        let session = &mut self.sessions[at];
        session.unacked.retain(|e| e.number > events);
        self.trace.note(|r| notes::reached(r, self.now, packet, session.generation));
        if session.state == State::Syncing {
            session.state = State::Active;
            self.trace.note(|r| notes::activated(r, self.now, session));
            self.world.changed = true;
            for queued in std::mem::take(&mut session.queue) {
                self.trace.note(|r| r.take(&queued.name()));
                self.apply(at, &queued);
            }
        }
    }

    /// Tells each active client what has changed.
    pub fn send_updates(&mut self, net: &mut Network) {
        if !std::mem::take(&mut self.world.changed) {
            return;
        }
        for session in &mut self.sessions {
            let view = self.world.view(session.entity);
            let changes = diff(&session.sent, &view);
            let active = session.state == State::Active;
            if active && !changes.is_empty() {
                // Sent is not the same as received.
                session.sent = view;
                send(session, Body::Update(changes), net);
            }
        }
    }

    /// Sends an event, and keeps it until its ack.
    pub fn notify(&mut self, at: usize, text: &str, net: &mut Network) {
        let _call = self.trace.call("Server::notify", |a| a.with("text", text));
        let session = &mut self.sessions[at];
        session.events_sent += 1;
        let number = session.events_sent;
        let event = Event { number, text: text.into() };
        session.unacked.push(event.clone());
        self.trace.note(|r| notes::kept(r, self.now, session));
        if session.is_connected() {
            send(session, Body::Event(event), net);
        }
    }

    /// Seats a player, on connection 1.
    pub fn join(&mut self, player: Player, seat: usize) -> &Session {
        let _call = self.trace.call("Server::join", |a| a.with("name", &*player.name));
        let name = player.name.clone();
        let entity = self.world.next_id;
        let mut session = Session::new(player, seat, entity);
        self.trace.note(|r| notes::joined(r, self.now, &session));
        self.world.spawn(Entity { name, hp: 100, x: 0 });
        session.sent = self.world.view(entity);
        self.sessions.push_mut(session)
    }

    pub fn free_seat(&self) -> Option<usize> {
        let taken = |n| self.sessions.iter().any(|s| s.seat == n);
        (1..=SEATS).find(|&seat| !taken(seat))
    }

    pub fn find(&self, player: &Player) -> Option<usize> {
        self.sessions.iter().position(|s| s.player == *player)
    }

    pub fn session(&self, player: &Player) -> Option<&Session> {
        Some(&self.sessions[self.find(player)?])
    }

    fn connected(&self, player: &Player) -> Option<usize> {
        let at = self.find(player)?;
        self.sessions[at].is_connected().then_some(at)
    }
}

/// Sends on the session's present connection.
pub fn send(to: &Session, body: Body, net: &mut Network) {
    let packet = net.packet(&to.player, to.generation, body);
    net.send(packet, None);
}
