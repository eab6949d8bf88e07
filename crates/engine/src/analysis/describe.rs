//! One event in words: a sentence for the narration, or a few words for a call's box.

use tickscope_format::event::{Branch, Declare, Despawn, End, Event, Field, Hold, Outcome, Use, Value};
use tickscope_format::message;
use tickscope_format::message::{Message, Quote, code};
use tickscope_format::step::StepKind;

use super::clause::{changes, with_changes};
use super::excused;
use super::fate::doomed_since;
use super::findings;
use super::values::{self, typed};
use crate::recording::{FrameId, HoldId, LifeId, Recording, Step};

/// How much attention an event deserves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    /// A stale reference that is not, or not yet, a finding.
    Caution,
    Fault,
}

pub fn tone(recording: &Recording, step: Step) -> Tone {
    if let Event::Step(event) = recording.event(step) {
        return match event.kind {
            _ if finding_within(recording, step).is_some() => Tone::Fault,
            StepKind::End if event.text.is_some() => Tone::Fault,
            StepKind::Throw | StepKind::Limit | StepKind::Input => Tone::Caution,
            _ => Tone::Plain,
        };
    }
    let step = gist(recording, step).unwrap_or(step);
    let doomed = recording.about(step).hold.is_some_and(|hold| doomed_since(recording, hold, step).is_some());
    match recording.event(step) {
        _ if !recording.findings().at(step).is_empty() => Tone::Fault,
        _ if recording.excuse(step).is_some() => Tone::Caution,
        Event::Expect { ok: false, .. } | Event::Refused { expected: false, .. } => Tone::Fault,
        Event::Expect { .. } => Tone::Good,
        Event::Use(Use { outcome: Outcome::Skipped | Outcome::Failed, .. }) | Event::Refused { .. } => {
            Tone::Caution
        }
        Event::Despawn(despawn) if despawn.outcome != Outcome::Ok => Tone::Caution,
        Event::Take { .. } if doomed => Tone::Caution,
        _ => Tone::Plain,
    }
}

/// In a line trace, the first finding of the line that has just run.
fn finding_within(recording: &Recording, step: Step) -> Option<usize> {
    let since = recording
        .execution()
        .stop_before(step)
        .filter(|_| matches!(recording.event(step), Event::Step(_)))?;
    let all = &recording.findings().all;
    Some(all.partition_point(|finding| finding.step <= since))
        .filter(|&index| all.get(index).is_some_and(|own| own.step < step))
}

