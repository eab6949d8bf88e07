//! The rules that always hold in a correct server. They look at the state, never at a switch.

use super::facts::{connection, session_of};
use super::packet::{Body, Grant, Input, Packet, Player};
use super::session::{Session, State};
use super::view::{Entity, EntityId, View, diff};
use crate::sink::{Emitter, Text, fixed, say};
use crate::systems::words::list;

pub fn player_stays(r: &mut Emitter, session: Option<&Session>, world: &View, player: &Player) {
    let stays = session.is_some_and(|own| world.contains_key(&own.entity));
    let rule = fixed("reconnect-rule-stays", "a player outlives a connection");
    let name = &player.name;
    let detail = if stays {
        say!("reconnect-stayed", "{name} still has a seat and an entity", name)
    } else {
        say!("reconnect-deleted", "{name} was deleted with the connection", name)
    };
    r.check(rule, stays, detail, &[session_of(player)]);
}

pub fn input_waits(r: &mut Emitter, session: &Session, input: Input) {
    let Session { player, state, .. } = session;
    let rule = fixed("reconnect-rule-input", "input acts only in an active session");
    let detail = say!(
        "reconnect-input-detail",
        "input {number} moved {name} while the session was {state}",
        number = input.number,
        name = player.name,
        state = state.word()
    );
    r.check(rule, *state == State::Active, detail, &[session_of(player)]);
}

pub fn grant_works_once(r: &mut Emitter, session: &Session, grant: &Grant) {
    let from = grant.generation;
    let to = session.generation;
    let rule = fixed("reconnect-rule-grant", "a grant opens only the next connection");
    let detail = say!(
        "reconnect-grant-detail",
        "{grant} was issued for connection {from}, and opened connection {to}",
        grant = grant.label(),
        from,
        to
    );
    r.check(rule, to == from + 1, detail, &[connection(&session.player, to)]);
}

/// Judged once for each wait: on the tick after the deadline, or when the grace ends before it.
pub fn grace_ends_on_time(r: &mut Emitter, session: &Session, now: u64, ends: bool) {
    let Session { player, deadline, .. } = session;
    let due = now == deadline + 1;
    if due || ends && now <= *deadline {
        let rule = fixed("reconnect-rule-grace", "grace ends by the server's clock");
        let does = if ends {
            fixed("reconnect-grace-ends", "ends")
        } else {
            fixed("reconnect-grace-goes-on", "goes on")
        };
        let detail = say!(
            "reconnect-grace-detail",
            "{name}'s deadline is T{deadline}, and at T{now} the grace {does}",
            name = player.name,
            deadline,
            now,
            does
        );
        r.check(rule, due && ends, detail, &[session_of(player)]);
    }
}

pub fn sessions_survive(r: &mut Emitter, before: usize, after: usize) {
    let rule = fixed("reconnect-rule-restart", "a restart keeps every session");
    let detail = say!(
        "reconnect-restart-detail",
        "the server had {before} before it stopped, and has {after} now",
        before,
        after
    );
    r.check(rule, after == before, detail, &[]);
}

/// No update is sent during a handshake, so `sent` is still what the server saw when it took the snapshot.
pub fn views_agree(r: &mut Emitter, sessions: &[Session], view: &View, packet: &Packet, open: Option<u64>) {
    let loaded = matches!(packet.body, Body::Snapshot(_)) && open == Some(packet.generation);
    let session = sessions.iter().find(|session| session.player == packet.player);
    let session = session.filter(|session| loaded && session.state == State::Syncing);
    if let Some(Session { sent, player, generation, .. }) = session {
        let rule = fixed("reconnect-rule-views", "a snapshot makes both views agree");
        let detail = say!(
            "reconnect-views-detail",
            "{name} {differences}",
            name = player.name,
            differences = differences(view, sent)
        );
        // Whatever the client missed was sent on the connection before.
        r.check(rule, view == sent, detail, &[connection(player, generation - 1)]);
    }
}

fn differences(seen: &View, truth: &View) -> Text {
    const MOST: usize = 3;
    let changes = diff(seen, truth);
    let told = changes.iter().take(MOST).map(|(id, real)| difference(seen, *id, real.as_ref()));
    let more = (changes.len() > MOST).then(|| {
        say!("reconnect-wrong-more", "and is wrong about {count} more", count = changes.len() - MOST)
    });
    list(told.chain(more)).unwrap_or_else(|| fixed("reconnect-agrees", "sees what the server saw").into())
}

fn difference(seen: &View, id: EntityId, real: Option<&Entity>) -> Text {
    match (seen.get(&id), real) {
        (Some(old), Some(Entity { name, hp, .. })) if old.hp != *hp => {
            say!("reconnect-wrong-hp", "sees {name} with {old} HP instead of {hp}", name, old = old.hp, hp)
        }
        (Some(old), Some(Entity { name, x, .. })) => {
            say!("reconnect-wrong-place", "sees {name} at {old} instead of {x}", name, old = old.x, x)
        }
        (_, Some(real)) => say!("reconnect-misses", "does not see {name}", name = real.name),
        (_, None) => say!("reconnect-ghost", "still sees {name}", name = seen[&id].name),
    }
}
