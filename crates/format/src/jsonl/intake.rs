//! Takes a trace line by line: appends the events, and keeps count of everything else.

use std::borrow::Cow;

use super::fields::{Fields, Key, excerpt, integer};
use super::json::{Cause, Flaw, Tape};
use super::parse;
use crate::event::{Event, TRACE_VERSION};
use crate::message::{Message, code};
use crate::{Error, limits, message};

const BROKEN: &str = "trace-broken";

/// Whether reading with `skip_broken` would get past this error.
pub fn is_skippable(error: &Error) -> bool {
    error.message().id == BROKEN
}

/// Whatever takes a trace's events as they are read.
pub trait Consumer {
    /// Takes `event`, made at source place `at` and read from input line `line`.
    fn event(&mut self, event: &Event<'_>, at: Option<&str>, line: u32) -> Result<(), Error>;

    /// Called after each chunk, for work that is quicker in batches.
    fn settle(&mut self) {}

    /// Called at the end, with what was odd about the file.
    fn end(&mut self, notices: Vec<Message>);
}

pub(super) struct Intake<C> {
    pub consumer: C,
    has_events: bool,
    tape: Tape,
    skip_broken: bool,
    /// An event that stops short. It was cut off by a crash, unless another event follows.
    unfinished: Option<Error>,
    other_lines: u32,
    skipped: Tally,
    not_utf8: Tally,
    unknown: Tally,
    unknown_kinds: Vec<String>,
}

/// How often something happened, and on which line first.
#[derive(Default)]
struct Tally {
    count: u32,
    line: u32,
}

impl Tally {
    fn add(&mut self, line: u32) {
        self.line = if self.count == 0 { line } else { self.line };
        self.count += 1;
    }

    fn notice(&self, id: &'static str) -> Option<Message> {
        (self.count > 0).then(|| message!(id, count = self.count, line = self.line))
    }
}

/// Why the rest of a line was not read.
enum Stop {
    NotJson(Flaw),
    Refused(Error),
}

impl<C: Consumer> Intake<C> {
    pub fn new(consumer: C, skip_broken: bool) -> Self {
        Self {
            consumer,
            has_events: false,
            tape: Tape::default(),
            skip_broken,
            unfinished: None,
            other_lines: 0,
            skipped: Tally::default(),
            not_utf8: Tally::default(),
            unknown: Tally::default(),
            unknown_kinds: Vec::new(),
        }
    }

    /// Call this after each chunk, so that little waits.
    pub fn settle(&mut self) {
        self.consumer.settle();
    }

    pub fn other_line(&mut self) {
        self.other_lines += 1;
    }

    pub fn line(&mut self, bytes: &[u8], line: u32) -> Result<(), Error> {
        self.read_line(bytes, line, false)
    }

    /// What follows the last line end.
    pub fn last_line(&mut self, bytes: &[u8], line: u32) -> Result<(), Error> {
        self.read_line(bytes, line, !trim_end(bytes).ends_with(b"}"))
    }

    fn read_line(&mut self, bytes: &[u8], line: u32, may_be_cut: bool) -> Result<(), Error> {
        let bytes = trim_end(bytes);
        if bytes.is_empty() {
            return Ok(());
        }
        let text = str::from_utf8(bytes).map_or_else(|_| Cow::Owned(as_latin_1(bytes)), Cow::Borrowed);
        let mut tape = std::mem::take(&mut self.tape);
        let outcome = self.events_in(&text, line, &mut tape);
        self.tape = tape;
        match outcome {
            Ok(true) if matches!(text, Cow::Owned(_)) => self.not_utf8.add(line),
            Ok(true) => {}
            Err(Stop::Refused(error)) => self.refuse(error)?,
            Err(Stop::NotJson(flaw)) if looks_like_event(bytes) || (may_be_cut && bytes == b"{") => {
                self.settle_unfinished()?;
                let error = not_json(&text, line, flaw);
                if flaw.cause == Cause::CutOff || (may_be_cut && is_skippable(&error)) {
                    self.unfinished = Some(error);
                } else {
                    self.refuse(error)?;
                }
            }
            Ok(false) | Err(Stop::NotJson(_)) => self.other_line(),
        }
        Ok(())
    }

    /// Reads each object of a line, and says whether any was an event.
    fn events_in(&mut self, text: &str, line: u32, tape: &mut Tape) -> Result<bool, Stop> {
        let (bytes, mut at, mut found) = (text.as_bytes(), 0, false);
        while at < bytes.len() {
            let start = at + object_start(&bytes[at..]);
            let between = &bytes[at..start];
            if !between.is_empty() {
                // An engine that puts text before an event may put some after it.
                let stray = found && starts_with_object(bytes) && !matches!(between.trim_ascii(), b"" | b",");
                if stray || has_event_key(between) {
                    let cause = if stray { Cause::Trailing } else { Cause::Value };
                    return Err(Stop::NotJson(Flaw { at, cause }));
                }
            }
            if start == bytes.len() {
                break;
            }
            let (object, end) = tape.scan(text, start).map_err(Stop::NotJson)?;
            let fields = Fields::of(object);
            if let Some(kind) = fields.text(Key::Ev) {
                self.event(kind, &fields, line).map_err(Stop::Refused)?;
                found = true;
            }
            at = end;
        }
        Ok(found)
    }