/// One plain sentence or two about the event at `step`.
pub fn narrate(recording: &Recording, step: Step) -> Message {
    if let Some(index) = recording.findings().at(step).next().or_else(|| finding_within(recording, step)) {
        return findings::headline(recording, index);
    }
    let about = recording.about(step);
    if let Some((excuse, life)) = recording.excuse(step).zip(about.life) {
        return message!("say-excused", life = recording.life_name(life), reason = excused::reason(excuse));
    }
    let function = || code(about.frame.map_or("", |frame| short_name(recording.function(frame))));
    let item = about.hold.map(|hold| recording.item(hold));
    match (recording.event(step), about.life, item) {
        (Event::Header(_), ..) => message!("say-start"),
        (Event::Declare(declare), ..) => declared(recording, &declare),
        (Event::Tick(_), ..) => message!("say-tick", tick = recording.tick_at(step)),
        (Event::Rewind { to }, ..) if recording.evidence().judge().journal.rewind_at(step).is_some() => {
            message!("say-rewind", tick = to)
        }
        (Event::Rewind { to }, ..) => message!("say-rewind-ignored", tick = to),
        (Event::Spawn(_), Some(life), _) if goes_on(recording, life, step) => {
            message!("say-resume", life = recording.life_name(life))
        }
        (Event::Despawn(despawn), Some(life), _) if !despawn.ends() => {
            let id = if despawn.outcome == Outcome::Ok { "say-request" } else { "say-skip-direct" };
            message!(id, life = recording.life_name(life))
        }
        (Event::Despawn(despawn), ..) if despawn.all && !despawn.ends() => {
            message!("say-despawn-all-not-yet")
        }
        (Event::Spawn(_), Some(life), _) => spawned(recording, life, step),
        (Event::Despawn(Despawn { end: End::Collected, .. }), Some(life), _) => {
            message!("say-collected", life = recording.life_name(life))
        }
        (Event::Despawn(Despawn { end: End::Unloaded, .. }), Some(life), _) => {
            message!("say-unloaded", life = recording.life_name(life))
        }
        (Event::Step(_), ..) => crate::view::code::narration(recording, step),
        (Event::Line { set }, ..) => line_ran(recording, step, &set),
        (Event::Despawn(_), Some(life), _) => despawned(recording, life, step),
        (Event::Despawn(despawn), ..) if despawn.all => message!("say-despawn-all"),
        (Event::Hold(hold), life, Some(item)) => stored(recording, &hold, life, item),
        (Event::Take { .. }, _, Some(_)) if let Some(hold) = about.hold => taken(recording, hold, step),
        (Event::Use(used), life, item) if life.is_some() || item.is_some() => {
            followed(recording, &used, step)
        }
        (Event::Release(_), _, Some(item)) => message!("say-release", item = item),
        (Event::Release(release), ..) if let Some(container) = release.container => {
            let id = if release.owner.is_some() { "say-release-owned" } else { "say-release-all" };
            message!(id, container = recording.quote(container).code())
        }
        (Event::Check(check), ..) => message!("say-check", name = recording.quote(check.name)),
        (Event::Call { function, args }, ..) => called(recording, step, function, &args),
        (Event::Return { result, .. }, ..) => returned(recording, step, result.as_ref()),
        (Event::Value(value), ..) => {
            message!(
                "say-value",
                name = code(value.name.unwrap_or_default()),
                value = typed(recording, &value)
            )
        }
        (Event::State(state), ..) if state.write => {
            message!(
                "say-write",
                path = recording.quote(state.path).code(),
                value = recording.quote(state.value).code()
            )
        }
        (Event::State(state), ..) if state.is_switch() => {
            let place = recording.place(step).map_or_else(|| "?".to_owned(), |place| place.short());
            message!(
                "say-switch",
                setting = code(format!("{} {}", state.path, state.value)),
                place = code(place)
            )
        }
        (Event::State(state), ..) => {
            message!(
                "say-read",
                path = recording.quote(state.path).code(),
                value = recording.quote(state.value).code()
            )
        }
        (Event::List(list), ..) if list.remove => {
            message!(
                "say-list-remove",
                item = recording.quote(list.item).code(),
                list = recording.quote(list.name)
            )
        }
        (Event::List(list), ..) => {
            message!(
                "say-list-insert",
                item = recording.quote(list.item).code(),
                list = recording.quote(list.name)
            )
        }
        (Event::Branch(Branch { test, values, taken, .. }), ..) if about.frame.is_some() => {
            message!(
                "say-branch-in",
                function = function(),
                test = recording.quote(test),
                values = recording.quote(values).code(),
                taken = recording.quote(taken)
            )
        }
        (Event::Branch(Branch { test, values, taken, .. }), ..) => {
            message!(
                "say-branch",
                test = recording.quote(test),
                values = recording.quote(values).code(),
                taken = recording.quote(taken)
            )
        }
        (Event::Command { line, text }, ..) => {
            message!("say-command", line = i64::from(line), text = code(text))
        }
        (Event::Refused { line, reason, .. }, ..) => {
            message!("say-refused", line = i64::from(line), reason = recording.quote(reason))
        }
        (Event::Expect { text, ok: true, .. }, ..) => message!("say-expect-ok", text = code(text)),
        (Event::Expect { text, actual, .. }, ..) => {
            message!("say-expect-failed", text = code(text), actual = recording.quote(actual).code())
        }
        (Event::Log { text }, ..) => message!("say-log", text = recording.quote(text)),
        (
            Event::Spawn(_)
            | Event::Despawn(_)
            | Event::Hold(_)
            | Event::Take { .. }
            | Event::Use(_)
            | Event::Release(_),
            ..,
        ) => {
            message!("say-unknown-reference")
        }
    }
}

