//! Gathers objects byte by byte, where lines do not mark them off: one that is indented over many lines, or the
//! many in one long array. An object that only wraps events is dropped, so it may be of any length.

use std::ops::Range;

use super::consumer::Consumer;
use super::fields::Member;
use super::intake::{Intake, Origin};
use super::signs;
use crate::{Error, limits};

pub(super) const LONGEST: usize = limits::EVENT_BYTES.most as usize;

#[derive(Default)]
pub(super) struct Gatherer {
    /// An object so far, or the text between two.
    piece: Vec<u8>,
    open: Vec<Bracket>,
    in_string: bool,
    after_backslash: bool,
    /// The inside of the latest string.
    string: Range<usize>,
    /// The latest byte that is outside a string and is no space.
    last: u8,
    /// The outermost object has had its `ev`.
    is_event: bool,
    /// The outermost object's latest key is one that an event may have.
    in_field: bool,
    line: u32,
    /// This line starts with an object, or with an array of them.
    stands_alone: bool,
    /// Part of this line was too long to keep.
    has_gap: bool,
}

struct Bracket {
    byte: u8,
    at: usize,
    line: u32,
    stands_alone: bool,
}

impl Gatherer {
    /// Says whether a line goes on with the open object. If it does not, that object ends as it stands.
    pub fn start_line(
        &mut self,
        bytes: &[u8],
        line: u32,
        intake: &mut Intake<impl Consumer>,
    ) -> Result<bool, Error> {
        if !self.open.is_empty() && !self.goes_on_with(bytes) {
            self.end_piece(false, intake)?;
        }
        let mut after_layout = bytes.iter().filter(|byte| !b" \t[,".contains(byte));
        self.stands_alone =
            after_layout.next() == Some(&b'{') && after_layout.next().is_none_or(|&byte| byte == b'"');
        self.line = line;
        self.has_gap = false;
        Ok(!self.open.is_empty())
    }

    pub fn is_idle(&self) -> bool {
        self.piece.is_empty()
    }

    pub fn line_stands_alone(&self) -> bool {
        self.stands_alone
    }

    fn goes_on_with(&self, bytes: &[u8]) -> bool {
        let text = bytes.trim_ascii_start();
        let is_indented = text.len() < bytes.len();
        match (text.first(), signs::find(text)) {
            (Some(b'"' | b',' | b'}' | b']'), _) | (Some(b'{' | b':'), None) => true,
            (_, None) => is_indented || self.wants_value(),
            (Some(b'{'), Some(_)) => self.wants_value() && (is_indented || !self.is_event),
            (_, Some(_)) => false,
        }
    }

    fn wants_value(&self) -> bool {
        self.last == b':' || self.open.last().is_some_and(|bracket| bracket.byte == b'[')
    }

    pub fn feed(&mut self, mut bytes: &[u8], intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        while let Some(&byte) = bytes.first() {
            // The limit is met at the same byte, however the file arrives.
            let room = LONGEST.saturating_sub(self.piece.len());
            let plain = self.plain_length(&bytes[..bytes.len().min(room)]);
            if plain == 0 {
                self.take(byte, intake)?;
            } else {
                self.piece.extend_from_slice(&bytes[..plain]);
            }
            bytes = &bytes[plain.max(1)..];
        }
        Ok(())
    }

    /// How many bytes at the start have no bearing on where an object ends.
    fn plain_length(&self, bytes: &[u8]) -> usize {
        if self.open.is_empty() {
            memchr::memchr(b'{', bytes).unwrap_or(bytes.len())
        } else if self.in_string && !self.after_backslash {
            memchr::memchr2(b'"', b'\\', bytes).unwrap_or(bytes.len())
        } else {
            0
        }
    }

