//! Finds the events in each piece of text, gives them to the consumer, and keeps count of everything else.

use std::borrow::Cow;

use super::broken::{self, is_skippable};
use super::consumer::Consumer;
use super::engine_log::{EngineLog, Meaning, Waiting};
use super::fields::{Fields, Member, integer};
use super::journal::Journal;
use super::json::{Cause, Flaw, Json, Kind, Tape};
use super::notices::Notices;
use super::parse;
use super::signs::{self, Sign};
use crate::event::{Event, TRACE_VERSION};
use crate::message::code;
use crate::text::excerpt;
use crate::{Error, limits, message};

pub(super) struct Intake<C> {
    pub consumer: C,
    skip_broken: bool,
    tape: Tape,
    pub notices: Notices,
    /// How many events the consumer has had.
    taken: u64,
    /// How many events have been met, broken and unknown ones too.
    met: u64,
    /// An event that stops short. It was cut off by a crash, unless another event follows.
    unfinished: Option<Error>,
    log: EngineLog,
    /// Set once the file has turned out to be one.
    journal: Option<Journal>,
}

/// Where a piece of text was found.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub line: u32,
    pub last_line: u32,
    pub is_whole_line: bool,
    /// No other text comes before it, so an object that a crash may have cut is an event even with no `ev`.
    pub stands_alone: bool,
    /// It ends where a crash could have ended it.
    pub may_be_cut: bool,
}

impl<C: Consumer> Intake<C> {
    pub fn new(consumer: C, skip_broken: bool) -> Self {
        Self {
            consumer,
            skip_broken,
            tape: Tape::default(),
            notices: Notices::default(),
            taken: 0,
            met: 0,
            unfinished: None,
            log: EngineLog::default(),
            journal: None,
        }
    }

    /// Takes the line at byte `start` if it is one event and no more, and gives the byte of its line end.
    #[inline]
    pub fn clean_line(
        &mut self,
        text: &str,
        start: usize,
        line: u32,
        tape: &mut Tape,
    ) -> Result<Option<usize>, Error> {
        let bytes = text.as_bytes();
        if bytes.get(start) == Some(&b'{')
            && let Ok((object, end)) = tape.scan(text, start)
            && matches!(bytes.get(end), Some(b'\n' | b'\r'))
            && let fields = &Fields::of(object)
            && let Some(kind) = fields.text(Member::Ev)
        {
            self.event(kind, fields, line)?;
            self.notices.counted_to = line;
            return Ok(Some(end));
        }
        Ok(None)
    }

    /// Reads a piece. Of a whole line it may leave the end, and give the byte at which that starts: an object that
    /// goes on below, or a broken one that has to be told from the events in it or after it.
    pub fn read(&mut self, bytes: &[u8], origin: Origin) -> Result<Option<usize>, Error> {
        let text = str::from_utf8(bytes).map_or_else(|_| Cow::Owned(as_latin_1(bytes)), Cow::Borrowed);
        let met = self.met;
        let taken = self.taken;
        let mut tape = std::mem::take(&mut self.tape);
        let left = self.objects(&text, origin, &mut tape)?;
        if left.is_none() && self.met == met {
            self.events_in_other_forms(&text, origin, &mut tape)?;
        }
        self.tape = tape;
        if left.is_none() && self.met == met && !text.is_empty() {
            self.log_line(&text, origin.line)?;
        }
        if self.met > met {
            self.notices.counted_to = origin.last_line;
        } else if left.is_none() && !signs::is_layout(bytes) {
            self.notices.other_lines(origin.line..=origin.last_line);
        }
        let Cow::Owned(text) = text else { return Ok(left) };
        if self.taken > taken {
            self.notices.not_utf8.add(1, origin.line);
        }
        // Reading as Latin-1 moved the bytes, but made no braces.
        Ok(left.and_then(|start| memchr::memchr_iter(b'{', bytes).nth(text[..start].matches('{').count())))
    }

    fn log_line(&mut self, text: &str, line: u32) -> Result<(), Error> {
        match self.log.read(text, line) {
            Meaning::Nothing => Ok(()),
            Meaning::EndsTheWait => self.end_wait(),
            Meaning::Report(report) => {
                self.meet()?;
                self.taken += 1;
                self.log.waiting = Some(report);
                Ok(())
            }
        }
    }

    /// Hands on the event that was waiting for its place, if one is.
    pub fn end_wait(&mut self) -> Result<(), Error> {
        let Some(Waiting { json, line, place }) = self.log.waiting.take() else { return Ok(()) };
        self.translated(&json, place.as_deref(), line)
    }

    /// Hands on an event whose JSON was made or checked here, so that it is sound unless it passes a limit.
    fn translated(&mut self, json: &str, place: Option<&str>, line: u32) -> Result<(), Error> {
        limits::EVENT_BYTES.check(json.len() as u64, line)?;
        let mut tape = Tape::default();
        let (object, _) = tape.scan(json, 0).map_err(|flaw| broken::not_json(json, flaw, line, false))?;
        let fields = Fields::of(object);
        let event = parse::event(fields.text(Member::Ev).unwrap_or_default(), &fields);
        let event = event.map_err(|cause| broken::because(*cause, line))?;
        let mut context = parse::context(&fields);
        context.at = place.or(context.at);
        event.map_or(Ok(()), |event| self.consumer.event(&event, &context, line))
    }

