//! What went wrong, in one sentence.

use tickscope_format::event::{Event, Outcome};
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use super::breaches::later_spawn;
use super::clause::thrown;
use super::naming::tell_apart;
use crate::evidence::Evidence;
use crate::judge::{Cause, Finding, FindingKind, GRACE_TICKS};
use crate::table::{LifeId, Step};

pub(super) fn headline(evidence: &dyn Evidence, finding: &Finding) -> Message {
    let judge = evidence.judge();
    let mut said = message!(headline_id(evidence, finding));
    let mut add = |name, arg| said.args.push((name, arg));
    if let Some(life) = finding.life {
        add("life", evidence.life_name(life).into());
        add("slot", evidence.slot_of(life).into());
    }
    if let Some(hold) = finding.hold {
        let reference = &judge.references.all[hold];
        add("item", evidence.item(hold).into());
        add("container", evidence.quote(judge.references.container_name(reference.container)).code().into());
        let most = match finding.cause {
            Cause::Limit(most) => most.into(),
            _ if finding.kind == FindingKind::UseBeforeSpawn => GRACE_TICKS,
            _ => judge.references.containers[reference.container].rules.max_age.unwrap_or(0),
        };
        add("most", most.into());
        if let (FindingKind::FiredEarly, Some(due)) = (finding.kind, judge.references.due(hold)) {
            add("due", due.into());
            add("tick", evidence.tick_at(finding.step).into());
        }
        add("home", space_name(&judge.lives.spaces[reference.space].name).into());
        if let (FindingKind::WrongOccupant, Some(meant)) = (finding.kind, reference.life) {
            add("meant", evidence.life_name(meant).into());
        }
    }
    match (finding.kind, evidence.event(finding.step)) {
        (_, Event::Check(check)) => {
            add("name", evidence.quote(check.name).into());
            add("detail", evidence.quote(check.detail.unwrap_or_default()).into());
        }
        (FindingKind::IdCollision, _) if let Some(newcomer) = evidence.subject(finding.step).life => {
            add("newcomer", evidence.life_name(newcomer).into());
        }
        (FindingKind::FailedUse, _) => {
            add("detail", code(thrown(evidence, finding.step).unwrap_or_default()).into())
        }
        (FindingKind::LostField, _) if let Cause::Field(field) = finding.cause => {
            add("field", code(judge.lives.field_names.text(field)).into());
        }
        (FindingKind::WrongSpace, _) => add("space", space_at(evidence, finding.step).into()),
        (FindingKind::InheritedState, _) => {
            add("field", code(inherited(evidence, finding).map_or("", |(field, _)| field)).into());
        }
        _ => {}
    }
    tell_apart(evidence, &mut [&mut said]);
    said
}

/// The kind's message, or a variant of it that fits the facts better.
fn headline_id(evidence: &dyn Evidence, finding: &Finding) -> String {
    let entry = |life: Option<LifeId>| life.map(|life| evidence.life(life));
    let slot = |life| entry(life).map(|life| life.slot);
    // A life with no spawn was there before all that have one.
    let arrival = |life| entry(life).filter(|life| life.spawned).map(|life| life.began);
    let meant = finding.hold.and_then(|hold| evidence.judge().references.all[hold].life);
    let meant = meant.map(|life| evidence.stay(life, finding.step));
    let is_undone =
        entry(finding.life).is_some_and(|life| evidence.judge().journal.rewind_at(life.ended).is_some());
    let variant = match (finding.kind, evidence.event(finding.step)) {
        (FindingKind::FailedUse, event) => failure_variant(evidence, finding, &event),
        (FindingKind::UseAfterDespawn | FindingKind::DoubleDespawn, _) if is_undone => "-undone",
        (FindingKind::DoubleDespawn, Event::Despawn(despawn)) if despawn.outcome == Outcome::Failed => {
            "-failed"
        }
        (FindingKind::MissedTurn, _) if finding.life.is_some() => "-for",
        (FindingKind::WrongOccupant, _)
            if slot(meant) != slot(finding.life) || arrival(finding.life) < arrival(meant) =>
        {
            if finding.life.is_some_and(|life| evidence.shares_slot(life)) { "-elsewhere" } else { "-other" }
        }
        (FindingKind::WrongOccupant, Event::Despawn(_)) => "-despawn",
        (FindingKind::UseAfterDespawn, Event::Use(used)) if used.outcome == Outcome::Failed => "-failed",
        (FindingKind::UseAfterDespawn, _) if finding.hold.is_some() => "-via",
        (FindingKind::LostEntry, _)
            if entry(finding.life).is_some_and(|owner| owner.ended == finding.step) =>
        {
            "-owner"
        }
        (FindingKind::FailedCheck, Event::Check(check))
            if check.detail.is_some_and(|detail| !detail.is_empty()) =>
        {
            "-detail"
        }
        _ => "",
    };
    format!("finding-{}{variant}", finding.kind.name())
}

fn failure_variant(evidence: &dyn Evidence, finding: &Finding, event: &Event<'_>) -> &'static str {
    let is_despawn = matches!(event, Event::Despawn(_));
    match finding.life {
        Some(life) if later_spawn(evidence, life, finding.step).is_some() => "-early",
        Some(_) if is_despawn => "-despawn",
        Some(_) => "",
        None if finding.hold.is_some() => "-item",
        None if thrown(evidence, finding.step).is_some() => "-reported",
        None => "-unknown",
    }
}

/// The space that a use or a despawn names.
pub(super) fn space_at(evidence: &dyn Evidence, step: Step) -> Message {
    let space = match evidence.event(step) {
        Event::Use(used) => used.space,
        Event::Despawn(despawn) => despawn.space,
        _ => None,
    };
    space_name(space.unwrap_or_default())
}

fn space_name(name: &str) -> Message {
    if name.is_empty() { message!("space-default") } else { message!("space-named", name = code(name)) }
}

/// The field that a pooled life inherited, and the write that left it there.
pub(super) fn inherited<'a>(evidence: &'a dyn Evidence, finding: &Finding) -> Option<(&'a str, Step)> {
    let Event::Use(used) = evidence.event(finding.step) else { return None };
    used.get
        .iter()
        .find_map(|&field| Some((field, evidence.inherited_write(finding.life?, field, finding.step)?)))
}
