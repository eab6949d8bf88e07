//! From a symptom to its cause.

use serde::Serialize;
use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::code;

use super::describe::{narrate, short_name, slot_of};
use super::fate::Fate;
use super::findings;
use super::story::{self, Clause, clause};
use crate::recording::{HoldId, LifeId, Recording, Step, up_to};

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Why has this field the value that it has?
    Field(LifeId, String),
    /// Every write to this field.
    History(LifeId, String),
    /// What became of this stored item, and why?
    Item(HoldId),
    /// Which code made this event, a log line for one, and by which branches?
    Event(Step),
    /// What has happened to this life?
    Life(LifeId),
    /// Who holds a reference to this life?
    Holders(LifeId),
    /// What led to the fault with this index?
    Finding(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The short answer. It points at the event that settles the question.
    pub answer: Clause,
    pub because: Vec<Clause>,
    /// How many earlier clauses were left out.
    pub omitted: usize,
}

/// More clauses than this would be a table, not an explanation; asking at an earlier step gives earlier ones.
const MOST_CLAUSES: usize = 30;

/// Answers from what has happened by `cursor`. A finding is explained wherever the cursor is.
pub fn explain(recording: &Recording, question: &Question, cursor: Step) -> Explanation {
    let plain = |answer, because| Explanation { answer, because, omitted: 0 };
    if let Some(step) = first_known(recording, question).filter(|&step| step > cursor) {
        return plain(
            clause(recording, step.min(recording.last_step()), message!("why-not-yet")),
            Vec::new(),
        );
    }
    match question {
        Question::Field(life, field) => field_value(recording, *life, field, cursor),
        Question::History(life, field) => history(recording, *life, field, cursor),
        Question::Item(hold) => {
            plain(item_answer(recording, *hold, cursor), story::of_reference(recording, *hold, cursor))
        }
        Question::Event(step) => plain(event_answer(recording, *step), causes(recording, *step)),
        Question::Life(life) => {
            plain(life_answer(recording, *life, cursor), life_story(recording, *life, cursor))
        }
        Question::Holders(life) => holders(recording, *life, cursor),
        Question::Finding(index) => {
            let step = recording.findings().all[*index].step;
            plain(
                clause(recording, step, findings::headline(recording, *index)),
                findings::story(recording, *index),
            )
        }
    }
}

/// The step before which there is nothing to ask about.
fn first_known(recording: &Recording, question: &Question) -> Option<Step> {
    match question {
        Question::Field(life, _) | Question::History(life, _) => Some(recording.lives()[*life].began),
        Question::Life(life) | Question::Holders(life) => {
            let life = &recording.lives()[*life];
            Some(if life.spawned { life.began } else { recording.slots()[life.slot].first_seen })
        }
        Question::Item(hold) => Some(recording.holds()[*hold].step),
        Question::Event(step) => Some(*step),
        Question::Finding(_) => None,
    }
}

fn field_value(recording: &Recording, life: LifeId, field: &str, cursor: Step) -> Explanation {
    let name = recording.life_name(life);
    let Some(write) = recording.field_writes(life, field, cursor).next_back() else {
        let answer = clause(
            recording,
            recording.lives()[life].began,
            message!("why-field-unset", life = name, field = code(field)),
        );
        return Explanation { answer, because: Vec::new(), omitted: 0 };
    };
    let (about, value) = (recording.about(write), recording.written(write, field).unwrap_or_default());
    let mut said = message!(
        "why-field-written",
        life = name,
        value = code(format!("{field} = {value}")),
        tick = recording.tick_at(write)
    );
    let because = match (about.hold, about.frame) {
        _ if write == recording.lives()[life].began && recording.lives()[life].spawned => {
            said.id = "why-field-spawned".into();
            spared(recording, life, cursor)
        }
        (Some(hold), _) => {
            said.id = "why-field-item".into();
            said.args.push(("item", recording.item(hold).into()));
            story::origin(recording, hold, write)
        }
        (None, Some(frame)) => {
            said.id = "why-field-function".into();
            said.args.push(("function", code(short_name(recording.function(frame))).into()));
            causes(recording, write)
        }
        (None, None) => Vec::new(),
    };
    Explanation { answer: clause(recording, write, said), because, omitted: 0 }
}

