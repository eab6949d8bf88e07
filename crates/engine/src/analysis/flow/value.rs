//! The graph of one value: where it came from, where it was kept, and what it became.

use std::collections::BTreeSet;

use tickscope_format::event::{Event, Hold, Value};
use tickscope_format::message;

use super::{CALL_SCAN, Carried, Flow, Node, NodeKind};
use crate::analysis::clause;
use crate::analysis::describe::narrate;
use crate::recording::{FrameId, HoldId, Recording, Step, Tracked, ValueId, up_to};

const MOST_RELATIVES: usize = 24;
const RECENT_STEPS: usize = 12;

pub(super) fn graph(
    recording: &Recording,
    value: Option<ValueId>,
    hold: Option<HoldId>,
    cursor: Step,
) -> Flow {
    let mut graph =
        Graph { recording, cursor, family: BTreeSet::new(), holds: BTreeSet::new(), flow: Flow::default() };
    if let Some(value) = value {
        graph.gather(value, |tracked| &tracked.parents);
        graph.gather(value, |tracked| &tracked.children);
    }
    graph
        .holds
        .extend(hold.into_iter().flat_map(|hold| recording.evidence().judge().references.lineage(hold)));
    for step in graph.steps(hold.is_none()) {
        graph.visit(step);
    }
    graph.add_waits();
    graph.flow.nodes.sort_by_key(|node| node.step);
    graph.draw_forks();
    graph.add_results();
    graph.flow
}

struct Graph<'a> {
    recording: &'a Recording,
    cursor: Step,
    /// The value, its ancestors and its descendants. Its siblings have graphs of their own.
    family: BTreeSet<ValueId>,
    holds: BTreeSet<HoldId>,
    flow: Flow,
}

