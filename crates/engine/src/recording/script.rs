//! Where a recording's scenario lines ran, and how they turned out.

use rustc_hash::FxHashMap;
use tickscope_format::event::Event;

use crate::table::Step;

#[derive(Clone, Default)]
pub struct Script {
    /// Where each line began to run: every `command` and `expect`, in order.
    pub starts: Vec<Step>,
    pub expectations: Vec<Step>,
    pub refusals: Vec<Step>,
    /// Failed expectations and unexpected refusals.
    pub failures: Vec<Step>,
    lines: FxHashMap<u32, LineRuns>,
}

/// A line inside `repeat` runs many times.
#[derive(Clone, Default)]
pub struct LineRuns {
    pub starts: Vec<Step>,
    pub first_failure: Option<Step>,
}

impl Script {
    pub fn runs_of(&self, line: u32) -> Option<&LineRuns> {
        self.lines.get(&line)
    }

    pub(super) fn note(&mut self, event: &Event<'_>, step: Step) {
        match *event {
            Event::Command { line, .. } => self.start(line, step),
            Event::Refused { line, expected, .. } => {
                self.refusals.push(step);
                if !expected {
                    self.fail(line, step);
                }
            }
            Event::Expect { line, ok, .. } => {
                self.start(line, step);
                self.expectations.push(step);
                if !ok {
                    self.fail(line, step);
                }
            }
            _ => {}
        }
    }

    fn start(&mut self, line: u32, step: Step) {
        self.starts.push(step);
        self.lines.entry(line).or_default().starts.push(step);
    }

    fn fail(&mut self, line: u32, step: Step) {
        self.failures.push(step);
        self.lines.entry(line).or_default().first_failure.get_or_insert(step);
    }
}
