//! What went wrong, in one sentence.

use tickscope_format::event::{Event, Outcome};
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use super::naming::tell_apart;
use crate::evidence::Evidence;
use crate::judge::{Finding, FindingKind};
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
        add("most", judge.references.containers[reference.container].max_age.unwrap_or(0).into());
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
    let variant = match (finding.kind, evidence.event(finding.step)) {
        (FindingKind::WrongOccupant, _)
            if slot(meant) != slot(finding.life) || arrival(finding.life) < arrival(meant) =>
        {
            "-elsewhere"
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
