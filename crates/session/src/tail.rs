//! A trace that is read while its game is still writing it.

use tickscope_engine::recording::{Growing, Recording};
use tickscope_format::Error;
use tickscope_format::jsonl::Reader;

use crate::shared::Shared;

/// How many of the last bytes are kept, to tell a file that grew from one that was written anew.
const KEPT: usize = 1024;

/// Takes a trace's bytes as they come, from whatever produces them, and gives its recording so far.
pub struct Tail {
    reader: Reader<Growing>,
    length: u64,
    last_bytes: Vec<u8>,
    /// The reader has had a line end that the file did not yet have.
    has_ended_line: bool,
}

impl Default for Tail {
    /// A broken line is skipped, with a notice: the game goes on, and cannot be asked to mend it.
    fn default() -> Self {
        Self {
            reader: Reader::new(Growing::default(), true),
            length: 0,
            last_bytes: Vec::new(),
            has_ended_line: false,
        }
    }
}

impl Tail {
    /// How many bytes it has taken.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What a file must have just before [`Self::length`], or it is another run's.
    pub fn last_bytes(&self) -> &[u8] {
        &self.last_bytes
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.length += bytes.len() as u64;
        self.last_bytes.extend_from_slice(&bytes[bytes.len().saturating_sub(KEPT)..]);
        self.last_bytes.drain(..self.last_bytes.len().saturating_sub(KEPT));
        let has_had_it = !bytes.is_empty() && std::mem::take(&mut self.has_ended_line);
        self.reader.feed(bytes.strip_prefix(b"\n").filter(|_| has_had_it).unwrap_or(bytes))
    }

    /// For a file that has stopped growing, maybe for good: reads what was waiting to see how it would go on.
    pub fn settle(&mut self) -> Result<(), Error> {
        if matches!(self.last_bytes.last(), Some(b'}' | b']')) && !self.has_ended_line {
            self.has_ended_line = true;
            self.reader.feed(b"\n")?;
        }
        self.reader.stop_waiting();
        Ok(())
    }

    /// `None` until there is an event.
    pub fn recording(&mut self) -> Option<Shared<Recording>> {
        // Unity writes an event and its call stack in one go.
        if self.last_bytes.ends_with(b"}\n") || self.last_bytes.ends_with(b"}\r\n") {
            self.reader.stop_waiting();
        }
        let notices = self.reader.notices();
        self.reader.consumer().set_notices(notices);
        snapshot(self.reader.consumer())
    }

    /// All that was read, and why reading stopped early, if it did.
    pub fn finish(self) -> (Option<Shared<Recording>>, Option<Error>) {
        let (mut growing, failure) = self.reader.finish_or_stop();
        (snapshot(&mut growing), failure)
    }
}

fn snapshot(growing: &mut Growing) -> Option<Shared<Recording>> {
    Some(growing.snapshot()).filter(|recording| !recording.is_empty()).map(Shared::from)
}
