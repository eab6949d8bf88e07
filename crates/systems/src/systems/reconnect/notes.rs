//! What the system records. It is kept here so that the code on screen stays about the game.

use std::fmt::{self, Display};

use tickscope_format::event::Outcome;

use super::config::OnExpiry;
use super::forks;
use super::packet::{Body, Grant, Input, Packet, Player};
use super::resume::Denied;
use super::session::{Session, State};
use super::world::{Entity, EntityId, View, diff};
use crate::sink::{Args, Emitter, Entry, LifeKey, Shown, Traced};

const CONNECTIONS: &str = "connections";
const SESSIONS: &str = "sessions";
const ENTITIES: &str = "entities";

/// A session's connections are successive lives of one slot.
pub fn connection(player: &Player, generation: u64) -> LifeKey {
    LifeKey { space: CONNECTIONS, slot: player.number as u64, generation: Some(generation) }
}

pub fn session_of(player: &Player) -> LifeKey {
    LifeKey { space: SESSIONS, slot: player.number as u64, generation: None }
}

pub fn entity(id: EntityId) -> LifeKey {
    LifeKey { space: ENTITIES, slot: id, generation: None }
}

impl Packet {
    pub fn name(&self) -> String {
        format!("packet{}", self.id)
    }

    fn grant(&self) -> Option<&Grant> {
        if let Body::Resume(grant) | Body::Replay(grant) = &self.body { Some(grant) } else { None }
    }

    /// The life that sent it or, for a request to resume, the session that it asks for.
    fn bound_to(&self) -> LifeKey {
        self.grant().map_or(connection(&self.player, self.generation), |_| session_of(&self.player))
    }

    /// For the log: what it is, and whose.
    fn whose(&self) -> String {
        match self.grant() {
            Some(_) => format!("{} ({})", self.body, self.player.name),
            None => format!("{} ({}, gen {})", self.body, self.player.name, self.generation),
        }
    }
}

impl Grant {
    pub fn entry(&self) -> String {
        format!("grant{}", self.serial)
    }
}

impl Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(Input { number, step }) => {
                write!(f, "input {number}, {}", if *step < 0 { "left" } else { "right" })
            }
            Self::Ack(_) => f.write_str("ack"),
            Self::Close => f.write_str("close"),
            Self::Resume(_) => f.write_str("resume"),
            Self::Replay(_) => f.write_str("stranger's resume"),
            Self::Snapshot(snapshot) => f.write_str(if snapshot.full { "full snapshot" } else { "delta" }),
            Self::Update(_) => f.write_str("update"),
            Self::Event(event) => write!(f, "event {}", event.number),
        }
    }
}

impl Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "grant {name}"),
            None => write!(f, "grant #{}", self.serial),
        }
    }
}

impl Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Active => "active",
            Self::Syncing => "syncing",
            Self::Disconnected => "disconnected",
            Self::Expired => "expired",
        })
    }
}

impl Display for Denied {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.wording().0)
    }
}

impl Denied {
    /// The word that scenarios compare with, and the reason in full.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::NoSession => ("no-session", "the server has no such session"),
            Self::TooLate => ("too-late", "the grace is over"),
            Self::WrongPlayer => ("wrong-player", "the grant is another player's"),
            Self::WrongMatch => ("wrong-match", "the grant is for another match"),
            Self::Expired => ("expired", "the grant has expired"),
            Self::Used => ("used", "the grant is for an older connection"),
        }
    }
}

impl Traced for Packet {
    fn show(&self) -> Shown {
        match self.grant() {
            Some(grant) => Shown::followed("Packet", format_args!("{} with {grant}", self.body)),
            None => Shown::followed("Packet", format_args!("{} · gen {}", self.body, self.generation)),
        }
    }
}

impl Traced for Grant {
    fn show(&self) -> Shown {
        let Self { player, match_id, expires, generation, .. } = self;
        let text = format_args!("{} · match {match_id} · until T{expires} · gen {generation}", player.name);
        Shown::followed("Grant", text)
    }
}