    fn take(&mut self, byte: u8, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        // An object where no value can be is the next event: the one before it lacks its end.
        if byte == b'{' && !self.in_string && (self.open.is_empty() || !self.wants_value()) {
            self.end_piece(false, intake)?;
        } else if self.piece.len() >= LONGEST {
            self.drop_piece(intake)?;
        }
        let at = self.piece.len();
        self.piece.push(byte);
        if self.in_string {
            self.in_string = self.after_backslash || byte != b'"';
            self.after_backslash = !self.after_backslash && byte == b'\\';
            self.string.end = at;
        } else if !byte.is_ascii_whitespace() && (byte == b'{' || !self.open.is_empty()) {
            self.last = byte;
            self.punctuation(byte, at, intake)?;
        }
        Ok(())
    }

    fn punctuation(&mut self, byte: u8, at: usize, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        match byte {
            b'"' => {
                self.in_string = true;
                self.string = at + 1..at + 1;
            }
            b':' => self.key(),
            b'{' | b'[' => {
                self.open.push(Bracket { byte, at, line: self.line, stands_alone: self.stands_alone })
            }
            b'}' | b']' if self.open.len() == 1 => self.give(self.origin(), intake)?,
            b'}' | b']' => drop(self.open.pop()),
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self) {
        let key = &self.piece[std::mem::take(&mut self.string)];
        let is_ev = key.eq_ignore_ascii_case(b"ev");
        if self.open.len() == 1 {
            self.is_event |= is_ev;
            self.in_field = Member::named(key).is_some();
        } else if is_ev
            && !self.is_event
            && !self.in_field
            && let Some(event) = self.open.pop_if(|bracket| bracket.byte == b'{')
        {
            self.piece.drain(..event.at);
            self.open = vec![Bracket { at: 0, ..event }];
            self.is_event = true;
        }
    }

    /// No string spans lines, so an object that leaves one open ends here, and does not spoil all that follow.
    pub fn end_line(&mut self, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        if self.piece.is_empty() {
            return Ok(());
        }
        if self.open.is_empty() || self.in_string {
            return self.end_piece(false, intake);
        }
        self.piece.push(b' ');
        Ok(())
    }

    pub fn finish(&mut self, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        self.end_piece(true, intake)
    }

    /// Ends the text between objects, or an object that has not closed.
    fn end_piece(&mut self, is_last: bool, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        let mut origin = self.origin();
        if self.open.is_empty() && self.has_gap {
            intake.pass_over(&self.piece, origin)?;
            self.clear();
            return Ok(());
        }
        if let Some(first) = self.open.first() {
            origin.may_be_cut = is_last || first.line < self.line;
            origin.stands_alone = first.stands_alone
                && (is_last || first.line == self.line && self.piece.trim_ascii_end() != b"{");
        }
        self.give(origin, intake)
    }

    fn give(&mut self, origin: Origin, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        intake.read(self.piece.trim_ascii_end(), origin)?;
        self.clear();
        Ok(())
    }

    /// Forgets a piece that has reached the limit. What is left of it counts as text between objects.
    fn drop_piece(&mut self, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        /// Enough to find an `"ev":` that lies across the gap.
        const OVERLAP: usize = 16;
        intake.pass_over(&self.piece, self.origin())?;
        let end = self.piece.split_off(self.piece.len() - OVERLAP);
        self.clear();
        self.piece.extend(end);
        self.has_gap = true;
        self.stands_alone = false;
        Ok(())
    }

    /// An object over many lines may be any of a program's output, so only its `ev` shows it to be an event.
    fn origin(&self) -> Origin {
        let first = self.open.first();
        Origin {
            line: first.map_or(self.line, |first| first.line),
            last_line: self.line,
            is_whole_line: false,
            stands_alone: first.is_some_and(|first| first.stands_alone && first.line == self.line),
            may_be_cut: false,
        }
    }

    fn clear(&mut self) {
        self.piece.clear();
        self.open.clear();
        self.string = 0..0;
        self.in_string = false;
        self.after_backslash = false;
        self.is_event = false;
        self.in_field = false;
    }
}
