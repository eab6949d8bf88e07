//! What becomes of a session with no connection.

use super::config::OnExpiry;
use super::packet::Packet;
use super::server::Server;
use super::session::State;
use super::{forks, notes, rules};

impl Server {
    pub fn close(&mut self, at: usize, packet: &Packet) {
        let _call = self.trace.call("Server::close", |a| a.with("packet", packet));
        let session = &mut self.sessions[at];
        let unused = session.detach();
        self.trace.note(|r| notes::detached(r, self.now, session, Some(packet), &unused));
        self.start_grace(at);
    }

    /// The seat and the entity wait for the player.
    fn start_grace(&mut self, at: usize) {
        let _call = self.trace.call("Server::start_grace", |a| a);
        let player = self.sessions[at].player.clone();
        if self.trace.branch(self.config.tied_session, forks::tied) {
            self.trace.switch("session", "tied");
            // The player goes with the connection.
            self.remove(at);
        } else {
            let session = &mut self.sessions[at];
            session.deadline = self.now + self.config.grace;
            self.trace.note(|r| notes::waiting(r, self.now, session));
        }
        self.trace.note(|r| rules::player_stays(r, self.session(&player), &self.world.entities, &player));
    }

    /// Runs once a tick, before any packet is read.
    pub fn watch_deadlines(&mut self) {
        for at in (0..self.sessions.len()).rev() {
            match self.sessions[at].state {
                State::Disconnected => self.check_deadline(at),
                State::Expired => self.play_ai(at),
                State::Active | State::Syncing => {}
            }
        }
    }

    fn check_deadline(&mut self, at: usize) {
        let session = &self.sessions[at];
        let mut now = self.now;
        if self.config.client_clock {
            self.trace.switch("deadline-clock", "client");
            // The client decides how fast time goes.
            now = session.client_time(now, self.config.grace);
            self.trace.note(|r| r.read(format_args!("{}.clock", session.player.name), now));
        }
        let over = self.trace.branch(now > session.deadline, |_| forks::grace_over(session, now));
        self.trace.note(|r| rules::grace_ends_on_time(r, session, self.now, over));
        if over {
            self.expire(at);
        }
    }

    /// Only now does the game's rule apply.
    fn expire(&mut self, at: usize) {
        let _call = self.trace.call("Server::expire", |a| a);
        let session = &mut self.sessions[at];
        session.state = State::Expired;
        self.trace.note(|r| notes::expired(r, self.now, session, self.config.on_expiry));
        match self.config.on_expiry {
            OnExpiry::Ai => {}
            OnExpiry::Forfeit => self.world.despawn(session.entity),
            OnExpiry::FreeSeat => self.remove(at),
        }
    }

    /// The AI walks an abandoned entity home, to x = 0.
    fn play_ai(&mut self, at: usize) {
        let id = self.sessions[at].entity;
        let x = self.world.entities.get(&id).map_or(0, |e| e.x);
        if x != 0 {
            self.world.walk(id, -x.signum());
        }
    }

    fn remove(&mut self, at: usize) {
        let session = self.sessions.remove(at);
        self.trace.note(|r| notes::removed(r, self.now, &session));
        self.world.despawn(session.entity);
    }

    /// Stops the server. Every connection closes.
    pub fn shut_down(&mut self, ticks: u64) {
        let _call = self.trace.call("Server::shut_down", |a| a.with("ticks", ticks));
        self.outage = Some((self.now, self.now + ticks));
        self.trace.note(|r| notes::stopped(r, self.now));
        for at in (0..self.sessions.len()).rev() {
            let session = &mut self.sessions[at];
            if session.is_connected() {
                let unused = session.detach();
                self.trace.note(|r| notes::detached(r, self.now, session, None, &unused));
                self.start_grace(at);
            }
        }
    }

    /// Starts it again, `outage` ticks later.
    pub fn start_up(&mut self, outage: u64) {
        let _call = self.trace.call("Server::start_up", |a| a.with("outage", outage));
        self.outage = None;
        self.trace.note(|r| notes::started(r, self.now));
        let before = self.sessions.len();
        for at in (0..before).rev() {
            let session = &mut self.sessions[at];
            if self.trace.branch(self.config.forget_sessions, forks::forgotten) {
                self.trace.switch("restart", "forget");
                // They were only ever in memory.
                self.remove(at);
            } else if session.state == State::Disconnected {
                // Nobody could resume meanwhile.
                session.deadline += outage;
                self.trace.note(|r| notes::waiting(r, self.now, session));
            }
        }
        self.trace.note(|r| rules::sessions_survive(r, before, self.sessions.len()));
    }
}