pub fn declare(r: &mut Emitter, sight: u64) {
    for (space, prefix) in [(CONNECTIONS, "C"), (SESSIONS, "S"), (ENTITIES, "E")] {
        r.declare_space(space, prefix, None);
    }
    r.write("sight", sight);
}

pub fn entity_arg(args: Args, id: EntityId) -> Args {
    args.with("id", format!("E{id}"))
}

pub fn spawned(r: &mut Emitter, id: EntityId, Entity { name, hp, x }: &Entity) {
    r.spawn(entity(id), name, &[("hp", hp), ("x", x)]);
}

/// A client's view has changed.
pub fn saw(r: &mut Emitter, player: &Player, old: &View, new: &View) {
    for (id, change) in diff(old, new) {
        let seen =
            change.map_or("gone".to_owned(), |Entity { name, hp, x }| format!("{name}, hp {hp}, x {x}"));
        r.write(format_args!("{}.sees.E{id}", player.name), seen);
    }
}

// Packets.

pub fn sent(r: &mut Emitter, now: u64, packet: &Packet, due: u64) {
    r.hold(Entry {
        name: &packet.name(),
        container: if packet.body.is_for_client() { "packets to clients" } else { "packets to the server" },
        label: &packet.body.to_string(),
        target: Some(packet.bound_to()),
        due: Some(due),
        stores: Some(("Network.in_flight", packet)),
        ..Entry::default()
    });
    r.log(format_args!("T{now} SEND {}, due T{due}", packet.whose()));
}

/// The packet is made from the grant that it carries.
pub fn packed(r: &mut Emitter, packet: &Packet) {
    if let Some(grant) = packet.grant() {
        r.value("packet", packet, &[grant]);
    }
}

/// The packet is taken for one of connection `generation`.
pub fn reached(r: &mut Emitter, now: u64, packet: &Packet, generation: u64) {
    r.used(Some(&packet.name()), Some(connection(&packet.player, generation)), &[]);
    r.log(format_args!("T{now} RECEIVE {} on connection {generation}", packet.whose()));
    r.release(&packet.name());
}

pub fn dropped(r: &mut Emitter, now: u64, packet: &Packet, reason: &str) {
    r.missed(&packet.name(), Outcome::Skipped);
    r.log(format_args!("T{now} DROP {}: {reason}", packet.whose()));
    r.release(&packet.name());
}

pub fn overtaken(r: &mut Emitter, now: u64, packet: &Packet, input: Input, session: &Session) {
    r.branch(&forks::newer_input(input, session));
    dropped(r, now, packet, "a later input came first");
}

pub fn queued(r: &mut Emitter, now: u64, packet: &Packet, session: &Session) {
    reached(r, now, packet, session.generation);
    r.hold(Entry {
        name: &packet.name(),
        container: "input queue",
        label: &packet.body.to_string(),
        target: Some(connection(&session.player, session.generation)),
        stores: Some(("Session.queue", packet)),
        ..Entry::default()
    });
}

pub fn accepted(r: &mut Emitter, now: u64, packet: &Packet, session: &Session) {
    reached(r, now, packet, session.generation);
    set(r, session, &[("input", &session.last_input)]);
}

pub fn kept(r: &mut Emitter, now: u64, Session { player, events_sent, .. }: &Session) {
    r.log(format_args!("T{now} KEEP event {events_sent} until {} acknowledges it", player.name));
}

// Grants.

/// A grant with a name is kept for later; one without is sent at once.
pub fn issued(r: &mut Emitter, now: u64, grant: &Grant) {
    r.value("grant", grant, &[]);
    if grant.name.is_some() {
        let (name, label) = (&grant.entry(), &grant.to_string());
        r.hold(Entry { name, container: "grants", label, stores: Some((label, grant)), ..Entry::default() });
    }
    let Grant { player, generation, expires, .. } = grant;
    r.log(format_args!("T{now} ISSUE {grant} ({}, gen {generation}), good until T{expires}", player.name));
}

