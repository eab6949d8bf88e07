//! Faults in words: what went wrong, and the story that led to it.

use tickscope_format::event::{Event, Outcome};
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use super::describe::slot_of;
use super::story::{self, Clause, clause};
use crate::recording::{Finding, FindingKind, HoldId, Recording, Step};

/// One sentence for the fault with this index.
pub fn headline(recording: &Recording, index: usize) -> Message {
    let fault = recording.findings().all[index];
    let mut said = message!(headline_id(recording, &fault));
    let mut add = |name, arg| said.args.push((name, arg));
    if let Some(life) = fault.life {
        add("life", recording.life_name(life).into());
        add("slot", slot_of(recording, life).into());
    }
    if let Some(hold) = fault.hold {
        let held = &recording.holds()[hold];
        let container = &recording.containers()[held.container];
        add("item", recording.item(hold).into());
        add("container", recording.quote(&container.name).code().into());
        add("most", container.max_age.unwrap_or(0).into());
        add("home", space_name(&recording.spaces()[held.space].name).into());
        if let Some(meant) = held.life {
            add("meant", recording.life_name(meant).into());
        }
    }
    match recording.event(fault.step) {
        Event::Check(check) => {
            add("name", recording.quote(check.name).into());
            add("detail", recording.quote(check.detail.unwrap_or_default()).into());
        }
        Event::Spawn(_) if let Some(newcomer) = recording.about(fault.step).life => {
            add("newcomer", recording.life_name(newcomer).into())
        }
        Event::Use(used) => {
            add("space", space_name(used.space.unwrap_or_default()).into());
            add("field", code(inherited(recording, &fault).map_or("", |(field, _)| field)).into());
        }
        Event::Despawn(despawn) => add("space", space_name(despawn.space.unwrap_or_default()).into()),
        _ => {}
    }
    said
}

/// The kind's message, or a variant of it that fits the facts better.
fn headline_id(recording: &Recording, fault: &Finding) -> String {
    let slot = |life: Option<_>| life.map(|life| recording.lives()[life].slot);
    // A life with no spawn was there before all that have one.
    let arrival = |life: Option<_>| {
        life.map(|life| &recording.lives()[life]).filter(|life| life.spawned).map(|life| life.began)
    };
    let meant = fault.hold.and_then(|hold| recording.holds()[hold].life);
    let variant = match (fault.kind, recording.event(fault.step)) {
        (FindingKind::WrongOccupant, _)
            if slot(meant) != slot(fault.life) || arrival(fault.life) < arrival(meant) =>
        {
            "-elsewhere"
        }
        (FindingKind::WrongOccupant, Event::Despawn(_)) => "-despawn",
        (FindingKind::UseAfterDespawn, Event::Use(used)) if used.outcome == Outcome::Failed => "-failed",
        (FindingKind::UseAfterDespawn, _) if fault.hold.is_some() => "-via",
        (FindingKind::LostEntry, _)
            if fault.life.is_some_and(|owner| recording.lives()[owner].ended == fault.step) =>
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
    format!("finding-{}{variant}", fault.kind.name())
}

fn space_name(name: &str) -> Message {
    if name.is_empty() { message!("space-default") } else { message!("space-named", name = code(name)) }
}

/// The field that a pooled life inherited, and the write that left it there.
fn inherited<'a>(recording: &'a Recording, fault: &Finding) -> Option<(&'a str, Step)> {
    let (FindingKind::InheritedState, Event::Use(used)) = (fault.kind, recording.event(fault.step)) else {
        return None;
    };
    used.get
        .iter()
        .find_map(|&field| Some((field, recording.inherited_write(fault.life?, field, fault.step)?)))
}

