//! Runs the server, the network and the clients.

use super::client::Client;
use super::config::Config;
use super::network::Network;
use super::packet::{Body, Denied, Grant, Packet, Player};
use super::server::Server;
use super::session::MATCH;
use super::world::World;
use super::{notes, rules};
use crate::Trace;

/// Longer than the default grace, and separate from it.
const GRANT_TICKS: u64 = 30;

pub struct Game {
    pub server: Server,
    pub net: Network,
    /// By player number.
    pub clients: Vec<Client>,
    /// The answer to each player's latest resume.
    pub verdicts: Vec<Option<Result<u64, Denied>>>,
    grants: u64,
    trace: Trace,
}

/// How a grant differs from the usual one.
#[derive(Default)]
pub struct Terms<'a> {
    pub name: Option<&'a str>,
    pub match_id: Option<i64>,
    pub lasts: Option<u64>,
}

impl Game {
    pub fn new(config: Config, trace: Trace) -> Self {
        let world = World::new(trace.clone());
        let sessions = Vec::new();
        let clients = Vec::new();
        let verdicts = Vec::new();
        let server = Server { sessions, world, now: 0, outage: None, config, trace: trace.clone() };
        let net = Network::new(trace.clone());
        Self { server, net, clients, verdicts, grants: 0, trace }
    }

    /// Deadlines, then packets, then updates.
    pub fn tick(&mut self) {
        self.server.now += 1;
        self.trace.note(|r| r.tick(self.server.now));
        let _call = self.trace.call("Game::tick", |a| a);
        self.net.now = self.server.now;
        if let Some((stopped, starts)) = self.server.outage
            && starts == self.server.now
        {
            self.server.start_up(starts - stopped);
        }
        if self.server.outage.is_none() {
            self.server.watch_deadlines();
        }
        while let Some(packet) = self.net.next_due() {
            self.trace.note(|r| r.take(&packet.name()));
            self.deliver(&packet);
        }
        self.server.send_updates(&mut self.net);
    }

    fn deliver(&mut self, packet: &Packet) {
        if packet.body.is_for_client() {
            let open = self.socket(&packet.player);
            let client = &mut self.clients[packet.player.number];
            client.receive(packet, open, &mut self.net);
            self.trace.note(|r| rules::views_agree(r, &self.server.sessions, &client.view, packet, open));
        } else if self.server.outage.is_some() {
            // Nobody is listening.
            self.trace.note(|r| notes::dropped(r, self.net.now, packet, notes::DOWN));
        } else if let Body::Resume(grant) | Body::Replay(grant) = &packet.body {
            self.deliver_resume(packet, grant);
        } else {
            self.server.receive(packet);
        }
    }

    /// Whoever sent the grant gets the connection.
    fn deliver_resume(&mut self, packet: &Packet, grant: &Grant) {
        let number = packet.player.number;
        let verdict = self.server.resume(packet, grant, &mut self.net);
        self.verdicts[number] = Some(verdict);
        self.trace.note(|r| notes::verdict(r, self.net.now, packet, verdict));
        if let (Ok(generation), Body::Resume(_)) = (verdict, &packet.body) {
            self.clients[number].generation = generation;
            self.clients[number].online = true;
        }
    }

    /// The connection that both ends have open.
    pub fn socket(&self, player: &Player) -> Option<u64> {
        let client = &self.clients[player.number];
        let session = self.server.session(player)?;
        let open = client.online && session.is_connected();
        let same = client.generation == session.generation;
        (open && same).then_some(client.generation)
    }

    /// Joining takes no time.
    pub fn join(&mut self, name: &str, seat: usize) -> Player {
        let _call = self.trace.call("Game::join", |a| a.with("name", name));
        let number = self.clients.len();
        let player = Player { number, name: name.into() };
        let session = self.server.join(player.clone(), seat);
        let view = session.sent.clone();
        let trace = self.trace.clone();
        self.clients.push(Client::new(player.clone(), view, trace));
        self.verdicts.push(None);
        player
    }

    /// A grant is for the connection the player has now.
    pub fn issue_grant(&mut self, player: &Player, terms: Terms) -> Grant {
        let call = self.trace.call("Game::issue_grant", |a| a.with("player", &*player.name));
        let generation = match self.server.session(player) {
            Some(session) => session.generation,
            None => self.clients[player.number].generation,
        };
        self.grants += 1;
        let lasts = terms.lasts.unwrap_or(GRANT_TICKS);
        let grant = Grant {
            serial: self.grants,
            name: terms.name.map(Into::into),
            player: player.clone(),
            match_id: terms.match_id.unwrap_or(MATCH),
            expires: self.server.now + lasts,
            generation,
        };
        self.trace.note(|r| notes::issued(r, self.server.now, &grant));
        call.returns(grant)
    }

    /// With no grant kept, the client fetches a new one.
    pub fn resume(&mut self, player: &Player, kept: Option<Grant>, delay: Option<u64>) {
        let _call = self.trace.call("Game::resume", |a| a.with("player", &*player.name));
        self.trace.note(|r| kept.iter().for_each(|grant| r.take(&grant.entry())));
        let grant = match kept {
            Some(grant) => grant,
            None => self.issue_grant(player, Terms::default()),
        };
        let client = &self.clients[player.number];
        client.resume(grant, delay, &mut self.net);
    }

    /// A stranger sends a copy of a grant.
    pub fn replay(&mut self, grant: &Grant, delay: Option<u64>) {
        let _call = self.trace.call("Game::replay", |a| a);
        let body = Body::Replay(grant.clone());
        self.trace.note(|r| r.take(&grant.entry()));
        let packet = self.net.packet(&grant.player, 0, body);
        self.trace.note(|r| notes::packed(r, &packet));
        self.net.send(packet, delay);
    }
}
