//! One player's machine. It owns that player's view.

use super::network::Network;
use super::packet::{Body, Event, Grant, Input, Packet, Player, Snapshot};
use super::view::{Changes, View};
use super::{forks, notes};
use crate::Trace;

pub struct Client {
    pub player: Player,
    /// Its latest connection.
    pub generation: u64,
    /// It has not dropped that connection.
    pub online: bool,
    pub view: View,
    /// The tick and the last input number in its latest snapshot.
    pub synced: Option<(u64, u64)>,
    pub events: u64,
    inputs: u64,
    trace: Trace,
}

impl Client {
    pub fn new(player: Player, view: View, trace: Trace) -> Self {
        trace.note(|r| notes::saw(r, &player, &View::new(), &view));
        Self { player, generation: 1, online: true, view, synced: None, events: 0, inputs: 0, trace }
    }

    /// Sends one step, left or right.
    pub fn input(&mut self, step: i64, delay: Option<u64>, net: &mut Network) {
        let _call = self.trace.call("Client::input", |a| a.with("step", step));
        self.inputs += 1;
        let input = Input { number: self.inputs, step };
        self.send(Body::Input(input), delay, net);
    }

    /// The server learns of it when the close arrives.
    pub fn drop_out(&mut self, delay: Option<u64>, net: &mut Network) {
        let _call = self.trace.call("Client::drop_out", |a| a);
        self.online = false;
        self.send(Body::Close, delay, net);
    }

    /// Asks for a new connection to the old session.
    pub fn resume(&self, grant: Grant, delay: Option<u64>, net: &mut Network) {
        let _call = self.trace.call("Client::resume", |a| a.with("grant", &grant));
        let body = Body::Resume(grant);
        let packet = net.packet(&self.player, 0, body);
        self.trace.note(|r| notes::packed(r, &packet));
        net.send(packet, delay);
    }

    /// `open` is the connection that it can still read.
    pub fn receive(&mut self, packet: &Packet, open: Option<u64>, net: &mut Network) {
        let _call = self.trace.call("Client::receive", |a| a.with("packet", packet));
        if self.trace.branch(open != Some(packet.generation), |_| forks::still_open(packet, open)) {
            self.trace.note(|r| notes::dropped(r, net.now, packet, notes::CLOSED));
            return;
        }
        self.trace.note(|r| notes::reached(r, net.now, packet, packet.generation));
        match &packet.body {
            Body::Update(changes) => {
                return self.apply(changes, false);
            }
            Body::Snapshot(snapshot) => self.load(snapshot),
            Body::Event(event) => self.show(event),
            _ => return,
        }
        self.send(Body::Ack(self.events), None, net);
    }

    fn load(&mut self, snapshot: &Snapshot) {
        self.apply(&snapshot.changes, snapshot.full);
        let Snapshot { tick, last_input, .. } = *snapshot;
        self.synced = Some((tick, last_input));
        for event in &snapshot.events {
            self.show(event);
        }
    }

    fn apply(&mut self, changes: &Changes, afresh: bool) {
        let old = std::mem::take(&mut self.view);
        if !afresh {
            self.view = old.clone();
        }
        for (id, change) in changes.iter().cloned() {
            match change {
                Some(entity) => self.view.insert(id, entity),
                None => self.view.remove(&id),
            };
        }
        self.trace.note(|r| notes::saw(r, &self.player, &old, &self.view));
    }

    /// An event that is sent again is shown only once.
    fn show(&mut self, event: &Event) {
        if event.number > self.events {
            self.events = event.number;
            self.trace.note(|r| r.write(format_args!("{}.notice", self.player.name), &event.text));
        }
    }

    /// Each packet is marked with its connection.
    fn send(&self, body: Body, delay: Option<u64>, net: &mut Network) {
        let generation = self.generation;
        let packet = net.packet(&self.player, generation, body);
        net.send(packet, delay);
    }
}
