//! The tests that the server and the clients make, worded as questions.

use std::fmt::Display;

use super::config::EarlyInput;
use super::notes::{connection, session_of};
use super::packet::{Grant, Input, Packet};
use super::session::{Session, State};
use crate::sink::Fork;

const OR_REFUSE: [&str; 2] = ["go on", "refuse"];

fn equal<T: Display + PartialEq>(test: &'static str, left: T, right: T, arms: [&'static str; 2]) -> Fork {
    let same = left == right;
    Fork::either(test, format_args!("{left} {} {right}", if same { '=' } else { '≠' }), arms, same)
}

/// Whether tick `now` is no later than tick `last`.
fn not_after(test: &'static str, now: u64, last: u64, arms: [&'static str; 2]) -> Fork {
    let within = now <= last;
    Fork::either(test, format_args!("T{now} {} T{last}", if within { '≤' } else { '>' }), arms, within)
}

fn about_sender(fork: Fork, packet: &Packet) -> Fork {
    fork.about(Some(connection(&packet.player, packet.generation)))
}

pub fn connected(packet: &Packet, found: Option<usize>) -> Fork {
    let seen = if found.is_some() { "yes" } else { "no" };
    about_sender(Fork::either("is the player connected?", seen, ["go on", "drop"], found.is_some()), packet)
}

pub fn same_generation(packet: &Packet, current: u64) -> Fork {
    about_sender(equal("same generation?", packet.generation, current, ["go on", "drop"]), packet)
}

pub fn still_open(packet: &Packet, open: Option<u64>) -> Fork {
    let seen = open.map_or("none open".to_owned(), |open| format!("gen {open} open"));
    let readable = open == Some(packet.generation);
    about_sender(Fork::either("is its connection still open?", seen, ["read it", "drop"], readable), packet)
}

pub fn early_input(session: &Session, policy: EarlyInput) -> Fork {
    let arms = ["drop it", "queue it", "apply it"];
    Fork::new("early input?", session.state, &arms, policy as usize)
}

pub fn newer_input(input: Input, session: &Session) -> Fork {
    let seen = format_args!("{} ≤ {}", input.number, session.last_input);
    Fork::either("newer than the last input?", seen, ["apply", "drop"], false)
}

pub fn has_session(packet: &Packet, found: Option<usize>) -> Fork {
    let seen = if found.is_some() { "yes" } else { "no" };
    Fork::either("has the player a session?", seen, OR_REFUSE, found.is_some())
        .about(Some(session_of(&packet.player)))
}

pub fn in_time(session: &Session) -> Fork {
    Fork::either("can it still be resumed?", session.state, OR_REFUSE, session.state != State::Expired)
        .about(Some(session_of(&session.player)))
}

pub fn same_player(grant: &Grant, session: &Session) -> Fork {
    let (ours, theirs) = (&session.player, &grant.player);
    let test = "is the grant for this player?";
    if ours.name == theirs.name && ours != theirs {
        return equal(test, format!("an earlier {}", theirs.name), ours.name.to_string(), OR_REFUSE);
    }
    equal(test, &theirs.name, &ours.name, OR_REFUSE)
}

pub fn same_match(grant: &Grant, session: &Session) -> Fork {
    equal("is the grant for this match?", grant.match_id, session.match_id, OR_REFUSE)
}

pub fn unexpired(grant: &Grant, now: u64) -> Fork {
    not_after("is the grant still in date?", now, grant.expires, OR_REFUSE)
}

pub fn unused(grant: &Grant, session: &Session) -> Fork {
    equal("is the grant for this generation?", grant.generation, session.generation, ["accept", "refuse"])
        .about(Some(connection(&grant.player, grant.generation)))
}

pub fn full_snapshot(full: bool) -> Fork {
    let seen = if full { "resync full" } else { "resync delta" };
    Fork::either("send the whole view?", seen, ["send everything", "send changes only"], full)
}

pub fn tied(tied: bool) -> Fork {
    let seen = if tied { "session tied" } else { "session separate" };
    Fork::either("does the session end with its connection?", seen, ["delete it", "start the grace"], tied)
}

pub fn forgotten(forget: bool) -> Fork {
    let seen = if forget { "restart forget" } else { "restart restore" };
    Fork::either("was the session saved?", seen, ["restore it", "lose it"], !forget)
}

pub fn grace_over(session: &Session, now: u64) -> Fork {
    not_after("is there grace left?", now, session.deadline, ["keep waiting", "expire"])
        .about(Some(session_of(&session.player)))
}