/// What the event read or changed, in a few words; `None` if it did neither.
pub(super) fn fact(recording: &Recording, step: Step) -> Option<Message> {
    let life = recording.about(step).life.map(|life| recording.life_name(life));
    Some(match recording.event(step) {
        Event::State(state) if state.write => {
            message!(
                "fact-write",
                path = recording.quote(state.path).code(),
                value = recording.quote(state.value).code()
            )
        }
        Event::State(state) if !state.is_switch() => {
            message!(
                "fact-read",
                path = recording.quote(state.path).code(),
                value = recording.quote(state.value).code()
            )
        }
        Event::List(list) if list.remove => {
            message!(
                "fact-list-remove",
                item = recording.quote(list.item).code(),
                list = recording.quote(list.name)
            )
        }
        Event::List(list) => {
            message!(
                "fact-list-insert",
                item = recording.quote(list.item).code(),
                list = recording.quote(list.name)
            )
        }
        Event::Branch(branch) => {
            message!(
                "fact-branch",
                test = recording.quote(branch.test),
                values = recording.quote(branch.values).code(),
                taken = recording.quote(branch.taken)
            )
        }
        Event::Value(value) => message!("fact-value", value = typed(recording, &value)),
        Event::Spawn(_) => message!("fact-spawn", life = life?),
        Event::Despawn(despawn) if despawn.ends() => message!("fact-despawn", life = life?),
        Event::Hold(hold) => message!("fact-hold", item = recording.quote(hold.label.unwrap_or(hold.name))),
        Event::Use(used) if !used.set.is_empty() => {
            message!("fact-set", life = life?, changes = code(changes(recording, step)?))
        }
        Event::Check(check) if !check.ok => message!("fact-check-failed", name = recording.quote(check.name)),
        _ => return None,
    })
}

/// `resolve` for `EntityRegistry::resolve`.
pub fn short_name(function: &str) -> &str {
    function.rsplit([':', '.']).next().unwrap_or(function)
}

