//! Cuts UTF-8 text into the pieces that may each hold an event: lines, or the objects of one JSON array.

use super::intake::{Consumer, Intake, has_event_key, looks_like_event};
use crate::{Error, limits};

const LONGEST: usize = limits::EVENT_BYTES.most as usize;

#[derive(Default)]
pub(super) struct Splitter {
    shape: Shape,
    lines: LineCount,
    /// The start of a piece that a chunk ended in.
    piece: Vec<u8>,
    /// This line is too long to keep, and has shown no sign of an event. `piece` has only its latest bytes.
    discarding: bool,
    nesting: Nesting,
}

#[derive(Clone, Copy, Default)]
enum Shape {
    /// `piece` has all the text so far.
    #[default]
    Unknown,
    Lines,
    /// Objects in any layout: in an array, or indented one after another.
    Objects,
}

#[derive(Default)]
struct LineCount {
    ended: u32,
    /// How many carriage returns came last.
    returns: u32,
}

impl LineCount {
    /// LF, CR and CRLF each end one line. So does CRCRLF, which comes of writing CRLF in text mode.
    fn end(&mut self, byte: u8) {
        if byte == b'\r' {
            (self.ended, self.returns) = (self.ended + 1, self.returns + 1);
        } else {
            (self.ended, self.returns) = (self.ended + 1 - self.returns, 0);
        }
    }
}

/// Where the text is within an object that may span lines.
#[derive(Default)]
struct Nesting {
    open: Vec<u8>,
    in_string: bool,
    escaped: bool,
    after_space: bool,
    first_line: u32,
}

impl Splitter {
    /// The line that the next byte is on.
    pub fn line(&self) -> u32 {
        self.lines.ended + 1
    }

    pub fn feed(&mut self, bytes: &[u8], intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        match self.shape {
            Shape::Lines => self.feed_lines(bytes, intake),
            Shape::Objects => bytes.iter().try_for_each(|&byte| self.feed_object(byte, intake)),
            Shape::Unknown => {
                const ENOUGH: usize = 4096;
                let (start, rest) = bytes.split_at(bytes.len().min(ENOUGH - self.piece.len()));
                self.piece.extend_from_slice(start);
                match shape_of(&self.piece) {
                    Shape::Unknown if self.piece.len() < ENOUGH => Ok(()),
                    shape => self.settle(shape, intake).and_then(|()| self.feed(rest, intake)),
                }
            }
        }
    }

    pub fn finish(&mut self, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        if let Shape::Unknown = self.shape {
            self.settle(Shape::Lines, intake)?;
        }
        match self.shape {
            Shape::Objects => intake.last_line(&self.piece, self.nesting.first_line),
            _ if self.discarding => self.end_line(&[], intake),
            _ => intake.last_line(&self.piece, self.line()),
        }
    }

    fn settle(&mut self, shape: Shape, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        self.shape = if let Shape::Unknown = shape { Shape::Lines } else { shape };
        let start = std::mem::take(&mut self.piece);
        self.feed(&start, intake)
    }

    fn feed_lines(&mut self, bytes: &[u8], intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        let mut start = 0;
        while let Some(length) = memchr::memchr2(b'\n', b'\r', &bytes[start..]) {
            let end = start + length;
            if end > start || !self.piece.is_empty() {
                self.lines.returns = 0;
                self.end_line(&bytes[start..end], intake)?;
            }
            // A small gzip file can hold billions of blank lines, so they do not each get a search.
            start = end;
            while let Some(&byte @ (b'\n' | b'\r')) = bytes.get(start) {
                self.lines.end(byte);
                start += 1;
            }
        }
        self.keep(&bytes[start..])
    }

    fn end_line(&mut self, end: &[u8], intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        if self.piece.is_empty() && end.len() <= LONGEST {
            return intake.line(end, self.line());
        }
        self.keep(end)?;
        if std::mem::take(&mut self.discarding) {
            intake.other_line();
        } else {
            intake.line(&self.piece, self.line())?;
        }
        self.piece.clear();
        Ok(())
    }

