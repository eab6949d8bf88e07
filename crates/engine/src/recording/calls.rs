//! The calls that ran, and where each value was seen.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tickscope_format::event::Value;

use super::names::Names;
use super::table::{FrameId, NEVER, Step, Symbol, Table, ValueId};

pub struct Frame {
    pub call: Step,
    /// The `return` that ended it, or `NEVER`.
    pub end: Step,
    pub parent: Option<FrameId>,
    function: Symbol,
}

/// One value's identity.
#[derive(Default)]
pub struct Tracked {
    /// The events that mention it, in order.
    pub mentions: SmallVec<[Step; 2]>,
    pub parents: SmallVec<[ValueId; 2]>,
    pub children: SmallVec<[ValueId; 2]>,
}

#[derive(Default)]
pub(super) struct Calls {
    pub frames: Table<FrameId, Frame>,
    pub values: Table<ValueId, Tracked>,
    pub functions: Names<Symbol>,
    stack: Vec<FrameId>,
    identities: FxHashMap<u64, ValueId>,
}

impl Calls {
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    pub fn current(&self) -> Option<FrameId> {
        self.stack.last().copied()
    }

    pub fn function(&self, frame: FrameId) -> &str {
        self.functions.text(self.frames[frame].function)
    }

    pub fn enter(&mut self, function: &str, step: Step) -> FrameId {
        let function = self.functions.add(function);
        let frame = self.frames.push(Frame { call: step, end: NEVER, parent: self.current(), function });
        self.stack.push(frame);
        frame
    }

    /// Ends the innermost call, or all calls up to the one named, as an exception would.
    pub fn leave(&mut self, function: Option<&str>, step: Step) -> Option<FrameId> {
        let depth = match function {
            Some(name) => {
                let function = self.functions.find(name)?;
                self.stack.iter().rposition(|&frame| self.frames[frame].function == function)?
            }
            None => self.stack.len().checked_sub(1)?,
        };
        let outermost = self.stack[depth];
        for frame in self.stack.drain(depth..) {
            self.frames[frame].end = step;
        }
        Some(outermost)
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
