//! What a run has cost so far, and the limits on that.

use tickscope_format::event::{Event, Hold, Spawn, Use};
use tickscope_format::limits::Memory;
use tickscope_format::{Error, jsonl, limits};

#[derive(Default)]
pub(super) struct Cost {
    /// Events that the lines yet to run are certain to make.
    pub owed: u64,
    /// The system's own count; see `Simulation::effort`.
    pub effort: u64,
    text: u64,
    memory: Memory,
}

impl Cost {
    /// For a scenario of `length` bytes, which took some effort to read.
    pub fn new(length: usize, owed: u64) -> Self {
        Self { owed, text: 16 * length as u64, ..Self::default() }
    }

    /// Accepts an event that is about to be recorded.
    pub fn admit(&mut self, event: &Event<'_>, at: Option<&str>, line: u32) -> Result<(), Error> {
        /// About what an event takes in a trace, apart from its text.
        const BARE: u64 = 64;
        let length = text_length(event) as u64;
        // A saved run must open again. JSON can spell one byte with six.
        if length > limits::EVENT_BYTES.most / 8 {
            let mut json = String::new();
            jsonl::write_event(event, &at.into(), &mut json);
            limits::EVENT_BYTES.check(json.len() as u64, line)?;
        }
        self.text += length;
        limits::TRACE_BYTES.check(self.text, line)?;
        self.memory.grow(BARE + length, line)
    }

    /// Refuses a run with `events` so far as soon as it is bound to cross a limit.
    pub fn check(&self, events: usize, line: u32) -> Result<(), Error> {
        limits::EVENTS.check(events as u64 + self.owed, line)?;
        limits::SCENARIO_EFFORT.check(self.effort, line)
    }

    /// Effort and text, as the number of plain events that would cost as much.
    pub fn in_events(&self) -> u64 {
        self.effort / 100 + self.text / 256
    }
}

/// The length of the parts of an event that can hold a scenario's own words.
fn text_length(event: &Event<'_>) -> usize {
    let [first, second] = match event {
        Event::Header(header) => [header.title, None],
        Event::Spawn(Spawn { label, .. }) => [*label, None],
        Event::Hold(Hold { name, label, .. }) => [Some(*name), *label],
        Event::Take { name } | Event::Use(Use { name: Some(name), .. }) => [Some(*name), None],
        Event::Check(check) => [check.detail, None],
        Event::State(state) => [Some(state.path), Some(state.value)],
        Event::List(list) => [Some(list.name), Some(list.item)],
        Event::Branch(branch) => [Some(branch.values), None],
        Event::Expect { text, actual, .. } => [Some(*text), Some(*actual)],
        Event::Command { text, .. } | Event::Refused { reason: text, .. } | Event::Log { text } => {
            [Some(*text), None]
        }
        _ => [None; 2],
    };
    let values = event.values().iter().map(|value| value.text);
    let fields = event.writes().iter().map(|(_, value)| *value);
    first.into_iter().chain(second).chain(values).chain(fields).map(str::len).sum()
}
