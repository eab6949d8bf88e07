//! The tests that the server and the clients make, worded as questions.

use std::fmt::Display;

use super::config::EarlyInput;
use super::facts::{connection, session_of};
use super::packet::{Grant, Input, Packet};
use super::session::{Session, State};
use crate::sink::{Fixed, Fork, fixed, say};
use crate::systems::words::{APPLY, DROP, DROP_IT, GO_ON, SAME_GENERATION};

const REFUSE: Fixed = fixed("reconnect-refuse", "refuse");
const OR_REFUSE: [Fixed; 2] = [GO_ON, REFUSE];

fn yes_or_no(yes: bool) -> Fixed {
    if yes { fixed("reconnect-yes", "yes") } else { fixed("reconnect-no", "no") }
}

fn equal<T: Display + PartialEq>(test: Fixed, left: T, right: T, arms: [Fixed; 2]) -> Fork {
    let same = left == right;
    Fork::either(test, format_args!("{left} {} {right}", if same { '=' } else { '≠' }), arms, same)
}

/// Whether tick `now` is no later than tick `last`.
fn not_after(test: Fixed, now: u64, last: u64, arms: [Fixed; 2]) -> Fork {
    let within = now <= last;
    Fork::either(test, format_args!("T{now} {} T{last}", if within { '≤' } else { '>' }), arms, within)
}

fn about_sender(fork: Fork, packet: &Packet) -> Fork {
    fork.about(Some(connection(&packet.player, packet.generation)))
}

pub fn connected(packet: &Packet, found: Option<usize>) -> Fork {
    let test = fixed("reconnect-connected", "is the player connected?");
    let seen = yes_or_no(found.is_some());
    about_sender(Fork::either(test, seen, [GO_ON, DROP], found.is_some()), packet)
}

pub fn same_generation(packet: &Packet, current: u64) -> Fork {
    about_sender(equal(SAME_GENERATION, packet.generation, current, [GO_ON, DROP]), packet)
}

pub fn still_open(packet: &Packet, open: Option<u64>) -> Fork {
    let seen = match open {
        Some(open) => say!("reconnect-open", "gen {open} open", open),
        None => fixed("reconnect-none-open", "none open").into(),
    };
    let readable = open == Some(packet.generation);
    let test = fixed("reconnect-still-open", "is its connection still open?");
    let arms = [fixed("reconnect-read-it", "read it"), DROP];
    about_sender(Fork::either(test, seen, arms, readable), packet)
}

pub fn early_input(session: &Session, policy: EarlyInput) -> Fork {
    let test = fixed("reconnect-early-input", "early input?");
    let arms = [DROP_IT, fixed("reconnect-queue-it", "queue it"), fixed("reconnect-apply-it", "apply it")];
    Fork::new(test, session.state.word(), &arms, policy as usize)
}

pub fn newer_input(input: Input, session: &Session) -> Fork {
    let test = fixed("reconnect-newer-input", "newer than the last input?");
    let seen = format_args!("{} ≤ {}", input.number, session.last_input);
    Fork::either(test, seen, [APPLY, DROP], false)
}

pub fn has_session(packet: &Packet, found: Option<usize>) -> Fork {
    let test = fixed("reconnect-has-session", "has the player a session?");
    let seen = yes_or_no(found.is_some());
    Fork::either(test, seen, OR_REFUSE, found.is_some()).about(Some(session_of(&packet.player)))
}

pub fn in_time(session: &Session) -> Fork {
    let test = fixed("reconnect-in-time", "can it still be resumed?");
    Fork::either(test, session.state.word(), OR_REFUSE, session.state != State::Expired)
        .about(Some(session_of(&session.player)))
}

pub fn same_player(grant: &Grant, session: &Session) -> Fork {
    let ours = &session.player;
    let theirs = &grant.player;
    let test = fixed("reconnect-same-player", "is the grant for this player?");
    if ours.name == theirs.name && ours != theirs {
        let seen = say!("reconnect-earlier", "an earlier {name} ≠ {name}", name = ours.name);
        return Fork::either(test, seen, OR_REFUSE, false);
    }
    equal(test, &theirs.name, &ours.name, OR_REFUSE)
}

pub fn same_match(grant: &Grant, session: &Session) -> Fork {
    let test = fixed("reconnect-same-match", "is the grant for this match?");
    equal(test, grant.match_id, session.match_id, OR_REFUSE)
}

pub fn unexpired(grant: &Grant, now: u64) -> Fork {
    let test = fixed("reconnect-unexpired", "is the grant still in date?");
    not_after(test, now, grant.expires, OR_REFUSE)
}

pub fn unused(grant: &Grant, session: &Session) -> Fork {
    let test = fixed("reconnect-unused", "is the grant for this generation?");
    equal(test, grant.generation, session.generation, [fixed("reconnect-accept", "accept"), REFUSE])
        .about(Some(connection(&grant.player, grant.generation)))
}

pub fn full_snapshot(full: bool) -> Fork {
    let test = fixed("reconnect-full-snapshot", "send the whole view?");
    let seen = if full { "resync full" } else { "resync delta" };
    let arms = [
        fixed("reconnect-send-everything", "send everything"),
        fixed("reconnect-send-changes-only", "send changes only"),
    ];
    Fork::either(test, seen, arms, full)
}

pub fn tied(tied: bool) -> Fork {
    let test = fixed("reconnect-tied", "does the session end with its connection?");
    let seen = if tied { "session tied" } else { "session separate" };
    let arms =
        [fixed("reconnect-delete-it", "delete it"), fixed("reconnect-start-the-grace", "start the grace")];
    Fork::either(test, seen, arms, tied)
}

pub fn forgotten(forget: bool) -> Fork {
    let test = fixed("reconnect-forgotten", "was the session saved?");
    let seen = if forget { "restart forget" } else { "restart restore" };
    let arms = [fixed("reconnect-restore-it", "restore it"), fixed("reconnect-lose-it", "lose it")];
    Fork::either(test, seen, arms, !forget)
}

pub fn grace_over(session: &Session, now: u64) -> Fork {
    let test = fixed("reconnect-grace-over", "is there grace left?");
    let arms = [fixed("reconnect-keep-waiting", "keep waiting"), fixed("reconnect-expire", "expire")];
    not_after(test, now, session.deadline, arms).about(Some(session_of(&session.player)))
}
