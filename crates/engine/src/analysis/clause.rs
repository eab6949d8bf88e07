//! The clauses that every explanation is made of. Each tells of one event and points at it.

use serde::Serialize;
use tickscope_format::context::Context;
use tickscope_format::event::{Despawn, End, Event, Follows, Outcome, Use};
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use crate::evidence::Evidence;
use crate::table::{HoldId, LifeId, Step, up_to};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Clause {
    pub step: Step,
    #[serde(rename = "text")]
    pub message: Message,
    /// The line of the scenario or trace.
    pub line: u32,
    /// The source place.
    pub at: Option<String>,
    /// Whether the recorder concluded the event, and did not see it happen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inferred: bool,
}

pub(super) fn clause(evidence: &dyn Evidence, step: Step, message: Message) -> Clause {
    let Context { at, inferred, .. } = evidence.context(step);
    Clause { step, message, line: evidence.input_line(step), at: at.map(str::to_owned), inferred }
}

/// Adds to a clause's words that its event was on another thread, or is a guess.
pub(super) fn qualify(evidence: &dyn Evidence, clause: &mut Clause) {
    if let Some(thread) = evidence.context(clause.step).thread {
        clause.message = message!("story-on-thread", said = clause.message.clone(), thread = code(thread));
    }
    if clause.inferred {
        clause.message = message!("story-inferred", said = clause.message.clone());
    }
}

/// How the reference came to be, and what became of its target by `until`.
pub(super) fn origin(evidence: &dyn Evidence, hold: HoldId, until: Step) -> Vec<Clause> {
    let lineage = evidence.judge().references.lineage(hold);
    let mut clauses: Vec<_> = lineage.iter().map(|&hold| stored(evidence, hold)).collect();
    clauses.extend(lineage.last().and_then(|&original| stored_late(evidence, original)));
    clauses.extend(meanwhile(evidence, hold, until));
    clauses.sort_by_key(|clause| clause.step);
    clauses
}

/// An id that was stored after its life had ended may have been given out ahead of the next.
fn stored_late(evidence: &dyn Evidence, original: HoldId) -> Option<Clause> {
    let reference = &evidence.judge().references.all[original];
    let life = reference.life.filter(|_| reference.follows != Follows::Object)?;
    evidence.doomed_since(original, reference.step)?;
    Some(clause(evidence, reference.step, message!("story-stored-late", life = evidence.life_name(life))))
}

/// The end of the reference's target, and who had its slot at `until`.
pub(super) fn meanwhile(evidence: &dyn Evidence, hold: HoldId, until: Step) -> Vec<Clause> {
    let judge = evidence.judge();
    let Some((life, end)) = judge.references.all[hold].life.zip(evidence.doomed_since(hold, until)) else {
        return Vec::new();
    };
    let life = evidence.stay(life, until);
    let last = judge.lives.occupants(evidence.life(life).slot, until).last().copied();
    let newcomer = last.filter(|&last| {
        let began = evidence.life(last).began;
        let has_left_no_trace =
            judge.journal.rewind_at(evidence.life(last).ended).is_some_and(|by| by.step <= until);
        !evidence.is_same_life(last, life) && began >= end && !has_left_no_trace
    });
    let mut clauses = ending(evidence, life);
    clauses.extend(newcomer.map(|last| took_over(evidence, life, last)));
    clauses
}

pub(super) fn stored(evidence: &dyn Evidence, hold: HoldId) -> Clause {
    let references = &evidence.judge().references;
    let reference = &references.all[hold];
    let item = evidence.item(hold);
    let tick = evidence.tick_at(reference.step);
    let said = match (references.copied(hold), reference.life) {
        (Some(copied), _) if evidence.item(copied.source) == item => {
            message!("story-kept", item = item, tick = tick)
        }
        (Some(copied), _) => {
            message!("story-copied", item = item, tick = tick, source = evidence.item(copied.source))
        }
        (None, Some(life)) => {
            message!("story-stored-for", item = item, tick = tick, life = evidence.life_name(life))
        }
        (None, None) => message!("story-stored", item = item, tick = tick),
    };
    let said = match references.container_name(reference.container) {
        "" => message!("without-changes", said = said),
        container => message!("story-stored-in", said = said, container = evidence.quote(container).code()),
    };
    clause(evidence, reference.step, said)
}