pub fn admitted(r: &mut Emitter, now: u64, packet: &Packet, grant: &Grant) {
    if grant.name.is_some() {
        r.used(Some(&grant.entry()), None, &[]);
    }
    r.used(Some(&packet.name()), Some(session_of(&packet.player)), &[]);
    r.log(format_args!("T{now} ACCEPT {} with {grant}", packet.whose()));
    r.release(&packet.name());
}

pub fn verdict(r: &mut Emitter, now: u64, packet: &Packet, verdict: Result<u64, Denied>) {
    if let Err(denied) = verdict {
        r.missed(&packet.name(), Outcome::Skipped);
        r.log(format_args!("T{now} REFUSE {}: {}", packet.whose(), denied.wording().1));
        r.release(&packet.name());
    }
    let word = verdict.map_or_else(|denied| denied.wording().0, |_| "accepted");
    r.write(format_args!("{}.verdict", packet.player.name), word);
}

// Sessions and connections.

fn set(r: &mut Emitter, session: &Session, fields: &[(&str, &dyn Display)]) {
    r.used(None, Some(session_of(&session.player)), fields);
}

pub fn joined(r: &mut Emitter, now: u64, session: &Session) {
    let Session { player, seat, state, last_input, .. } = session;
    // First, so that the lane where the packets are is the timeline's top one.
    attached(r, now, session);
    let label = format!("{}'s session", player.name);
    r.spawn(session_of(player), &label, &[("seat", seat), ("state", state), ("input", last_input)]);
    r.log(format_args!("T{now} JOIN {} in seat {seat}", player.name));
}

pub fn attached(r: &mut Emitter, now: u64, Session { player, generation, .. }: &Session) {
    let label = format!("{}'s connection {generation}", player.name);
    r.spawn(connection(player, *generation), &label, &[("player", &player.name)]);
    r.log(format_args!("T{now} OPEN connection {generation} of {}", player.name));
}

/// `close` is the packet that ended the connection, if one did.
pub fn detached(r: &mut Emitter, now: u64, session: &Session, close: Option<&Packet>, unused: &[Packet]) {
    let Session { player, generation, .. } = session;
    let via = close.map(Packet::name);
    r.despawn(connection(player, *generation), via.as_deref());
    let cause = close.map(|close| format!(", on a close of gen {}", close.generation)).unwrap_or_default();
    r.log(format_args!("T{now} CLOSE connection {generation} of {}{cause}", player.name));
    if let Some(via) = via {
        r.release(&via);
    }
    for packet in unused {
        dropped(r, now, packet, "its connection ended during the handshake");
    }
}

pub fn syncing(r: &mut Emitter, session: &Session) {
    set(r, session, &[("state", &session.state), ("deadline", &"none")]);
}

pub fn activated(r: &mut Emitter, now: u64, session: &Session) {
    set(r, session, &[("state", &session.state)]);
    r.log(format_args!("T{now} ACTIVE {}", session.player.name));
}

pub fn waiting(r: &mut Emitter, now: u64, session: &Session) {
    set(r, session, &[("state", &session.state), ("deadline", &session.deadline)]);
    r.log(format_args!("T{now} WAIT for {} until T{}", session.player.name, session.deadline));
}

pub fn expired(r: &mut Emitter, now: u64, session: &Session, rule: OnExpiry) {
    set(r, session, &[("state", &session.state)]);
    let follows = match rule {
        OnExpiry::Ai => "the AI takes over",
        OnExpiry::Forfeit => "the player forfeits",
        OnExpiry::FreeSeat => "the seat is freed",
    };
    r.log(format_args!("T{now} EXPIRE {}: {follows}", session.player.name));
}

pub fn removed(r: &mut Emitter, now: u64, session: &Session) {
    r.despawn(session_of(&session.player), None);
    r.log(format_args!("T{now} REMOVE {} from seat {}", session.player.name, session.seat));
}

pub fn power(r: &mut Emitter, now: u64, state: &str) {
    r.write("server", state);
    r.log(format_args!("T{now} SERVER {state}"));
}