    fn keep(&mut self, bytes: &[u8]) -> Result<(), Error> {
        /// Enough to find an `"ev":` that lies across two chunks.
        const OVERLAP: usize = 16;
        for part in bytes.chunks(LONGEST) {
            self.piece.extend_from_slice(part);
            if self.discarding || self.piece.len() > LONGEST {
                if if self.discarding { has_event_key(&self.piece) } else { looks_like_event(&self.piece) } {
                    return Err(limits::EVENT_BYTES.error(self.line()));
                }
                self.discarding = true;
                self.piece.drain(..self.piece.len() - OVERLAP);
            }
        }
        Ok(())
    }

    /// Gathers an object without its layout, so that it reads as it would on one line.
    fn feed_object(&mut self, byte: u8, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        if let b'\n' | b'\r' = byte {
            self.lines.end(byte);
            if std::mem::take(&mut self.nesting.in_string) {
                // No string spans lines. Keeping the line end makes this object fail, and not all that follow.
                self.piece.push(b'\n');
            }
            self.nesting.after_space = true;
            return if self.nesting.open.is_empty() { self.end_object(intake) } else { Ok(()) };
        }
        self.lines.returns = 0;
        if self.nesting.in_string {
            let escaped = self.nesting.escaped;
            (self.nesting.in_string, self.nesting.escaped) =
                (escaped || byte != b'"', !escaped && byte == b'\\');
            return self.add(byte);
        }
        self.feed_structure(byte, intake)
    }

    fn add(&mut self, byte: u8) -> Result<(), Error> {
        self.piece.push(byte);
        limits::EVENT_BYTES.check(self.piece.len() as u64, self.nesting.first_line)
    }

    fn feed_structure(&mut self, byte: u8, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        let is_word = |byte: u8| !b"{}[]:,\"".contains(&byte);
        let (inside, last) = (self.nesting.open.last().copied(), self.piece.last().copied());
        match byte {
            b' ' | b'\t' => {
                self.nesting.after_space = true;
                return Ok(());
            }
            b'[' | b']' | b',' if inside.is_none() => return Ok(()),
            // An object where no value can be is the next event: the one before it lacks its end.
            b'{' if inside != Some(b'[') && last != Some(b':') => self.end_object(intake)?,
            _ if self.nesting.after_space && is_word(byte) && last.is_some_and(is_word) => {
                self.piece.push(b' ')
            }
            _ => {}
        }
        if self.piece.is_empty() {
            self.nesting.first_line = self.line();
        }
        self.add(byte)?;
        self.nesting.after_space = false;
        match byte {
            b'"' => (self.nesting.in_string, self.nesting.escaped) = (true, false),
            b'{' | b'[' => self.nesting.open.push(byte),
            b'}' | b']' if self.nesting.open.pop().is_some() && self.nesting.open.is_empty() => {
                self.end_object(intake)?
            }
            _ => {}
        }
        Ok(())
    }

    fn end_object(&mut self, intake: &mut Intake<impl Consumer>) -> Result<(), Error> {
        // With the layout gone, a column would point at the wrong place.
        let whole_line = |error: Error| Error::on_line(error.line(), error.message().clone());
        intake.line(&self.piece, self.nesting.first_line).map_err(whole_line)?;
        self.piece.clear();
        self.nesting.open.clear();
        Ok(())
    }
}

/// A log may start with `[` too, as in `[12:00:01]`, so the bracket alone does not tell.
fn shape_of(start: &[u8]) -> Shape {
    let start = start.trim_ascii_start();
    let (in_array, object) =
        start.strip_prefix(b"[").map_or((false, start), |rest| (true, rest.trim_ascii_start()));
    let Some(inside) = object.strip_prefix(b"{") else {
        return if object.is_empty() { Shape::Unknown } else { Shape::Lines };
    };
    match inside.trim_ascii_start() {
        [] => Shape::Unknown,
        [b'"', ..] if in_array || matches!(inside[0], b'\n' | b'\r') => Shape::Objects,
        _ => Shape::Lines,
    }
}
