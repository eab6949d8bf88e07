//! What `expect` can look at.

use super::commands::Reconnect;
use super::session::State;
use crate::systems::{Path, PathKind, Reading, Refusal};

const STATES: &[&str] = &["active", "syncing", "disconnected", "expired", "none"];
const VERDICTS: &[&str] =
    &["none", "accepted", "wrong-player", "wrong-match", "expired", "used", "too-late", "no-session"];

const fn number(pattern: &'static str) -> Path {
    Path { pattern, kind: PathKind::Number }
}

const fn flag(pattern: &'static str) -> Path {
    Path { pattern, kind: PathKind::FLAG }
}

pub const PATHS: &[Path] = &[
    Path { pattern: "NAME.state", kind: PathKind::OneOf(STATES) },
    Path { pattern: "NAME.verdict", kind: PathKind::OneOf(VERDICTS) },
    number("NAME.seat"),
    number("NAME.generation"),
    number("NAME.deadline"),
    number("NAME.last-input"),
    number("NAME.unacked"),
    number("NAME.hp"),
    number("NAME.x"),
    flag("NAME.alive"),
    flag("NAME.connected"),
    flag("NAME.in-sync"),
    flag("NAME.sees.NAME"),
    number("NAME.sees.NAME.hp"),
    number("NAME.events"),
    number("NAME.snapshot.tick"),
    number("NAME.snapshot.input"),
    number("packets"),
    number("tick"),
];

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
                session => return Err(format!("{} is {}, and has no deadline", keys[0], session.state)),
            },
            _ => self.of_player(pattern, keys)?,
        })
    }

    /// The paths that have a value even when the server has no session for the player.
    fn of_player(&self, pattern: &str, keys: &[String]) -> Result<Reading, Refusal> {
        let (player, server) = (self.player(&keys[0])?, &self.game.server);
        let (client, session) = (&self.game.clients[player.number], server.session(&player));
        let seen = || client.view.values().find(|entity| *entity.name == *keys[1]);
        let synced = || client.synced.ok_or_else(|| format!("{} has had no snapshot", player.name));
        Ok(match pattern {
            "NAME.state" => session.map_or(Reading::text("none"), |session| Reading::text(session.state)),
            "NAME.verdict" => match self.game.verdicts[player.number] {
                None => Reading::text("none"),
                Some(Ok(_)) => Reading::text("accepted"),
                Some(Err(denied)) => Reading::text(denied),
            },
            "NAME.connected" => Reading::text(self.game.socket(&player).is_some()),
            "NAME.in-sync" => {
                Reading::text(session.is_some_and(|session| server.world.view(session.entity) == client.view))
            }
            "NAME.sees.NAME" => Reading::text(seen().is_some()),
            "NAME.sees.NAME.hp" => {
                Reading::number(seen().ok_or_else(|| format!("{} does not see {}", keys[0], keys[1]))?.hp)
            }
            "NAME.events" => Reading::number(client.events),
            "NAME.snapshot.tick" => Reading::number(synced()?.0),
            _ => Reading::number(synced()?.1),
        })
    }
}
