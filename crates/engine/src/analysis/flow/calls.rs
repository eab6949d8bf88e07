//! The graph of the calls around one event.

use tickscope_format::event::Event;

use super::{CALL_SCAN, Carried, Flow, Node};
use crate::analysis::describe::narrate;
use crate::recording::{FrameId, Recording, Step};

/// A call this short is shown whole.
const SMALL_CALL: Step = 48;
const MOST_CALLERS: usize = 8;

pub(super) fn graph(recording: &Recording, step: Step) -> Flow {
    let stack: Vec<_> = recording.stack(step).take(MOST_CALLERS).collect();
    let span = |frame: FrameId| {
        recording.frames()[frame].call..recording.frames()[frame].end.min(recording.last_step()) + 1
    };
    let whole = stack.iter().rposition(|&frame| span(frame).len() as Step <= SMALL_CALL).unwrap_or(0);
    let Some(&root) = stack.get(whole) else {
        return Flow {
            nodes: vec![Node::outcome(recording, step, narrate(recording, step))],
            partial: false,
        };
    };
    let callers = stack[whole + 1..].iter().rev().map(|&frame| node(recording, frame, false));
    let calls = span(root)
        .take(SMALL_CALL as usize)
        .filter(|&step| matches!(recording.event(step), Event::Call { .. }));
    let inside =
        calls.filter_map(|step| recording.about(step).frame).map(|frame| node(recording, frame, true));
    Flow { nodes: callers.chain(inside).collect(), partial: span(root).len() as Step > SMALL_CALL }
}

fn node(recording: &Recording, frame: FrameId, with_facts: bool) -> Node {
    let call = recording.frames()[frame].call;
    let steps = recording.own_steps(frame, call).take(if with_facts { CALL_SCAN } else { 0 });
    let mut node = Node::call(recording, frame, call, steps);
    node.add_result(recording);
    let event = recording.event(call);
    node.incoming =
        event.values().iter().find(|arg| arg.identity.is_some()).map(|arg| Carried::new(recording, arg));
    node
}