/// The events that led to the fault with this index, in order.
pub fn story(recording: &Recording, index: usize) -> Vec<Clause> {
    let fault = recording.findings().all[index];
    let Finding { kind, step, hold, life } = fault;
    let mut clauses =
        hold.map_or_else(Vec::new, |hold| story::origin(recording, hold, step.saturating_sub(1)));
    match kind {
        FindingKind::WrongSpace => clauses.push(strayed(recording, &fault)),
        FindingKind::WrongOccupant => clauses.push(story::used(recording, step)),
        FindingKind::UseAfterDespawn | FindingKind::DoubleDespawn => {
            clauses.extend(life.map(|life| story::ended(recording, life)));
            clauses.push(story::used(recording, step));
        }
        FindingKind::IdCollision => {
            clauses.extend(
                [life, recording.about(step).life]
                    .into_iter()
                    .flatten()
                    .map(|life| story::began(recording, life)),
            );
        }
        FindingKind::UsedTwice => {
            let first = hold.map(|hold| recording.holds()[hold].first_success);
            clauses.extend(first.into_iter().chain([step]).map(|step| story::used(recording, step)));
        }
        FindingKind::LostEntry => clauses.extend(hold.map(|hold| story::discarded(recording, hold))),
        FindingKind::NotDrained => clauses.extend(hold.map(|hold| still_waiting(recording, hold, step))),
        FindingKind::FailedCheck => clauses = failed_check(recording, &fault),
        FindingKind::InheritedState => clauses.extend(inheritance(recording, &fault).into_iter().flatten()),
    }
    let told: Vec<_> = clauses.iter().map(|clause| clause.step).collect();
    for read in recording.switch_reads().nearest(&told, step) {
        if let Event::State(switch) = recording.event(read) {
            let setting = code(format!("{} {}", switch.path, switch.value));
            let said = message!("story-switch", setting = setting, tick = recording.tick_at(read));
            clauses.push(clause(recording, read, said));
        }
    }
    story::in_order(clauses)
}

/// Ids in two spaces look alike, so this use is told with the space that it was in.
fn strayed(recording: &Recording, fault: &Finding) -> Clause {
    let space = match recording.event(fault.step) {
        Event::Use(used) => used.space,
        Event::Despawn(despawn) => despawn.space,
        _ => None,
    };
    let (space, said) = (space_name(space.unwrap_or_default()), story::used(recording, fault.step).message);
    clause(recording, fault.step, message!("story-in-space", space = space, said = said))
}

fn still_waiting(recording: &Recording, hold: HoldId, step: Step) -> Clause {
    let count = recording.containers()[recording.holds()[hold].container].entries.count_at(step);
    clause(recording, step, message!("story-still-waiting", tick = recording.tick_at(step), count = count))
}

fn failed_check(recording: &Recording, fault: &Finding) -> Vec<Clause> {
    let mut clauses = super::why::decisions(recording, fault.step);
    clauses
        .extend(fault.life.into_iter().flat_map(|life| super::why::life_story(recording, life, fault.step)));
    clauses.push(clause(
        recording,
        fault.step,
        message!("story-check-failed", tick = recording.tick_at(fault.step)),
    ));
    clauses
}

fn inheritance(recording: &Recording, fault: &Finding) -> Option<[Clause; 3]> {
    let ((field, write), heir) = (inherited(recording, fault)?, fault.life?);
    let earlier = recording.about(write).life?;
    let tell = |id, step, life| {
        let (life, value) =
            (recording.life_name(life), code(recording.written(write, field).unwrap_or_default()));
        clause(
            recording,
            step,
            message!(id, life = life, field = code(field), value = value, tick = recording.tick_at(step)),
        )
    };
    Some([
        tell("story-left-behind", write, earlier),
        story::took_over(recording, earlier, heir),
        tell("story-inherited", fault.step, heir),
    ])
}

/// What a recording with no fault was able to show, and what it was not.
pub fn coverage(recording: &Recording) -> Vec<Message> {
    let counts = recording.counts();
    let lives = recording.lives().len();
    let mut said = vec![message!(
        "coverage",
        lives = lives,
        references = counts.references,
        uses = counts.uses,
        checks = counts.checks
    )];
    if counts.skipped_uses > 0 {
        said.push(message!("coverage-dropped", count = counts.skipped_uses));
    }
    // A scenario's author chose what happens in it; only a game can have been under-instrumented.
    if recording.header().system.is_none() {
        said.extend((counts.references == 0).then(|| message!("coverage-no-holds")));
        said.extend((counts.references > 0 && counts.followed == 0).then(|| message!("coverage-no-uses")));
        said.extend((counts.despawns == 0).then(|| message!("coverage-no-despawns")));
    }
    said
}

/// What was odd about the input without being a fault.
pub fn notices(recording: &Recording) -> Vec<Message> {
    let counts = recording.counts();
    let counted = [
        ("notice-unknown-references", counts.unknown_references),
        ("notice-stray-returns", counts.stray_returns),
        ("notice-rewinds", recording.clock().rewinds()),
    ];
    let counted =
        counted.into_iter().filter(|&(_, count)| count > 0).map(|(id, count)| message!(id, count = count));
    recording.reader_notices().iter().cloned().chain(counted).collect()
}
