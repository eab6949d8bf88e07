//! Runs a scenario, in slices, into a recording.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use tickscope_engine::recording::Recording;
use tickscope_format::event::{Event, Header};
use tickscope_format::{Error, limits};

use super::cost::Cost;
use super::expectation::Expectation;
use super::syntax::{Action, Scenario, Statement};
use crate::sink::{SharedGlossary, Text, Trace, fixed};
use crate::systems::{Move, RECORDED, Refusal, Settings, Simulation};

/// A finished run.
pub struct Run {
    pub recording: Recording,
    /// Lines that would make sense after the last one.
    pub next_commands: Vec<String>,
    /// Its events, or as many as would have taken as much time and memory.
    pub cost: u64,
}

pub struct Runner {
    statements: Vec<Statement>,
    next: usize,
    /// Ticks left of the `tick` line that is under way.
    ticks_left: u64,
    events_a_tick: u64,
    /// For each open `repeat`, where its body starts and the rounds left.
    repeats: Vec<(usize, u64)>,
    /// The refusal of the line before, for `expect refused`.
    refusal: Option<Refusal>,
    simulation: Box<dyn Simulation>,
    output: Rc<RefCell<Output>>,
    twin: Option<Twin>,
    pub(super) glossary: SharedGlossary,
}

#[derive(Default)]
struct Output {
    recording: Recording,
    line: u32,
    cost: Cost,
    /// A sink cannot fail, so the first limit that is crossed waits here.
    error: Option<Error>,
}

/// A second copy of the system, for `expect deterministic`. It runs in step with the first and only a
/// digest of each one's events is kept, so any number of such expectations costs one more run.
struct Twin {
    simulation: Box<dyn Simulation>,
    digests: [Digest; 2],
}

type Digest = Rc<RefCell<DefaultHasher>>;

impl Scenario {
    /// Runs to the end at once. [`Runner`] does the same in slices.
    pub fn run(self) -> Result<Run, Error> {
        Runner::new(self).run()
    }

    /// As [`Self::run`], less the time and memory for a glossary: the run cannot be translated or drawn.
    pub fn run_in_english(self) -> Result<Run, Error> {
        Runner::with_glossary(self, SharedGlossary::default()).run()
    }
}

impl Output {
    fn push(&mut self, event: &Event<'_>, at: Option<&str>) {
        if self.error.is_none() {
            let admitted = self.cost.admit(event, at, self.line);
            self.error = admitted.and_then(|()| self.recording.push(event, at, self.line)).err();
        }
    }
}

impl Runner {
    pub fn new(scenario: Scenario) -> Self {
        Self::with_glossary(scenario, SharedGlossary::kept(&RECORDED))
    }

    fn with_glossary(scenario: Scenario, glossary: SharedGlossary) -> Self {
        let too_long = scenario.check_length().err();
        let owed = scenario.least_events();
        let Scenario { settings, title, text, statements, .. } = scenario;
        let source_hash = settings.system.source_hash();
        // A saved run must be readable again, and one event has a limit.
        let fits = |text: &&str| {
            serde_json::to_string(text).is_ok_and(|json| (json.len() as u64) < limits::EVENT_BYTES.most / 2)
        };
        let header = Header {
            title: title.as_deref(),
            system: Some(settings.system.name),
            switches: settings.iter().map(|(switch, value)| (switch.name, value)).collect(),
            scenario: Some(text.as_str()).filter(fits),
            source_hash: Some(&source_hash),
            ..Header::default()
        };
        let runner = Self::start(&settings, header, statements, None, glossary);
        let mut output = runner.output.borrow_mut();
        output.cost = Cost::new(text.len(), owed);
        output.error = output.error.take().or(too_long);
        drop(output);
        runner
    }

    /// A runner whose system records to `trace`. Its own recording has only the scenario's lines.
    pub fn recording_to(scenario: Scenario, trace: Trace) -> Self {
        Self::start(
            &scenario.settings,
            Header::default(),
            scenario.statements,
            Some(trace),
            SharedGlossary::kept(&RECORDED),
        )
    }

    /// A runner with no lines yet, for [`Self::append`].
    pub(crate) fn empty(settings: &Settings) -> Self {
        Self::start(settings, Header::default(), Vec::new(), None, SharedGlossary::default())
    }

    fn start(
        settings: &Settings,
        header: Header<'_>,
        statements: Vec<Statement>,
        elsewhere: Option<Trace>,
        glossary: SharedGlossary,
    ) -> Self {
        let output = Rc::new(RefCell::new(Output::default()));
        output.borrow_mut().push(&Event::Header(header), None);
        let wants_twin =
            statements.iter().any(|line| matches!(line.action, Action::Expect(Expectation::Deterministic)));
        let twin = wants_twin.then(|| {
            let digests: [Digest; 2] = Default::default();
            let digest = digests[1].clone();
            let trace = Trace::to(move |record| digest.borrow_mut().write(record.to_json().as_bytes()));
            Twin { simulation: (settings.system.start)(settings, trace), digests }
        });
        let sink = output.clone();
        let digest = twin.as_ref().map(|twin| twin.digests[0].clone());
        let trace = Trace::to(move |record| {
            sink.borrow_mut().push(record.event, record.at);
            record.wants_more.set(sink.borrow().error.is_none());
            if let Some(digest) = &digest {
                digest.borrow_mut().write(record.to_json().as_bytes());
            }
        });
        let simulation =
            (settings.system.start)(settings, elsewhere.unwrap_or(trace).with_glossary(&glossary));
        Self {
            statements,
            next: 0,
            ticks_left: 0,
            events_a_tick: settings.system.events_a_tick,
            repeats: Vec::new(),
            refusal: None,
            simulation,
            output,
            twin,
            glossary,
        }
    }