    pub fn is_journal(&self) -> bool {
        self.journal.is_some()
    }

    /// Takes a line if it is the heading or a row of Unity's journal, and says whether it was.
    pub fn journal_line(&mut self, bytes: &[u8], line: u32, is_last: bool) -> Result<bool, Error> {
        let Some(journal) = &mut self.journal else {
            self.journal = (self.met == 0).then(|| Journal::with_heading(bytes)).flatten();
            return Ok(self.is_journal());
        };
        let row = journal.row(bytes);
        self.meet()?;
        match row {
            Ok(events) => events.iter().try_for_each(|event| {
                self.taken += 1;
                self.translated(&event.to_string(), None, line)
            })?,
            Err(cause) if is_last => self.unfinished = Some(broken::because(cause, line)),
            Err(cause) => self.refuse(broken::because(cause, line), 1)?,
        }
        Ok(true)
    }

    /// Passes over text that is too long to be an event, unless it shows signs of being one.
    pub fn pass_over(&mut self, bytes: &[u8], origin: Origin) -> Result<(), Error> {
        match signs::find(bytes) {
            Some((_, Sign::Encoded)) => return Err(mixed_encodings(origin.line)),
            Some(_) => return Err(limits::EVENT_BYTES.error(origin.line)),
            None => self.notices.other_lines(origin.line..=origin.last_line),
        }
        Ok(())
    }

