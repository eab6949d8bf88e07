//! The stories of findings about timing and missing targets. Each follows the story of its reference.

use tickscope_format::message;
use tickscope_format::message::code;

use super::clause::{self, Clause, clause};
use crate::evidence::Evidence;
use crate::judge::{Cause, Finding};
use crate::table::{HoldId, LifeId, NEVER, Step};

/// A clause with only a reference and the tick of `step` in it.
fn of_item(evidence: &dyn Evidence, id: &'static str, hold: HoldId, step: Step) -> Clause {
    clause(evidence, step, message!(id, item = evidence.item(hold), tick = evidence.tick_at(step)))
}

/// The spawn of a life that had not begun at `step`, if there has been one since.
pub(super) fn later_spawn(evidence: &dyn Evidence, life: LifeId, step: Step) -> Option<Step> {
    let entry = evidence.life(life);
    (entry.spawned && entry.began > step && entry.began != NEVER).then_some(entry.began)
}

fn spawned_later(evidence: &dyn Evidence, life: LifeId, step: Step) -> Option<Clause> {
    let spawn = later_spawn(evidence, life, step)?;
    let said =
        message!("story-spawned-later", life = evidence.life_name(life), tick = evidence.tick_at(spawn));
    Some(clause(evidence, spawn, said))
}

pub(super) fn failed_use(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let mut clauses = vec![clause::used(evidence, finding.step)];
    if let Some(life) = finding.life {
        let request = evidence.judge().requests.get(&life).filter(|&&request| request < finding.step);
        clauses.extend(request.map(|&request| clause::requested(evidence, request)));
        clauses.extend(spawned_later(evidence, life, finding.step));
    }
    clauses
}

pub(super) fn fired_early(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let references = &evidence.judge().references;
    let due = finding.hold.and_then(|hold| {
        let said = message!("story-due", due = references.due(hold)?);
        Some(clause(evidence, references.all[hold].step, said))
    });
    due.into_iter().chain([clause::used(evidence, finding.step)]).collect()
}

pub(super) fn held_twice(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let Cause::Entry(twin) = finding.cause else { return Vec::new() };
    let mut clauses = clause::origin(evidence, twin, finding.step);
    let both = |life| message!("story-both-reach", life = evidence.life_name(life));
    clauses.extend(finding.life.map(|life| clause(evidence, finding.step, both(life))));
    clauses
}

pub(super) fn missed_turn(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let Some(hold) = finding.hold else { return Vec::new() };
    let last = finding.cited_step().filter(|&turn| evidence.has(turn));
    let last = last.map(|turn| of_item(evidence, "story-last-turn", hold, turn));
    last.into_iter().chain([of_item(evidence, "story-no-turn", hold, finding.step)]).collect()
}

pub(super) fn still_stored(evidence: &dyn Evidence, finding: &Finding) -> Clause {
    of_item(evidence, "story-still-stored", finding.hold.expect("it is about an entry"), finding.step)
}

pub(super) fn requested_twice(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let first = finding.cited_step().map(|request| clause::requested(evidence, request));
    first.into_iter().chain([clause::used(evidence, finding.step)]).collect()
}

pub(super) fn lost_field(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let (Cause::Field(field), Some(life)) = (finding.cause, finding.life) else { return Vec::new() };
    let field = evidence.judge().lives.field_names.text(field);
    let tell = |id, step| {
        let value = code(evidence.written(step, field).unwrap_or_default());
        let life = evidence.life_name(life);
        let tick = evidence.tick_at(step);
        clause(evidence, step, message!(id, life = life, field = code(field), value = value, tick = tick))
    };
    let write = evidence.earlier_write(life, field, finding.step);
    let mut clauses = Vec::from_iter(write.map(|write| tell("story-left-behind", write)));
    let before = evidence.stay(life, finding.step.saturating_sub(1));
    if evidence.life(before).ended < finding.step {
        clauses.extend(clause::ending(evidence, before));
    }
    clauses.push(tell("story-resumed-without", finding.step));
    clauses
}

pub(super) fn use_before_spawn(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let (Some(hold), Some(life), Cause::Step(skip)) = (finding.hold, finding.life, finding.cause) else {
        return Vec::new();
    };
    let mut clauses =
        Vec::from_iter(evidence.has(skip).then(|| of_item(evidence, "story-skipped-early", hold, skip)));
    clauses.extend(spawned_later(evidence, evidence.judge().lives.stays.origin(life), skip));
    clauses.push(of_item(evidence, "story-not-retried", hold, finding.step));
    clauses
}
