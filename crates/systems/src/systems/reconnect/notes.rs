//! What the system records. It is kept here so that the code on screen stays about the game.

use std::fmt::Display;

use tickscope_format::event::Outcome;

use super::config::OnExpiry;
use super::facts::{
    CONNECTIONS, DEADLINE, DELETED, ENTITIES, HP, INPUT, PLAYER, SEAT, SERVER, SESSIONS, SIGHT, STATE,
    STOPPED, Seen, TO_CLIENTS, TO_SERVER, X, connection, sees_path, session_of, verdict_path,
};
use super::forks;
use super::packet::{Body, Denied, Grant, Input, Packet, Player};
use super::session::Session;
use super::view::{Entity, EntityId, View, diff};
use crate::sink::{Args, Emitter, Entry, Fixed, RecordedId, Shown, Text, Traced, fixed, say};

// Why a packet is dropped.
pub const CLOSED: Fixed = fixed("reconnect-closed", "its connection is closed");
pub const DOWN: Fixed = fixed("reconnect-down", "the server is down");
pub const NONE_OPEN: Fixed = fixed("reconnect-no-connection", "no connection is open");
pub const REPLACED: Fixed = fixed("reconnect-replaced", "its connection was replaced");
pub const TOO_EARLY: Fixed = fixed("reconnect-too-early", "the handshake is not over");
const OVERTAKEN: Fixed = fixed("reconnect-overtaken", "a later input came first");
const CUT_SHORT: Fixed = fixed("reconnect-cut-short", "its connection ended during the handshake");

pub fn entity(id: EntityId) -> RecordedId {
    RecordedId { space: ENTITIES.english, slot: id, generation: None }
}

impl Packet {
    pub fn name(&self) -> String {
        format!("packet{}", self.id)
    }

    fn grant(&self) -> Option<&Grant> {
        if let Body::Resume(grant) | Body::Replay(grant) = &self.body { Some(grant) } else { None }
    }

    /// The life that sent it or, for a request to resume, the session that it asks for.
    fn bound_to(&self) -> RecordedId {
        self.grant().map_or(connection(&self.player, self.generation), |_| session_of(&self.player))
    }

    /// For the log: what it is, and whose.
    fn whose(&self) -> Text {
        let body = self.body.label();
        let name = &self.player.name;
        match self.grant() {
            Some(_) => say!("reconnect-whose", "{body} ({name})", body, name),
            None => say!(
                "reconnect-whose-generation",
                "{body} ({name}, gen {generation})",
                body,
                name,
                generation = self.generation
            ),
        }
    }
}

impl Grant {
    pub fn entry(&self) -> String {
        format!("grant{}", self.serial)
    }

    pub(super) fn label(&self) -> Text {
        let name = self.name.as_ref().map_or_else(|| format!("#{}", self.serial), ToString::to_string);
        say!("reconnect-grant", "grant {name}", name)
    }
}

impl Body {
    fn label(&self) -> Text {
        match self {
            Self::Input(Input { number, step: ..0 }) => {
                say!("reconnect-input-left", "input {number}, left", number)
            }
            Self::Input(Input { number, .. }) => {
                say!("reconnect-input-right", "input {number}, right", number)
            }
            Self::Ack(_) => fixed("reconnect-ack", "ack").into(),
            Self::Close => fixed("reconnect-close", "close").into(),
            Self::Resume(_) => fixed("reconnect-resume", "resume").into(),
            Self::Replay(_) => fixed("reconnect-replay", "stranger's resume").into(),
            Self::Snapshot(snapshot) if snapshot.full => fixed("reconnect-snapshot", "full snapshot").into(),
            Self::Snapshot(_) => fixed("reconnect-delta", "delta").into(),
            Self::Update(_) => fixed("reconnect-update", "update").into(),
            Self::Event(event) => say!("reconnect-event", "event {number}", number = event.number),
        }
    }
}

impl Traced for Denied {
    fn show(&self) -> Shown {
        Shown::plain(self.keyword())
    }
}

impl Traced for Packet {
    fn show(&self) -> Shown {
        let body = self.body.label();
        let text = match self.grant() {
            Some(grant) => say!("reconnect-packet-with", "{body} with {grant}", body, grant = grant.label()),
            None => say!("reconnect-packet", "{body} · gen {generation}", body, generation = self.generation),
        };
        Shown::followed("Packet", text)
    }
}

impl Traced for Grant {
    fn show(&self) -> Shown {
        let Self { player, match_id, expires, generation, .. } = self;
        let text = say!(
            "reconnect-grant-value",
            "{name} · match {match_id} · until T{expires} · gen {generation}",
            name = player.name,
            match_id,
            expires,
            generation
        );
        Shown::followed("Grant", text)
    }
}

