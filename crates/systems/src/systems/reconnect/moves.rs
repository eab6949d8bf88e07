//! The commands that make sense next.

use super::roster::{MOST_UNACKED, Reconnect};
use super::session::{Session, State};
use crate::systems::Move;

const NAMES: [&str; 8] = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"];
const MONSTER: &str = "wolf";
/// Each player brings about ten moves, and a page has room for about thirty.
const MOST_PLAYERS: usize = 2;

impl Reconnect {
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.room_in_network().is_ok() {
            let playing = self.game.server.sessions.iter().filter(|session| session.state != State::Expired);
            let playing: Vec<_> = playing.take(MOST_PLAYERS).collect();
            if self.game.server.outage.is_none() {
                self.server_moves(playing.is_empty(), &mut moves);
            }
            playing.iter().for_each(|session| self.player_moves(session, &mut moves));
        }
        moves.extend([Move::new(16, "tick"), Move::new(2, "tick 5")]);
        moves
    }

    fn server_moves(&self, empty: bool, moves: &mut Vec<Move>) {
        if let Some(name) = NAMES.iter().find(|name| self.seat_for(name).is_ok()) {
            moves.push(Move::new(if empty { 40 } else { 1 }, format!("join {name}")));
        }
        if self.room_for(MONSTER).is_ok() {
            moves.push(Move::new(1, format!("spawn {MONSTER} hp 30 at 3")));
        } else if self.entity(MONSTER).is_ok() && self.session(MONSTER).is_err() {
            moves.push(Move::new(1, format!("despawn {MONSTER}")));
        }
        moves.push(Move::new(1, "restart for 2"));
    }

    fn player_moves(&self, session: &Session, moves: &mut Vec<Move>) {
        let name = &session.player.name;
        let mut offer = |weight, text: String| moves.push(Move::new(weight, text));
        let connected = self.game.socket(&session.player).is_some();
        if connected {
            offer(3, format!("input {name} right"));
            offer(2, format!("input {name} left after 5"));
            offer(3, format!("drop {name}"));
            offer(1, format!("drop {name} after 5"));
        }
        offer(if connected { 2 } else { 4 }, format!("resume {name}"));
        let grant = format!("{name}-pass");
        offer(1, format!("grant {grant} to {name}"));
        if self.grants.contains_key(&grant) {
            offer(2, format!("resume {name} with {grant}"));
            offer(1, format!("replay {grant}"));
        }
        if self.game.server.outage.is_none() {
            offer(2, format!("hit {name} 10"));
            offer(1, format!("clock {name} {} percent", if session.clock_speed == 100 { 50 } else { 100 }));
            if session.unacked.len() < MOST_UNACKED {
                offer(1, format!("notify {name} \"You found a key\""));
            }
        }
        let lagging = self.game.net.lag.get(&session.player.number).is_some_and(|&lag| lag > 1);
        offer(1, format!("lag {name} {}", if lagging { 1 } else { 3 }));
    }
}
