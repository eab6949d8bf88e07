//! Appends an event: the judge has it first, and the history notes the event and what it changed.

use tickscope_format::context::Context;
use tickscope_format::event::Event;
use tickscope_format::{Error, limits};

use super::findings::Findings;
use super::history::Recording;
use super::store::About;
use crate::judge::{Change, FindingKind, Subject};
use crate::table::{FrameId, Step};

impl Recording {
    /// Appends `event`, made at source place `place` and read from input line `line`.
    pub fn push(&mut self, event: &Event<'_>, place: Option<&str>, line: u32) -> Result<(), Error> {
        self.push_unsettled(event, &place.into(), line)?;
        self.settle();
        Ok(())
    }

    /// A copy that ends at `last`. With `hides_verdicts`: it has no findings and no failed
    /// lines, and none of its references counts as doomed. A lesson shows one until its question is answered.
    pub fn until(&self, last: Step, hides_verdicts: bool) -> Self {
        let mut copy = Self { glossary: self.glossary.clone(), ..Self::default() };
        copy.catch_up(self, self.store.len().min((last as usize).saturating_add(1)));
        if hides_verdicts {
            copy.hides_verdicts = true;
            copy.findings = Findings::default();
            copy.script.failures.clear();
            copy.holds.findings.clear();
        }
        copy
    }

    /// Appends events of `longer`, which starts with all of this one's, until there are `len`.
    pub(super) fn catch_up(&mut self, longer: &Self, len: usize) {
        let store = &longer.store;
        self.program = longer.program.clone();
        for step in self.store.len() as Step..len as Step {
            let pushed = self.push_unsettled(&store.event(step), &longer.context(step), store.line(step));
            pushed.expect("the longer one is within the limits");
        }
        self.settle();
    }

    /// Brings the indexes of field writes and lanes up to date. Each entry goes to a far place in memory,
    /// and many in a row take much less time than as many one by one, since their cache misses overlap.
    pub(super) fn settle(&mut self) {
        self.writes.settle();
        self.holds.settle(&self.judge);
    }

    /// As [`Self::push`], for a caller that will [`Self::settle`] before any query.
    pub(super) fn push_unsettled(
        &mut self,
        event: &Event<'_>,
        context: &Context<'_>,
        line: u32,
    ) -> Result<(), Error> {
        let step = self.judge.step;
        limits::EVENTS.check(u64::from(step) + 1, line)?;
        if !self.store.has_room() {
            return Err(limits::TRACE_BYTES.error(line));
        }
        let subject = self.judge.apply(event, line)?;
        self.has_additions |= event.has_addition() || context.has_addition();
        self.contexts.add(step, context);
        if let Some(excuse) = self.judge.excuse {
            self.excuses.push((step, excuse));
            self.excused.add(excuse, context.at, step);
        }
        let frame = self.index_event(event, subject, step);
        self.index_changes(event, step);
        if let Some(life) = subject.life {
            self.writes.add(&self.judge, life, step);
        }
        self.store.push(event, context.at, line, About { frame, life: subject.life, hold: subject.hold });
        match event {
            Event::Step(event) => self.execution.add(event, self.store.place_symbol(step), step),
            Event::Line { set } => self.execution.add_line(set, self.store.place_symbol(step), step),
            _ => {}
        }
        for finding in &self.judge.findings {
            self.findings.add(*finding, self.store.place_symbol(step), self.judge.rule_of(finding, event));
            if let Some(hold) = finding.hold {
                self.holds.findings.entry(hold).or_insert((step, finding.kind));
            }
        }
        Ok(())
    }

    /// Indexes what the judge has no use for, and gives the call that the event is in.
    fn index_event(&mut self, event: &Event<'_>, subject: Subject, step: Step) -> Option<FrameId> {
        for value in event.values() {
            self.calls.mention(value, step);
        }
        match event {
            Event::Call { .. } | Event::Return { .. } => return self.calls.follow(&self.judge, step),
            Event::Declare(declare) if let Some(path) = declare.watch => self.states.watch(path),
            Event::Take { .. }
                if let Some(value) = subject.hold.and_then(|hold| self.holds.pasts[hold].value) =>
            {
                self.calls.mention_again(value, step);
            }
            Event::State(state) if state.write => self.states.write(state.path, step),
            Event::State(state) if state.is_switch() => self.states.switches.add(state.path, step),
            Event::List(change) => self.states.change_list(change, step),
            Event::Log { .. } => self.logs.push(step),
            _ => self.script.note(event, step),
        }
        self.calls.current()
    }

    fn index_changes(&mut self, event: &Event<'_>, step: Step) {
        let judge = &self.judge;
        self.holds.add_rows(judge);
        for &change in &judge.changes {
            match change {
                Change::Ticked => self.clock.advance(step, judge.now.number),
                Change::Began(life) => _ = self.holds.lane_of_slot(judge.lives.lives[life].slot, step),
                Change::Stored(hold) => {
                    let value = event.values().first().and_then(|value| self.calls.find_value(value));
                    self.holds.add(judge, hold, value);
                }
                Change::Followed(hold) => self.holds.pasts[hold].uses.push(step),
                Change::Released(hold) => self.holds.release(judge, hold, step),
                Change::Restored(hold) => self.holds.restore(judge, hold, step),
                Change::Lost(hold) => {
                    self.holds.findings.entry(hold).or_insert((step, FindingKind::LostEntry));
                }
                Change::Ended(_) => {}
            }
        }
    }
}
