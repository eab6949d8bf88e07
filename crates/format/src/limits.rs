//! Every bound on input, in one place. Crossing one is an [`Error`] that names it.

use crate::{Error, message};

/// A named upper bound.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest amount that is accepted.
    pub most: u64,
    message: &'static str,
}

const MB: u64 = 1 << 20;

pub const SCENARIO_BYTES: Limit = Limit { most: MB, message: "limit-scenario-bytes" };
/// Before decoding, the same text can be four times as long: UTF-16 with two-character line ends.
pub const SCENARIO_FILE_BYTES: Limit = Limit { most: 4 * MB + 2, ..SCENARIO_BYTES };
pub const REPEAT_DEPTH: Limit = Limit { most: 16, message: "limit-repeat-depth" };
pub const SCENARIO_WORK: Limit = Limit { most: 10_000_000, message: "limit-scenario-work" };
pub const SCENARIO_EFFORT: Limit = Limit { most: 500_000_000, message: "limit-scenario-effort" };
pub const EVENTS: Limit = Limit { most: 20_000_000, message: "limit-events" };
/// For a check, which keeps no recording.
pub const STREAMED_EVENTS: Limit = Limit { most: 2_000_000_000, message: "limit-streamed-events" };
pub const LINK_BYTES: Limit = Limit { most: MB, message: "limit-link-bytes" };
pub const SLOTS: Limit = Limit { most: 1_000_000, message: "limit-slots" };
pub const EVENT_BYTES: Limit = Limit { most: MB, message: "limit-event-bytes" };
pub const JOURNAL_ROW_BYTES: Limit = Limit { most: 8 * MB, message: "limit-journal-row" };
pub const JSON_DEPTH: Limit = Limit { most: 64, message: "limit-json-depth" };
pub const CALL_DEPTH: Limit = Limit { most: 1024, message: "limit-call-depth" };
pub const TRACE_BYTES: Limit = Limit { most: 2048 * MB, message: "limit-trace-bytes" };
pub const PROGRAM_BYTES: Limit = Limit { most: 256 * MB, message: "limit-program-bytes" };
pub const LESSON_BYTES: Limit = Limit { most: MB, message: "limit-lesson-bytes" };
pub const LESSON_PAGES: Limit = Limit { most: 100, message: "limit-lesson-pages" };
pub const LESSON_EVENTS: Limit = Limit { most: 200_000, message: "limit-lesson-events" };
pub const LESSON_TOTAL: Limit = Limit { most: 2_000_000, message: "limit-lesson-total" };

/// What a program may fill with recordings, on a machine that has more.
pub const MEMORY_BYTES: u64 = 2048 * MB;
/// What must be free beyond that, for a large recording to go on growing.
pub const MEMORY_RESERVE: u64 = 768 * MB;

impl Limit {
    /// Accepts `amount`, or gives the error for crossing this limit at input line `line`.
    pub fn check(self, amount: u64, line: u32) -> Result<(), Error> {
        if amount <= self.most { Ok(()) } else { Err(self.error(line)) }
    }

    pub fn error(self, line: u32) -> Error {
        Error::on_line(line, message!(self.message))
    }
}

/// Refuses a growing recording while there is still memory to say so, since running out of it is an abort.
///
/// A short line can add a kilobyte to the indexes, so no limit on the input can bound them. This asks the
/// allocator instead, and so holds to whatever cap the process has.
#[derive(Default)]
pub struct Memory {
    taken: u64,
    asked_at: u64,
}

impl Memory {
    /// Notes `bytes` more of input, and after each megabyte sees that there is room to go on.
    pub fn grow(&mut self, bytes: u64, line: u32) -> Result<(), Error> {
        self.grow_sparing(bytes, || u64::MAX, line)
    }

    /// As `grow`, for one that keeps less than it takes in, and needs no more than `enough` bytes to go on.
    pub(crate) fn grow_sparing(
        &mut self,
        bytes: u64,
        enough: impl FnOnce() -> u64,
        line: u32,
    ) -> Result<(), Error> {
        self.taken += bytes;
        if self.taken - self.asked_at < MB {
            return Ok(());
        }
        self.asked_at = self.taken;
        // The block is never touched, so it costs addresses and no pages.
        let mut block = Vec::<u8>::new();
        let found = block.try_reserve_exact(self.reserve().min(enough()) as usize);
        std::hint::black_box(block);
        found.map_err(|_| Error::on_line(line, message!("limit-memory")))
    }

    /// Enough for the largest table to double.
    #[cfg(not(target_arch = "wasm32"))]
    fn reserve(&self) -> u64 {
        MEMORY_RESERVE.min(16 * self.taken)
    }

    /// Wasm memory never shrinks, so it is not made to grow for this until half of its 4 GB is taken.
    #[cfg(target_arch = "wasm32")]
    fn reserve(&self) -> u64 {
        let taken = core::arch::wasm32::memory_size(0) as u64 * 65_536;
        if taken < MEMORY_BYTES { 0 } else { (2 * MEMORY_RESERVE).min(16 * self.taken) }
    }
}
