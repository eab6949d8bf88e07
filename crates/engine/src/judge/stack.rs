//! The calls that have not returned.

use crate::names::Names;
use crate::table::{IdSet, Step, Symbol};

#[derive(Clone, Default)]
pub(crate) struct Stack {
    /// The outermost first.
    pub calls: Vec<Call>,
    pub functions: Names<Symbol>,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub function: Symbol,
    pub step: Step,
}

impl Stack {
    pub(super) fn enter(&mut self, function: &str, step: Step) {
        self.calls.push(Call { function: self.functions.add(function), step });
    }

    /// Ends the innermost call, or all calls up to the one named, as an exception would. `None` if there is none.
    pub(super) fn leave(&mut self, function: Option<&str>) -> Option<()> {
        let depth = match function {
            Some(name) => {
                let function = self.functions.find(name)?;
                self.calls.iter().rposition(|call| call.function == function)?
            }
            None => self.calls.len().checked_sub(1)?,
        };
        self.calls.truncate(depth);
        Some(())
    }

    pub(super) fn forget_returned(&mut self) {
        let mut running = IdSet::default();
        running.extend(self.calls.iter().map(|call| call.function));
        self.functions.retain(|function| running.contains(function));
    }
}
