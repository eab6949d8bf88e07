//! Cuts UTF-8 text into lines. Most go straight to the intake, and the rest through the gatherer.

use super::consumer::Consumer;
use super::gather::{Gatherer, LONGEST};
use super::intake::{Intake, Origin};
use super::json::Tape;
use crate::{Error, limits};

#[derive(Default)]
pub(super) struct Splitter {
    lines_ended: u32,
    /// How many carriage returns came last.
    returns: u32,
    /// The start of a line that a chunk ended in.
    start: Vec<u8>,
    /// This line is too long to keep, so the gatherer gets it as it comes.
    is_overlong: bool,
    gatherer: Gatherer,
    tape: Tape,
}

impl Splitter {
    /// The line that the next byte is on.
    pub fn line(&self) -> u32 {
        self.lines_ended + 1
    }

    pub fn feed(&mut self, mut bytes: &[u8], intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        // From the first whole line up to any byte that is not UTF-8, and how many bytes come after that.
        let mut valid: Option<(&str, usize)> = None;
        loop {
            if self.start.is_empty() && !self.is_overlong && self.gatherer.is_idle() && !intake.is_journal() {
                let (text, after) = *valid.get_or_insert_with(|| valid_start(bytes));
                if let Some(left) = bytes.len().checked_sub(after) {
                    bytes = &bytes[self.clean_lines(&text[text.len() - left..], intake)?..];
                }
            }
            let Some(length) = memchr::memchr2(b'\n', b'\r', bytes) else { return self.keep(bytes, intake) };
            if length > 0 || !self.start.is_empty() || self.is_overlong {
                self.returns = 0;
                self.end_line(&bytes[..length], false, intake)?;
                self.gatherer.end_line(intake)?;
            }
            bytes = self.after_line_ends(&bytes[length..]);
        }
    }

    /// Takes lines for as long as each is one event and no more, and gives their length. Nearly all are so, and
    /// scanning such a line finds its end, which spares it every other search.
    fn clean_lines(&mut self, text: &str, intake: &mut Intake<impl Consumer>) -> Result<usize, Error> {
        let mut at = 0;
        while let Some(end) = intake.clean_line(text, at, self.line(), &mut self.tape)? {
            self.returns = 0;
            at = text.len() - self.after_line_ends(&text.as_bytes()[end..]).len();
        }
        Ok(at)
    }

    pub fn finish(&mut self, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        self.end_line(&[], true, intake)?;
        self.gatherer.finish(intake)
    }

    /// LF, CR and CRLF each end one line. So does CRCRLF, which comes of writing CRLF in text mode.
    /// A small gzip file can hold billions of blank lines, so they do not each get a search.
    fn after_line_ends<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        while let [byte @ (b'\n' | b'\r'), rest @ ..] = bytes {
            self.lines_ended += 1;
            if *byte == b'\r' {
                self.returns += 1;
            } else {
                self.lines_ended -= std::mem::take(&mut self.returns);
            }
            bytes = rest;
        }
        bytes
    }

    fn keep(&mut self, bytes: &[u8], intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        if self.is_overlong {
            return self.gatherer.feed(bytes, intake);
        }
        self.start.extend_from_slice(bytes);
        if intake.is_journal() {
            return limits::JOURNAL_ROW_BYTES.check(self.start.len() as u64, self.line());
        }
        if self.start.len() <= LONGEST {
            return Ok(());
        }
        self.is_overlong = true;
        let start = std::mem::take(&mut self.start);
        self.gatherer.start_line(&start, self.line(), intake)?;
        self.gatherer.feed(&start, intake)
    }

    fn end_line(
        &mut self,
        end: &[u8],
        is_last: bool,
        intake: &mut Intake<impl Consumer>,
    ) -> Result<(), Error> {
        if self.start.is_empty() && !self.is_overlong {
            return self.whole_line(end, is_last, intake);
        }
        self.keep(end, intake)?;
        self.is_overlong = false;
        let line = std::mem::take(&mut self.start);
        self.whole_line(&line, is_last, intake)
    }

    fn whole_line(
        &mut self,
        untrimmed: &[u8],
        is_last: bool,
        intake: &mut Intake<impl Consumer>,
    ) -> Result<(), Error> {
        let bytes = trim_end(untrimmed);
        if bytes.is_empty() {
            return Ok(());
        }
        let line = self.line();
        // A row's last cells may be empty, with tabs between them.
        if intake.journal_line(untrimmed, line, is_last)? {
            return Ok(());
        }
        if self.gatherer.start_line(bytes, line, intake)? {
            return self.gatherer.feed(bytes.trim_ascii_start(), intake);
        }
        let origin = Origin {
            line,
            last_line: line,
            is_whole_line: true,
            stands_alone: self.gatherer.line_stands_alone(),
            may_be_cut: is_last && !bytes.ends_with(b"}"),
        };
        intake.read(bytes, origin)?.map_or(Ok(()), |left| self.gatherer.feed(&bytes[left..], intake))
    }
}

/// The start that is UTF-8, and the length of the rest.
fn valid_start(bytes: &[u8]) -> (&str, usize) {
    let text = str::from_utf8(bytes).or_else(|error| str::from_utf8(&bytes[..error.valid_up_to()]));
    let text = text.unwrap_or_default();
    (text, bytes.len() - text.len())
}

/// A crash can leave zeros where the end of a file was to go.
fn trim_end(bytes: &[u8]) -> &[u8] {
    let last = bytes.iter().rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace());
    &bytes[..last.map_or(0, |last| last + 1)]
}