/// For a field that never changed: the latest item that came to this slot and was dropped.
fn spared(recording: &Recording, life: LifeId, cursor: Step) -> Vec<Clause> {
    const LOOK_BACK: usize = 500;
    let entry = &recording.lives()[life];
    let Some(lane) = recording.slots()[entry.slot].lane else { return Vec::new() };
    let mut recent =
        recording.lanes()[lane].holds.between(entry.began, cursor.min(entry.ended)).rev().take(LOOK_BACK);
    let dropped = recent.find(|&hold| Fate::of(recording, hold, cursor) == Fate::Dropped);
    dropped.map_or_else(Vec::new, |hold| story::of_reference(recording, hold, cursor))
}

fn history(recording: &Recording, life: LifeId, field: &str, cursor: Step) -> Explanation {
    let count = recording.field_write_count(life, field, cursor);
    let omitted = count.saturating_sub(MOST_CLAUSES);
    let tell = |step| {
        let about = recording.about(step);
        let by = match (about.hold, about.frame) {
            _ if matches!(recording.event(step), Event::Spawn(_)) => message!("by-spawn"),
            (Some(hold), _) => message!("by-item", item = recording.item(hold)),
            (None, Some(frame)) => {
                message!("by-function", function = code(short_name(recording.function(frame))))
            }
            (None, None) => message!("by-direct"),
        };
        let value = code(recording.written(step, field).unwrap_or_default());
        clause(
            recording,
            step,
            message!("why-history-write", tick = recording.tick_at(step), value = value, by = by),
        )
    };
    let mut because: Vec<_> =
        recording.field_writes(life, field, cursor).rev().take(MOST_CLAUSES).map(tell).collect();
    because.reverse();
    let said = message!("why-history", life = recording.life_name(life), field = code(field), count = count);
    Explanation {
        answer: clause(recording, because.last().map_or(cursor, |last| last.step), said),
        because,
        omitted,
    }
}

fn item_answer(recording: &Recording, hold: HoldId, cursor: Step) -> Clause {
    let held = &recording.holds()[hold];
    let last =
        up_to(&held.uses, cursor).last().copied().or(Some(held.released).filter(|&step| step <= cursor));
    let fault = held.finding.map(|(step, _)| step).filter(|&step| step <= cursor);
    let step = fault.or(last).unwrap_or(held.step);
    let item = recording.item(hold);
    let stale = super::fate::doomed_since(recording, hold, last.unwrap_or(cursor)).and(held.life);
    let said = match (Fate::of(recording, hold, cursor), stale, recording.hold_event(hold).due) {
        (Fate::Faulty(_), ..) => narrate(recording, step),
        (Fate::Doomed, ..) if let Some(life) = held.life => {
            message!("why-item-doomed", item = item, life = recording.life_name(life))
        }
        (Fate::Dropped, Some(life), _) => {
            message!("why-item-stale", item = item, life = recording.life_name(life))
        }
        (Fate::Dropped, None, _) => message!("why-item-dropped", item = item),
        (Fate::Applied, ..) => message!("why-item-applied", item = item),
        (_, _, Some(due)) if due > recording.tick_at(cursor) => {
            message!("why-item-not-due", item = item, due = due)
        }
        _ => message!("why-item-waiting", item = item),
    };
    clause(recording, step, said)
}

fn event_answer(recording: &Recording, step: Step) -> Clause {
    let Some(text) = recording.log_text(step).map(|text| recording.quote(text)) else {
        return clause(recording, step, narrate(recording, step));
    };
    let place = recording.place(step).map(|place| code(place.short()));
    let said = match (recording.about(step).frame.map(|frame| code(recording.function(frame))), place) {
        (Some(function), Some(place)) => {
            message!("why-log-function-at", text = text, function = function, place = place)
        }
        (Some(source), None) | (None, Some(source)) => message!("why-log-from", text = text, source = source),
        (None, None) => message!("why-log-unknown", text = text),
    };
    clause(recording, step, said)
}

