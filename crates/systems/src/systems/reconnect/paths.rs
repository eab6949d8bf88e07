//! What `expect` can look at.

use super::roster::Reconnect;
use super::session::State;
use crate::sink::say;
use crate::systems::{Reading, Refusal};

impl Reconnect {
    pub fn reading(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        let server = &self.game.server;
        let entity = || self.entity(&keys[0]).map(|id| &server.world.entities[&id]);
        let session = || self.session(&keys[0]).map(|at| &server.sessions[at]);
        Ok(match pattern {
            "tick" => Reading::number(server.now),
            "packets" => Reading::number(self.game.net.in_flight.len()),
            "NAME.alive" => Reading::text(entity().is_ok()),
            "NAME.hp" => Reading::number(entity()?.hp),
            "NAME.x" => Reading::number(entity()?.x),
            "NAME.seat" => Reading::number(session()?.seat),
            "NAME.generation" => Reading::number(session()?.generation),
            "NAME.last-input" => Reading::number(session()?.last_input),
            "NAME.unacked" => Reading::number(session()?.unacked.len()),
            "NAME.deadline" => match session()? {
                session if session.state == State::Disconnected => Reading::number(session.deadline),
                session => {
                    return Err(say!(
                        "reconnect-no-deadline",
                        "{name} is {state}, and has no deadline",
                        name = keys[0],
                        state = session.state.word()
                    ));
                }
            },
            _ => self.of_player(pattern, keys)?,
        })
    }

    /// The paths that have a value even when the server has no session for the player.
    fn of_player(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        let player = self.player(&keys[0])?;
        let server = &self.game.server;
        let client = &self.game.clients[player.number];
        let session = server.session(&player);
        let seen = || client.view.values().find(|entity| *entity.name == *keys[1]);
        let synced = || {
            client.synced.ok_or_else(|| {
                say!("reconnect-no-snapshot", "{name} has had no snapshot", name = player.name)
            })
        };
        Ok(match pattern {
            "NAME.state" => {
                session.map_or(Reading::text("none"), |session| Reading::text(session.state.keyword()))
            }
            "NAME.verdict" => match self.game.verdicts[player.number] {
                None => Reading::text("none"),
                Some(Ok(_)) => Reading::text("accepted"),
                Some(Err(denied)) => Reading::text(denied.keyword()),
            },
            "NAME.connected" => Reading::text(self.game.socket(&player).is_some()),
            "NAME.in-sync" => {
                Reading::text(session.is_some_and(|session| server.world.view(session.entity) == client.view))
            }
            "NAME.sees.NAME" => Reading::text(seen().is_some()),
            "NAME.sees.NAME.hp" => {
                let unseen = || {
                    say!("reconnect-unseen", "{name} does not see {other}", name = keys[0], other = keys[1])
                };
                Reading::number(seen().ok_or_else(unseen)?.hp)
            }
            "NAME.events" => Reading::number(client.events),
            "NAME.snapshot.tick" => Reading::number(synced()?.0),
            _ => Reading::number(synced()?.1),
        })
    }
}