    fn objects(&mut self, text: &str, origin: Origin, tape: &mut Tape) -> Result<Option<usize>, Error> {
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let start = at + signs::object_start(&bytes[at..]);
            if signs::has_event_key(&bytes[at..start]) {
                self.not_json(text, Flaw { at, cause: Cause::Value }, 1, origin)?;
            }
            if start == bytes.len() {
                break;
            }
            at = match tape.scan(text, start) {
                Ok((object, end)) => self.object(object, text, end, origin)?,
                Err(flaw) if origin.is_whole_line && flaw.cause == Cause::CutOff => return Ok(Some(start)),
                Err(flaw) if is_other_text(bytes, start, flaw, origin) => flaw.at.max(start + 1),
                Err(flaw) => match signs::event_keys(&bytes[start..]).count() {
                    2.. if origin.is_whole_line => return Ok(Some(start)),
                    lost => return self.not_json(text, flaw, lost.max(1), origin).map(|()| None),
                },
            };
        }
        Ok(None)
    }

    /// Takes an object that ends at byte `end` of `text`, and gives the byte to go on from.
    fn object(&mut self, object: Json<'_>, text: &str, end: usize, origin: Origin) -> Result<usize, Error> {
        let fields = Fields::of(object);
        match fields.text(Member::Ev) {
            Some(_) if origin.stands_alone && signs::continues_object(&text.as_bytes()[end..]) => {
                let lost = 1 + signs::event_keys(&text.as_bytes()[end..]).count();
                self.not_json(text, Flaw { at: end, cause: Cause::Trailing }, lost, origin)?;
                return Ok(text.len());
            }
            Some(kind) => self.event(kind, &fields, origin.line)?,
            None => self.events_within(object, origin.line)?,
        }
        Ok(end)
    }

    /// A logger may put an event inside an object of its own.
    fn events_within(&mut self, wrapper: Json<'_>, line: u32) -> Result<(), Error> {
        for item in wrapper.items() {
            let fields = (item.kind() == Kind::Object).then(|| Fields::of(item));
            match fields.as_ref().and_then(|fields| Some((fields.text(Member::Ev)?, fields))) {
                Some((kind, fields)) => self.event(kind, fields, line)?,
                None => self.events_within(item, line)?,
            }
        }
        Ok(())
    }

    /// Reads the events that are inside strings, and refuses those that are not JSON at all.
    fn events_in_other_forms(&mut self, text: &str, origin: Origin, tape: &mut Tape) -> Result<(), Error> {
        let origin = Origin { is_whole_line: false, ..origin };
        let mut rest = text;
        while let Some((at, sign)) = signs::find(rest.as_bytes()) {
            let string = match sign {
                Sign::Json => break,
                Sign::Encoded => return Err(mixed_encodings(origin.line)),
                Sign::Escaped => opening_quote(&rest[..at]).map(|quote| tape.scan_string(rest, quote)),
                Sign::Printed => None,
            };
            match string {
                Some(Ok((string, end))) => {
                    let string = string.trim_end().replace(['\n', '\r'], " ");
                    self.read(string.as_bytes(), Origin { stands_alone: false, ..origin })?;
                    rest = &rest[end..];
                }
                Some(Err(flaw)) => return self.not_json(rest, flaw, 1, origin),
                None => {
                    let found = code(excerpt(rest[rest[..at].rfind('{').unwrap_or(0)..].trim_start()));
                    self.meet()?;
                    return self
                        .refuse(broken::because(message!("broken-printed", found = found), origin.line), 1);
                }
            }
        }
        Ok(())
    }

    fn event(&mut self, kind: &str, fields: &Fields<'_>, line: u32) -> Result<(), Error> {
        self.meet()?;
        // By reference, since an event is large and each move is a call out of wasm.
        match &parse::event(kind, fields) {
            Ok(Some(event)) => {
                let is_header = matches!(event, Event::Header(_));
                if is_header {
                    check_version(fields, line)?;
                }
                self.notices.generations.watch(event, line);
                self.taken += 1;
                let context = &parse::context(fields);
                // Before the first event, nothing need have shown whose log this is.
                if context.at.is_none() && !is_header && (self.log.is_unitys || self.met == 1) {
                    self.log.waiting = Some(Waiting { json: fields.json().to_owned(), line, place: None });
                    return Ok(());
                }
                self.consumer.event(event, context, line)
            }
            Ok(None) if let Some(definition) = parse::definition(kind, fields) => {
                self.consumer.define(&definition, line)
            }
            Ok(None) => {
                self.notices.other_event(kind, fields, line);
                Ok(())
            }
            Err(cause) => self.refuse(broken::because((**cause).clone(), line), 1),
        }
    }

    /// Takes a flaw that costs `lost` events.
    fn not_json(&mut self, text: &str, flaw: Flaw, lost: usize, origin: Origin) -> Result<(), Error> {
        self.meet()?;
        let error = broken::not_json(text, flaw, origin.line, origin.is_whole_line);
        if (flaw.cause == Cause::CutOff || origin.may_be_cut) && is_skippable(&error) {
            self.unfinished = Some(error);
            return Ok(());
        }
        self.refuse(error, lost)
    }

    /// Another event has come, so the one before has no call stack, and if it stopped short it was not the last.
    #[inline(always)]
    fn meet(&mut self) -> Result<(), Error> {
        self.met += 1;
        if self.unfinished.is_none() && self.log.waiting.is_none() {
            return Ok(());
        }
        self.end_wait()?;
        self.unfinished.take().map_or(Ok(()), |error| self.refuse(error, 1))
    }

    fn refuse(&mut self, error: Error, lost: usize) -> Result<(), Error> {
        if !(self.skip_broken && is_skippable(&error)) {
            return Err(error);
        }
        self.notices.skipped.add(lost, error.line());
        Ok(())
    }

    /// `cut_at` is the line at which a compressed file stopped short, if it did.
    pub fn end_of_file(&mut self, cut_at: Option<u32>) {
        if let Some(line) = self.unfinished.as_ref().map(Error::line).or(cut_at) {
            self.notices.cut_off.add(1, line);
        }
    }

    /// Gives the consumer back, with an error if there was no event for it.
    pub fn finish(mut self) -> (C, Option<Error>) {
        // One is still waiting only if reading has stopped short, for a reason that comes before any of its own.
        self.end_wait().ok();
        let notices = self.notices.messages();
        let no_events = (self.taken == 0).then(|| {
            let why = notices.first().cloned().unwrap_or_else(|| message!("trace-blank"));
            Error::on_line(1, message!("trace-no-events", why = why))
        });
        self.consumer.settle();
        self.consumer.end(notices);
        (self.consumer, no_events)
    }
}

/// Whether an object that is not JSON is only part of a log, as the context before an event may be.
fn is_other_text(bytes: &[u8], start: usize, flaw: Flaw, origin: Origin) -> bool {
    let next = flaw.at + signs::object_start(&bytes[flaw.at..]);
    if signs::find(&bytes[start..next]).is_some_and(|(_, sign)| sign != Sign::Printed) {
        return false;
    }
    let may_be_event =
        origin.may_be_cut || signs::find(bytes).is_some() || signs::stops_in_event_key(&bytes[start..]);
    let is_first = may_be_event && origin.stands_alone && signs::is_layout(&bytes[..start]);
    // An object right at the flaw is the next event, which has cut this one short.
    !is_first || (next > flaw.at && signs::has_event_key(&bytes[next..]))
}

/// The last quote that is not escaped.
fn opening_quote(text: &str) -> Option<usize> {
    text.rmatch_indices('"').map(|(at, _)| at).find(|&at| !text[..at].ends_with('\\'))
}

fn mixed_encodings(line: u32) -> Error {
    Error::on_line(line, message!("trace-mixed-encodings"))
}

fn check_version(fields: &Fields<'_>, line: u32) -> Result<(), Error> {
    match fields.given(Member::Version) {
        Some(version) if integer::<u32>(version).is_none_or(|version| version > TRACE_VERSION) => {
            let said = message!("trace-version", version = excerpt(version.text()), known = TRACE_VERSION);
            Err(Error::on_line(line, said))
        }
        _ => Ok(()),
    }
}

/// Reads stray bytes as Latin-1. Replacing them all alike would make different names equal.
fn as_latin_1(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| byte.into())))
        .collect()
}
