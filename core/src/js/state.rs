//! The whole state at one step, as JavaScript gets it.

use std::collections::BTreeMap;

use serde::Serialize;
use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::narrate;
use tickscope_engine::recording::{HoldId, LifeId, NEVER, Recording, RowId, SlotId, Step};
use tickscope_engine::view::code;
use tickscope_format::message::{LifeName, Message};

#[derive(Serialize)]
pub struct State<'a> {
    step: Step,
    tick: i64,
    line: u32,
    at: Option<&'a str>,
    narration: Message,
    stack: Vec<&'a str>,
    slots: Vec<Slot<'a>>,
    items: Vec<Item<'a>>,
    lists: BTreeMap<&'a str, Vec<&'a str>>,
    variables: BTreeMap<&'a str, String>,
}

#[derive(Serialize)]
pub struct Line<'a> {
    step: Step,
    file: &'a str,
    line: u32,
}

#[derive(Serialize)]
struct Slot<'a> {
    space: &'a str,
    slot: String,
    generation: Option<&'a str>,
    occupant: Option<LifeName>,
    fields: BTreeMap<&'a str, &'a str>,
}

#[derive(Serialize)]
struct Item<'a> {
    number: usize,
    label: &'a str,
    container: &'a str,
    target: Option<LifeName>,
    due: Option<i64>,
    fate: &'static str,
}

#[derive(Serialize)]
pub struct Stay {
    life: LifeName,
    slot: String,
    began: Option<Step>,
    ended: Option<Step>,
}

pub fn at(recording: &Recording, step: Step) -> State<'_> {
    let slots = recording.spaces().ids().flat_map(|space| recording.slots_seen(space, step));
    let mut items: Vec<_> =
        recording.containers().ids().flat_map(|id| recording.containers()[id].entries.at(step)).collect();
    items.sort_unstable();
    State {
        step,
        tick: recording.tick_at(step),
        line: recording.input_line(step),
        at: recording.at(step),
        narration: narrate(recording, step),
        stack: recording.callers(step).map(|caller| caller.function).collect(),
        slots: slots.map(|&id| slot(recording, id, step)).collect(),
        items: items.into_iter().map(|hold| item(recording, hold, step)).collect(),
        lists: recording
            .list_names(step)
            .map(|name| (name, recording.list(name, step, usize::MAX)))
            .collect(),
        variables: code::variables(recording, step).into_iter().collect(),
    }
}

pub fn lines(recording: &Recording) -> Vec<Line<'_>> {
    let line = |step| recording.place(step).map(|place| Line { step, file: place.file, line: place.line });
    recording.execution().line_steps().filter_map(line).collect()
}

fn slot(recording: &Recording, id: SlotId, step: Step) -> Slot<'_> {
    let space = recording.slots()[id].space;
    let occupant = recording.occupant(id, step);
    let field = |name| Some((name, recording.field(occupant?, name, step)?));
    Slot {
        space: &recording.spaces()[space].name,
        slot: recording.slot_label(id),
        generation: recording.lives_of(id, step).last().and_then(|&life| recording.generation(life)),
        occupant: occupant.map(|life| recording.life_name(life)),
        fields: recording.field_names(space, step).filter_map(field).collect(),
    }
}

fn item(recording: &Recording, hold: HoldId, step: Step) -> Item<'_> {
    let held = &recording.holds()[hold];
    Item {
        number: hold.index(),
        label: recording.hold_label(hold),
        container: &recording.containers()[held.container].name,
        target: held.life.map(|life| recording.life_name(life)),
        due: recording.hold_event(hold).due,
        fate: Fate::of(recording, hold, step).name(),
    }
}

pub fn stay(recording: &Recording, id: LifeId) -> Stay {
    let life = &recording.lives()[id];
    let [began, ended] = [life.began, life.ended].map(|step| Some(step).filter(|&step| step != NEVER));
    Stay { life: recording.life_name(id), slot: recording.slot_label(life.slot), began, ended }
}