fn line_ran(recording: &Recording, step: Step, set: &[Field<'_>]) -> Message {
    let place = recording.place(step).map(|place| place.short()).unwrap_or_default();
    let said = message!("say-line", place = code(place));
    let changes: Vec<_> = set.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    if changes.is_empty() {
        return message!("without-changes", said = said);
    }
    message!("with-changes", said = said, changes = code(changes.join(", ")))
}

fn declared(recording: &Recording, declare: &Declare<'_>) -> Message {
    match (declare.container, declare.capacity, declare.watch) {
        (Some(container), ..) => {
            message!("say-declare-container", container = recording.quote(container).code())
        }
        (_, Some(capacity), _) => message!("say-declare-slots", count = capacity),
        (.., Some(path)) => message!("say-declare-watch", path = recording.quote(path)),
        _ if let Some(space) = declare.space => {
            message!("say-declare-space", space = recording.quote(space).code())
        }
        _ => message!("say-declare-default-space"),
    }
}

/// Whether the spawn at `step` is not the one that began the life.
fn goes_on(recording: &Recording, life: LifeId, step: Step) -> bool {
    recording.lives()[recording.evidence().judge().lives.stays.origin(life)].began != step
}

fn spawned(recording: &Recording, life: LifeId, step: Step) -> Message {
    let name = recording.life_name(life);
    let slot = recording.evidence().slot_of(life);
    match recording.lives_of(recording.lives()[life].slot, step) {
        _ if !recording.evidence().speaks_of_slots(life) => message!("say-spawn-plain", life = name),
        [.., earlier, _] => {
            message!("say-spawn-reuse", life = name, slot = slot, earlier = recording.life_name(*earlier))
        }
        _ => message!("say-spawn", life = name, slot = slot),
    }
}

fn despawned(recording: &Recording, life: LifeId, step: Step) -> Message {
    let name = recording.life_name(life);
    let slot = recording.evidence().slot_of(life);
    let has_slots = recording.evidence().speaks_of_slots(life);
    match recording.evidence().holders(life, step).next() {
        Some(hold) if !has_slots => {
            message!("say-despawn-held-plain", life = name, item = recording.item(hold))
        }
        None if !has_slots => message!("say-despawn-plain", life = name),
        Some(hold) => {
            message!("say-despawn-held", life = name, slot = slot, item = recording.item(hold))
        }
        None => message!("say-despawn", life = name, slot = slot),
    }
}

fn stored(recording: &Recording, hold: &Hold<'_>, life: Option<LifeId>, item: Quote) -> Message {
    let mut said = match life {
        Some(life) => message!("say-hold-for", item = item, life = recording.life_name(life)),
        None => message!("say-hold", item = item),
    };
    if let Some(container) = hold.container {
        said = message!("say-hold-in", said = said, container = recording.quote(container).code());
    }
    if let Some(due) = hold.due {
        said = message!("say-hold-due", said = said, due = due);
    }
    match &hold.value {
        Some(value) => message!("say-hold-value", said = said, value = typed(recording, value)),
        None => message!("without-changes", said = said),
    }
}

fn taken(recording: &Recording, hold: HoldId, step: Step) -> Message {
    let item = recording.item(hold);
    let Some(meant) = recording.holds()[hold].life else { return message!("say-take", item = item) };
    let life = recording.life_name(meant);
    let slot = recording.evidence().slot_of(meant);
    match (doomed_since(recording, hold, step), recording.occupant(recording.lives()[meant].slot, step)) {
        (None, _) => message!("say-take-live", item = item, life = life),
        (_, None) => message!("say-take-gone", item = item, life = life),
        (_, Some(now)) => message!(
            "say-take-replaced",
            item = item,
            life = life,
            slot = slot,
            now = recording.life_name(now)
        ),
    }
}

fn followed(recording: &Recording, used: &Use<'_>, step: Step) -> Message {
    let about = recording.about(step);
    let life = about.life.map(|life| recording.life_name(life));
    let Some(hold) = about.hold else {
        return match (used.outcome, life) {
            (_, None) => message!("say-unknown-reference"),
            (Outcome::Ok, Some(life)) => {
                let id = if used.set.is_empty() { "say-use-direct" } else { "say-change" };
                with_changes(recording, step, message!(id, life = life))
            }
            (Outcome::Skipped, Some(life)) => message!("say-skip-direct", life = life),
            (Outcome::Failed, Some(life)) => message!("say-use-failed-direct", life = life),
        };
    };
    let item = recording.item(hold);
    match (used.outcome, life) {
        (Outcome::Ok, Some(life)) => {
            with_changes(recording, step, message!("say-use", item = item, life = life))
        }
        (Outcome::Ok, None) => message!("say-use-data", item = item),
        (Outcome::Skipped, Some(life)) if doomed_since(recording, hold, step).is_some() => {
            message!("say-skip-stale", item = item, life = life)
        }
        (Outcome::Skipped, _) => message!("say-skip", item = item),
        (Outcome::Failed, _) => message!("say-use-failed", item = item),
    }
}

fn called(recording: &Recording, step: Step, function: &str, args: &[Value<'_>]) -> Message {
    let call = values::call(recording, function, args);
    match recording.stack(step).nth(1) {
        Some(caller) => {
            message!("say-call-from", caller = code(short_name(recording.function(caller))), call = call)
        }
        None => message!("say-call", call = call),
    }
}

fn returned(recording: &Recording, step: Step, result: Option<&Value<'_>>) -> Message {
    let Some(frame) = ended_frame(recording, step) else { return message!("say-stray-return") };
    let function = code(short_name(recording.function(frame)));
    match (gist(recording, step), result) {
        (Some(gist), _) => message!("say-done", function = function, gist = narrate(recording, gist)),
        (None, Some(result)) => {
            message!("say-return-value", function = function, value = typed(recording, result))
        }
        (None, None) => message!("say-return", function = function),
    }
}

fn ended_frame(recording: &Recording, step: Step) -> Option<FrameId> {
    recording.about(step).frame.filter(|&frame| recording.frames()[frame].end == step)
}

/// For the return of an outermost call, the event in it that matters most. Stepping by line or by tick
/// stops on such returns, where "it returns" alone would say nothing.
fn gist(recording: &Recording, step: Step) -> Option<Step> {
    const LOOK_BACK: usize = 256;
    let frame = &recording.frames()[ended_frame(recording, step)?];
    let inside = || (frame.call..step).rev().take(if frame.parent.is_none() { LOOK_BACK } else { 0 });
    let weight = |&step: &Step| match recording.event(step) {
        _ if !recording.findings().at(step).is_empty() => Some(0),
        Event::Log { .. } => Some(2),
        Event::Use(used) if used.name.is_none() => Some(3),
        Event::Spawn(_) | Event::Despawn(_) | Event::Hold(_) | Event::Use(_) => Some(1),
        _ => None,
    };
    inside().filter(|step| weight(step).is_some()).min_by_key(weight)
}
