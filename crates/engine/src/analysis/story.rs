//! The clauses that every explanation is made of. Each tells of one event and points at it.

use serde::Serialize;
use tickscope_format::event::{Event, Outcome};
use tickscope_format::message;
use tickscope_format::message::Message;

use super::describe::{slot_of, with_changes};
use super::fate::doomed_since;
use crate::recording::{HoldId, LifeId, Recording, Step, up_to};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Clause {
    pub step: Step,
    #[serde(rename = "text")]
    pub message: Message,
    /// The line of the scenario or trace.
    pub line: u32,
    /// The source place.
    pub at: Option<String>,
}

pub(super) fn clause(recording: &Recording, step: Step, message: Message) -> Clause {
    Clause { step, message, line: recording.input_line(step), at: recording.at(step).map(str::to_owned) }
}

/// The references to `life` that are stored at `cursor`, newest first.
pub(super) fn holders(recording: &Recording, life: LifeId, cursor: Step) -> impl Iterator<Item = HoldId> {
    let lane = recording.slots()[recording.lives()[life].slot].lane;
    let stored = lane.into_iter().flat_map(move |lane| recording.lanes()[lane].holds.at(cursor).rev());
    stored.filter(move |&hold| recording.holds()[hold].life == Some(life))
}

/// The reference and those it was copied from, the original first.
pub(super) fn lineage(recording: &Recording, hold: HoldId) -> Vec<HoldId> {
    const RECENT_COPIES: usize = 6;
    let chain = std::iter::successors(Some(hold), |&hold| recording.holds()[hold].source);
    let mut kept: Vec<_> = chain.take(RECENT_COPIES).collect();
    kept.extend(recording.holds()[hold].original.filter(|original| !kept.contains(original)));
    kept.reverse();
    kept
}

/// How the reference came to be, and what became of its target by `until`.
pub(super) fn origin(recording: &Recording, hold: HoldId, until: Step) -> Vec<Clause> {
    let mut clauses: Vec<_> =
        lineage(recording, hold).into_iter().map(|hold| stored(recording, hold)).collect();
    clauses.extend(meanwhile(recording, hold, until));
    clauses.sort_by_key(|clause| clause.step);
    clauses
}

/// The end of the reference's target, and who had its slot at `until`.
pub(super) fn meanwhile(recording: &Recording, hold: HoldId, until: Step) -> Vec<Clause> {
    let (Some(life), Some(_)) = (recording.holds()[hold].life, doomed_since(recording, hold, until)) else {
        return Vec::new();
    };
    let lives = recording.lives_of(recording.lives()[life].slot, until);
    let newcomer =
        lives.last().filter(|&&last| recording.lives()[last].began >= recording.lives()[life].ended);
    let newcomer = newcomer.filter(|&&last| last != life).map(|&last| took_over(recording, life, last));
    std::iter::once(ended(recording, life)).chain(newcomer).collect()
}

pub(super) fn stored(recording: &Recording, hold: HoldId) -> Clause {
    let held = &recording.holds()[hold];
    let (item, tick) = (recording.item(hold), recording.tick_at(held.step));
    let said = match (held.source, held.life) {
        (Some(source), _) => {
            message!("story-copied", item = item, tick = tick, source = recording.item(source))
        }
        (None, Some(life)) => {
            message!("story-stored-for", item = item, tick = tick, life = recording.life_name(life))
        }
        (None, None) => message!("story-stored", item = item, tick = tick),
    };
    let said = match recording.containers()[held.container].name.as_str() {
        "" => message!("without-changes", said = said),
        container => message!("story-stored-in", said = said, container = recording.quote(container).code()),
    };
    clause(recording, held.step, said)
}

pub(super) fn began(recording: &Recording, life: LifeId) -> Clause {
    let entry = &recording.lives()[life];
    let (name, tick) = (recording.life_name(life), recording.tick_at(entry.began));
    let id = if entry.spawned { "story-spawned" } else { "story-already-there" };
    clause(recording, entry.began, message!(id, life = name, tick = tick, slot = slot_of(recording, life)))
}