    pub(crate) fn append(&mut self, statements: Vec<Statement>) {
        self.statements.extend(statements);
    }

    /// Runs until about `budget` more events are recorded, or as much work is done. True once the scenario has ended.
    pub fn advance(&mut self, budget: u32) -> Result<bool, Error> {
        let stop = self.events().saturating_add(budget as usize);
        let other_stop = self.output.borrow().cost.in_events() + u64::from(budget);
        for _ in 0..budget {
            let is_spent = self.events() >= stop || self.output.borrow().cost.in_events() >= other_stop;
            if self.next == self.statements.len() || is_spent {
                break;
            }
            self.step();
            self.check_limits()?;
        }
        // The header is recorded before any line runs, and there may be none.
        self.check_limits().map(|()| self.next == self.statements.len())
    }

    fn check_limits(&self) -> Result<(), Error> {
        let Output { recording, line, cost, error } = &mut *self.output.borrow_mut();
        cost.effort = self.simulation.effort();
        error.clone().map_or_else(|| cost.check(recording.len(), *line), Err)
    }

    /// The fewest events that the rest of the run can make.
    pub fn events_to_come(&self) -> u64 {
        self.output.borrow().cost.owed
    }

    /// How many events have been recorded.
    pub fn events(&self) -> usize {
        self.inspect(Recording::len)
    }

    pub(crate) fn inspect<T>(&self, look: impl FnOnce(&Recording) -> T) -> T {
        look(&self.output.borrow().recording)
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        self.simulation.next_commands()
    }

    fn run(mut self) -> Result<Run, Error> {
        while !self.advance(u32::MAX)? {}
        Ok(self.finish())
    }

    pub fn finish(self) -> Run {
        let next_commands = self.moves().into_iter().map(|next| next.text).collect();
        let Output { mut recording, cost, .. } = self.output.take();
        recording.set_glossary(self.glossary.take());
        Run { cost: cost.in_events().max(recording.len() as u64), recording, next_commands }
    }

    /// One line, or one tick of a line.
    fn step(&mut self) {
        let Statement { line, ref text, ref action } = self.statements[self.next];
        self.output.borrow_mut().line = line;
        let record = |event: Event<'_>| self.output.borrow_mut().push(&event, None);
        match action {
            // Its `end` is next.
            Action::Repeat(0) => self.next += 1,
            Action::Repeat(rounds) => self.repeats.push((self.next, rounds - 1)),
            Action::End => match self.repeats.last_mut() {
                Some((start, left)) if *left > 0 => {
                    self.next = *start;
                    *left -= 1;
                }
                _ => drop(self.repeats.pop()),
            },
            Action::Tick(count) => {
                if self.ticks_left == 0 {
                    record(Event::Command { line, text });
                    self.ticks_left = *count;
                    self.refusal = None;
                }
                if self.tick() {
                    return;
                }
            }
            Action::Command(command) => {
                record(Event::Command { line, text });
                self.refusal = self.simulation.execute(command).err();
                if let Some(twin) = self.twin.as_mut().filter(|_| self.output.borrow().error.is_none()) {
                    // Whether it too refuses shows in its digest.
                    twin.simulation.execute(command).ok();
                }
                if let Some(reason) = &self.refusal {
                    let following = self.statements.get(self.next + 1).map(|next| &next.action);
                    let expected = matches!(following, Some(Action::Expect(Expectation::Refused)));
                    record(Event::Refused { line, reason: self.glossary.enter(reason), expected });
                }
            }
            Action::Expect(expectation) => {
                let (ok, actual) = self.evaluate(expectation);
                record(Event::Expect { line, text, ok, actual: self.glossary.enter(&actual) });
                self.refusal = None;
            }
        }
        self.next += 1;
    }

    /// Runs one of the ticks that are left. True if there are more.
    fn tick(&mut self) -> bool {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            self.simulation.tick();
            let Output { cost, error, .. } = &mut *self.output.borrow_mut();
            cost.owed = cost.owed.saturating_sub(self.events_a_tick);
            if let Some(twin) = self.twin.as_mut().filter(|_| error.is_none()) {
                twin.simulation.tick();
            }
        }
        self.ticks_left > 0
    }

    fn evaluate(&self, expectation: &Expectation) -> (bool, Text) {
        match expectation {
            Expectation::Compare(comparison) => comparison.evaluate(self.simulation.as_ref()),
            Expectation::Refused => {
                let none = || fixed("recorded-no-refusal", "no refusal").into();
                (self.refusal.is_some(), self.refusal.clone().unwrap_or_else(none))
            }
            Expectation::Deterministic => {
                let same = self.twin.as_ref().is_some_and(|Twin { digests: [first, second], .. }| {
                    first.borrow().finish() == second.borrow().finish()
                });
                let found = if same {
                    fixed("recorded-same-events", "the same events")
                } else {
                    fixed("recorded-different-events", "different events")
                };
                (same, found.into())
            }
        }
    }
}