pub(super) fn began(evidence: &dyn Evidence, life: LifeId) -> Clause {
    let entry = evidence.life(evidence.judge().lives.stays.origin(life));
    let id = match entry.spawned {
        true if evidence.shares_slot(life) => "story-spawned",
        true => "story-spawned-plain",
        false => "story-already-there",
    };
    let tick = evidence.tick_at(entry.began);
    let said = message!(id, life = evidence.life_name(life), tick = tick, slot = evidence.slot_of(life));
    clause(evidence, entry.began, said)
}

/// The end of a stay, after the request for it or the spawn that was undone.
pub(super) fn ending(evidence: &dyn Evidence, life: LifeId) -> Vec<Clause> {
    let step = evidence.life(life).ended;
    let request = evidence.judge().requests.get(&life).map(|&request| requested(evidence, request));
    let (id, before) = match evidence.event(step) {
        Event::Spawn(spawn) if spawn.replaces => ("story-replaced", request),
        Event::Spawn(_) => ("story-displaced", request),
        Event::Rewind { .. } => ("story-spawn-undone", Some(began(evidence, life))),
        Event::Despawn(Despawn { end: End::Collected, .. }) => ("story-collected", request),
        Event::Despawn(Despawn { end: End::Unloaded, .. }) => ("story-unloaded", request),
        _ => ("story-despawned", request),
    };
    let said = message!(id, life = evidence.life_name(life), tick = evidence.tick_at(step));
    before.into_iter().chain([clause(evidence, step, said)]).collect()
}

/// A pending despawn. The reference that it came through is left out, as it may be long forgotten.
pub(super) fn requested(evidence: &dyn Evidence, step: Step) -> Clause {
    let life = evidence.subject(step).life.filter(|&life| evidence.judge().lives.lives.get(life).is_some());
    let life = evidence.life_name(life.expect("a request is kept with its life"));
    clause(evidence, step, message!("story-requested", life = life, tick = evidence.tick_at(step)))
}

pub(super) fn took_over(evidence: &dyn Evidence, earlier: LifeId, life: LifeId) -> Clause {
    let lives = &evidence.judge().lives;
    let step = evidence.life(life).began;
    if lives.stays.origin(life) != life {
        let said =
            message!("story-came-back", life = evidence.life_name(life), tick = evidence.tick_at(step));
        return clause(evidence, step, said);
    }
    let occupants_by = |step| lives.occupant_count(evidence.life(life).slot, step);
    let mut said = message!(
        "story-took-slot",
        life = evidence.life_name(life),
        slot = evidence.slot_of(life),
        tick = evidence.tick_at(step),
        between = occupants_by(step).saturating_sub(occupants_by(evidence.life(earlier).began) + 1)
    );
    if let Some((old, new)) = lives.generation(earlier).zip(lives.generation(life)) {
        let id = if old == new { "story-generation-same" } else { "story-generation-changed" };
        said = message!(id, said = said, old = old, new = new);
    }
    clause(evidence, step, message!("without-changes", said = said))
}

