//! One value's way through the program. It follows the copies that the recorder saw, never equal values.

use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_format::step::{Shape, StepKind};

use super::naming::{Naming, function_name};
use super::spelling::{RESULT, brief, clipped, outermost, root};
use super::statement::{Statement, is_update};
use super::uses::is_name_letter;
use crate::recording::{Execution, Memory, Origin, Recording, Step, WriteId};

const MOST_EARLIER: usize = 40;
const MOST_LATER: usize = 30;
const MOST_PARTS: usize = 4;
/// A shorter stay in an object, within one tick, is not worth a row.
const SHORTEST_WAIT: usize = 10;
const MOST_MEANWHILE: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Lineage {
    /// The cell that is followed.
    pub name: String,
    pub hops: Vec<Hop>,
    pub has_earlier: bool,
    pub has_later: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hop {
    pub write: WriteId,
    pub step: Step,
    pub kind: HopKind,
    pub code: String,
    pub value: String,
    is_plain: bool,
    /// The step of the line that did it, and that line's function.
    pub line: Step,
    pub function: String,
    /// What it was made from, each with its name and value.
    pub parts: Vec<(WriteId, String)>,
    /// How long it lay in an object before this, and then what happened to entities meanwhile.
    pub wait: Vec<Message>,
    pub is_followed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HopKind {
    Made,
    /// The recorder could not tell where it came from.
    Unknown,
    Passed,
    Returned,
    Stored,
    Taken,
    Copied,
    /// It shifted within its collection.
    Moved,
}

impl Lineage {
    pub fn of(recording: &Recording, followed: WriteId) -> Self {
        let memory = recording.execution().memory();
        let followed = memory.assigned(followed);
        let (mut writes, has_earlier) = earlier(recording, followed);
        let (later, has_later) = later(recording, followed);
        writes.extend(later);
        let mut hops: Vec<_> = writes.iter().map(|&write| hop(recording, write, write == followed)).collect();
        let mut waited = Vec::new();
        for hop in &mut hops {
            if let Some(stay) = stay_before(memory, hop.write).filter(|stay| !waited.contains(stay)) {
                hop.wait = wait(recording, memory.step_of(stay), hop.step);
                waited.extend((!hop.wait.is_empty()).then_some(stay));
            }
        }
        Self { name: cell_name(recording, followed), hops, has_earlier, has_later }
    }
}

impl Hop {
    /// A copy has the value of the hop before it, a literal is its own value, and an object is told by its parts.
    pub fn shows_value(&self) -> bool {
        matches!(self.kind, HopKind::Made | HopKind::Unknown) && !self.is_plain
    }
}

/// The step of the nearest hop after `cursor`, or before it.
pub fn next_hop(recording: &Recording, followed: WriteId, cursor: Step, forward: bool) -> Option<Step> {
    let mut steps = Lineage::of(recording, followed).hops.into_iter().map(|hop| hop.step);
    if forward { steps.find(|&step| step > cursor) } else { steps.rfind(|&step| step < cursor) }
}

/// Which line last wrote the cell of `write`, as of `cursor`; with that line's step.
pub fn last_write(recording: &Recording, write: WriteId, cursor: Step) -> (Message, Option<Step>) {
    let execution = recording.execution();
    let memory = execution.memory();
    let path = code(cell_name(recording, memory.assigned(write)));
    let Some(latest) = memory.latest(memory.writes[write].cell, cursor) else {
        return (message!("code-why-unset", path = path), None);
    };
    let latest = memory.assigned(latest);
    let writer = execution.writer(latest);
    let text = Statement::at(recording, writer).map(Statement::line);
    let id = match (text, is_move(memory, latest)) {
        (None, _) => "code-why-no-source",
        (Some(_), true) => "code-why-moved",
        (Some(_), false) => "code-why",
    };
    let place = recording.place(writer).map_or_else(|| "?".to_owned(), |place| place.short());
    let line = code(clipped(text.unwrap_or_default().trim(), 100));
    (message!(id, path = path, place = place, line = line), Some(writer))
}

fn cell_name(recording: &Recording, write: WriteId) -> String {
    Naming::lasting(recording, write).written(write)
}

/// Back through its copies and what it was made from. Past the first making, a new object is a beginning: its parts
/// are what it holds, and not what it was before.
fn earlier(recording: &Recording, followed: WriteId) -> (Vec<WriteId>, bool) {
    let memory = recording.execution().memory();
    let mut has_changed = false;
    let parent = |&write: &WriteId| {
        let Origin::Made(_, parts) = &memory.writes[write].origin else {
            return memory.writes[write].origin.original();
        };
        let is_first_making = !std::mem::replace(&mut has_changed, true);
        let part = parts.iter().copied().rev().max_by_key(|&part| {
            (is_earlier_value(memory, part, write), is_result(memory, part), memory.writes[part].depth)
        })?;
        let is_built_up = is_earlier_value(memory, part, write) || is_result(memory, part);
        (is_first_making || is_built_up || memory.target(write).is_none()).then_some(part)
    };
    let all = std::iter::successors(Some(followed), parent);
    let mut rows = all.filter(|&write| write == followed || !is_passing(recording, write));
    let mut writes: Vec<_> = rows.by_ref().take(MOST_EARLIER).collect();
    writes.reverse();
    (writes, rows.next().is_some())
}

/// Its copies, and theirs, the earliest first.
fn later(recording: &Recording, followed: WriteId) -> (Vec<WriteId>, bool) {
    let memory = recording.execution().memory();
    let copies = |write: WriteId| memory.writes[write].copies.iter().copied().take(MOST_LATER + 1);
    let mut waiting: std::collections::BTreeSet<_> = copies(followed).collect();
    let mut writes = Vec::new();
    while writes.len() < MOST_LATER
        && let Some(next) = waiting.pop_first()
    {
        writes.extend((!is_passing(recording, next)).then_some(next));
        waiting.extend(copies(next));
    }
    (writes, !waiting.is_empty())
}

/// A result that goes on somewhere is told there, and of the moves that one line makes in a loop, only the last.
fn is_passing(recording: &Recording, write: WriteId) -> bool {
    let execution = recording.execution();
    let memory = execution.memory();
    let place = |write| recording.at(execution.writer(write));
    let own = &memory.writes[write];
    match (&own.origin, &own.copies[..]) {
        (Origin::Copy(_), [_, ..]) => is_result(memory, write),
        (Origin::Moved(_), &[next]) => is_move(memory, next) && place(next) == place(write),
        _ => false,
    }
}

/// As `total` is among the parts of `total + n`.
fn is_earlier_value(memory: &Memory, part: WriteId, write: WriteId) -> bool {
    memory.writes[part].cell == memory.writes[write].cell
}

fn is_move(memory: &Memory, write: WriteId) -> bool {
    matches!(memory.writes[write].origin, Origin::Moved(_))
}

fn is_in_frame(memory: &Memory, write: WriteId) -> bool {
    memory.objects[root(memory, write)].shape == Shape::Frame
}

fn is_argument(execution: &Execution, write: WriteId) -> bool {
    let moment = execution.moment_of(write);
    let frame = moment.activation.map(|call| execution.activations[call].frame);
    moment.kind == StepKind::Call && frame == Some(root(execution.memory(), write))
}

/// With the fields of a struct that is one.
fn is_result(memory: &Memory, write: WriteId) -> bool {
    is_in_frame(memory, write) && memory.name(outermost(memory, write)) == RESULT
}

/// The write into an object that this one is a copy of.
fn stay_before(memory: &Memory, write: WriteId) -> Option<WriteId> {
    let original =
        |write: WriteId| if let Origin::Copy(own) = memory.writes[write].origin { Some(own) } else { None };
    let source = std::iter::successors(original(write), |&own| original(own))
        .take(8)
        .find(|&own| !is_result(memory, own));
    source.filter(|&own| !is_in_frame(memory, own))
}

fn hop(recording: &Recording, write: WriteId, is_followed: bool) -> Hop {
    let execution = recording.execution();
    let memory = execution.memory();
    let step = memory.step_of(write);
    let line = execution.writer(write);
    let naming = Naming::lasting(recording, write);
    let (by, parts) = match &memory.writes[write].origin {
        Origin::Made(by, parts) => (Some(memory.text(*by)), &parts[..]),
        _ => (None, &[][..]),
    };
    let part = |&part: &WriteId| (part, format!("{} = {}", naming.read(part), brief(recording, part, step)));
    let value = brief(recording, write, step);
    let function = execution.stack(line).next().map_or("", |call| function_name(memory, call.frame));
    let kind = kind_of(recording, write);
    let caller = caller_given(execution, write).filter(|_| kind == HopKind::Returned);
    Hop {
        write,
        step,
        kind,
        code: caller.map_or_else(|| code_of(recording, write, naming.written(write), by), str::to_owned),
        is_plain: by == Some(&value) || (memory.target(write).is_some() && !parts.is_empty()),
        value,
        line,
        function: function.to_owned(),
        parts: parts.iter().take(MOST_PARTS).map(part).collect(),
        wait: Vec::new(),
        is_followed,
    }
}

/// The function that a result is returned to, which says more than the cell's name.
fn caller_given(execution: &Execution, write: WriteId) -> Option<&str> {
    let memory = execution.memory();
    let caller = execution.stack(memory.step_of(write)).nth(1).filter(|_| memory.name(write) == RESULT)?;
    Some(function_name(memory, caller.frame))
}

/// It has `=` only where the source has that very assignment.
fn code_of(recording: &Recording, write: WriteId, path: String, by: Option<&str>) -> String {
    let execution = recording.execution();
    let memory = execution.memory();
    let moment = execution.moment_of(write);
    let is_argument = is_argument(execution, write);
    let function = || function_name(memory, root(memory, write));
    let Some(by) = by else { return if is_argument { format!("{}({path})", function()) } else { path } };
    let line = execution.writer(write);
    let statement = Statement::at(recording, line);
    let own_path = Naming::running(recording, line, moment.step).written(write);
    if is_argument {
        format!("{}({path} ← {by})", function())
    } else if memory.name(write) == RESULT && memory.objects[memory.owner(write)].shape == Shape::Frame {
        result_code(moment.kind, statement, by)
    } else if statement.is_some_and(|statement| statement.assigns(&own_path, by)) {
        format!("{own_path} = {by}")
    } else if is_update(by) {
        by.to_owned()
    } else {
        format!("{path} ← {by}")
    }
}

fn result_code(kind: StepKind, statement: Option<Statement<'_>>, by: &str) -> String {
    let keyword = match kind {
        StepKind::Yield if statement.is_some_and(|own| own.line().contains("yield return")) => "yield return",
        StepKind::Yield => "yield",
        _ => "return",
    };
    let has_keyword = by.strip_prefix(keyword).is_some_and(|rest| !rest.starts_with(is_name_letter));
    if has_keyword { by.to_owned() } else { format!("{keyword} {by}") }
}

fn kind_of(recording: &Recording, write: WriteId) -> HopKind {
    let execution = recording.execution();
    let memory = execution.memory();
    match memory.writes[write].origin {
        Origin::Unknown => HopKind::Unknown,
        Origin::Made(..) => HopKind::Made,
        Origin::Moved(_) => HopKind::Moved,
        _ if !is_in_frame(memory, write) => HopKind::Stored,
        _ if is_argument(execution, write) => HopKind::Passed,
        _ if stay_before(memory, write).is_some() => HopKind::Taken,
        Origin::Copy(original) if is_result(memory, write) || is_result(memory, original) => {
            HopKind::Returned
        }
        _ => HopKind::Copied,
    }
}

fn wait(recording: &Recording, from: Step, to: Step) -> Vec<Message> {
    let lines = recording.execution().lines_by(to) - recording.execution().lines_by(from);
    let ticks = recording.tick_at(to).saturating_sub(recording.tick_at(from)).max(0).unsigned_abs();
    let length = match ticks {
        0 if lines < SHORTEST_WAIT => return Vec::new(),
        0 => message!("code-waited-lines", count = lines),
        _ => message!("code-waited-ticks", count = ticks),
    };
    let turns =
        recording.lives().iter().flat_map(|(id, life)| [(life.ended, id, true), (life.began, id, false)]);
    let mut turns: Vec<_> = turns.filter(|(step, ..)| (from..to).contains(step)).collect();
    turns.sort_unstable();
    let told = turns.into_iter().take(MOST_MEANWHILE).map(|(_, life, has_ended)| {
        message!(
            if has_ended { "code-life-ended" } else { "code-life-began" },
            life = recording.life_name(life)
        )
    });
    [length].into_iter().chain(told).collect()
}