    fn event(&mut self, kind: &str, fields: &Fields<'_>, line: u32) -> Result<(), Error> {
        self.settle_unfinished()?;
        // By reference, since an event is large and each move is a call out of wasm.
        let parsed = parse::event(kind, fields);
        let event = match &parsed {
            Ok(Some(event)) => event,
            Ok(None) => {
                self.unknown_event(kind, line);
                return Ok(());
            }
            Err(cause) => return Err(Error::on_line(line, message!(BROKEN, cause = (**cause).clone()))),
        };
        if let Event::Header(_) = event {
            check_version(fields, line)?;
        }
        self.has_events = true;
        self.consumer.event(event, fields.text(Key::At), line)
    }

    fn unknown_event(&mut self, kind: &str, line: u32) {
        const NAMED: usize = 5;
        self.unknown.add(line);
        if self.unknown_kinds.len() < NAMED && !self.unknown_kinds.contains(&excerpt(kind)) {
            self.unknown_kinds.push(excerpt(kind));
        }
    }

    /// More has come, so an event that stopped short was not the last.
    fn settle_unfinished(&mut self) -> Result<(), Error> {
        if self.unfinished.is_none() {
            return Ok(());
        }
        self.unfinished.take().map_or(Ok(()), |error| self.refuse(error))
    }

    fn refuse(&mut self, error: Error) -> Result<(), Error> {
        if !(self.skip_broken && is_skippable(&error)) {
            return Err(error);
        }
        self.skipped.add(error.line());
        Ok(())
    }

    /// `cut_at` is the line at which a compressed file stopped short, if it did.
    pub fn finish(mut self, cut_at: Option<u32>) -> Result<C, Error> {
        self.settle();
        let cut_at = self.unfinished.as_ref().map(Error::line).or(cut_at);
        let unknown = self.unknown.notice("notice-unknown-events").map(|mut notice| {
            notice.args.push(("kinds", code(self.unknown_kinds.join(", ")).into()));
            notice
        });
        let notices = [
            self.skipped.notice("notice-skipped-lines"),
            cut_at.map(|line| message!("notice-cut-off", line = line)),
            unknown,
            (self.other_lines > 0).then(|| message!("notice-other-lines", count = self.other_lines)),
            self.not_utf8.notice("notice-not-utf8"),
        ];
        let mut notices = notices.into_iter().flatten();
        if self.has_events {
            self.consumer.end(notices.collect());
            return Ok(self.consumer);
        }
        let why = notices.next().unwrap_or_else(|| message!("trace-blank"));
        Err(Error::on_line(1, message!("trace-no-events", why = why)))
    }
}

fn check_version(fields: &Fields<'_>, line: u32) -> Result<(), Error> {
    match fields.get(Key::Version) {
        Some(version) if integer::<u32>(version).is_none_or(|version| version > TRACE_VERSION) => {
            let said = message!("trace-version", version = excerpt(version.text()), known = TRACE_VERSION);
            Err(Error::on_line(line, said))
        }
        _ => Ok(()),
    }
}

fn not_json(text: &str, line: u32, flaw: Flaw) -> Error {
    let cause = match flaw.cause {
        Cause::TooDeep => return limits::JSON_DEPTH.error(line),
        Cause::CutOff => "broken-cut-off",
        Cause::Value => "broken-value",
        Cause::Key => "broken-key",
        Cause::Colon => "broken-colon",
        Cause::CommaOrBrace => "broken-comma-or-brace",
        Cause::CommaOrBracket => "broken-comma-or-bracket",
        Cause::Escape => "broken-escape",
        Cause::Control => "broken-control",
        Cause::Trailing => "broken-trailing",
    };
    let (before, rest) = text.split_at(flaw.at);
    let cause = message!(cause, found = code(excerpt(rest)));
    Error::at(line, before.chars().count() as u32 + 1, 1, message!(BROKEN, cause = cause))
}

/// A crash can leave zeros where the end of a file was to go.
fn trim_end(bytes: &[u8]) -> &[u8] {
    let last = bytes.iter().rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace());
    &bytes[..last.map_or(0, |last| last + 1)]
}

/// Reads stray bytes as Latin-1. Replacing them all alike would make different names equal.
fn as_latin_1(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| byte.into())))
        .collect()
}

/// Where the first object with a key starts, or else the length. A lone `{` at the end may be the start of one.
fn object_start(bytes: &[u8]) -> usize {
    if bytes.starts_with(b"{\"") {
        return 0;
    }
    let opens = |&brace: &usize| matches!(bytes[brace + 1..].trim_ascii_start(), [] | [b'"', ..]);
    memchr::memchr_iter(b'{', bytes).find(opens).unwrap_or(bytes.len())
}

pub(super) fn starts_with_object(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

/// Whether `"ev":` occurs, in any case and with any space before the colon.
pub(super) fn has_event_key(bytes: &[u8]) -> bool {
    memchr::memchr_iter(b'"', bytes).any(|quote| match &bytes[quote + 1..] {
        [b'e' | b'E', b'v' | b'V', b'"', rest @ ..] => rest.trim_ascii_start().starts_with(b":"),
        _ => false,
    })
}

/// Whether a line that cannot be read was meant as an event, and is not just more of an engine's log.
pub(super) fn looks_like_event(bytes: &[u8]) -> bool {
    starts_with_object(bytes) || has_event_key(bytes)
}