pub(super) fn ended(recording: &Recording, life: LifeId) -> Clause {
    let step = recording.lives()[life].ended;
    let id =
        if matches!(recording.event(step), Event::Spawn(_)) { "story-displaced" } else { "story-despawned" };
    clause(recording, step, message!(id, life = recording.life_name(life), tick = recording.tick_at(step)))
}

pub(super) fn took_over(recording: &Recording, earlier: LifeId, life: LifeId) -> Clause {
    let step = recording.lives()[life].began;
    let slot = recording.lives()[life].slot;
    let between = recording
        .lives_of(slot, step)
        .len()
        .saturating_sub(recording.lives_of(slot, recording.lives()[earlier].began).len() + 1);
    let mut said = message!(
        "story-took-slot",
        life = recording.life_name(life),
        slot = slot_of(recording, life),
        tick = recording.tick_at(step),
        between = between
    );
    if let (Some(old), Some(new)) = (recording.generation(earlier), recording.generation(life)) {
        let id = if old == new { "story-generation-same" } else { "story-generation-changed" };
        said = message!(id, said = said, old = old, new = new);
    }
    clause(recording, step, message!("without-changes", said = said))
}

/// A `use` or a `despawn`, through a reference or not.
pub(super) fn used(recording: &Recording, step: Step) -> Clause {
    let (about, tick) = (recording.about(step), recording.tick_at(step));
    let item = recording.quote(about.hold.map_or("", |hold| recording.hold_label(hold)));
    let outcome = match recording.event(step) {
        Event::Use(used) => Some(used.outcome),
        _ => None,
    };
    let said = match (outcome, about.life.map(|life| recording.life_name(life)), about.hold) {
        (None, Some(life), Some(_)) => message!("story-despawned-via", item = item, life = life, tick = tick),
        (None, Some(life), None) => message!("story-despawned-again", life = life, tick = tick),
        (Some(Outcome::Failed), Some(life), None) => {
            message!("story-failed-direct", life = life, tick = tick)
        }
        (Some(Outcome::Failed), ..) => message!("story-failed", item = item, tick = tick),
        (Some(Outcome::Skipped), ..) => message!("story-skipped", item = item, tick = tick),
        (_, Some(life), Some(_)) => message!("story-reached", item = item, life = life, tick = tick),
        (_, Some(life), None) => message!("story-used-direct", life = life, tick = tick),
        (_, None, _) => message!("story-used-data", item = item, tick = tick),
    };
    clause(recording, step, with_changes(recording, step, said))
}

/// The release of an entry that was never used.
pub(super) fn discarded(recording: &Recording, hold: HoldId) -> Clause {
    let held = &recording.holds()[hold];
    let (item, tick) = (recording.item(hold), recording.tick_at(held.released));
    let said = match held.owner.filter(|&owner| recording.lives()[owner].ended == held.released) {
        Some(owner) => {
            message!("story-died-with-owner", item = item, tick = tick, life = recording.life_name(owner))
        }
        None => message!("story-released-unused", item = item, tick = tick),
    };
    clause(recording, held.released, said)
}

/// The whole story of a reference, as far as `cursor`.
pub(super) fn of_reference(recording: &Recording, hold: HoldId, cursor: Step) -> Vec<Clause> {
    let held = &recording.holds()[hold];
    let uses = up_to(&held.uses, cursor);
    let finished = held.released <= cursor;
    let until = if finished { uses.last().map_or(held.released, |&last| last) } else { cursor };
    let mut clauses = origin(recording, hold, until);
    clauses.extend(uses.iter().rev().take(3).map(|&step| used(recording, step)));
    clauses.extend((finished && uses.is_empty()).then(|| discarded(recording, hold)));
    in_order(clauses)
}

/// Sorts by time, and tells each thing once.
pub(super) fn in_order(mut clauses: Vec<Clause>) -> Vec<Clause> {
    clauses.sort_by_key(|clause| clause.step);
    clauses.dedup();
    clauses
}
