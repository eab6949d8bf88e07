//! A recording from a trace file, and as one.

use std::sync::Arc;

use tickscope_format::Error;
use tickscope_format::context::{Context, Definition};
use tickscope_format::event::{Event, Header};
use tickscope_format::jsonl::{Consumer, Reader, write_definition, write_event, write_header, write_notices};
use tickscope_format::message::Message;

use super::history::Recording;
use crate::table::Step;

/// Reads a whole trace that is already in memory, and refuses a broken line.
pub fn read(bytes: &[u8]) -> Result<Recording, Error> {
    let mut reader = Reader::new(Recording::default(), false);
    reader.feed(bytes)?;
    reader.finish()
}

impl Consumer for Recording {
    fn event(&mut self, event: &Event<'_>, context: &Context<'_>, line: u32) -> Result<(), Error> {
        self.push_unsettled(event, context, line)
    }

    fn define(&mut self, definition: &Definition<'_>, line: u32) -> Result<(), Error> {
        Arc::make_mut(&mut self.program).define(definition, line)
    }

    fn settle(&mut self) {
        Recording::settle(self);
    }

    fn end(&mut self, notices: Vec<Message>) {
        self.notices = notices;
    }
}

impl Recording {
    /// Appends the event at `step` to `out`, as one line of a trace. The first may get a header before it and
    /// the program after it, and the last is followed by the notices that the copy must carry.
    pub fn write_line(&self, step: Step, out: &mut String) {
        let event = self.event(step);
        match &event {
            Event::Header(header) if step == 0 => self.write_start(header, &self.context(step), out),
            _ => {
                if step == 0 && self.needs_version_2() {
                    self.write_start(&Header::default(), &Context::default(), out);
                }
                write_event(&event, &self.context(step), out);
                out.push('\n');
            }
        }
        if step == self.last_step() {
            write_notices(self.reader_notices(), out);
        }
    }

    fn needs_version_2(&self) -> bool {
        self.has_additions || !self.program.is_empty()
    }

    fn write_start(&self, header: &Header<'_>, context: &Context<'_>, out: &mut String) {
        write_header(header, context, self.needs_version_2(), out);
        out.push('\n');
        self.program.definitions().for_each(|definition| write_definition(definition, out));
    }

    /// The whole recording as a trace.
    pub fn to_jsonl(&self) -> String {
        let mut out = String::new();
        (0..self.len() as Step).for_each(|step| self.write_line(step, &mut out));
        out
    }
}
