//! One value's way through the program. It follows the copies that the recorder saw, never equal values.

use tickscope_format::message;
use tickscope_format::message::{Message, code};
use tickscope_format::step::{Shape, StepKind};

use super::spelling::{RESULT, brief, clipped, path_kept, path_now, root};
use crate::recording::{Memory, Origin, Recording, Step, WriteId};

const MOST_EARLIER: usize = 40;
const MOST_LATER: usize = 30;
const MOST_PARTS: usize = 4;
/// A shorter stay in an object, within one tick, is not worth a row.
const SHORTEST_WAIT: usize = 10;
const MOST_MEANWHILE: usize = 2;
/// Source text with one of these names its own target.
const UPDATES: [&str; 10] = ["+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "++", "--"];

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
    is_object: bool,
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
}

impl Lineage {
    pub fn of(recording: &Recording, followed: WriteId) -> Self {
        let memory = recording.execution().memory();
        let followed = memory.unmoved(followed);
        let (mut writes, has_earlier) = earlier(memory, followed);
        let (later, has_later) = later(memory, followed);
        writes.extend(later);
        // A result that goes on somewhere is told there.
        let is_passing = |write: WriteId| {
            let own = &memory.writes[write];
            is_result(memory, write) && matches!(own.origin, Origin::Copy(_)) && !own.copies.is_empty()
        };
        writes.retain(|&write| write == followed || !is_passing(write));
        let mut hops: Vec<_> = writes.iter().map(|&write| hop(recording, write, write == followed)).collect();
        let mut waited = Vec::new();
        for hop in &mut hops {
            if let Some(stay) = stay_before(memory, hop.write).filter(|stay| !waited.contains(stay)) {
                hop.wait = wait(recording, memory.step_of(stay), hop.step);
                waited.extend((!hop.wait.is_empty()).then_some(stay));
            }
        }
        Self { name: path_kept(memory, followed), hops, has_earlier, has_later }
    }
}

impl Hop {
    /// A copy has the value of the hop before it, a literal is its own value, and an object is told by its parts.
    pub fn shows_value(&self) -> bool {
        let is_plain = self.code.trim_end_matches(')').ends_with(&self.value)
            || (self.is_object && !self.parts.is_empty());
        matches!(self.kind, HopKind::Made | HopKind::Unknown) && !is_plain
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
    let Some(latest) = memory.latest(memory.writes[write].cell, cursor) else {
        return (message!("code-why-unset", path = code(path_kept(memory, write))), None);
    };
    let writer = execution.writer(memory.unmoved(latest));
    let place = recording.place(writer);
    let text = place.and_then(|place| {
        recording.program().source(place.file)?.lines().nth((place.line as usize).checked_sub(1)?)
    });
    let said = message!(
        if text.is_some() { "code-why" } else { "code-why-no-source" },
        path = code(path_now(recording, latest, cursor)),
        place = place.map_or_else(|| "?".to_owned(), |place| place.short()),
        line = code(clipped(text.unwrap_or_default().trim(), 100))
    );
    (said, Some(writer))
}

/// Back to where it was made, and on through the part of it that has come furthest, to where that was made.
fn earlier(memory: &Memory, followed: WriteId) -> (Vec<WriteId>, bool) {
    let mut has_changed = false;
    let parent = |&write: &WriteId| {
        let origin = &memory.writes[write].origin;
        if matches!(origin, Origin::Made(..)) && std::mem::replace(&mut has_changed, true) {
            return None;
        }
        origin.parents().iter().copied().rev().max_by_key(|&part| memory.writes[part].depth)
    };
    let mut writes: Vec<_> = std::iter::successors(Some(followed), parent).take(MOST_EARLIER + 1).collect();
    let has_more = writes.len() > MOST_EARLIER;
    writes.truncate(MOST_EARLIER);
    writes.reverse();
    (writes, has_more)
}

/// Its copies, and theirs, the earliest first.
fn later(memory: &Memory, followed: WriteId) -> (Vec<WriteId>, bool) {
    let copies = |write: WriteId| memory.writes[write].copies.iter().copied().take(MOST_LATER + 1);
    let mut waiting: std::collections::BTreeSet<_> = copies(followed).collect();
    let mut writes = Vec::new();
    while writes.len() < MOST_LATER
        && let Some(next) = waiting.pop_first()
    {
        writes.push(next);
        waiting.extend(copies(next));
    }
    (writes, !waiting.is_empty())
}

fn is_in_frame(memory: &Memory, write: WriteId) -> bool {
    memory.objects[root(memory, write)].shape == Shape::Frame
}

fn is_result(memory: &Memory, write: WriteId) -> bool {
    is_in_frame(memory, write) && path_kept(memory, write).split('.').next() == Some(RESULT)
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
    let function_at = |step| {
        let call = execution.stack(step).next();
        let whole = call.map_or("", |call| memory.text(memory.objects[call.frame].kind));
        // A constructor says nothing without its class.
        whole.rsplit_once('.').map(|(_, own)| own).filter(|own| !own.starts_with("__")).unwrap_or(whole)
    };
    let kind = kind_of(recording, write);
    let path = path_kept(memory, write);
    let is_argument = execution.moment_of(write).kind == StepKind::Call && is_in_frame(memory, write);
    let (by, parts) = match &memory.writes[write].origin {
        Origin::Made(by, parts) => (Some(memory.text(*by)), &parts[..]),
        _ => (None, &[][..]),
    };
    let code = match by {
        Some(by) if path == RESULT => format!("{RESULT} {by}"),
        Some(by) if UPDATES.iter().any(|operator| by.contains(operator)) && !is_argument => by.to_owned(),
        Some(by) if is_argument => format!("{}({path}={by})", function_at(step)),
        Some(by) => format!("{path} = {by}"),
        None if is_argument => format!("{}({path})", function_at(step)),
        None => path,
    };
    let part =
        |&part: &WriteId| (part, format!("{} = {}", path_kept(memory, part), brief(recording, part, step)));
    Hop {
        write,
        step,
        kind,
        code,
        value: brief(recording, write, step),
        is_object: memory.target(write).is_some(),
        line,
        function: function_at(line).to_owned(),
        parts: parts.iter().take(MOST_PARTS).map(part).collect(),
        wait: Vec::new(),
        is_followed,
    }
}

fn kind_of(recording: &Recording, write: WriteId) -> HopKind {
    let execution = recording.execution();
    let memory = execution.memory();
    match memory.writes[write].origin {
        Origin::Unknown => HopKind::Unknown,
        Origin::Made(..) => HopKind::Made,
        _ if !is_in_frame(memory, write) => HopKind::Stored,
        _ if execution.moment_of(write).kind == StepKind::Call => HopKind::Passed,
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
