//! A finding in words: what went wrong, and the story that led to it.

use serde::Serialize;
use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::{LifeName, Message, code};

use super::breaches;
use super::clause::{self, Clause, clause};
use super::headline::{headline, inherited, space_at};
use super::naming::tell_apart;
use crate::evidence::Evidence;
use crate::judge::{Finding, FindingKind};
use crate::table::{HoldId, Step};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FindingReport {
    pub kind: FindingKind,
    pub severity: &'static str,
    pub line: u32,
    pub message: Message,
    pub step: Step,
    pub tick: i64,
    pub at: Option<String>,
    pub story: Vec<Clause>,
    /// Its place among all the findings, from 1.
    pub number: u32,
    /// Each life that the message or the story names.
    pub lives: Vec<LifeName>,
    /// Whether a rewind undid its tick.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undone: bool,
    /// The call stack that its event names, innermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<Call>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Call {
    pub function: String,
    pub at: Option<String>,
}

pub(crate) fn tell(evidence: &dyn Evidence, finding: &Finding, number: u32) -> FindingReport {
    let mut message = headline(evidence, finding);
    let mut story = story(evidence, finding);
    story.iter_mut().for_each(|clause| clause::qualify(evidence, clause));
    let mut said = vec![&mut message];
    said.extend(story.iter_mut().map(|clause| &mut clause.message));
    let lives = tell_apart(evidence, &mut said);
    let report = FindingReport {
        kind: finding.kind,
        severity: finding.kind.severity(),
        line: evidence.input_line(finding.step),
        message,
        step: finding.step,
        tick: evidence.tick_at(finding.step),
        at: evidence.at(finding.step).map(str::to_owned),
        story,
        number,
        lives,
        undone: false,
        stack: stack(evidence, finding.step),
    };
    marked_if_undone(evidence, report)
}

fn stack(evidence: &dyn Evidence, step: Step) -> Vec<Call> {
    let callers = evidence.program().stack(evidence.context(step).stack);
    callers
        .map(|caller| Call { function: caller.function.to_owned(), at: caller.at.map(str::to_owned) })
        .collect()
}

/// Ends the story with the rewind that undid it, if there is one that it does not yet tell of.
pub(crate) fn marked_if_undone(evidence: &dyn Evidence, mut report: FindingReport) -> FindingReport {
    if let Some(rewind) = evidence.judge().journal.undoing(report.step).filter(|_| !report.undone) {
        report.undone = true;
        report.story.push(clause(evidence, rewind.step, message!("story-undone", tick = rewind.to)));
    }
    report
}

fn story(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let &Finding { kind, step, hold, life, .. } = finding;
    let mut clauses =
        hold.map_or_else(Vec::new, |hold| clause::origin(evidence, hold, step.saturating_sub(1)));
    match kind {
        FindingKind::WrongSpace => clauses.push(strayed(evidence, step)),
        FindingKind::WrongOccupant => clauses.push(clause::used(evidence, step)),
        FindingKind::UseAfterDespawn | FindingKind::DoubleDespawn => {
            clauses.extend(life.into_iter().flat_map(|life| clause::ending(evidence, life)));
            clauses.push(clause::used(evidence, step));
        }
        FindingKind::IdCollision => {
            let both = [life, evidence.subject(step).life].into_iter().flatten();
            clauses.extend(both.map(|life| clause::began(evidence, life)));
        }
        FindingKind::UsedTwice => {
            let first = finding.cited_step();
            clauses.extend(first.into_iter().chain([step]).map(|step| clause::used(evidence, step)));
        }
        FindingKind::LostEntry => {
            clauses.extend(hold.map(|hold| clause::discarded(evidence, hold, life, step)))
        }
        FindingKind::NotDrained => clauses.extend(hold.map(|hold| still_waiting(evidence, hold, step))),
        FindingKind::FailedCheck => clauses = failed_check(evidence, finding),
        FindingKind::InheritedState => clauses.extend(inheritance(evidence, finding).into_iter().flatten()),
        FindingKind::FailedUse => clauses.extend(breaches::failed_use(evidence, finding)),
        FindingKind::FiredEarly => clauses.extend(breaches::fired_early(evidence, finding)),
        FindingKind::HeldTwice => clauses.extend(breaches::held_twice(evidence, finding)),
        FindingKind::MissedTurn => clauses.extend(breaches::missed_turn(evidence, finding)),
        FindingKind::DeadEntry | FindingKind::StaleReference => {
            clauses.push(breaches::still_stored(evidence, finding))
        }
        FindingKind::StoredDead => {
            clauses.extend(life.into_iter().flat_map(|life| clause::ending(evidence, life)))
        }
        FindingKind::RequestedTwice => clauses.extend(breaches::requested_twice(evidence, finding)),
        FindingKind::LostField => clauses.extend(breaches::lost_field(evidence, finding)),
        FindingKind::UseBeforeSpawn => clauses.extend(breaches::use_before_spawn(evidence, finding)),
    }
    let told: Vec<_> = clauses.iter().map(|clause| clause.step).collect();
    let reads = evidence.switch_reads().nearest(&told, step);
    clauses.extend(reads.into_iter().filter_map(|read| took_effect(evidence, read)));
    clause::in_order(clauses)
}

fn took_effect(evidence: &dyn Evidence, step: Step) -> Option<Clause> {
    let Event::State(switch) = evidence.event(step) else { return None };
    let setting = code(format!("{} {}", switch.path, switch.value));
    Some(clause(evidence, step, message!("story-switch", setting = setting, tick = evidence.tick_at(step))))
}

/// Ids in two spaces look alike, so this use is told with the space that it was in.
fn strayed(evidence: &dyn Evidence, step: Step) -> Clause {
    let said = clause::used(evidence, step).message;
    clause(evidence, step, message!("story-in-space", space = space_at(evidence, step), said = said))
}

fn still_waiting(evidence: &dyn Evidence, hold: HoldId, step: Step) -> Clause {
    let count = evidence.entry_count(evidence.judge().references.all[hold].container, step);
    clause(evidence, step, message!("story-still-waiting", tick = evidence.tick_at(step), count = count))
}

fn failed_check(evidence: &dyn Evidence, finding: &Finding) -> Vec<Clause> {
    let step = finding.step;
    let mut clauses = clause::decisions(evidence, step);
    clauses.extend(finding.life.into_iter().flat_map(|life| clause::of_life(evidence, life, step)));
    clauses.push(clause(evidence, step, message!("story-check-failed", tick = evidence.tick_at(step))));
    clauses
}

fn inheritance(evidence: &dyn Evidence, finding: &Finding) -> Option<[Clause; 3]> {
    let (field, write) = inherited(evidence, finding)?;
    let heir = finding.life?;
    let earlier = evidence.subject(write).life?;
    let tell = |id, step, life| {
        let life = evidence.life_name(life);
        let value = code(evidence.written(write, field).unwrap_or_default());
        let tick = evidence.tick_at(step);
        clause(evidence, step, message!(id, life = life, field = code(field), value = value, tick = tick))
    };
    Some([
        tell("story-left-behind", write, earlier),
        clause::took_over(evidence, earlier, heir),
        tell("story-inherited", finding.step, heir),
    ])
}
