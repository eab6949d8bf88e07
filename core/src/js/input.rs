//! What JavaScript's arguments stand for, and the check that their numbers name something.

use js_sys::RangeError;
use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{Recording, RowId, Step, Table};
use tickscope_systems::systems::Settings;

use super::given::Given;
use super::thrown::{Thrown, thrown};

pub fn set_switches(settings: &mut Settings, switches: Given) -> Thrown<()> {
    let Some(switches) = switches.optional() else { return Ok(()) };
    for name in switches.keys()? {
        settings.set(&name, &switches.field(&name)?.text_or_number()?).map_err(thrown)?;
    }
    Ok(())
}

pub fn seed(given: Given) -> Thrown<u64> {
    let Some(given) = given.optional() else { return Ok(0) };
    let number = given.number()?;
    let wrong =
        || RangeError::new(&format!("`seed` must be a whole number from 0 to 2^53 - 1, not {number}."));
    Ok(whole(number).ok_or_else(wrong)?)
}

pub fn subject(recording: &Recording, given: Given) -> Thrown<Subject> {
    if let Some(item) = given.field("item")?.optional() {
        Ok(Subject::Item(row(recording.holds(), "item", item)?))
    } else if let Some(value) = given.field("value")?.optional() {
        Ok(Subject::Value(row(recording.values(), "value", value)?))
    } else if let Some(number) = given.field("step")?.optional() {
        Ok(Subject::Event(step(recording, number)?))
    } else {
        Err(given.refusal("{ item }, { value } or { step }"))
    }
}

pub fn question(recording: &Recording, given: Given) -> Thrown<Question> {
    let life = || row(recording.lives(), "life", given.field("life")?);
    let about = given.field("about")?;
    Ok(match about.text()?.as_str() {
        "field" => Question::Field(life()?, given.field("field")?.text()?),
        "history" => Question::History(life()?, given.field("field")?.text()?),
        "life" => Question::Life(life()?),
        "holders" => Question::Holders(life()?),
        "item" => Question::Item(row(recording.holds(), "item", given.field("item")?)?),
        "step" => Question::Event(step(recording, given.field("step")?)?),
        "finding" => {
            Question::Finding(below(recording.findings().all.len(), "finding", given.field("finding")?)?)
        }
        _ => return Err(about.refusal("one of field, history, life, holders, item, step and finding")),
    })
}

pub fn breakpoint(recording: &Recording, given: Given) -> Thrown<Breakpoint> {
    let life = |number| row(recording.lives(), "life", number);
    let on = given.field("on")?;
    Ok(match on.text()?.as_str() {
        "line" => {
            let file = given.field("file")?.text()?;
            let line = below(u32::MAX as usize, "line", given.field("line")?)? as u32;
            Breakpoint::Source { file, line }
        }
        "function" => Breakpoint::Function(given.field("name")?.text()?),
        "field" => Breakpoint::Field {
            name: given.field("field")?.text()?,
            life: given.field("life")?.optional().map(life).transpose()?,
        },
        "life" => Breakpoint::Life(life(given.field("life")?)?),
        "slot" => Breakpoint::Slot(recording.lives()[life(given.field("life")?)?].slot),
        "finding" => Breakpoint::Finding,
        _ => return Err(on.refusal("one of line, function, field, life, slot and finding")),
    })
}

pub fn step(recording: &Recording, given: Given) -> Thrown<Step> {
    Ok(below(recording.len(), "step", given)? as Step)
}

fn row<I: RowId, T>(table: &Table<I, T>, what: &str, given: Given) -> Thrown<I> {
    below(table.len(), what, given).map(I::from_index)
}

fn below(count: usize, what: &str, given: Given) -> Thrown<usize> {
    let number = given.number()?;
    let missing = || RangeError::new(&format!("This recording has no {what} {number}."));
    Ok(whole(number).filter(|&index| index < count as u64).ok_or_else(missing)? as usize)
}

fn whole(number: f64) -> Option<u64> {
    ((0.0..=js_sys::Number::MAX_SAFE_INTEGER).contains(&number) && number.fract() == 0.0)
        .then_some(number as u64)
}