/// The steps before `step` that belong to the same piece of work, newest first: back to the start of the
/// outermost call, or to where a loop took up this item.
fn lead_up(recording: &Recording, step: Step) -> impl Iterator<Item = Step> {
    const LOOK_BACK: usize = 400;
    let start =
        recording.stack(step).last().map_or(step.saturating_sub(1), |frame| recording.frames()[frame].call);
    let mut reached_take = false;
    (start..step).rev().take(LOOK_BACK).take_while(move |&earlier| {
        !std::mem::replace(&mut reached_take, matches!(recording.event(earlier), Event::Take { .. }))
    })
}

/// The last few branches on the way to `step`.
pub(super) fn decisions(recording: &Recording, step: Step) -> Vec<Clause> {
    const MOST: usize = 4;
    let callers: Vec<_> = recording.stack(step).collect();
    let entered = callers.first().map_or(0, |&frame| recording.frames()[frame].call);
    let on_the_way = |&earlier: &Step| {
        earlier > entered || recording.about(earlier).frame.is_some_and(|frame| callers.contains(&frame))
    };
    let tell = |earlier| {
        let Event::Branch(branch) = recording.event(earlier) else { return None };
        Some(clause(
            recording,
            earlier,
            message!(
                "story-branch",
                test = recording.quote(branch.test),
                values = recording.quote(branch.values).code(),
                taken = recording.quote(branch.taken)
            ),
        ))
    };
    let mut clauses: Vec<_> =
        lead_up(recording, step).filter(on_the_way).filter_map(tell).take(MOST).collect();
    clauses.reverse();
    clauses
}

/// The branches that led to `step`, then the past of whatever they were about.
fn causes(recording: &Recording, step: Step) -> Vec<Clause> {
    let mut clauses = decisions(recording, step);
    let tested = clauses.last().and_then(|last| recording.about(last.step).life);
    let item =
        std::iter::once(step).chain(lead_up(recording, step)).find_map(|step| recording.about(step).hold);
    let past = match (tested, item) {
        (Some(life), _) => life_story(recording, life, step),
        (None, Some(hold)) => story::of_reference(recording, hold, step),
        (None, None) => Vec::new(),
    };
    clauses.extend(past);
    clauses
}

fn life_answer(recording: &Recording, life: LifeId, cursor: Step) -> Clause {
    let (entry, name, slot) = (&recording.lives()[life], recording.life_name(life), slot_of(recording, life));
    let (id, step) = match (entry.began <= cursor, entry.ended <= cursor) {
        (_, true) => ("why-life-ended", entry.ended),
        (true, false) => ("why-life-alive", entry.began),
        (false, false) => ("why-life-unseen", recording.slots()[entry.slot].first_seen),
    };
    clause(recording, step, message!(id, life = name, slot = slot))
}

/// Its start and end, with the references that outlived it or, while it lives, the latest ones.
pub(super) fn life_story(recording: &Recording, life: LifeId, cursor: Step) -> Vec<Clause> {
    const MOST_REFERENCES: usize = 3;
    let entry = &recording.lives()[life];
    let mut clauses: Vec<_> =
        (entry.began <= cursor).then(|| story::began(recording, life)).into_iter().collect();
    for hold in story::holders(recording, life, cursor.min(entry.ended)).take(MOST_REFERENCES) {
        clauses.push(story::stored(recording, hold));
        let last_use = up_to(&recording.holds()[hold].uses, cursor).last();
        clauses
            .extend(last_use.filter(|&&step| step != entry.ended).map(|&step| story::used(recording, step)));
    }
    if entry.ended <= cursor {
        clauses.push(story::ended(recording, life));
        clauses.extend(recording.successor(life, cursor).map(|next| story::took_over(recording, life, next)));
    }
    story::in_order(clauses)
}

fn holders(recording: &Recording, life: LifeId, cursor: Step) -> Explanation {
    let count = story::holders(recording, life, cursor).count();
    let because =
        story::holders(recording, life, cursor).take(MOST_CLAUSES).map(|hold| story::stored(recording, hold));
    let id = if recording.has_ended(life, cursor) { "why-holders-ended" } else { "why-holders" };
    let answer = clause(recording, cursor, message!(id, life = recording.life_name(life), count = count));
    Explanation {
        answer,
        because: story::in_order(because.collect()),
        omitted: count.saturating_sub(MOST_CLAUSES),
    }
}