pub fn declare(r: &mut Emitter, sight: u64) {
    for (space, prefix) in [(CONNECTIONS, "C"), (SESSIONS, "S"), (ENTITIES, "E")] {
        r.declare_space(space, prefix, None);
    }
    r.write(SIGHT, sight);
}

pub fn entity_arg(args: Args, id: EntityId) -> Args {
    args.with("id", format!("E{id}"))
}

pub fn spawned(r: &mut Emitter, id: EntityId, Entity { name, hp, x }: &Entity) {
    r.spawn(entity(id), name, &[(HP, hp), (X, x)]);
}

/// A client's view has changed.
pub fn saw(r: &mut Emitter, player: &Player, old: &View, new: &View) {
    for (id, change) in diff(old, new) {
        let seen = match change {
            Some(Entity { name, hp, x }) => {
                say!("reconnect-seen", "{name}, hp {hp}, x {x}", name, hp, x).with_fact(Some(Seen { hp, x }))
            }
            None => Text::from(fixed("reconnect-gone", "gone")).with_fact(None::<Seen>),
        };
        r.write(format_args!("{}{id}", sees_path(&player.name)), seen);
    }
}

// Packets.

pub fn sent(r: &mut Emitter, now: u64, packet: &Packet, due: u64) {
    r.hold(Entry {
        name: &packet.name(),
        container: if packet.body.is_for_client() { TO_CLIENTS } else { TO_SERVER }.into(),
        label: packet.body.label(),
        target: Some(packet.bound_to()),
        due: Some(due),
        stores: Some(("Network.in_flight", packet)),
        ..Entry::default()
    });
    r.log(say!("reconnect-log-send", "T{now} SEND {packet}, due T{due}", now, packet = packet.whose(), due));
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
    r.log(say!(
        "reconnect-log-receive",
        "T{now} RECEIVE {packet} on connection {generation}",
        now,
        packet = packet.whose(),
        generation
    ));
    r.release(&packet.name());
}

pub fn dropped(r: &mut Emitter, now: u64, packet: &Packet, reason: Fixed) {
    r.missed(&packet.name(), Outcome::Skipped);
    r.log(say!("reconnect-log-drop", "T{now} DROP {packet}: {reason}", now, packet = packet.whose(), reason));
    r.release(&packet.name());
}

pub fn overtaken(r: &mut Emitter, now: u64, packet: &Packet, input: Input, session: &Session) {
    r.branch(&forks::newer_input(input, session));
    dropped(r, now, packet, OVERTAKEN);
}

pub fn queued(r: &mut Emitter, now: u64, packet: &Packet, session: &Session) {
    reached(r, now, packet, session.generation);
    r.hold(Entry {
        name: &packet.name(),
        container: fixed("reconnect-queue", "input queue").into(),
        label: packet.body.label(),
        target: Some(connection(&session.player, session.generation)),
        stores: Some(("Session.queue", packet)),
        ..Entry::default()
    });
}

pub fn accepted(r: &mut Emitter, now: u64, packet: &Packet, session: &Session) {
    reached(r, now, packet, session.generation);
    set(r, session, &[(INPUT, &session.last_input)]);
}

pub fn kept(r: &mut Emitter, now: u64, Session { player, events_sent, unacked, .. }: &Session) {
    if let Some(event) = unacked.last() {
        r.keep_verbatim(&event.text);
    }
    r.log(say!(
        "reconnect-log-keep",
        "T{now} KEEP event {number} until {name} acknowledges it",
        now,
        number = events_sent,
        name = player.name
    ));
}

// Grants.

/// A grant with a name is kept for later; one without is sent at once.
pub fn issued(r: &mut Emitter, now: u64, grant: &Grant) {
    r.value("grant", grant, &[]);
    if grant.name.is_some() {
        r.hold(Entry {
            name: &grant.entry(),
            container: fixed("reconnect-grants", "grants").into(),
            label: grant.label(),
            stores: Some((grant.label().english(), grant)),
            ..Entry::default()
        });
    }
    let Grant { player, generation, expires, .. } = grant;
    r.log(say!(
        "reconnect-log-issue",
        "T{now} ISSUE {grant} ({name}, gen {generation}), good until T{expires}",
        now,
        grant = grant.label(),
        name = player.name,
        generation,
        expires
    ));
}

pub fn admitted(r: &mut Emitter, now: u64, packet: &Packet, grant: &Grant) {
    if grant.name.is_some() {
        r.used(Some(&grant.entry()), None, &[]);
    }
    r.used(Some(&packet.name()), Some(session_of(&packet.player)), &[]);
    r.log(say!(
        "reconnect-log-accept",
        "T{now} ACCEPT {packet} with {grant}",
        now,
        packet = packet.whose(),
        grant = grant.label()
    ));
    r.release(&packet.name());
}

