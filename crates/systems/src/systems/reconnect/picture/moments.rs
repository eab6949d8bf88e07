//! The rows of the sequence diagram: what has lately happened to one player, and what is due.

use std::collections::BTreeSet;

use tickscope_engine::recording::{HoldId, Step, up_to};
use tickscope_format::event::Event;

use super::player::{Player, SessionState};
use crate::systems::reconnect::facts::{STATE, TO_CLIENTS, TO_SERVER};
use crate::viewpoint::Viewpoint;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Sent(HoldId),
    Arrived(HoldId),
    /// The session's new state; `None` for its deletion.
    State(Option<SessionState>),
    /// One of the system's rules broke: the index of the finding.
    Broken(usize),
    Now,
    Due(HoldId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// For what is still to come, the cursor.
    pub step: Step,
    pub tick: i64,
    pub what: Happening,
}

/// The last `most` moments, oldest first.
pub(super) fn latest(player: Player<'_>, most: usize) -> Vec<Moment> {
    let Viewpoint { recording, cursor, .. } = player.view;
    let at = |step, what| Moment { step, tick: recording.tick_at(step), what };
    let mut past = Vec::new();
    let mut due = Vec::new();
    for hold in packets(player, most) {
        let held = &recording.holds()[hold];
        past.push(at(held.step, Happening::Sent(hold)));
        if let Some(&step) = up_to(&recording.past(hold).uses, cursor).first() {
            past.push(at(step, Happening::Arrived(hold)));
        } else if let Some(tick) = recording.hold_event(hold).due {
            due.push(Moment { step: cursor, tick, what: Happening::Due(hold) });
        }
    }
    past.extend(state_changes(player).take(most).map(|(step, state)| at(step, Happening::State(state))));
    past.extend(broken_rules(player, most).map(|(step, index)| at(step, Happening::Broken(index))));
    past.sort_by_key(|moment| moment.step);
    past.push(at(cursor, Happening::Now));
    due.sort_by_key(|moment| moment.tick);
    past.extend(due.into_iter().take(most / 3));
    past.split_off(past.len().saturating_sub(most))
}

/// The latest packets, and older ones that were still on their way when those were sent.
fn packets(player: Player<'_>, most: usize) -> BTreeSet<HoldId> {
    let Viewpoint { recording, cursor, .. } = player.view;
    let slots = [recording.lives()[player.session].slot, player.connections];
    let mut found = BTreeSet::new();
    for lane in slots.into_iter().filter_map(|slot| recording.lane_of(slot)) {
        let holds = &recording.lanes()[lane].holds;
        let recent: Vec<_> = holds.between(0, cursor).rev().take(most).collect();
        let since = recent.last().map_or(cursor, |&hold| recording.holds()[hold].step);
        found.extend(holds.between(since, cursor).take(most).chain(recent));
    }
    let network = [TO_SERVER, TO_CLIENTS].map(|container| Some(container.english));
    found.retain(|&hold| network.contains(&recording.hold_event(hold).container));
    found
}

/// Newest first.
pub(super) fn state_changes(player: Player<'_>) -> impl Iterator<Item = (Step, Option<SessionState>)> {
    let Player { view, session, .. } = player;
    let deleted = (!player.has_session()).then(|| (view.recording.lives()[session].ended, None));
    let writes = view.recording.field_writes(session, STATE, view.cursor).rev();
    let changes = writes.filter_map(move |step| Some((step, Some(view.at(step).field(session, STATE)?))));
    deleted.into_iter().chain(changes)
}

/// The failed checks about this player, or about the whole server.
fn broken_rules(player: Player<'_>, most: usize) -> impl Iterator<Item = (Step, usize)> {
    let view = player.view;
    let findings = &view.recording.findings().all;
    let so_far = findings.partition_point(|finding| finding.step <= view.cursor);
    let is_ours = move |life| Player::of(view, life).is_some_and(|own| own.session == player.session);
    (findings[..so_far].iter().enumerate().rev().take(most))
        .filter(move |(_, finding)| matches!(view.recording.event(finding.step), Event::Check(_)))
        .filter(move |(_, finding)| finding.life.map_or(finding.step > player.joined(), is_ours))
        .map(|(index, finding)| (finding.step, index))
}
