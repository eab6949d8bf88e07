//! The judge, with a note of each event that a story could tell of.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use tickscope_format::context::Context;
use tickscope_format::event::Event;

use super::notes::Notes;
use crate::evidence::{LEAD_UP, MOST_DECISIONS};
use crate::judge::{Finding, FindingKind, Judge, Subject};
use crate::program::{Contexts, Program};
use crate::switches::SwitchReads;
use crate::table::{ContainerId, Step};

#[derive(Default)]
pub(crate) struct Notebook {
    pub judge: Judge,
    pub program: Program,
    pub(super) notes: Notes,
    /// Of the events that have a note.
    pub(super) contexts: Contexts,
    /// The size of the notes since the last tidying that later ones may have made needless.
    pub(super) passing_bytes: usize,
    /// The step before which it has dropped writes that later ones had replaced.
    pub(super) tidied_to: Step,
    /// That step, if a rewind has gone back past it, and so may have made one of those the latest again.
    pub(super) doubtful_before: Step,
    /// The branches since the latest `take` that are recent enough to be told.
    pub(super) branches: VecDeque<Branch>,
    /// The branches that led to each failed check that is yet to be told.
    pub(super) decisions: FxHashMap<Step, Vec<Step>>,
    pub(super) switch_reads: SwitchReads,
    /// How many entries a container had when it was found undrained.
    pub(super) entry_counts: FxHashMap<(ContainerId, Step), u32>,
}

pub(super) struct Branch {
    pub step: Step,
    /// The step of the call that it was in.
    call: Option<Step>,
}

impl Notebook {
    /// Notes the event that the judge has just had. `told` is its finding, if that will need a story.
    #[inline]
    pub(super) fn note(
        &mut self,
        event: &Event<'_>,
        context: &Context<'_>,
        line: u32,
        subject: Subject,
        told: Option<FindingKind>,
    ) {
        let judge = &self.judge;
        let is_passing = match event {
            Event::Spawn(_) | Event::Despawn(_) | Event::Hold(_) => false,
            Event::Use(_) if let Some(hold) = subject.hold => {
                judge.references.all[hold].first_success < judge.step - 1
            }
            Event::Use(_) if !judge.changes.is_empty() || !judge.written.is_empty() => true,
            Event::Branch(_) => {
                self.add_branch();
                true
            }
            Event::State(state) if state.is_switch() => {
                self.switch_reads.add(state.path, judge.step - 1);
                false
            }
            Event::Rewind { .. } => {
                if judge.journal.rewinds.last().is_some_and(|rewind| rewind.tick_step < self.tidied_to) {
                    self.doubtful_before = self.tidied_to;
                }
                false
            }
            Event::Take { .. } => return self.branches.clear(),
            _ if told.is_some() => false,
            _ => return,
        };
        let is_whole = matches!(event, Event::Branch(_) | Event::State(_))
            || (event.has_addition() && !matches!(event, Event::Hold(_)))
            || matches!(
                told,
                Some(FindingKind::FailedCheck | FindingKind::WrongSpace | FindingKind::InheritedState)
            );
        self.contexts.add(self.judge.step - 1, context);
        let size = self.notes.add(&self.judge, (event, context.at, line), subject, is_whole);
        self.passing_bytes += usize::from(is_passing) * size;
    }

    /// Keeps what the story of a finding of the latest event needs, and no note will say.
    pub(super) fn note_circumstances(&mut self, finding: &Finding) {
        match (finding.kind, finding.hold) {
            (FindingKind::FailedCheck, _) => {
                let steps = self.decisions_before(finding.step);
                if !steps.is_empty() {
                    self.decisions.insert(finding.step, steps);
                }
            }
            (FindingKind::NotDrained, Some(hold)) => {
                let references = &self.judge.references;
                let container = references.all[hold].container;
                self.entry_counts.insert((container, finding.step), references.containers[container].count);
            }
            _ => {}
        }
    }

    fn add_branch(&mut self) {
        let step = self.judge.step - 1;
        while self.branches.front().is_some_and(|oldest| oldest.step + LEAD_UP < step) {
            self.branches.pop_front();
        }
        self.branches.push_back(Branch { step, call: self.judge.stack.calls.last().map(|call| call.step) });
    }

    /// The last few branches of the calls that are under way, and of those that the innermost has made.
    fn decisions_before(&self, step: Step) -> Vec<Step> {
        let calls = &self.judge.stack.calls;
        let start =
            calls.first().map_or(step.saturating_sub(1), |call| call.step).max(step.saturating_sub(LEAD_UP));
        let entered = calls.last().map_or(0, |call| call.step);
        let on_the_way = |branch: &&Branch| {
            branch.step > entered || calls.iter().any(|call| Some(call.step) == branch.call)
        };
        let recent = self.branches.iter().rev().take_while(|branch| branch.step >= start);
        let mut steps: Vec<_> =
            recent.filter(on_the_way).take(MOST_DECISIONS).map(|branch| branch.step).collect();
        steps.reverse();
        steps
    }

    pub(super) fn bytes(&self) -> usize {
        let program = self.program.bytes() + self.contexts.bytes();
        self.judge.bytes() + self.notes.bytes() + program + 80 * self.decisions.len()
    }
}
