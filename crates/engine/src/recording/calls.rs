//! The calls that ran, and where each value was seen.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tickscope_format::event::Value;

use crate::judge::Judge;
use crate::table::{FrameId, NEVER, Step, Symbol, Table, ValueId};

#[derive(Clone)]
pub struct Frame {
    pub call: Step,
    /// The `return` that ended it, or `NEVER`.
    pub end: Step,
    pub parent: Option<FrameId>,
    pub(super) function: Symbol,
}

/// One value's identity.
#[derive(Clone, Default)]
pub struct Tracked {
    /// The events that mention it, in order.
    pub mentions: SmallVec<[Step; 2]>,
    pub parents: SmallVec<[ValueId; 2]>,
    pub children: SmallVec<[ValueId; 2]>,
}

#[derive(Clone, Default)]
pub(super) struct Calls {
    pub frames: Table<FrameId, Frame>,
    pub values: Table<ValueId, Tracked>,
    stack: Vec<FrameId>,
    identities: FxHashMap<u64, ValueId>,
}

impl Calls {
    pub fn current(&self) -> Option<FrameId> {
        self.stack.last().copied()
    }

    /// Begins or ends frames to match the judge's stack, and gives the frame that the call or return belongs to.
    pub fn follow(&mut self, judge: &Judge, step: Step) -> Option<FrameId> {
        let calls = &judge.stack.calls;
        if let Some(call) = calls.get(self.stack.len()) {
            let frame = Frame { call: step, end: NEVER, parent: self.current(), function: call.function };
            self.stack.push(self.frames.push(frame));
        }
        let outermost = self.stack.get(calls.len()).copied().or(self.current());
        for frame in self.stack.drain(calls.len()..) {
            self.frames[frame].end = step;
        }
        outermost
    }

    pub fn find_value(&self, value: &Value<'_>) -> Option<ValueId> {
        self.identities.get(&value.identity?).copied()
    }

    pub fn mention(&mut self, value: &Value<'_>, step: Step) {
        let Some(identity) = value.identity else { return };
        let id = self.find_value(value).unwrap_or_else(|| self.add_value(identity, &value.from));
        self.mention_again(id, step);
    }

    pub fn mention_again(&mut self, id: ValueId, step: Step) {
        let mentions = &mut self.values[id].mentions;
        if mentions.last() != Some(&step) {
            mentions.push(step);
        }
    }

    /// Parents must already be known, so the graph of values can have no cycle.
    fn add_value(&mut self, identity: u64, from: &[u64]) -> ValueId {
        let parents: SmallVec<_> =
            from.iter().filter_map(|parent| self.identities.get(parent).copied()).collect();
        let id = self.values.push(Tracked { parents: parents.clone(), ..Tracked::default() });
        for parent in parents {
            self.values[parent].children.push(id);
        }
        self.identities.insert(identity, id);
        id
    }
}
