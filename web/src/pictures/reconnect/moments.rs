//! The rows of the sequence diagram: what has lately happened to one player, and what is due.

use std::collections::BTreeSet;

use tickscope_engine::recording::{HoldId, Recording, Step, up_to};
use tickscope_format::event::Event;

use super::player::Player;

const TO_SERVER: &str = "packets to the server";
const TO_CLIENT: &str = "packets to clients";

#[derive(Clone, Copy, PartialEq)]
pub enum What {
    Sent(HoldId),
    Arrived(HoldId),
    /// The session's state changed, or the session ended.
    State,
    /// One of the system's rules broke: the index of the fault.
    Broken(usize),
    Now,
    Due(HoldId),
}

#[derive(Clone, Copy)]
pub struct Moment {
    /// For what is still to come, the cursor.
    pub step: Step,
    pub tick: i64,
    pub what: What,
}

/// The last `most` moments, oldest first.
pub fn latest(player: &Player, most: usize) -> Vec<Moment> {
    let (recording, cursor) = (&*player.scene.recording, player.scene.cursor);
    let at = |step, what| Moment { step, tick: recording.tick_at(step), what };
    let (mut past, mut due) = (Vec::new(), Vec::new());
    for hold in packets(player, most) {
        let held = &recording.holds()[hold];
        past.push(at(held.step, What::Sent(hold)));
        match (up_to(&held.uses, cursor).first(), recording.hold_event(hold).due) {
            (Some(&step), _) => past.push(at(step, What::Arrived(hold))),
            (None, Some(tick)) => due.push(Moment { step: cursor, tick, what: What::Due(hold) }),
            (None, None) => {}
        }
    }
    past.extend(state_changes(player, most).map(|step| at(step, What::State)));
    past.extend(broken_rules(player, most).map(|(index, step)| at(step, What::Broken(index))));
    past.sort_by_key(|moment| moment.step);
    past.push(at(cursor, What::Now));
    due.sort_by_key(|moment| moment.tick);
    past.extend(due.into_iter().take(most / 3));
    past.split_off(past.len().saturating_sub(most))
}

pub fn is_for_client(recording: &Recording, hold: HoldId) -> bool {
    recording.hold_event(hold).container == Some(TO_CLIENT)
}

/// The latest packets, and older ones that were still on their way when those were sent.
fn packets(player: &Player, most: usize) -> BTreeSet<HoldId> {
    let (recording, cursor) = (&player.scene.recording, player.scene.cursor);
    let slots = [Some(recording.lives()[player.session].slot), player.connections];
    let mut found = BTreeSet::new();
    for lane in slots.into_iter().flatten().filter_map(|slot| recording.slots()[slot].lane) {
        let holds = &recording.lanes()[lane].holds;
        let recent: Vec<_> = holds.between(0, cursor).rev().take(most).collect();
        let since = recent.last().map_or(cursor, |&hold| recording.holds()[hold].step);
        found.extend(holds.between(since, cursor).take(most).chain(recent));
    }
    found.retain(|&hold| matches!(recording.hold_event(hold).container, Some(TO_SERVER | TO_CLIENT)));
    found
}

/// Newest first.
pub fn state_changes(player: &Player, most: usize) -> impl Iterator<Item = Step> {
    let (recording, cursor) = (&player.scene.recording, player.scene.cursor);
    let ended = (!player.has_session()).then(|| recording.lives()[player.session].ended);
    ended.into_iter().chain(recording.field_writes(player.session, "state", cursor).rev()).take(most)
}

/// The failed checks about this player, or about the whole server.
fn broken_rules(player: &Player, most: usize) -> impl Iterator<Item = (usize, Step)> {
    let (scene, faults) = (player.scene, &player.scene.recording.findings().all);
    let so_far = faults.partition_point(|fault| fault.step <= scene.cursor);
    let is_ours = move |life| Player::of(scene, life).is_some_and(|own| own.session == player.session);
    (faults[..so_far].iter().enumerate().rev().take(most))
        .filter(move |(_, fault)| matches!(scene.recording.event(fault.step), Event::Check(_)))
        .filter(move |(_, fault)| fault.life.is_none_or(is_ours))
        .map(|(index, fault)| (index, fault.step))
}
