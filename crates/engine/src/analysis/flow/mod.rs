//! A value's own call graph, drawn from the calls that ran.

mod calls;
mod subject;
mod value;

use serde::Serialize;
pub use subject::Subject;
use tickscope_format::event::{Event, Value};
use tickscope_format::message::{Message, Quote};

use super::clause::Clause;
use super::describe::{self, Tone};
use super::values::typed;
use crate::recording::{FrameId, Recording, Step, ValueId};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Flow {
    /// In order of time.
    pub nodes: Vec<Node>,
    /// A long flow shows only its start and the part near the cursor.
    pub partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Node {
    pub step: Step,
    pub tick: i64,
    /// How many of the flow's own calls it is inside.
    pub depth: usize,
    /// The value on the edge that leads here.
    pub incoming: Option<Carried>,
    #[serde(flatten)]
    pub kind: NodeKind,
    #[serde(skip)]
    pub frame: Option<FrameId>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Carried {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub text: String,
    #[serde(serialize_with = "value_number")]
    pub value: Option<ValueId>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum NodeKind {
    Call {
        function: String,
        facts: Vec<Fact>,
    },
    /// `field` is where the value is kept, and `place` says in what, and for whom.
    Store {
        field: String,
        place: Message,
    },
    /// What happened to the target while the value was stored.
    Wait {
        meanwhile: Vec<Clause>,
    },
    Fork {
        test: String,
        values: String,
        taken: String,
        not_taken: Vec<String>,
    },
    Outcome {
        text: Message,
        #[serde(skip)]
        tone: Tone,
    },
}

/// Something that a call read, changed or decided.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fact {
    pub step: Step,
    pub text: Message,
    #[serde(skip)]
    pub is_branch: bool,
}

/// The graph of `subject`, as far as it has got at `cursor`.
pub fn flow(recording: &Recording, subject: Subject, cursor: Step) -> Flow {
    let mut flow = unclipped(recording, subject, cursor);
    flow.nodes.retain(|node| node.step <= cursor);
    for node in &mut flow.nodes {
        if let NodeKind::Call { facts, .. } = &mut node.kind {
            facts.retain(|fact| fact.step <= cursor);
        }
    }
    flow
}

/// The nearest step of the subject's graph after `cursor`, or before it.
pub fn next_step(recording: &Recording, subject: Subject, cursor: Step, forward: bool) -> Option<Step> {
    let mut steps = Vec::new();
    for node in unclipped(recording, subject, cursor).nodes {
        match node.kind {
            NodeKind::Call { facts, .. } => {
                steps.extend(facts.iter().map(|fact| fact.step).chain([node.step]))
            }
            NodeKind::Wait { .. } => {}
            _ => steps.push(node.step),
        }
    }
    if let Subject::Item(hold) = subject {
        let held = &recording.holds()[hold];
        let until =
            recording.past(hold).uses.last().copied().unwrap_or(held.released).min(recording.last_step());
        steps.extend(super::clause::meanwhile(recording, hold, until).iter().map(|clause| clause.step));
    }
    let steps = steps.into_iter();
    if forward {
        steps.filter(|&step| step > cursor).min()
    } else {
        steps.filter(|&step| step < cursor).max()
    }
}

/// The graph is laid out with a little of its future, so that no node changes shape as the cursor passes.
fn unclipped(recording: &Recording, subject: Subject, cursor: Step) -> Flow {
    let mut flow = match subject {
        Subject::Item(hold) => value::graph(recording, recording.past(hold).value, Some(hold), cursor),
        Subject::Value(value) => value::graph(recording, Some(value), None, cursor),
        Subject::Event(step) => calls::graph(recording, step),
    };
    let frames: Vec<_> = flow.nodes.iter().filter_map(|node| node.frame).collect();
    for node in flow.nodes.iter_mut().filter(|node| node.frame.is_some()) {
        node.depth = recording.stack(node.step).skip(1).filter(|frame| frames.contains(frame)).count();
    }
    flow
}

impl Node {
    fn new(recording: &Recording, step: Step, kind: NodeKind) -> Self {
        Self { step, tick: recording.tick_at(step), depth: 0, incoming: None, kind, frame: None }
    }

    /// A box for `frame`, listing what it did in `steps`.
    fn call(recording: &Recording, frame: FrameId, step: Step, steps: impl Iterator<Item = Step>) -> Self {
        const MOST_FACTS: usize = 8;
        let fact = |step| {
            let is_branch = matches!(recording.event(step), Event::Branch(_));
            Some(Fact { step, text: describe::fact(recording, step)?, is_branch })
        };
        let facts = steps.filter_map(fact).take(MOST_FACTS).collect();
        let kind = NodeKind::Call { function: recording.function(frame).to_owned(), facts };
        Self { frame: Some(frame), ..Self::new(recording, step, kind) }
    }

    fn outcome(recording: &Recording, step: Step, text: Message) -> Self {
        Self::new(recording, step, NodeKind::Outcome { text, tone: describe::tone(recording, step) })
    }

    /// Lists the call's result, if it has one.
    fn add_result(&mut self, recording: &Recording) {
        let end =
            self.frame.map(|frame| recording.frames()[frame].end).filter(|&end| end <= recording.last_step());
        if let (Some(step), NodeKind::Call { facts, .. }) = (end, &mut self.kind)
            && let Event::Return { result: Some(result), .. } = recording.event(step)
        {
            let text = tickscope_format::message!("fact-return", value = typed(recording, &result));
            facts.push(Fact { step, text, is_branch: false });
        }
    }
}

impl Carried {
    /// `EntityId E0`.
    pub fn label(&self, recording: &Recording) -> Quote {
        typed(recording, &Value { kind: self.kind.as_deref(), text: &self.text, ..Value::default() })
    }

    fn new(recording: &Recording, value: &Value<'_>) -> Self {
        Self {
            kind: value.kind.map(str::to_owned),
            text: value.text.to_owned(),
            value: recording.find_value(value),
        }
    }
}

/// How many steps of one call are looked at. A loop over thousands of items is not one value's business.
const CALL_SCAN: usize = 64;

fn value_number<S: serde::Serializer>(value: &Option<ValueId>, serializer: S) -> Result<S::Ok, S::Error> {
    value.map(crate::recording::RowId::index).serialize(serializer)
}

/// One line of English, for the terminal.
impl std::fmt::Display for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let incoming = match &self.incoming {
            Some(Carried { kind: Some(kind), text, .. }) => format!("{kind} {text}"),
            Some(Carried { text, .. }) => text.clone(),
            None => String::new(),
        };
        match &self.kind {
            NodeKind::Call { function, facts } => {
                write!(f, "{function}({incoming})")?;
                facts.iter().try_for_each(|fact| write!(f, "; {}", fact.text))
            }
            NodeKind::Store { field, place } if incoming.is_empty() => write!(f, "{field}, {place}"),
            NodeKind::Store { field, place } => write!(f, "{field} = {incoming}, {place}"),
            NodeKind::Wait { meanwhile } => {
                write!(f, "meanwhile:")?;
                meanwhile.iter().try_for_each(|clause| write!(f, " {}", clause.message))
            }
            NodeKind::Fork { test, values, taken, not_taken } => {
                write!(f, "{test} {values} → {taken} (not {})", not_taken.join(", "))
            }
            NodeKind::Outcome { text, .. } => text.fmt(f),
        }
    }
}
