//! The rules that always hold in a correct server. They look at the state, never at a switch.

use super::client::Client;
use super::notes::{connection, session_of};
use super::packet::{Body, Grant, Input, Packet, Player};
use super::server::Server;
use super::session::{Session, State};
use super::world::{View, diff};
use crate::sink::Emitter;

pub fn player_stays(r: &mut Emitter, server: &Server, player: &Player) {
    let stays = server.session(player).is_some_and(|own| server.world.entities.contains_key(&own.entity));
    let fate = if stays { "still has a seat and an entity" } else { "was deleted with the connection" };
    let detail = format_args!("{} {fate}", player.name);
    r.check("a player outlives a connection", stays, detail, &[session_of(player)]);
}

pub fn input_waits(r: &mut Emitter, session: &Session, input: Input) {
    let Session { player, state, .. } = session;
    let detail = format_args!("input {} moved {} while the session was {state}", input.number, player.name);
    r.check("input acts only in an active session", *state == State::Active, detail, &[session_of(player)]);
}

pub fn grant_works_once(r: &mut Emitter, session: &Session, grant: &Grant) {
    let (from, to) = (grant.generation, session.generation);
    let detail = format_args!("{grant} was issued for connection {from}, and opened connection {to}");
    let about = [connection(&session.player, to)];
    r.check("a grant opens only the next connection", to == from + 1, detail, &about);
}

/// Judged once for each wait: on the tick after the deadline, or when the grace ends before it.
pub fn grace_ends_on_time(r: &mut Emitter, session: &Session, now: u64, ends: bool) {
    let Session { player, deadline, .. } = session;
    let due = now == deadline + 1;
    if due || ends && now <= *deadline {
        let does = if ends { "ends" } else { "goes on" };
        let detail =
            format_args!("{}'s deadline is T{deadline}, and at T{now} the grace {does}", player.name);
        r.check("grace ends by the server's clock", due && ends, detail, &[session_of(player)]);
    }
}

pub fn sessions_survive(r: &mut Emitter, server: &Server, before: usize) {
    let after = server.sessions.len();
    let detail = format_args!("the server had {before} before it stopped, and has {after} now");
    r.check("a restart keeps every session", after == before, detail, &[]);
}

/// No update is sent during a handshake, so `sent` is still what the server saw when it took the snapshot.
pub fn views_agree(r: &mut Emitter, server: &Server, client: &Client, packet: &Packet, open: Option<u64>) {
    let loaded = matches!(packet.body, Body::Snapshot(_)) && open == Some(packet.generation);
    let session = server.session(&client.player).filter(|session| loaded && session.state == State::Syncing);
    if let Some(Session { sent, player, generation, .. }) = session {
        let detail = format_args!("{} {}", player.name, differences(&client.view, sent));
        let rule = "a snapshot makes both views agree";
        // Whatever the client missed was sent on the connection before.
        r.check(rule, client.view == *sent, detail, &[connection(player, generation - 1)]);
    }
}

fn differences(seen: &View, truth: &View) -> String {
    const MOST: usize = 3;
    let changes = diff(seen, truth);
    let mut said: Vec<_> = (changes.iter().take(MOST))
        .map(|(id, real)| match (seen.get(id), real) {
            (Some(old), Some(real)) if old.hp != real.hp => {
                format!("sees {} with {} HP instead of {}", real.name, old.hp, real.hp)
            }
            (Some(old), Some(real)) => format!("sees {} at {} instead of {}", real.name, old.x, real.x),
            (_, Some(real)) => format!("does not see {}", real.name),
            (_, None) => format!("still sees {}", seen[id].name),
        })
        .collect();
    said.extend((changes.len() > MOST).then(|| format!("and is wrong about {} more", changes.len() - MOST)));
    if said.is_empty() { "sees what the server saw".to_owned() } else { said.join(", ") }
}