/// A `use` or a `despawn`, through a reference or not.
pub(super) fn used(evidence: &dyn Evidence, step: Step) -> Clause {
    let subject = evidence.subject(step);
    let tick = evidence.tick_at(step);
    let item = evidence.quote(subject.hold.map_or("", |hold| evidence.hold_label(hold)));
    let event = evidence.event(step);
    let is_request = matches!(&event, Event::Despawn(despawn) if despawn.pending);
    let is_despawn = matches!(event, Event::Despawn(_));
    let outcome = match event {
        Event::Use(used) => Some(used.outcome),
        Event::Despawn(despawn) => Some(despawn.outcome).filter(|&outcome| outcome != Outcome::Ok),
        _ => None,
    };
    let said = match (outcome, subject.life.map(|life| evidence.life_name(life)), subject.hold) {
        (None, Some(life), Some(_)) if is_request => {
            message!("story-requested-via", item = item, life = life, tick = tick)
        }
        (None, Some(life), None) if is_request => {
            message!("story-requested-direct", life = life, tick = tick)
        }
        (Some(Outcome::Failed), Some(life), _) if is_despawn => {
            message!("story-despawn-failed", life = life, tick = tick)
        }
        (Some(Outcome::Failed), None, None) => message!("story-failed-unknown", tick = tick),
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
    match thrown(evidence, step) {
        Some(detail) => clause(evidence, step, message!("story-thrown", said = said, detail = code(detail))),
        None => clause(evidence, step, with_changes(evidence, step, said)),
    }
}

/// What a failed use or despawn threw, if the trace says.
pub(super) fn thrown(evidence: &dyn Evidence, step: Step) -> Option<&str> {
    match evidence.event(step) {
        Event::Use(Use { outcome: Outcome::Failed, detail, .. })
        | Event::Despawn(Despawn { outcome: Outcome::Failed, detail, .. }) => detail,
        _ => None,
    }
}

/// The release of an entry that was never used.
pub(super) fn discarded(evidence: &dyn Evidence, hold: HoldId, owner: Option<LifeId>, step: Step) -> Clause {
    let owner = owner.map(|owner| evidence.stay(owner, step.saturating_sub(1)));
    let item = evidence.item(hold);
    let tick = evidence.tick_at(step);
    let said = match owner.filter(|&owner| evidence.life(owner).ended == step) {
        _ if evidence.judge().journal.rewind_at(step).is_some() => {
            message!("story-hold-undone", item = item, tick = tick)
        }
        Some(owner) => {
            message!("story-died-with-owner", item = item, tick = tick, life = evidence.life_name(owner))
        }
        None => message!("story-released-unused", item = item, tick = tick),
    };
    clause(evidence, step, said)
}

/// The last few branches on the way to `step`.
pub(super) fn decisions(evidence: &dyn Evidence, step: Step) -> Vec<Clause> {
    let tell = |earlier| {
        let Event::Branch(branch) = evidence.event(earlier) else { return None };
        let said = message!(
            "story-branch",
            test = evidence.quote(branch.test),
            values = evidence.quote(branch.values).code(),
            taken = evidence.quote(branch.taken)
        );
        Some(clause(evidence, earlier, said))
    };
    evidence.decisions(step).into_iter().filter_map(tell).collect()
}

/// Its start and end, with the references that outlived it or, while it lives, the latest ones.
pub(super) fn of_life(evidence: &dyn Evidence, life: LifeId, cursor: Step) -> Vec<Clause> {
    const MOST_REFERENCES: usize = 3;
    let life = evidence.stay(life, cursor);
    let entry = evidence.life(life);
    let mut clauses = Vec::from_iter((entry.began <= cursor).then(|| began(evidence, life)));
    for hold in evidence.holders(life, cursor.min(entry.ended)).take(MOST_REFERENCES) {
        clauses.push(stored(evidence, hold));
        let last_use = up_to(evidence.uses(hold), cursor)
            .iter()
            .rfind(|&&step| !evidence.judge().journal.is_undone(step, cursor));
        clauses.extend(last_use.filter(|&&step| step != entry.ended).map(|&step| used(evidence, step)));
    }
    if entry.ended <= cursor {
        let next = evidence.judge().lives.successor(life).filter(|&next| evidence.life(next).began <= cursor);
        clauses.extend(ending(evidence, life));
        clauses.extend(next.map(|next| took_over(evidence, life, next)));
    }
    in_order(clauses)
}

/// `hp 100 → 65`, for the fields that the event at `step` wrote.
pub(super) fn changes(evidence: &dyn Evidence, step: Step) -> Option<String> {
    const MOST: usize = 4;
    let life = evidence.subject(step).life?;
    let change = |&(field, value): &(&str, &str)| match evidence
        .earlier_write(life, field, step)
        .and_then(|write| evidence.written(write, field))
    {
        Some(old) if old != value => format!("{field} {old} → {value}"),
        _ => format!("{field} = {value}"),
    };
    let changes: Vec<_> = evidence.event(step).writes().iter().take(MOST).map(change).collect();
    (!changes.is_empty()).then(|| changes.join(", "))
}

/// Adds what the event wrote to a sentence about it.
pub(super) fn with_changes(evidence: &dyn Evidence, step: Step, said: Message) -> Message {
    match changes(evidence, step) {
        Some(changes) => message!("with-changes", said = said, changes = code(changes)),
        None => message!("without-changes", said = said),
    }
}

/// Sorts by time, and tells each thing once.
pub(super) fn in_order(mut clauses: Vec<Clause>) -> Vec<Clause> {
    clauses.sort_by_key(|clause| clause.step);
    let mut once: Vec<Clause> = Vec::new();
    for clause in clauses {
        if !once.iter().rev().take_while(|told| told.step == clause.step).any(|told| *told == clause) {
            once.push(clause);
        }
    }
    once
}
