//! Gives an old session a new connection.

use super::network::Network;
use super::packet::{Body, Denied, Grant, Packet, Snapshot};
use super::server::{Server, send};
use super::session::{Session, State};
use super::view::{View, diff};
use super::{forks, notes, rules};

impl Server {
    /// Gives the generation of the new connection.
    pub fn resume(&mut self, packet: &Packet, grant: &Grant, net: &mut Network) -> Result<u64, Denied> {
        let call = self.trace.call("Server::resume", |a| a.with("packet", packet));
        self.trace.note(|r| r.value("grant", grant, &[packet]));
        let found = self.find(&packet.player);
        let Some(at) = self.trace.branch(found, |at| forks::has_session(packet, at)) else {
            return call.returns(Err(Denied::NoSession));
        };
        let session = &self.sessions[at];
        if self.trace.branch(session.state == State::Expired, |_| forks::in_time(session)) {
            return call.returns(Err(Denied::TooLate));
        }
        self.check_grant(grant, session)?;
        self.trace.note(|r| notes::admitted(r, self.now, packet, grant));
        let generation = self.attach(at);
        self.trace.note(|r| rules::grant_works_once(r, &self.sessions[at], grant));
        self.send_snapshot(at, net);
        call.returns(Ok(generation))
    }

    fn check_grant(&self, grant: &Grant, session: &Session) -> Result<(), Denied> {
        let call = self.trace.call("Server::check_grant", |a| a.with("grant", grant));
        if self.trace.branch(grant.player != session.player, |_| forks::same_player(grant, session)) {
            return call.returns(Err(Denied::WrongPlayer));
        }
        if self.trace.branch(grant.match_id != session.match_id, |_| forks::same_match(grant, session)) {
            return call.returns(Err(Denied::WrongMatch));
        }
        if self.trace.branch(self.now > grant.expires, |_| forks::unexpired(grant, self.now)) {
            return call.returns(Err(Denied::Expired));
        }
        if self.config.reusable_grant {
            self.trace.switch("grant", "reusable");
            // A copy is as good as the original.
            return call.returns(Ok(()));
        }
        // A resume raises the generation, so
        // no grant passes this test twice.
        if self.trace.branch(grant.generation != session.generation, |_| forks::unused(grant, session)) {
            return call.returns(Err(Denied::Used));
        }
        call.returns(Ok(()))
    }

    /// The new connection may replace a live one.
    fn attach(&mut self, at: usize) -> u64 {
        let call = self.trace.call("Server::attach", |a| a);
        let session = &mut self.sessions[at];
        if session.is_connected() {
            let unused = session.detach();
            self.trace.note(|r| notes::detached(r, self.now, session, None, &unused));
        }
        session.generation += 1;
        self.trace.note(|r| notes::attached(r, self.now, session));
        session.state = State::Syncing;
        self.trace.note(|r| notes::syncing(r, session));
        call.returns(session.generation)
    }

    fn send_snapshot(&mut self, at: usize, net: &mut Network) {
        let _call = self.trace.call("Server::send_snapshot", |a| a);
        let session = &mut self.sessions[at];
        let view = self.world.view(session.entity);
        let full = !self.config.delta_resync;
        let changes = if self.trace.branch(full, forks::full_snapshot) {
            diff(&View::new(), &view)
        } else {
            self.trace.switch("resync", "delta");
            // The client may never have got `sent`.
            diff(&session.sent, &view)
        };
        session.sent = view;
        let tick = self.now;
        let last_input = session.last_input;
        let events = session.unacked.clone();
        let snapshot = Snapshot { tick, last_input, full, changes, events };
        send(session, Body::Snapshot(snapshot), net);
    }
}
