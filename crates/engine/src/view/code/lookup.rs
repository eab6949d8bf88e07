//! Finds a cell by the path that a person would write, and tells what a step of a line trace is in.

use super::output::{Ending, ending};
use super::spelling::{RESULT, brief};
use crate::recording::{Memory, ObjectId, Recording, Step, WriteId};

/// Whether two names differ only as two languages would spell them: `due_tick` and `DueTick`.
pub fn is_spelled_alike(one: &str, other: &str) -> bool {
    loosely(one) == loosely(other)
}

/// Without case, spaces, underscores and quotes.
pub fn loosely(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| letter.is_whitespace() || "_'\"".contains(letter), "")
}

/// The write that `world.slots[0].hp` has at `cursor`. Its first name is looked for from the innermost call outwards.
pub fn find_cell(recording: &Recording, path: &str, cursor: Step) -> Option<WriteId> {
    let execution = recording.execution();
    let memory = execution.memory();
    let mut names = path.split(['.', '[', ']']).filter(|name| !name.is_empty());
    let first = names.next()?;
    let frames = execution.stack(cursor).map(|call| call.frame);
    let with_receiver = frames.flat_map(|frame| [Some(frame), receiver(memory, frame, cursor)]).flatten();
    let mut scopes = with_receiver.chain(memory.statics.iter().copied());
    let start = scopes.find_map(|scope| cell_in(memory, scope, first, cursor))?;
    names.try_fold(start, |outer, name| cell_in(memory, memory.target(outer)?, name, cursor))
}

/// The value at a path. One that ends in `.count` may also stand for a collection's size.
pub fn value_at(recording: &Recording, path: &str, cursor: Step) -> Option<String> {
    let memory = recording.execution().memory();
    let size = || {
        let (collection, _) = path.rsplit_once('.').filter(|(_, last)| is_spelled_alike(last, "count"))?;
        let object = memory.target(find_cell(recording, collection, cursor)?)?;
        Some(memory.contents(object, cursor).len().to_string())
    };
    find_cell(recording, path, cursor).map(|write| brief(recording, write, cursor)).or_else(size)
}

/// What the call that ends at `step` gives.
pub fn result_at(recording: &Recording, step: Step) -> Option<String> {
    let execution = recording.execution();
    let frame = execution.stack(step).next()?.frame;
    cell_in(execution.memory(), frame, RESULT, step).map(|write| brief(recording, write, step))
}

/// The steps of the lines that have written the cell of `write`, up to that write, the latest first.
pub fn writers(recording: &Recording, write: WriteId) -> impl Iterator<Item = Step> {
    let execution = recording.execution();
    let memory = execution.memory();
    let all = memory.cells[memory.writes[write].cell].writes.iter().rev();
    all.filter(move |&&own| own <= write).map(|&own| execution.writer(own))
}

pub fn function_at(recording: &Recording, step: Step) -> Option<&str> {
    let execution = recording.execution();
    let memory = execution.memory();
    execution.stack(step).next().map(|call| memory.text(memory.objects[call.frame].kind))
}

/// The step at which the innermost call began. The outermost, which is the whole program, has none.
pub fn call_start(recording: &Recording, step: Step) -> Option<Step> {
    let call = recording.execution().stack(step).next()?;
    call.caller.map(|_| call.began)
}

/// The line and the text of an error that kept the program from starting.
pub fn did_not_start(recording: &Recording) -> Option<(u32, String)> {
    match ending(recording).filter(|_| recording.execution().line_steps().len() == 0)? {
        (step, Ending::Failed(error)) => Some((recording.place(step).map_or(1, |place| place.line), error)),
        _ => None,
    }
}

fn receiver(memory: &Memory, frame: ObjectId, cursor: Step) -> Option<ObjectId> {
    ["self", "this"].into_iter().find_map(|name| memory.target(cell_in(memory, frame, name, cursor)?))
}

fn cell_in(memory: &Memory, object: ObjectId, name: &str, cursor: Step) -> Option<WriteId> {
    let writes = memory.contents(object, cursor);
    let find = |fits: &dyn Fn(&str) -> bool| writes.iter().copied().find(|&write| fits(memory.name(write)));
    // A variable `world` goes before its class `World`.
    find(&|own| own == name).or_else(|| find(&|own| is_spelled_alike(own, name)))
}
