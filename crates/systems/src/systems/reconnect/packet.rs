//! What travels between a client and the server.

use std::rc::Rc;

use super::view::Changes;

/// A number is never given to a second player.
#[derive(Clone, PartialEq)]
pub struct Player {
    pub number: usize,
    pub name: Rc<str>,
}

#[derive(Clone)]
pub struct Packet {
    pub id: u64,
    pub player: Player,
    /// The connection it was sent on. A request to resume has none yet, and carries 0.
    pub generation: u64,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Input(Input),
    /// The client has its snapshot, and the reliable events up to this number.
    Ack(u64),
    Close,
    Resume(Grant),
    /// A request to resume, sent by a stranger who copied the grant. The server cannot tell the two apart.
    Replay(Grant),
    Snapshot(Snapshot),
    Update(Changes),
    Event(Event),
}

#[derive(Clone, Copy)]
pub struct Input {
    pub number: u64,
    pub step: i64,
}

/// Leave to resume one session once. It is no login token.
#[derive(Clone)]
pub struct Grant {
    pub serial: u64,
    /// What the scenario calls it, if it keeps it.
    pub name: Option<Rc<str>>,
    pub player: Player,
    pub match_id: i64,
    /// The last tick on which it is good.
    pub expires: u64,
    /// The connection that it may replace.
    pub generation: u64,
}

/// Why a resume was refused.
#[derive(Clone, Copy)]
pub enum Denied {
    NoSession,
    TooLate,
    WrongPlayer,
    WrongMatch,
    Expired,
    Used,
}

#[derive(Clone)]
pub struct Snapshot {
    pub tick: u64,
    pub last_input: u64,
    /// The changes are to an empty view, not to the one the client has.
    pub full: bool,
    pub changes: Changes,
    pub events: Vec<Event>,
}

/// A message that must arrive exactly once.
#[derive(Clone)]
pub struct Event {
    pub number: u64,
    pub text: Rc<str>,
}

impl Body {
    pub fn is_for_client(&self) -> bool {
        matches!(self, Self::Snapshot(_) | Self::Update(_) | Self::Event(_))
    }
}
