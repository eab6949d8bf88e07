//! The places of the calls that are under way, which the judge has no use for.

use crate::judge::Judge;
use crate::program::Caller;

/// By depth. Those past the judge's stack are left over, and kept for their buffers.
#[derive(Default)]
pub(super) struct Callers(Vec<String>);

impl Callers {
    /// Notes the place of the `call` that `judge` has just had.
    pub fn enter(&mut self, judge: &Judge, at: Option<&str>) {
        let Some(depth) = judge.stack.calls.len().checked_sub(1) else { return };
        if self.0.len() <= depth {
            self.0.resize_with(depth + 1, String::new);
        }
        at.unwrap_or_default().clone_into(&mut self.0[depth]);
    }

    /// The innermost first.
    pub fn stack<'a>(&'a self, judge: &'a Judge) -> impl Iterator<Item = Caller<'a>> {
        judge.stack.calls.iter().zip(&self.0).rev().map(|(call, at)| Caller {
            function: judge.stack.functions.text(call.function),
            at: Some(at.as_str()).filter(|at| !at.is_empty()),
        })
    }
}