pub fn verdict(r: &mut Emitter, now: u64, packet: &Packet, verdict: Result<u64, Denied>) {
    if let Err(denied) = verdict {
        r.missed(&packet.name(), Outcome::Skipped);
        r.log(say!(
            "reconnect-log-refuse",
            "T{now} REFUSE {packet}: {reason}",
            now,
            packet = packet.whose(),
            reason = denied.reason()
        ));
        r.release(&packet.name());
    }
    let word = verdict.map_or_else(Denied::keyword, |_| "accepted");
    r.write(verdict_path(&packet.player.name), word);
}

// Sessions and connections.

fn set(r: &mut Emitter, session: &Session, fields: &[(&str, &dyn Display)]) {
    r.used(None, Some(session_of(&session.player)), fields);
}

pub fn joined(r: &mut Emitter, now: u64, session: &Session) {
    let Session { player, seat, state, last_input, .. } = session;
    // First, so that the lane where the packets are is the timeline's top one.
    attached(r, now, session);
    let label = say!("reconnect-session", "{name}'s session", name = player.name);
    r.spawn(session_of(player), label, &[(SEAT, seat), (STATE, &state.keyword()), (INPUT, last_input)]);
    r.log(say!("reconnect-log-join", "T{now} JOIN {name} in seat {seat}", now, name = player.name, seat));
}

pub fn attached(r: &mut Emitter, now: u64, Session { player, generation, .. }: &Session) {
    let label =
        say!("reconnect-connection", "{name}'s connection {generation}", name = player.name, generation);
    r.spawn(connection(player, *generation), label, &[(PLAYER, &player.name)]);
    r.log(say!(
        "reconnect-log-open",
        "T{now} OPEN connection {generation} of {name}",
        now,
        generation,
        name = player.name
    ));
}

/// `close` is the packet that ended the connection, if one did.
pub fn detached(r: &mut Emitter, now: u64, session: &Session, close: Option<&Packet>, unused: &[Packet]) {
    let Session { player, generation, .. } = session;
    let via = close.map(Packet::name);
    r.despawn(connection(player, *generation), via.as_deref());
    let line = say!(
        "reconnect-log-close",
        "T{now} CLOSE connection {generation} of {name}",
        now,
        generation,
        name = player.name
    );
    r.log(match close {
        Some(close) => say!(
            "reconnect-log-closed-by",
            "{line}, on a close of gen {generation}",
            line,
            generation = close.generation
        ),
        None => line,
    });
    if let Some(via) = via {
        r.release(&via);
    }
    for packet in unused {
        dropped(r, now, packet, CUT_SHORT);
    }
}

pub fn syncing(r: &mut Emitter, session: &Session) {
    set(r, session, &[(STATE, &session.state.keyword()), (DEADLINE, &"none")]);
}

pub fn activated(r: &mut Emitter, now: u64, session: &Session) {
    set(r, session, &[(STATE, &session.state.keyword())]);
    r.log(say!("reconnect-log-active", "T{now} ACTIVE {name}", now, name = session.player.name));
}

pub fn waiting(r: &mut Emitter, now: u64, session: &Session) {
    set(r, session, &[(STATE, &session.state.keyword()), (DEADLINE, &session.deadline)]);
    r.log(say!(
        "reconnect-log-wait",
        "T{now} WAIT for {name} until T{deadline}",
        now,
        name = session.player.name,
        deadline = session.deadline
    ));
}

pub fn expired(r: &mut Emitter, now: u64, session: &Session, rule: OnExpiry) {
    set(r, session, &[(STATE, &session.state.keyword())]);
    let follows = match rule {
        OnExpiry::Ai => fixed("reconnect-ai", "the AI takes over"),
        OnExpiry::Forfeit => fixed("reconnect-forfeit", "the player forfeits"),
        OnExpiry::FreeSeat => fixed("reconnect-free-seat", "the seat is freed"),
    };
    r.log(say!(
        "reconnect-log-expire",
        "T{now} EXPIRE {name}: {follows}",
        now,
        name = session.player.name,
        follows
    ));
}

pub fn removed(r: &mut Emitter, now: u64, session: &Session) {
    r.despawn_leaving(session_of(&session.player), &[(STATE, &DELETED)]);
    r.log(say!(
        "reconnect-log-remove",
        "T{now} REMOVE {name} from seat {seat}",
        now,
        name = session.player.name,
        seat = session.seat
    ));
}

pub fn stopped(r: &mut Emitter, now: u64) {
    power(r, now, STOPPED);
}

pub fn started(r: &mut Emitter, now: u64) {
    power(r, now, fixed("reconnect-started", "up"));
}

fn power(r: &mut Emitter, now: u64, state: Fixed) {
    r.write(SERVER, state);
    r.log(say!("reconnect-log-server", "T{now} SERVER {state}", now, state));
}
