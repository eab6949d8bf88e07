//! From a symptom to its cause.

use serde::Serialize;
use tickscope_format::event::Event;
use tickscope_format::message;
use tickscope_format::message::code;

use super::clause::{self, Clause, clause};
use super::describe::{narrate, short_name};
use super::fate::Fate;
use super::naming::tell_apart;
use super::report;
use crate::recording::{HoldId, LifeId, Recording, Step};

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
    /// What led to the finding with this index?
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
    let mut explanation = answer(recording, question, cursor);
    let clauses = std::iter::once(&mut explanation.answer).chain(&mut explanation.because);
    tell_apart(recording, &mut clauses.map(|clause| &mut clause.message).collect::<Vec<_>>());
    explanation
}

fn answer(recording: &Recording, question: &Question, cursor: Step) -> Explanation {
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
            plain(item_answer(recording, *hold, cursor), of_reference(recording, *hold, cursor))
        }
        Question::Event(step) => plain(event_answer(recording, *step), causes(recording, *step)),
        Question::Life(life) => {
            plain(life_answer(recording, *life, cursor), clause::of_life(recording, *life, cursor))
        }
        Question::Holders(life) => holders(recording, *life, cursor),
        Question::Finding(index) => {
            let told = report::finding(recording, *index);
            plain(clause(recording, told.step, told.message), told.story)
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
    let about = recording.about(write);
    let value = recording.written(write, field).unwrap_or_default();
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
            clause::origin(recording, hold, write)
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
    let Some(lane) = recording.lane_of(entry.slot) else { return Vec::new() };
    let mut recent =
        recording.lanes()[lane].holds.between(entry.began, cursor.min(entry.ended)).rev().take(LOOK_BACK);
    let dropped = recent.find(|&hold| Fate::of(recording, hold, cursor) == Fate::Dropped);
    dropped.map_or_else(Vec::new, |hold| of_reference(recording, hold, cursor))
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
    let last = recording.standing_uses(hold, cursor).next_back().or(recording.released_by(hold, cursor));
    let finding = recording.finding_of(hold).map(|(step, _)| step).filter(|&step| step <= cursor);
    let step = finding.or(last).unwrap_or(held.step);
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
        (Fate::Released, ..) => message!("why-item-released", item = item),
        (Fate::Pending, ..) if recording.has_only_dead_uses() => message!("why-item-sound", item = item),
        (Fate::Applied, ..) => message!("why-item-applied", item = item),
        (_, _, Some(due)) if due > recording.tick_at(cursor) => {
            message!("why-item-not-due", item = item, due = due)
        }
        _ => message!("why-item-waiting", item = item),
    };
    clause(recording, step, said)
}

/// The whole story of a reference, as far as `cursor`.
fn of_reference(recording: &Recording, hold: HoldId, cursor: Step) -> Vec<Clause> {
    let held = &recording.holds()[hold];
    let uses: Vec<_> = recording.standing_uses(hold, cursor).rev().take(3).collect();
    let released = recording.released_by(hold, cursor);
    let until = released.map_or(cursor, |released| uses.first().copied().unwrap_or(released));
    let mut clauses = clause::origin(recording, hold, until);
    clauses.extend(uses.iter().map(|&step| clause::used(recording, step)));
    let unused = released.filter(|_| uses.is_empty());
    clauses.extend(unused.map(|step| clause::discarded(recording, hold, held.owner, step)));
    clause::in_order(clauses)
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

/// The branches that led to `step`, then the past of whatever they were about.
fn causes(recording: &Recording, step: Step) -> Vec<Clause> {
    let mut clauses = clause::decisions(recording, step);
    let tested = clauses.last().and_then(|last| recording.about(last.step).life);
    let item =
        std::iter::once(step).chain(recording.lead_up(step)).find_map(|step| recording.about(step).hold);
    let past = match (tested, item) {
        (Some(life), _) => clause::of_life(recording, life, step),
        (None, Some(hold)) => of_reference(recording, hold, step),
        (None, None) => Vec::new(),
    };
    clauses.extend(past);
    clauses
}

fn life_answer(recording: &Recording, life: LifeId, cursor: Step) -> Clause {
    let entry = &recording.lives()[recording.stay(life, cursor)];
    let has_slots = recording.evidence().speaks_of_slots(life);
    let (id, step) = match (entry.began <= cursor, entry.ended <= cursor) {
        (_, true) if !has_slots => ("why-life-ended-plain", entry.ended),
        (true, false) if !has_slots => ("why-life-alive-plain", entry.began),
        (_, true) => ("why-life-ended", entry.ended),
        (true, false) => ("why-life-alive", entry.began),
        (false, false) => ("why-life-unseen", recording.slots()[entry.slot].first_seen),
    };
    clause(
        recording,
        step,
        message!(id, life = recording.life_name(life), slot = recording.slot_label(entry.slot)),
    )
}

fn holders(recording: &Recording, life: LifeId, cursor: Step) -> Explanation {
    let count = recording.holder_count(life, cursor);
    let because = recording
        .evidence()
        .holders(life, cursor)
        .take(MOST_CLAUSES)
        .map(|hold| clause::stored(recording, hold));
    let id = if recording.has_ended(life, cursor) { "why-holders-ended" } else { "why-holders" };
    let answer = clause(recording, cursor, message!(id, life = recording.life_name(life), count = count));
    Explanation {
        answer,
        because: clause::in_order(because.collect()),
        omitted: count.saturating_sub(MOST_CLAUSES),
    }
}
