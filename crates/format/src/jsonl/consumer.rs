//! The receiving end of the reader.

use crate::context::{Context, Definition};
use crate::event::Event;
use crate::message::Message;
use crate::{Error, limits};

/// Whatever takes a trace's events as they are read.
pub trait Consumer {
    /// The largest file that it takes, after decompression.
    const MOST_BYTES: u64 = limits::TRACE_BYTES.most;

    /// Takes `event`, which was read from input line `line`.
    fn event(&mut self, event: &Event<'_>, context: &Context<'_>, line: u32) -> Result<(), Error>;

    fn define(&mut self, definition: &Definition<'_>, line: u32) -> Result<(), Error>;

    /// The free memory that it needs to go on, if it knows that to be less than a recording would.
    fn room_needed(&self) -> u64 {
        u64::MAX
    }

    /// Called after each piece, for work that is quicker in batches.
    fn settle(&mut self) {}

    /// Called at the end, with what was odd about the file.
    fn end(&mut self, notices: Vec<Message>);
}