impl Graph<'_> {
    fn gather(&mut self, value: ValueId, kin: impl Fn(&Tracked) -> &[ValueId]) {
        let mut found = vec![value];
        let mut next = 0;
        while let Some(&value) = found.get(next) {
            let relatives = kin(&self.recording.values()[value]);
            self.flow.partial |= found.len() + relatives.len() > MOST_RELATIVES;
            found.extend(relatives.iter().take(MOST_RELATIVES - found.len()));
            next += 1;
        }
        self.family.extend(found);
    }

    /// The events that the graph is made of. With `any_hold`, it takes in every place the value was stored.
    fn steps(&mut self, any_hold: bool) -> BTreeSet<Step> {
        let recording = self.recording;
        let mut steps = BTreeSet::new();
        for value in self.family.clone() {
            steps.extend(self.near_cursor(&recording.values()[value].mentions));
        }
        let subject_values: Vec<_> = self.holds.iter().map(|&hold| recording.past(hold).value).collect();
        // One value stored twice is two items; an item's graph leaves out its twin.
        let wanted = |hold: &HoldId| any_hold || !subject_values.contains(&recording.past(*hold).value);
        self.holds.extend(steps.iter().filter_map(|&step| recording.about(step).hold).filter(wanted));
        steps.retain(|&step| recording.about(step).hold.is_none_or(|hold| self.holds.contains(&hold)));
        for hold in self.holds.clone() {
            let held = &recording.holds()[hold];
            steps.insert(held.step);
            steps.extend(self.near_cursor(&recording.past(hold).uses));
        }
        steps
    }

    /// The first of `steps`, the latest before the cursor, and the next two.
    fn near_cursor(&mut self, steps: &[Step]) -> Vec<Step> {
        let now = up_to(steps, self.cursor).len();
        let from = now.saturating_sub(RECENT_STEPS);
        self.flow.partial |= from > 1;
        steps.first().into_iter().chain(&steps[from..steps.len().min(now + 2)]).copied().collect()
    }

    fn visit(&mut self, step: Step) {
        let recording = self.recording;
        let about = recording.about(step);
        match recording.event(step) {
            Event::Call { args, .. } => {
                self.add_call(about.frame, step, args.iter().find(|arg| self.is_family(arg)))
            }
            Event::Take { .. } => self.add_call(about.frame, step, None),
            Event::Value(_) if !self.is_covered(about.frame, step) => self.add_call(about.frame, step, None),
            Event::Return { .. } if !self.has_node(about.frame) => {
                self.add_call(
                    about.frame,
                    about.frame.map_or(step, |frame| recording.frames()[frame].call),
                    None,
                );
            }
            Event::Hold(hold) => {
                self.name_caller(about.frame, step);
                self.add_store(&hold, step);
            }
            Event::Use(_) | Event::Despawn(_) => {
                self.name_caller(about.frame, step);
                let text = if recording.findings().at(step).is_empty() {
                    clause::used(recording, step).message
                } else {
                    narrate(recording, step)
                };
                self.flow.nodes.push(Node::outcome(recording, step, text));
            }
            _ => {}
        }
    }

    fn is_family(&self, value: &Value<'_>) -> bool {
        self.recording.find_value(value).is_some_and(|value| self.family.contains(&value))
    }

    fn has_node(&self, frame: Option<FrameId>) -> bool {
        self.flow.nodes.iter().any(|node| node.frame == frame)
    }

    /// Whether an earlier box of the same call already runs on to `step`.
    fn is_covered(&self, frame: Option<FrameId>, step: Step) -> bool {
        let latest = self.flow.nodes.iter().rfind(|node| node.frame == frame);
        latest.zip(frame).is_some_and(|(node, frame)| self.stretch(frame, node.step).any(|own| own == step))
    }

    /// A call's steps from `from` until it turns to another value.
    fn stretch(&self, frame: FrameId, from: Step) -> impl Iterator<Item = Step> {
        let goes_on = move |&step: &Step| match self.recording.event(step) {
            Event::Take { .. } => step == from,
            Event::Value(value) => self.is_family(&value),
            _ => true,
        };
        self.recording.own_steps(frame, from).take(CALL_SCAN).take_while(goes_on)
    }

    fn add_call(&mut self, frame: Option<FrameId>, step: Step, incoming: Option<&Value<'_>>) {
        let Some(frame) = frame else { return };
        // Stores and uses of the value get nodes of their own.
        let elsewhere =
            |step: &Step| self.recording.about(*step).hold.is_some_and(|hold| self.holds.contains(&hold));
        let mut node = Node::call(
            self.recording,
            frame,
            step,
            self.stretch(frame, step).filter(|step| !elsewhere(step)),
        );
        node.incoming = incoming.map(|value| Carried::new(self.recording, value));
        self.flow.nodes.push(node);
    }

    /// Says which call an event was in, when the value did not come into that call by itself.
    fn name_caller(&mut self, frame: Option<FrameId>, step: Step) {
        if let Some(frame) = frame.filter(|_| !self.has_node(frame)) {
            self.flow.nodes.push(Node::call(self.recording, frame, step, std::iter::empty()));
        }
    }

    fn add_store(&mut self, hold: &Hold<'_>, step: Step) {
        let recording = self.recording;
        let field = hold.value.as_ref().and_then(|value| value.name).or(hold.label).unwrap_or(hold.name);
        let mut place = hold.container.map_or_else(
            || message!("store-plain"),
            |name| message!("store-in", container = recording.quote(name).code()),
        );
        if let Some(life) = recording.about(step).life {
            place = message!("store-for", said = place, life = recording.life_name(life));
        }
        if let Some(due) = hold.due {
            place = message!("say-hold-due", said = place, due = due);
        }
        let mut node = Node::new(recording, step, NodeKind::Store { field: field.to_owned(), place });
        node.incoming = hold.value.as_ref().map(|value| Carried::new(recording, value));
        self.flow.nodes.push(node);
    }

    /// Between each store and its use: the wait. After a store that is never used: its end.
    fn add_waits(&mut self) {
        let recording = self.recording;
        let mut told = BTreeSet::new();
        for &hold in self.holds.iter().rev() {
            let held = &recording.holds()[hold];
            let last = recording.past(hold).uses.last().copied().unwrap_or(held.released);
            let meanwhile = clause::meanwhile(recording, hold, last.saturating_sub(1).min(self.cursor));
            if let Some(step) = meanwhile.first().map(|first| first.step).filter(|&step| told.insert(step)) {
                self.flow.nodes.push(Node::new(recording, step, NodeKind::Wait { meanwhile }));
            }
            let copied = self
                .holds
                .iter()
                .any(|&other| recording.copied(other).is_some_and(|copied| copied.source == hold));
            if recording.past(hold).uses.is_empty() && held.released <= recording.last_step() && !copied {
                self.flow.nodes.push(Node::outcome(
                    recording,
                    held.released,
                    clause::discarded(recording, hold, held.owner, held.released).message,
                ));
            }
        }
    }

    /// The last branch before each outcome, or else the last of all, decides the value's fate: it is
    /// taken out of its call's box and drawn with all its arms.
    fn draw_forks(&mut self) {
        let is_outcome = |node: &&Node| matches!(node.kind, NodeKind::Outcome { .. });
        let mut ends: Vec<_> = self.flow.nodes.iter().filter(is_outcome).map(|node| node.step).collect();
        if self.holds.is_empty() {
            ends.push(Step::MAX);
        }
        let stores = self.flow.nodes.iter().filter(|node| matches!(node.kind, NodeKind::Store { .. }));
        let bounds: Vec<_> = stores.map(|node| node.step).chain(ends.iter().copied()).collect();
        for end in ends {
            let start = bounds.iter().copied().filter(|&bound| bound < end).max().unwrap_or(0);
            let facts = self.flow.nodes.iter().flat_map(|node| match &node.kind {
                NodeKind::Call { facts, .. } => facts.as_slice(),
                _ => &[],
            });
            if let Some(step) = facts
                .filter(|fact| fact.is_branch && (start..end).contains(&fact.step))
                .map(|fact| fact.step)
                .max()
            {
                self.draw_fork(step);
            }
        }
    }

    fn draw_fork(&mut self, step: Step) {
        let Event::Branch(branch) = self.recording.event(step) else { return };
        for node in &mut self.flow.nodes {
            if let NodeKind::Call { facts, .. } = &mut node.kind {
                facts.retain(|fact| fact.step != step);
            }
        }
        let kind = NodeKind::Fork {
            test: branch.test.to_owned(),
            values: branch.values.to_owned(),
            taken: branch.taken.to_owned(),
            not_taken: branch.not_taken.iter().map(|arm| (*arm).to_owned()).collect(),
        };
        let position = self.flow.nodes.partition_point(|node| node.step <= step);
        self.flow.nodes.insert(position, Node::new(self.recording, step, kind));
    }

    /// Lists a call's result unless the next edge or fork already shows it.
    fn add_results(&mut self) {
        for index in 0..self.flow.nodes.len() {
            let Some(frame) = self.flow.nodes[index].frame else { continue };
            let end = self.recording.frames()[frame].end;
            let next = self.flow.nodes.get(index + 1).filter(|next| next.step > end);
            let event = (end <= self.recording.last_step()).then(|| self.recording.event(end));
            let result = event.as_ref().and_then(|event| self.recording.find_value(event.values().first()?));
            let carries_it = |next: &Node| {
                result.is_some() && next.incoming.as_ref().is_some_and(|edge| edge.value == result)
            };
            if !next.is_some_and(|next| carries_it(next) || matches!(next.kind, NodeKind::Fork { .. })) {
                self.flow.nodes[index].add_result(self.recording);
            }
        }
    }
}
